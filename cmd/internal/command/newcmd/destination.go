package newcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
)

const branchPrefix = "hudigen/"

// destination is where a new pipeline goes.
type destination struct {
	dir    string
	branch string // empty when there is to be no commit
	base   string // where the branch started, if that is not where the user was
	pr     bool   // the branch is to be pushed
	// repo holds dir. It is nil if there is none, and then noRepo says why.
	repo   *git.Repo
	noRepo error
	// checked means that check has run. write looks again by itself.
	checked bool
}

// destination does not fail outside a repository, since a sketch and --no-git need none.
func (o *options) destination(ctx context.Context) *destination {
	to := &destination{dir: o.dir(), pr: o.pr}
	if !o.noGit {
		to.branch = cmp.Or(o.branch, branchPrefix+o.name)
	} else if !workspace.MayHaveDefaults(cmp.Or(o.parent, ".")) {
		return to // they are all that --no-git wants of a repository
	}
	to.repo, to.noRepo = git.Open(ctx, cmp.Or(o.parent, "."))
	if _, plain := errors.AsType[*git.UsageError](to.noRepo); o.noGit && to.noRepo != nil && !plain {
		o.Err.Message(ui.Wary, "warning", "a team's defaults are not read, as the repository does not open: "+to.noRepo.Error())
	}
	return to
}

// check reports what would stop write, and changes nothing.
func (to *destination) check(ctx context.Context) error {
	to.checked = true
	switch {
	case to.branch == "":
		return workspace.CheckFree(to.dir)
	case to.repo != nil:
		if err := to.repo.Preflight(ctx, to.branch, to.dir); err != nil || !to.pr {
			return err
		}
		return to.checkRemote(ctx)
	case errors.Is(to.noRepo, git.ErrNotRepository):
		return command.Advised(to.noRepo, "--no-git writes the files alone, and --set stage=exploring gives a sketch. Neither needs a repository.")
	}
	return to.noRepo
}

func (to *destination) write(ctx context.Context, files []generator.File, message string) error {
	if to.branch == "" {
		return workspace.Create(ctx, to.dir, files)
	}
	var blobs []git.File
	for _, f := range files {
		blobs = append(blobs, git.File{Path: f.Path, Data: f.Data, Executable: f.Executable})
	}
	base, err := to.repo.Base(ctx)
	if err != nil {
		return err
	}
	to.base = base
	if _, err := to.repo.CommitNew(ctx, to.branch, to.dir, blobs, message); err != nil {
		return fmt.Errorf("the commit failed: %w", err)
	}
	return nil
}
