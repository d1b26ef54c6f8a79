package jobplan

import (
	"cmp"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	q "example.com/hudigen/questionnaire"
)

type repeatsView struct {
	// Row is what two files may share, and OneIsEnough means that a single shared one shows two deliveries.
	Row         string
	OneIsEnough bool
	// Part is what a delivery replaces, if that is known. It has OneFile, or else files that land within PauseSeconds of each other.
	Part         string
	OneFile      bool
	PauseSeconds int64
}

func repeats(d *design.Design) *Query {
	view := repeatsView{Row: "struct(*)", OneIsEnough: d.KeyShowsDeliveries(), PauseSeconds: d.CadenceSeconds() / 2}
	if key := d.DeliveredKey(); key != nil {
		for i, name := range key {
			key[i] = shape.AsRead(d, name)
		}
		view.Row = "struct(" + design.Join(key) + ")"
	}
	switch {
	case d.Workload.Source.Files == q.OneFile:
		view.OneFile, view.Part = true, cmp.Or(replacedPart(d), "0")
	case !d.GathersFiles():
		view.Part = replacedPart(d)
	}
	return fromBlueprint("repeats.sql", "Stops the run if its source holds two deliveries.", view)
}

// replacedPart gives SQL for the part of the table that a row of the source replaces, or "" if the source's columns do not tell it.
func replacedPart(d *design.Design) string {
	values := []string{"0"}
	for _, level := range d.Partitioning.Levels {
		name := cmp.Or(level.From, level.Column)
		switch {
		case d.Workload.Source.Delivers == q.Snapshot || name == q.Arrival:
		case !d.Declares(name) || !d.CopiesColumns(name):
			return ""
		case level.From != "":
			values = append(values, design.PartitionValue(level.Grain, shape.AsRead(d, name)))
		default:
			values = append(values, shape.AsRead(d, name))
		}
	}
	return "struct(" + design.Join(values) + ")"
}
