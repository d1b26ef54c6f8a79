package change

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// Rewrites gives a record of each one-way change in d, with the steps that move this table.
func Rewrites(before *design.Past, d *design.Design, reason string) []design.Rewrite {
	f := factsOf(before, d)
	var rewrites []design.Rewrite
	for _, changed := range moved(f.From, f.To) {
		f.OwnSteps = changed.steps(f.From, f.To)
		how := "with the new table"
		switch {
		case f.NewTableFor == "":
			how = "in place"
		case f.NewTableFor == changed.name:
			how = "to a new table"
		case changed.inPlace: // the new table is made that way from the start
			f.OwnSteps = ""
		}
		rewrites = append(rewrites, design.Rewrite{Decision: changed.name, From: changed.value(f.From), To: changed.value(f.To), Reason: reason, Steps: f.steps(how)})
	}
	if repeatsRows(before, d) && f.NewTableFor == "" { // a new table's steps say where its writer starts
		rewrites = append(rewrites, design.Rewrite{
			Decision: string(q.DecideWriter), From: before.Decisions[q.DecideWriter], To: d.Writer.Name, Reason: reason, Steps: f.steps("to a new writer"),
		})
	}
	return rewrites
}

// ColumnsDecision is the name under which the lock records breaking changes to columns.
const ColumnsDecision = "columns"

// ColumnRewrites gives one record of all the breaking changes to d's columns, or none.
func ColumnRewrites(before *design.Past, d *design.Design, reason string) []design.Rewrite {
	f := factsOf(before, d)
	if f.Breaking = Breaking(Columns(before, d)); len(f.Breaking) == 0 {
		return nil
	}
	var all []Column
	for _, g := range f.Breaking {
		all = append(all, g.Columns...)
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
	return []design.Rewrite{{Decision: ColumnsDecision, From: from, To: to, Reason: reason, Steps: f.steps("to new columns")}}
}

// Breaking gives the changes that break the table or its readers.
func Breaking(changes []Group) []Group {
	return slices.DeleteFunc(slices.Clone(changes), func(g Group) bool { return !g.Breaks() })
}

// checkedFeeds is the first revision of the lock whose jobs hold Debezium's messages to the generated connector, and a CSV file to its header.
const checkedFeeds = 3

// countedFiles is the first revision whose jobs stop at a second file of a delivery.
const countedFiles = 5

// Upgrade gives what must be done, in order, before a pipeline of an earlier revision is deployed anew.
func Upgrade(revision int, before *design.Past, d *design.Design) (steps []string) {
	switch {
	case revision >= checkedFeeds:
	case d.Workload.Source.Format == q.CSV:
		steps = factsOf(before, d).steps("upgrade from CSV")
	case d.Debezium():
		steps = factsOf(before, d).steps("upgrade from Debezium")
	}
	if revision < countedFiles && d.Workload.Source.Files == q.OneFile {
		steps = append(steps, factsOf(before, d).steps("upgrade to one file")...)
	}
	return steps
}

// checkedPartitions is the first revision whose jobs stop at a partition's value that would not read back.
const checkedPartitions = 8

// UpgradeEach gives the further steps that a database's tables need too.
func UpgradeEach(revision int, tables []Comparison) (steps []string) {
	for _, c := range tables {
		if revision < checkedPartitions && c.After.GuardedLevels() != nil {
			steps = append(steps, factsOf(c.Before, c.After).steps("upgrade to partition values")...)
		}
	}
	return steps
}
