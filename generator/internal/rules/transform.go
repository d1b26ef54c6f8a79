package rules

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

var transformRules = []Rule{{
	Kind: finding.Note("lineage-unknown",
		"The transform has SQL that hudigen cannot follow. The pipeline is generated all the same, but its column lineage is marked unknown and nothing checks what the transform gives."),
	check: func(d *design.Design) []hit {
		if d.Transform.Empty() || d.Traced().Unread == "" {
			return nil
		}
		return found(
			fmt.Sprintf("The transform's column lineage is unknown, because %s. The transform runs as written.", d.Traced().Unread),
			"Check the SQL with hudigen try. For lineage, write that part of source.transform another way.",
			on(q.KeySourceTransform))
	},
}, {
	Kind: finding.ErrorOrWarning("other-days-lost",
		"A run that reads what is new reads each row once, so a transform that filters by ${RUN_DATE} loses the rows of other days. For a stored pipeline it is a warning."),
	check: func(d *design.Design) []hit {
		if !d.UsesRunDateOnChanges() || !d.Traced().FiltersByRunDate {
			return nil
		}
		afresh := d.Standings[q.KeySourceDelivers].Impossible[string(q.Partitions)] == "" && !d.FromEvents()
		if d.DeletesMissing() {
			return found("The table is kept equal to the transform's result, so each run would delete the rows of every other day than RUN_DATE.",
				"Take that test out of source.transform"+words.Either(afresh, "; or set source.delivers to partitions, so that each run replaces its day.", "."),
				on(q.KeySourceTransform, q.KeySourceDelivers, q.KeySourceMissingRows))
		}
		return milderIfStored(d, found(
			"A run takes all that is new, once, so a row that the transform leaves out for being of another day than RUN_DATE is never stored.",
			"Take that test out of source.transform"+words.Either(afresh, "; or set source.delivers to partitions, so that each run reads its day afresh.", "."),
			on(q.KeySourceTransform, q.KeySourceDelivers)))
	},
}}

// batchTotals names what the transform totals over the source's rows, or gives "".
func batchTotals(d *design.Design) string {
	if d.Transform.Empty() {
		return ""
	}
	var names []string
	for _, c := range d.Traced().Columns {
		// The largest ordering value of a batch is merged with the table's like any other.
		latest := c.Largest && slices.Contains(d.Merge.Ordering, c.Name)
		if c.Total && !latest && !d.Lineage().Computes(c.Name) {
			names = append(names, c.Name)
		}
	}
	if names == nil && d.Traced().FiltersByTotal {
		return "its HAVING"
	}
	return words.And(names)
}

// tableColumns gives the table's columns, or nil unless all of them are known. Where only the
// transform tells them, Spark may spell one as the source does, so those named count in any case.
func tableColumns(d *design.Design, named ...string) []column.Column {
	if d.Rows.Written != nil || d.Transform.Empty() || (d.Writer.RunsTeamCode && !d.Source().TeamCode) {
		return d.Rows.Written
	}
	schema := d.Traced().Schema()
	if !schema.Complete {
		return nil
	}
	columns := schema.Columns
	for _, name := range named {
		if c, ok := (lineage.Schema{Columns: schema.Columns}).Find(name); ok && c.Name != name {
			columns = append(columns, column.Column{Name: name})
		}
	}
	return columns
}
