package generator

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// LineagePath is the OpenLineage file's place in a pipeline directory.
const LineagePath = openlineage.Path

// Lineage describes a stored pipeline for a graph. It does less than Open, as a repository may
// have thousands: no findings, and seldom a lock. A lock that is missing or wrong is done without.
func Lineage(answers q.Answers, parsed error, lockFile func() []byte) (lineage.Pipeline, error) {
	if parsed != nil {
		return lineage.Pipeline{}, parsed
	}
	d := design.Derive(answers)
	// The lock may hold the table to other computed columns, or a feed to an ordering and a writer that a new table is refused.
	if d.Workload.Partition.By.Auto || d.Workload.Source.Envelope != q.NoEnvelope {
		if held, err := lock.Parse(lockFile()); err == nil {
			d = design.DeriveUnder(answers, &held.Past)
		}
	}
	if _, err := q.Validate(answers, judged{d, settings.For(d)}, nil); err != nil {
		return lineage.Pipeline{}, err
	}
	return d.Lineage(), nil
}

// ColumnChange compares the table of one design with that of the next, which is nil if the pipeline is removed.
func (r *Result) ColumnChange(next *Result) graph.Change {
	return next.columnsSince(lineage.TableName(r.Table()), r.design.Traced().Schema())
}

// ColumnChangeSince compares the table that a file at LineagePath describes with this design's. It fails if the file is not ours.
func (r *Result) ColumnChangeSince(file []byte) (graph.Change, bool) {
	table, before, ok := openlineage.Read(file)
	return r.columnsSince(table, before), ok
}

func (r *Result) columnsSince(table string, before lineage.Schema) graph.Change {
	if r == nil {
		return graph.Change{Table: table, Gone: true}
	}
	return graph.Change{
		Pipeline: r.design.Lineage().Name, Table: table, Before: before, After: r.design.Traced().Schema(), Gone: lineage.TableName(r.Table()) != table,
	}
}
