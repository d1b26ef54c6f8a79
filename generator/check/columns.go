package check

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

// columns gives the table's columns, from its DDL or else from the answers, or nil.
func (j *job) columns() []config.Column {
	if len(j.Columns) > 0 || j.facts == nil {
		return j.Columns
	}
	var columns []config.Column
	for _, c := range j.facts.design(j).Rows.Written {
		columns = append(columns, config.Column{Name: c.Name, Type: c.Type.String(), NotNull: c.NotNull})
	}
	return columns
}

func findColumn(columns []config.Column, name string) (config.Column, bool) {
	i := slices.IndexFunc(columns, func(c config.Column) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return config.Column{}, false
	}
	return columns[i], true
}

func unknownColumn(of func(*job) value) check {
	return func(j *job) *hit {
		columns := j.columns()
		if len(columns) == 0 {
			return nil
		}
		named := of(j)
		for _, name := range named.list() {
			top, _, _ := strings.Cut(name, ".")
			if _, ok := findColumn(columns, top); ok || name[0] == '_' || name == "no_precombine" || slices.Contains(j.PartitionedBy, name) && j.Is(config.SparkSQL) {
				continue
			}
			var names []string
			for _, c := range columns {
				if names = append(names, c.Name); strings.ContainsAny(c.Name, "${}") {
					return nil
				}
			}
			if len(j.Columns) == 0 {
				j.assume("that the job adds no column to those of the answers")
			}
			h := named.says("The table has no column %s, so the write fails.", name).mend("Name one of its columns.")
			if near := suggest.Nearest(name, names); near != "" {
				h.mend("Write %s, the nearest name.", near)
			}
			return h
		}
		return nil
	}
}

// declaredOrdering gives the ordering column as the job's own DDL declares it, unless the answers know better.
func (j *job) declaredOrdering() (value, config.Column, bool) {
	if len(j.Columns) == 0 || j.said().Has(q.KeyColumns) {
		return value{}, config.Column{}, false
	}
	ordering := j.ordering()
	c, ok := findColumn(j.Columns, ordering.text)
	return ordering, c, ok
}

var columnRules = []Rule{
	{
		Kind: finding.Error(finding.ColumnUnknown.ID,
			"The key, the ordering or the partitioning names a column that is not in the table's DDL, or among the answers' columns."),
		cases: []check{unknownColumn((*job).recordKey), unknownColumn((*job).ordering), unknownColumn((*job).partitions)},
	},
	{
		Kind: finding.WarningOrNote(finding.OrderingNullable.ID,
			"A null ordering value is stored without complaint in a new row, and fails the write when it comes in an update. It is a note when only a DDL without NOT NULL says so."),
		cases: []check{
			func(j *job) *hit {
				if ordering, c, ok := j.declaredOrdering(); ok && !c.NotNull {
					return ordering.says("%s may be null, and one update with a null there fails the whole write.", c.Name).mend("Declare it NOT NULL, and keep nulls out.").mildIf(true)
				}
				return nil
			},
			fromDesign(borrowed{kind: finding.OrderingNullable, at: (*job).ordering, agrees: ordersVersions, fix: "Order by a column that is never null, or have the job refuse such rows."}),
		},
	},
	{
		Kind: finding.WarningOrNote(finding.OrderingType.ID,
			"Text is compared letter by letter, so 9 beats 10, and a date cannot order two versions of the same day. It is a note for text that a DDL names like a time, which may be written so that it sorts."),
		cases: []check{
			func(j *job) *hit {
				ordering, c, ok := j.declaredOrdering()
				if !ok || !config.HasAnyPrefix(strings.ToLower(c.Type), "string", "varchar", "char") {
					return nil
				}
				timed := slices.ContainsFunc([]string{"time", "date", "_at", "dt"}, func(part string) bool { return strings.Contains(strings.ToLower(c.Name), part) })
				return ordering.says("%s is text, which is compared letter by letter: 9 beats 10, so an older version can win.", c.Name).mend("Order by a timestamp or a number.").mildIf(timed)
			},
			fromDesign(borrowed{kind: finding.OrderingType, at: (*job).ordering, agrees: ordersVersions, fix: "Order by a timestamp or a rising number."}),
		},
	},
}
