package newcmd

import (
	"cmp"
	"context"
	"sync"

	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// upstreams are the tables that the pipelines around a new one write. They are read when first asked for.
type upstreams struct{ graph func() *graph.Graph }

// findUpstreams looks in the repository or, outside one, in the directory that will hold the pipeline.
func (o *options) findUpstreams(ctx context.Context, to *destination) upstreams {
	return upstreams{sync.OnceValue(func() *graph.Graph {
		if o.from.paths != nil { // an adopted table has the columns that its own job gives it
			return graph.Join(nil)
		}
		place := cmp.Or(o.parent, ".")
		if to.repo != nil {
			place = to.repo.Root()
		} else {
			place = pipelines.RepositoryOf(ctx, place)
		}
		entries, _, _ := pipelines.Read(ctx, place) // a table that cannot be read is as one from elsewhere
		return graph.Join(entries)
	})}
}

func (u upstreams) Tables() []string { return u.graph().Written() }

func (u upstreams) Schema(table string) q.Schema {
	columns, dir := u.graph().Columns(table)
	return q.Schema{File: "the pipeline " + dir, Table: table, Columns: columns}
}

// take gives a Hudi source's columns to answers that have none.
func (u upstreams) take(log *ui.Printer, answers *q.Answers) error {
	if answers.Source.Kind != q.HudiTable || answers.Source.Name == "" || answers.Has(q.KeyColumns) {
		return nil
	}
	read := u.Schema(answers.Source.Name)
	if read.Columns == nil {
		return nil
	}
	log.Message(ui.Strong, "schema", read.Summary())
	return answers.SetSchema(read)
}
