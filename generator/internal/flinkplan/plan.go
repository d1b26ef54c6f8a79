// Package flinkplan plans a pipeline's Flink SQL: the source table, the Hudi
// sink, and the SELECTs between them.
package flinkplan

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Plan is one Flink job.
type Plan struct {
	Settings     []design.Option
	Source, Sink Table
	// Steps each read the one before, and the first reads the source. Last gives the sink's columns.
	Steps []Step
	Last  Step
	// Blanks are the variables that the steps have.
	Blanks env.Set
}

// Table is a CREATE TABLE.
type Table struct {
	Name    string
	Remarks []string
	// Elements are the columns, then the key.
	Elements    []string
	PartitionBy string
	Options     []design.Option
}

// Step is one SELECT: a whole Query, or else Columns From a relation.
type Step struct {
	Name, Purpose string
	Query         string
	Columns       []string
	From          string
}

func option(key, value, reason string) design.Option {
	return design.Option{Key: key, Value: env.Text(value), Reason: reason}
}

// Variables gives all that the SQL takes from the environment.
func (p Plan) Variables() env.Set {
	var all env.Set
	for _, o := range slices.Concat(p.Sink.Options, p.Source.Options, p.Settings) {
		all.Use(o.Value)
	}
	all.Add(p.Blanks...)
	return all
}

// For plans the job of a design.
func For(d *design.Design) Plan {
	p := Plan{Settings: jobSettings(d), Source: source(d), Sink: sink(d)}
	from := p.Source.Name
	add := func(st Step) {
		st.Name, st.From = sqltext.Name(st.Name), from
		p.Steps, from = append(p.Steps, st), st.Name
	}
	if f := feedOf(d); d.Debezium() {
		for _, name := range f.steps() {
			f.From = from
			purpose, sql := sqltemplate.Commented("flink/"+name+".sql", f)
			add(Step{Name: name, Purpose: purpose, Query: "  " + indent(sql)})
		}
		if f.JSON() {
			p.Blanks.Add(env.ColumnsSince)
		}
	} else if columns := conversions(d); columns != nil {
		add(Step{Name: "typed", Purpose: "Restores the declared types. Times are in UTC.", Columns: columns})
	}
	if !d.Transform.Empty() {
		add(Step{Name: "transformed", Purpose: "The team's transform.", Query: printable(d.Transform.Text(from))})
	}
	if check := checkPartitions(d); check != "" {
		add(Step{Name: "placed", Purpose: "Refuses a partition value that would not read back, by a cast that fails on the reason.", Query: "  " + indent("SELECT *\nFROM "+from+"\nWHERE "+check)})
	}
	p.Last = Step{From: from}
	for _, c := range d.Rows.Written {
		p.Last.Columns = append(p.Last.Columns, written(d, c))
	}
	return p
}

func jobSettings(d *design.Design) []design.Option {
	return []design.Option{
		option("pipeline.name", d.FullName(), ""),
		option(hudi.ConfRuntimeMode, "streaming", ""),
		option(hudi.ConfCheckpoints, fmt.Sprintf("%d s", d.CadenceSeconds()),
			"Hudi commits when a checkpoint completes, so this is the cadence. Without it nothing is ever committed."),
		{Key: "execution.checkpointing.dir", Value: d.CheckpointPathVariable().Value()},
		option("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
			"The last checkpoint outlives the job, for bin/submit.sh --restore."),
		option("table.local-time-zone", "UTC", "Times and computed partitions are the same on any cluster."),
		option("table.exec.sink.not-null-enforcer", "ERROR", "A null in a NOT NULL column stops the job, which names the column."),
	}
}

func sink(d *design.Design) Table {
	t := Table{
		Name:    sqltext.Name(d.Workload.Table.Database) + "." + sqltext.Name(d.Workload.Table.Name),
		Remarks: []string{"The Hudi table. Its further options are in conf/hudi.properties."},
		Options: []design.Option{option(hudi.FlinkConnector, "hudi", ""), {Key: hudi.FlinkPath, Value: d.TablePathVariable().Value()}},
	}
	m := d.Merge
	// A delete or a partial update may carry the key alone.
	sparse := d.Workload.Source.Envelope != q.NoEnvelope || m.Partial || m.Deletes != q.NoDeletes
	for _, c := range d.Rows.Written {
		_, fed := column.Find(d.Rows.Feed, c.Name)
		needed := slices.Contains(m.Key, c.Name) || slices.Contains(m.Ordering, c.Name)
		c.NotNull = needed || (c.NotNull && (fed || !sparse))
		t.Elements = append(t.Elements, field(c, false))
	}
	if len(m.Ordering) > 0 {
		t.Remarks = append(t.Remarks, fmt.Sprintf("%s is NOT NULL because a stored null would break later reads of its row.", design.Join(m.Ordering)))
	}
	if d.Mutable() {
		t.Elements = append(t.Elements, "PRIMARY KEY ("+names(m.Key)+") NOT ENFORCED")
	}
	t.PartitionBy = names(d.Partitioning.Columns())
	return t
}

// written gives the item of the last SELECT that fills one of the table's columns.
func written(d *design.Design, c column.Column) string {
	name := sqltext.Name(c.Name)
	for _, level := range d.Partitioning.Computed() {
		if level.Column == c.Name {
			return fmt.Sprintf("DATE_FORMAT(%s, '%s') AS %s", moment(d, level.From), design.Patterns[level.Grain], name)
		}
	}
	if c.Name == design.DeletedColumn && d.Merge.ComputesDeleted {
		return marked(d) + " AS " + name
	}
	if !d.Transform.Empty() || c.Type.Kind == column.TimestampNTZ {
		return fmt.Sprintf("CAST(%s AS %s) AS %[1]s", name, typeOf(c.Type, false))
	}
	return name
}

// moment gives what a partition is computed from, as a timestamp.
func moment(d *design.Design, from string) string {
	if from == q.Arrival {
		return "CURRENT_TIMESTAMP"
	}
	if c, _ := column.Find(d.Rows.Written, from); c.Type.Kind == column.Timestamp && d.Transform.Empty() {
		return sqltext.Name(from)
	}
	return "CAST(" + sqltext.Name(from) + " AS " + timestampType + ")"
}

// marked gives the condition, never null, that a row carries the delete marker.
func marked(d *design.Design) string {
	marker := d.Merge.Marker
	value := "CAST(" + sqltext.Name(marker.Column) + " AS STRING)"
	if c, _ := column.Find(d.Rows.Written, marker.Column); c.Type.Kind == column.Boolean {
		value = "LOWER(" + value + ")" // Flink writes TRUE
	}
	return fmt.Sprintf("(%s = %s) IS TRUE", value, sqltext.FlinkLiteral(marker.Equals))
}
