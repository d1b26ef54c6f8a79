package check

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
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

// unknownColumn makes a check of a setting that names columns. Where a write may go on without one, surely says when it cannot.
func unknownColumn(of func(*job) value, surely func(*job) bool) check {
	return func(j *job) *hit {
		columns, own := j.columns(), len(j.Columns) > 0
		if !own && j.Rows.Whole && !j.peek(hudi.Operation).is("delete", "delete_partition") {
			columns, own = j.Rows.Columns, true
		}
		names := columnNames(columns)
		if len(columns) == 0 || strings.ContainsAny(strings.Join(names, ""), "${}") {
			return nil
		}
		named := of(j)
		for _, name := range named.list() {
			top, _, _ := strings.Cut(name, ".")
			c, ok := findColumn(columns, top)
			if ok && (c.Name == top || !own || j.Is(config.SparkSQL)) || name[0] == '_' || name == "no_precombine" || slices.Contains(j.PartitionedBy, name) && j.Is(config.SparkSQL) {
				continue
			}
			if !own {
				j.assume("that the job adds no column to those of the answers")
			}
			h := named.says("The table has no column %s, so the write fails.", name).mend("Name one of its columns.")
			if !surely(j) {
				h = named.says("The table has no column %s, so the setting has no effect, or the write fails.", name).mend("Name one of its columns.").mildIf(true)
			}
			if near := suggest.Nearest(name, names); ok {
				h.mend("Write %s: names are case-sensitive here.", c.Name)
			} else if near != "" {
				h.mend("Write %s, the nearest name.", near)
			}
			generator := j.peek(hudi.KeyGenerator)
			ignored := generator.is(hudi.NonpartitionedKeyGenerator) && named.key == hudi.PartitionPath
			return h.assumes("that the key generator takes it for a column", !mayBe(generator) && !ignored).
				assumes("that the write minds the case of a name", !ok || !j.peek(hudi.Operation).is(bulkInsert)).
				assumes("that Flink looks for the column in this write", !j.Is(config.Flink) || len(j.Statements) > 0 && !j.peek(hudi.Operation).is(insert) && name != "ts")
		}
		return nil
	}
}

// declares reports whether the columns are a DDL's or the answers', and not those of a DataFrame or a schema file.
func (j *job) declares() bool { return len(j.Columns) > 0 || !j.Rows.Whole }

// declaredOrdering gives the ordering column as the job's own files show it, unless the answers know better.
func (j *job) declaredOrdering() (value, config.Column, bool) {
	if len(j.shown()) == 0 || j.said().Has(q.KeyColumns) {
		return value{}, config.Column{}, false
	}
	ordering := j.ordering()
	c, ok := findColumn(j.shown(), ordering.text)
	return ordering, c, ok && (len(j.Columns) > 0 || j.ordersUpserts())
}

var columnRules = []Rule{
	{
		Kind: finding.ErrorOrWarning(finding.ColumnUnknown.ID,
			"A setting names a column that is not in the table's DDL, its DataFrame, its schema file or the answers. Only Spark SQL ignores the case of a name. It is a warning where the write may go on without the column."),
		declares: true,
		cases: []check{
			unknownColumn((*job).recordKey, func(j *job) bool { return !j.Is(config.Streamer) || j.declares() }),
			unknownColumn((*job).ordering, func(j *job) bool {
				return j.declares() || j.Is(config.DataSource) && j.operation().is(upsert) && !j.keyless()
			}),
			unknownColumn((*job).partitions, func(j *job) bool { return j.declares() || j.Is(config.DataSource) && !j.before(releases.Latest) }),
			unknownColumn(stated(hudi.DeleteField), func(*job) bool { return false }),
			unknownColumn(stated(hudi.ClusterSortColumns), func(*job) bool { return false }),
		},
	},
	{
		Kind: finding.WarningOrNote(finding.OrderingNullable.ID,
			"A null ordering value is stored without complaint in a new row, and fails the write when it comes in an update. It is a note when only a DDL without NOT NULL says so."),
		cases: []check{
			func(j *job) *hit {
				if ordering, c, ok := j.declaredOrdering(); ok && !c.NotNull && len(j.Columns) > 0 {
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
				if ok && strings.EqualFold(c.Type, "date") {
					return ordering.says("%s is only a date, so of two versions from one day the last to arrive wins, even if it is the older.", c.Name).mend("Order by a timestamp or a number.")
				}
				if !ok || !hasType(c, "string", "varchar", "char") || c.Name == design.OrderColumn { // ours has a fixed width
					return nil
				}
				timed := slices.ContainsFunc([]string{"time", "date", "_at", "dt"}, func(part string) bool { return strings.Contains(strings.ToLower(c.Name), part) })
				return ordering.says("%s is text, which is compared letter by letter: 9 beats 10, so an older version can win.", c.Name).mend("Order by a timestamp or a number.").mildIf(timed)
			},
			fromDesign(borrowed{kind: finding.OrderingType, at: (*job).ordering, agrees: ordersVersions, fix: "Order by a timestamp or a rising number."}),
		},
	},
}
