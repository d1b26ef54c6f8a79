package inspect

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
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

// judge gives the report on the table in the nth folder.
type judge func(n int, t *live.Table, now time.Time) *inspect.Report

// inspect gives one report at least, unless the store has failed.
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
		o.failures = append(o.failures, err)
	}
	reports, _ = o.readAll(ctx, s, folders, progress, func(_ int, t *live.Table, now time.Time) *inspect.Report { return inspect.Table(t, now, nil) })
	if reports == nil && o.failures == nil {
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
	designs, folders := []*generator.Result{result}, []string{""}
	if result.Tables != nil {
		designs, folders = result.Tables, nil
		for _, d := range designs {
			folders = append(folders, d.Name())
		}
	}
	reports, o.unwritten = o.readAll(ctx, s, folders, progress, func(n int, t *live.Table, now time.Time) *inspect.Report { return designs[n].Inspect(t, now, at) })
	if reports == nil && o.failures == nil {
		return nil, command.Misuse("the pipeline has no Hudi table at "+s.URL(""), "run it once, or correct its "+result.PathVariable())
	}
	return reports, nil
}

// readAll keeps only the reports, so that many tables take no more memory than the largest. It also gives the folders that hold no table.
func (o *options) readAll(ctx context.Context, s *store.Store, folders []string, progress *ui.Progress, judged judge) (reports []*inspect.Report, empty []string) {
	for n, folder := range folders {
		lead := strings.TrimPrefix(folder+": ", ": ")
		table, err := tables.Read(ctx, s, folder, func(step string, done, total int) { progress.Step(lead+step, done, total) })
		switch unreadable, damaged := errors.AsType[*tables.UnreadableError](err); {
		case err == nil:
			table.Path = wholePath(table.Path)
			reports = append(reports, judged(n, table, cmp.Or(o.now, table.ReadAt)))
		case damaged:
			reports = append(reports, inspect.Unreadable(wholePath(s.URL(folder)), unreadable.Problem, cmp.Or(o.now, time.Now())))
		case errors.Is(err, tables.ErrNoTable):
			empty = append(empty, folder)
		default:
			// A store that has given no table yet is likely down, and would keep each one waiting.
			const patience = 3
			if o.failures = append(o.failures, err); ctx.Err() != nil || reports == nil && len(o.failures) >= patience {
				return nil, nil
			}
		}
	}
	return reports, empty
}

// wholePath lets the commands that name a table be run from anywhere.
func wholePath(path string) string {
	if whole, err := filepath.Abs(path); err == nil && !store.IsURL(path) {
		return whole
	}
	return path
}
