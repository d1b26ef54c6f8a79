package pr

import (
	"context"
	"path"
	"slices"

	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// findReaders gives each proposal the pipelines, among those in dirs at the branch's tip, that read what it removes or retypes.
func (o *options) findReaders(ctx context.Context, to *target, dirs []string, proposals []generator.Proposal) (err error) {
	var tip *graph.Graph
	for i, p := range proposals {
		if p.Before == nil {
			continue
		}
		for _, change := range p.Before.Breaking(p.After) {
			if tip == nil {
				if tip, err = o.graphAtTip(ctx, to, dirs); err != nil {
					return err
				}
			}
			proposals[i].Breaks = append(proposals[i].Breaks, tip.Breaks(change)...)
		}
	}
	return nil
}

// perCall is how many pipelines one call of git reads, within any system's limit on a command line.
const perCall = 100

func (o *options) graphAtTip(ctx context.Context, to *target, dirs []string) (*graph.Graph, error) {
	var entries []graph.Entry
	var skipped []pipelines.Skip
	for some := range slices.Chunk(dirs, perCall) {
		var names []string
		for _, dir := range some {
			names = append(names, path.Join(dir, generator.AnswersPath), path.Join(dir, generator.LockPath))
		}
		files, err := to.repo.Committed(ctx, to.branch.Commit, ".", names...)
		if err != nil {
			return nil, err
		}
		for _, dir := range some {
			name := path.Join(dir, generator.AnswersPath)
			answers, parsed := q.Parse(name, files[name])
			tables, err := generator.Lineage(answers, parsed, func() []byte { return files[path.Join(dir, generator.LockPath)] })
			if err != nil {
				skipped = append(skipped, pipelines.Skip{Dir: dir, Reason: pipelines.FirstFault(err)})
			} else {
				entries = append(entries, graph.Entries(dir, tables)...)
			}
		}
	}
	pipelines.WarnOfSkipped(o.log, skipped)
	return graph.Join(entries), nil
}
