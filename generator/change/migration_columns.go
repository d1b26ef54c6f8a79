package change

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
)

// ColumnsDecision is the name under which the lock records breaking changes to columns.
const ColumnsDecision = "columns"

// ColumnRewrites gives one record of all the breaking changes to d's columns, or none.
func ColumnRewrites(before *design.Past, d *design.Design, reason string) []design.Rewrite {
	var all []Column
	var steps []string
	anew := false
	for _, g := range Columns(before, d) {
		if g.Breaks() {
			all, anew = append(all, g.Columns...), anew || g.newTable
			if g.Verdict == stillRequired {
				steps = append(steps, "Before the first null comes, make one write of the new columns with "+hudi.NullForMissing+"=false.")
			}
			steps = append(steps, fmt.Sprintf("Tell those who read %s what is %s: %s.", d.FullName(), g.Name, g.List()))
		}
	}
	switch {
	case all == nil:
		return nil
	case slices.ContainsFunc(moved(before.OneWay, d.OneWay()), func(f facet) bool { return f.plan(before.OneWay, d.OneWay()).newTable }):
		steps = append(steps, "Give the copied rows the new names and types on their way into the new table.")
	case anew:
		steps = append(append(steps, "The table cannot take this in place. In the copy below, give the rows the new names and types."), move(before.OneWay, d)...)
	default:
		steps = append(steps, "Deploy this directory, and start "+writers(d)+" again. A column that goes stays in the table, and a new one is null in the stored rows.")
	}
	side := func(of func(Column) string) string {
		return some(all, func(c Column) string {
			if c.From == c.Path {
				return of(c)
			}
			return words.Either(of(c) == "", "no "+c.Path, c.Path+" "+of(c))
		})
	}
	from, to := side(func(c Column) string { return c.From }), side(func(c Column) string { return c.To })
	return []design.Rewrite{{Decision: ColumnsDecision, From: from, To: to, Reason: reason, Steps: steps}}
}
