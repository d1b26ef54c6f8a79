// Package pipelines reads the pipelines that are on disk: one under its lock, or all of a repository for their lineage.
package pipelines

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// Skip is a directory that the lineage does without.
type Skip struct {
	Dir    string `json:"dir"`
	Reason string `json:"reason"`
}

// RepositoryOf gives the root of the repository that holds dir, spelled from here, or else dir.
func RepositoryOf(ctx context.Context, dir string) string {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return dir
	}
	return workspace.FromHere(repo.Root())
}

// Read reads those at and below place, side by side. One that cannot be read is skipped.
func Read(ctx context.Context, place string) (entries []graph.Entry, skipped []Skip, err error) {
	dirs, err := workspace.FindAllPipelines(place)
	if _, refused := errors.AsType[q.Problems](err); refused {
		return nil, nil, err
	} else if err != nil {
		skipped = append(skipped, Skip{"part of " + place, FirstFault(err)})
	}
	defer command.CollectSeldomFor(len(dirs))()
	read, faults := background.Map(dirs, func(dir string) ([]lineage.Pipeline, error) { return readPipeline(ctx, dir) })
	for i, dir := range dirs {
		within, _ := filepath.Rel(place, dir)
		if within = filepath.ToSlash(within); faults[i] == nil {
			entries = append(entries, graph.Entries(within, read[i])...)
		} else {
			skipped = append(skipped, Skip{within, FirstFault(faults[i])})
		}
	}
	return entries, skipped, ctx.Err()
}

func readPipeline(ctx context.Context, dir string) ([]lineage.Pipeline, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	p := &workspace.Pipeline{Dir: dir}
	document, err := p.Answers(ctx)
	if err != nil {
		return nil, err
	}
	answers, parsed := document.Parse()
	return generator.Lineage(answers, parsed, func() []byte {
		lock, _ := p.Lock()
		return lock
	})
}

// FirstFault gives one line of an error.
func FirstFault(err error) string {
	if problems, _ := errors.AsType[q.Problems](err); len(problems) > 0 {
		return problems[0].String()
	}
	first, _, _ := strings.Cut(err.Error(), "\n")
	return first
}

// WarnOfSkipped says which pipelines could not be asked whether they read a column.
func WarnOfSkipped(log *ui.Printer, skipped []Skip) {
	for _, s := range skipped {
		log.Message(ui.Wary, "warning", "nothing tells whether "+s.Dir+" reads a column that changes: "+s.Reason)
	}
}
