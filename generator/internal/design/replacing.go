package design

import (
	"regexp"
	"slices"

	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/sqltext"
)

// emptyMeansNoRows reports whether a run asks its source, so that an empty result means no rows and not a delivery that is late.
func (d *Design) emptyMeansNoRows() bool {
	return (d.Source().Timeline || d.Source().Queried) && d.Writer.SparkJob() && !d.OthersAddRows()
}

// EmptiesTable reports whether a run that finds no rows leaves the table with none.
func (d *Design) EmptiesTable() bool {
	return d.emptyMeansNoRows() && d.Operation == InsertOverwriteTable
}

// DayColumn names the partition column whose value is RUN_DATE in all that a run computes, or gives "".
// The run then also drops the partitions of that day for which it has no rows.
func (d *Design) DayColumn() string {
	if !d.emptyMeansNoRows() || d.Operation != InsertOverwrite || !d.Transform.UsesRunDate() || d.MetaFields != KeepMetaFields {
		return ""
	}
	day := `(?:date\s*)?'` + regexp.QuoteMeta(sqltext.RunDateMark) + `'`
	for _, name := range d.Partitioning.Columns() {
		c, _ := d.Traced().Column(name)
		if regexp.MustCompile(`(?i)^` + day + `$`).MatchString(c.Expression) {
			return name
		}
		if len(c.Inputs) != 1 || c.Inputs[0].Role != lineage.Copy {
			continue
		}
		// A comparison does not tell a column from a function of it, so the text must show the plain test too.
		from := c.Inputs[0].Ref
		tests := slices.DeleteFunc(slices.Clone(d.Traced().Comparisons), func(test lineage.Comparison) bool { return test.Ref != from })
		plain := regexp.MustCompile("(?i)\\b(where|and) (\\w+\\.)?`?" + regexp.QuoteMeta(from.Column) + "`? ?= ?" + day + ` ?($|\)|[a-z])`)
		if len(tests) == 1 && tests[0].Value == "'"+sqltext.RunDateMark+"'" && plain.MatchString(d.Transform.OneLine("source")) {
			return name
		}
	}
	return ""
}
