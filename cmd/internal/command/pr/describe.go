package pr

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/review"
)

// describe writes the pull request's text from the branch's commits, and never from the work tree.
func (o *options) describe(ctx context.Context, to *target) (review.Text, error) {
	var none review.Text
	before, err := to.repo.Holding(ctx, to.since, generator.AnswersPath)
	if err != nil {
		return none, err
	}
	after, err := to.repo.Holding(ctx, to.branch.Commit, generator.AnswersPath)
	if err != nil {
		return none, err
	}
	changed, err := to.repo.Changed(ctx, to.since, to.branch.Commit)
	if err != nil {
		return none, err
	}
	dirs := slices.Concat(before, after)
	only := ""
	if o.dir != "" {
		if only, err = to.repo.Spell(o.dir); err != nil {
			return none, err
		}
	}
	if err := o.warnOfUncommitted(ctx, to, dirs, only); err != nil {
		return none, err
	}
	if only != "" && !slices.Contains(dirs, only) {
		return none, command.Misuse(fmt.Sprintf("%s has no committed %s", o.dir, generator.AnswersPath), "name a pipeline's directory, and commit it first")
	}

	touched := map[string]bool{}
	for _, file := range changed {
		touched[pipelineOf(file, dirs)] = true
	}
	delete(touched, "")
	var proposals []generator.Proposal
	for _, dir := range slices.Sorted(maps.Keys(touched)) {
		p := generator.Proposal{Dir: dir}
		if slices.Contains(after, dir) {
			if only != "" && dir != only {
				continue
			}
			if err := o.readAfter(ctx, to, &p); err != nil {
				return none, err
			}
		}
		if slices.Contains(before, dir) {
			if err := readBefore(ctx, to, &p); err != nil {
				return none, err
			}
		}
		proposals = append(proposals, p)
	}
	proposals = slices.DeleteFunc(pairMoves(proposals), func(p generator.Proposal) bool { return only != "" && p.Dir != only })
	if len(proposals) == 0 {
		return none, command.Misuse(fmt.Sprintf("%s has no commit that changes %s since it left %s", to.branch.Name, cmp.Or(o.dir, "a pipeline"), to.base.Name),
			"commit what `hudigen regen` wrote, or start a pipeline with `hudigen new NAME`")
	}
	others := slices.DeleteFunc(changed, func(file string) bool {
		dir := pipelineOf(file, dirs)
		return dir != "" && slices.ContainsFunc(proposals, func(p generator.Proposal) bool { return dir == p.Dir || dir == p.From })
	})
	if err := o.findReaders(ctx, to, after, proposals); err != nil {
		return none, err
	}
	return generator.Review(proposals, others), nil
}

// pipelineOf gives the nearest of the directories above the file, or "".
func pipelineOf(file string, dirs []string) string {
	for file != "." {
		if file = path.Dir(file); slices.Contains(dirs, file) {
			return file
		}
	}
	return ""
}

func (o *options) warnOfUncommitted(ctx context.Context, to *target, dirs []string, only string) error {
	files, err := to.repo.Uncommitted(ctx)
	dirs = slices.Clone(dirs)
	for _, file := range files {
		if path.Base(file) == generator.AnswersPath {
			dirs = append(dirs, path.Dir(file))
		}
	}
	dirty := map[string]bool{}
	for _, file := range files {
		if dir := pipelineOf(file, dirs); dir != "" && (only == "" || dir == only) {
			dirty[dir] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(dirty)) {
		o.log.Message(ui.Wary, "warning", dir+" has uncommitted changes, which are neither pushed nor described. Fix: commit them, and run `hudigen pr` again")
	}
	return err
}
