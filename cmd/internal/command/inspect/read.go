package inspect

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/cmd/internal/tables"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/inspect"
	"example.com/hudigen/generator/live"
)

// judge gives the report on a table that has been read.
type judge func(*live.Table, time.Time) *inspect.Report

// inspect gives one report at least.
func (o *options) inspect(ctx context.Context) (reports []*inspect.Report, err error) {
	progress := o.Err.Progress()
	defer progress.End()
	p := &workspace.Pipeline{Dir: filepath.Clean(o.target)}
	_, missing := os.Lstat(p.Path(generator.AnswersPath))
	switch {
	case missing == nil && !store.IsURL(o.target):
		reports, err = o.inspectPipeline(ctx, p, progress)
	case o.env != "":
		err = command.Misuse("--env is for a pipeline, and the PATH is none", "name a directory that holds "+generator.AnswersPath)
	default:
		reports, err = o.inspectLocation(ctx, progress)
	}
	if address, ok := errors.AsType[*store.AddressError](err); ok {
		err = command.Misuse(address.Error(), "")
	}
	return reports, err
}

func (o *options) inspectLocation(ctx context.Context, progress *ui.Progress) (reports []*inspect.Report, err error) {
	s, err := store.Open(ctx, o.target)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	folders, err := tables.Find(ctx, s, progress.Step)
	if err != nil && !errors.Is(err, tables.ErrNoTable) {
		return nil, err
	}
	for _, folder := range folders {
		switch report, err := o.read(ctx, s, folder, progress, func(t *live.Table, now time.Time) *inspect.Report { return inspect.Table(t, now, nil) }); {
		case err == nil:
			reports = append(reports, report)
		case !errors.Is(err, tables.ErrNoTable): // an empty .hoodie is none
			return nil, err
		}
	}
	if reports == nil {
		return nil, command.Misuse(s.URL("")+" is no pipeline, and no Hudi table is there or below it", "name a directory that holds "+generator.AnswersPath+", or a folder that holds .hoodie")
	}
	return reports, nil
}

func (o *options) inspectPipeline(ctx context.Context, p *workspace.Pipeline, progress *ui.Progress) (reports []*inspect.Report, err error) {
	document, err := p.Answers(ctx)
	if err != nil {
		return nil, err
	}
	lock, err := p.Lock()
	if err != nil {
		return nil, err
	}
	answers, parsed := document.Parse()
	result, err := generator.Open(answers, parsed, lock)
	if err != nil {
		return nil, pipelines.LockAt(p.Path(generator.LockPath), err)
	}
	location, err := p.Variable(result.PathVariable(), o.env)
	if err != nil {
		return nil, err
	}
	s, err := store.Open(ctx, location)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	at := generator.Whereabouts{Dir: filepath.ToSlash(command.Dashless(p.Dir)), Env: o.env}
	designs, folder := result.Tables, (*generator.Result).Name
	if designs == nil {
		designs, folder = []*generator.Result{result}, func(*generator.Result) string { return "" }
	}
	for _, d := range designs {
		switch report, err := o.read(ctx, s, folder(d), progress, func(t *live.Table, now time.Time) *inspect.Report { return d.Inspect(t, now, at) }); {
		case err == nil:
			reports = append(reports, report)
		case errors.Is(err, tables.ErrNoTable):
			o.unwritten = append(o.unwritten, d.Name())
		default:
			return nil, err
		}
	}
	if reports == nil {
		return nil, command.Misuse("the pipeline has no Hudi table at "+s.URL(""), "run it once, or correct its "+result.PathVariable())
	}
	return reports, nil
}

// read keeps only the report, so that many tables take no more memory than the largest.
func (o *options) read(ctx context.Context, s *store.Store, folder string, progress *ui.Progress, judged judge) (*inspect.Report, error) {
	lead := ""
	if folder != "" {
		lead = folder + ": "
	}
	table, err := tables.Read(ctx, s, folder, func(step string, done, total int) { progress.Step(lead+step, done, total) })
	if unreadable, ok := errors.AsType[*tables.UnreadableError](err); ok {
		return inspect.Unreadable(s.URL(folder), unreadable.Problem, cmp.Or(o.now, time.Now())), nil
	} else if err != nil {
		return nil, err
	}
	return judged(table, cmp.Or(o.now, table.ReadAt)), nil
}
