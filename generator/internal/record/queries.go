package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Queries holds the pieces of the sample queries, as Spark SQL. A piece is empty if the design has no use for it.
type Queries struct {
	Archetype design.Archetype
	// Catalogued is the table's name in a metastore, in plain text.
	Catalogued string
	Lookback   string
	ORC        bool
	// View is the table, and Register makes it. The same goes for its past and its compacted state.
	View, Register                   string
	Past, RegisterPast               string
	Optimized, RegisterOptimized     string
	MetaFields, ChangeFeed, Removing bool
	// Since is the time of a commit that an incremental read goes by.
	Since string
	// Live is the WHERE clause that leaves out softly deleted rows.
	Live string
	// Key and Partitions list columns; OneKey and OnePartition are WHERE clauses with sample values.
	Key, OneKey, Partitions, OnePartition string
}

// farFuture lets a time-travel query run unedited: it gives the latest commit.
const farFuture = "2099-01-01 00:00:00.000"

// Queries gives the pieces of sql/queries.sql.
func (p Pipeline) Queries() Queries {
	d := p.Design
	s := Queries{
		Archetype: d.Archetype, Lookback: spanOf(d.Retention.Lookback), ORC: d.FileFormat == design.ORC,
		View: view(d), Register: register(d, ""),
		Past: sqltext.Name(d.W.Table.Name + "_then"), RegisterPast: register(d, "_then", hudi.AsOfInstant, farFuture),
		MetaFields: d.MetaFields == design.KeepMetaFields, ChangeFeed: d.Merge.ChangeCapture,
		Since:    either(d.Before(q.Hudi102), "instant", "completion"),
		Removing: d.Merge.Deletes == q.HardDeletes || d.W.Source.Delivers != q.Changes,
		Key:      paths(d.Merge.Key), Partitions: paths(d.Partitioning.Columns()),
	}
	if d.SyncsTo(q.CatalogHive, q.CatalogGlue) {
		s.Catalogued = d.FullName()
	}
	if d.TableType == design.MergeOnRead {
		s.Optimized, s.RegisterOptimized = sqltext.Name(d.W.Table.Name+"_ro"), register(d, "_ro", hudi.QueryType, "read_optimized")
	}
	var live []string
	if d.Merge.Deletes == q.SoftDeletes {
		live = []string{"NOT (" + shape.Marked(d.Merge.Marker) + ")"}
	}
	s.Live = where(live)
	if len(d.Merge.Key) > 0 {
		var tests []string
		for _, name := range d.Merge.Key {
			tests = append(tests, equalsSample(d, name, "example"))
		}
		s.OneKey = where(slices.Concat(tests, live))
	}
	if i := slices.IndexFunc(d.Partitioning.Levels, func(l q.Level) bool { return l.Grain != "" }); i >= 0 {
		level := d.Partitioning.Levels[i]
		s.OnePartition = where(slices.Concat([]string{equalsSample(d, level.Column, "2030-01-31-08"[:len(design.Patterns[level.Grain])])}, live))
	}
	return s
}

func view(d *design.Design) string { return sqltext.Name(d.W.Table.Name) }

// register makes a view of the table, with at most one option given as a key and a value.
func register(d *design.Design, suffix string, option ...string) string {
	options := "path " + tablePath
	if len(option) > 0 {
		options += ", " + sqltext.Literal(option[0]) + " " + sqltext.Literal(option[1])
	}
	return fmt.Sprintf("CREATE OR REPLACE TEMPORARY VIEW %s USING hudi\nOPTIONS (%s)", sqltext.Name(d.W.Table.Name+suffix), options)
}

func where(tests []string) string {
	if len(tests) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(tests, " AND ")
}

// paths quotes and lists columns, each of which may be a field inside another.
func paths(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strings.ReplaceAll(sqltext.Name(name), ".", "`.`")
	}
	return design.Join(quoted)
}

// equalsSample compares a column with a value of its own type, so that the query runs as it is.
func equalsSample(d *design.Design, name, text string) string {
	c, _ := column.Find(d.Rows.Written, name)
	switch quoted := paths([]string{name}); c.Type.Kind {
	case column.String:
		return quoted + " = " + sqltext.Literal(text)
	case column.Date:
		return quoted + " = DATE '2030-01-31'"
	case column.TinyInt, column.SmallInt, column.Int, column.BigInt, column.Decimal:
		return quoted + " = 1"
	default:
		return "CAST(" + quoted + " AS STRING) = " + sqltext.Literal(text)
	}
}
