package pr

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// readAfter derives the pipeline at the branch's tip, and refuses one that could not be generated.
func (o *options) readAfter(ctx context.Context, to *target, p *generator.Proposal) error {
	files, err := to.repo.Committed(ctx, to.branch.Commit, p.Dir, generator.AnswersPath, generator.LockPath)
	if err != nil {
		return err
	}
	lockPath := path.Join(p.Dir, generator.LockPath)
	if files[generator.LockPath] == nil {
		return command.Misuse(lockPath+" is not committed", "commit it, or bring it back from git's history")
	}
	answers, parsed := q.Parse(path.Join(p.Dir, generator.AnswersPath), files[generator.AnswersPath])
	if p.After, err = generator.Open(answers, parsed, files[generator.LockPath]); err != nil {
		return pipelines.LockAt(lockPath, err)
	}
	if err := show.Verdict(p.After, false); err != nil {
		show.PrintFindings(o.log, "Findings", show.ErrorFindings(p.After))
		return fmt.Errorf("%s: %w", p.Dir, err)
	}
	if p.After.MovesPins() {
		return command.VerdictError(fmt.Sprintf("the committed answers of %s change its %s, a one-way decision. Fix: `hudigen regen` there gives the cost and the way through",
			p.Dir, p.After.Changes()[0].Subject()))
	}
	rendered, err := p.After.Render()
	if err != nil {
		return err
	}
	var names []string
	for _, f := range rendered {
		names = append(names, f.Path)
	}
	if files, err = to.repo.Committed(ctx, to.branch.Commit, p.Dir, names...); err != nil {
		return err
	}
	if p.Stale = generator.Stale(rendered, files); len(p.Stale) > 0 {
		o.log.Message(ui.Wary, "warning", fmt.Sprintf("the committed files of %s are not what its answers give (%s), and the text says so. Fix: run `hudigen regen`, and commit",
			p.Dir, strings.Join(p.Stale, ", ")))
	}
	if to.route != nil {
		p.RecordLink = to.route.From.FileLink(to.branch.Name, path.Join(p.Dir, p.After.RecordPath()))
	}
	return nil
}

// readBefore derives the pipeline at the merge base. What is wrong there stops nothing, as the branch may be its repair.
func readBefore(ctx context.Context, to *target, p *generator.Proposal) error {
	files, err := to.repo.Committed(ctx, to.since, p.Dir, generator.AnswersPath, generator.LockPath)
	if err != nil {
		return err
	}
	answers, parsed := q.Parse(generator.AnswersPath, files[generator.AnswersPath])
	if p.Before, err = generator.Open(answers, parsed, files[generator.LockPath]); err != nil {
		p.Before, err = generator.Derive(answers, parsed)
	}
	p.Unread = err != nil
	return nil
}

// pairMoves makes one proposal of a removed pipeline and a new one that write the same table.
func pairMoves(proposals []generator.Proposal) []generator.Proposal {
	moved := map[string]bool{}
	for i := range proposals {
		to := &proposals[i]
		for _, from := range proposals {
			if to.Before == nil && !to.Unread && from.After == nil && from.Before != nil && !moved[from.Dir] && from.Before.Table() == to.After.Table() {
				to.Before, to.From, moved[from.Dir] = from.Before, from.Dir, true
			}
		}
	}
	return slices.DeleteFunc(proposals, func(p generator.Proposal) bool { return moved[p.Dir] })
}
