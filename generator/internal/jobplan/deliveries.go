package jobplan

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// repeats stops a run that finds two deliveries, by the rows or keys that its files share and by their dates. The view files lists those.
func repeats(d *design.Design) *Query {
	// A transform that sums rows up, or picks a day's, may well read files that gather over time.
	gathers := d.Transform.UsesRunDate() || slices.ContainsFunc(d.Traced().Columns, func(c lineage.Column) bool { return c.Total })
	row, shared := "struct(*)", "2 * count_if(repeated) >= count(*)"
	if key := keyAsRead(d); key != nil {
		row = "struct(" + design.Join(key) + ")"
		if !gathers && len(d.Traced().Rows) == 0 {
			shared = "any(repeated)"
		}
	}
	text := "WITH seen AS (\n  SELECT DISTINCT input_file_name() AS file, " + digest(row) + " AS digest\n  FROM " + incoming + "\n)\n" +
		"SELECT raise_error(" + sqltext.Literal(design.Stop(design.TwoDeliveries)) + " || file)\n" +
		"FROM (SELECT file, count(*) OVER (PARTITION BY digest) > 1 AS repeated FROM seen)\nGROUP BY file HAVING " + shared
	if part, known := replacedPart(d); known && !gathers {
		text += fmt.Sprintf("\nUNION ALL\nSELECT raise_error(%s || file)\nFROM (\n  SELECT file, landed - lag(landed) OVER (PARTITION BY part ORDER BY landed) AS pause\n"+
			"  FROM (SELECT DISTINCT input_file_name() AS file, %s AS part FROM %s)\n"+
			"  JOIN (SELECT input_file_name() AS file, unix_seconds(modificationTime) AS landed FROM files) USING (file)\n)\nWHERE pause > %d",
			sqltext.Literal(design.Stop(design.DeliveriesApart)), part, incoming, d.CadenceSeconds()/2)
	}
	return &Query{File: "repeats.sql", Purpose: "Stops the run if its source holds two deliveries.", Text: text}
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
	if columns = words.Distinct(columns); !d.Declares(columns...) || !d.Copies(columns...) {
		return nil
	}
	for i, name := range columns {
		columns[i] = shape.AsRead(d, name)
	}
	return columns
}

// replacedPart gives SQL for the part of the table that a row of the source replaces, if the source's columns tell it.
func replacedPart(d *design.Design) (part string, known bool) {
	values := []string{"0"}
	for _, level := range d.Partitioning.Levels {
		name := cmp.Or(level.From, level.Column)
		switch {
		case d.W.Source.Delivers == q.Snapshot || name == q.Arrival:
		case !d.Declares(name) || !d.Copies(name):
			return "", false
		case level.From != "":
			values = append(values, design.PartitionValue(level.Grain, shape.AsRead(d, name)))
		default:
			values = append(values, shape.AsRead(d, name))
		}
	}
	return "struct(" + design.Join(values) + ")", true
}
