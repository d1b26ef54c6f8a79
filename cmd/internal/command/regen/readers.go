package regen

import (
	"context"
	"path/filepath"
	"slices"

	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/lineage/graph"
)

// neighbours holds the pipelines around those that regen takes, by the place that they were read from.
type neighbours map[string]*graph.Graph

// printReaders names the other pipelines that read a column which this run removes or retypes.
func (o *options) printReaders(ctx context.Context, s *survey) {
	for _, change := range s.breaking() {
		breaks := o.around(ctx, s.Dir).Breaks(change)
		if len(breaks) == 0 {
			continue
		}
		o.Out.Heading("Other pipelines read what changes in " + s.Dir)
		for _, b := range breaks {
			o.Out.Entry(b.Subject + " " + b.Fate + ", and " + b.Reading(func(name string) string { return name }))
		}
		o.Out.Entry("For what lies beyond them, run `hudigen lineage " + change.Table + " --downstream`.")
	}
}

// breaking takes the columns as they were from the lineage file or, where there is none yet, from the stored answers.
func (s *survey) breaking() []graph.Change {
	i := slices.IndexFunc(s.Steps, func(step generator.Step) bool { return step.Path == generator.LineagePath })
	if i < 0 {
		return nil
	}
	if found := s.Steps[i].Found; found != nil {
		if changes, ok := s.Result.BreakingSince(found.Data); ok {
			return changes
		}
	}
	stored, err := pipelines.DeriveAt(s.Dir, s.stored, nil)
	if err != nil {
		return nil
	}
	return stored.Breaking(s.Result)
}

// around reads the pipeline's repository once or, outside one, the directory that holds the pipeline.
func (o *options) around(ctx context.Context, dir string) *graph.Graph {
	place := filepath.Join(dir, "..")
	if repo, err := git.Open(ctx, dir); err == nil {
		place = repo.Root()
	} else if len(o.dirs) == 0 && dir != "." {
		place = "."
	}
	if o.neighbours[place] == nil {
		entries, skipped, err := pipelines.Read(ctx, place)
		if err != nil {
			skipped = []pipelines.Skip{{Dir: place, Reason: pipelines.FirstFault(err)}}
		}
		pipelines.WarnOfSkipped(o.Err, skipped)
		if o.neighbours == nil {
			o.neighbours = neighbours{}
		}
		o.neighbours[place] = graph.Join(entries)
	}
	return o.neighbours[place]
}
