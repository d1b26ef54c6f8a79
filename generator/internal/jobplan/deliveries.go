package jobplan

import (
	"cmp"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
	q "example.com/hudigen/questionnaire"
)

type repeatsView struct {
	// Row is what two files may share, and OneIsEnough means that a single shared one shows two deliveries.
	Row         string
	OneIsEnough bool
	// Part is what a delivery replaces, if that is known. Its files land within PauseSeconds of each other.
	Part         string
	PauseSeconds int64
}

func repeats(d *design.Design) *Query {
	// A transform that sums rows up, or picks a day's, may well read files that gather over time.
	gathers := d.Transform.UsesRunDate() || slices.ContainsFunc(d.Traced().Columns, func(c lineage.Column) bool { return c.Total })
	view := repeatsView{Row: "struct(*)", PauseSeconds: d.CadenceSeconds() / 2}
	if key := keyAsRead(d); key != nil {
		view.Row, view.OneIsEnough = "struct("+design.Join(key)+")", !gathers && len(d.Traced().Rows) == 0
	}
	if !gathers {
		view.Part = replacedPart(d)
	}
	return fromBlueprint("repeats.sql", "Stops the run if its source holds two deliveries.", view)
}

// keyAsRead gives the source's columns that tell one row of the table from another, or nil if the source's own do not.
func keyAsRead(d *design.Design) []string {
	columns := slices.Clone(d.SourceKey())
	if len(columns) == 0 || d.Transform.UsesRunDate() || d.Partitioning.ByArrival() {
		return nil
	}
	for _, level := range d.Partitioning.Levels {
		columns = append(columns, cmp.Or(level.From, level.Column))
	}
	if columns = words.Distinct(columns); !d.Declares(columns...) || !d.CopiesColumns(columns...) {
		return nil
	}
	for i, name := range columns {
		columns[i] = shape.AsRead(d, name)
	}
	return columns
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
