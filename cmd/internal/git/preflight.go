package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hudigen/generator/shell"
)

const (
	heads       = "refs/heads/"
	otherBranch = "choose another branch name"
	otherDir    = "choose another name or directory"
)

// Preflight reports what would stop CommitNew, and changes nothing. What the
// user can put right is a *UsageError.
func (r *Repo) Preflight(ctx context.Context, branch, dir string) error {
	if _, found := r.leftover(ctx, branch, dir); found { // which CommitNew takes back
		return nil
	}
	_, err := r.inspect(ctx, branch, dir)
	return err
}

// target is a commit that the repository has room for.
type target struct {
	branch string
	// dir is from the root, with slashes.
	dir  string
	from head
	// parents holds what HEAD has in the root and in each directory above dir.
	parents           [][]treeEntry
	author, committer string
}

func (t target) ref() string { return heads + t.branch }

func (r *Repo) inspect(ctx context.Context, branch, dir string) (t target, err error) {
	t.branch = branch
	if t.from, err = r.head(ctx); err != nil {
		return t, err
	}
	if err := r.checkIdle(); err != nil {
		return t, err
	}
	named := t // a copy, as the rest is filled in meanwhile
	if t.dir, err = r.freeDir(dir); err != nil {
		return t, cmp.Or(r.checkBranch(ctx, named), err)
	}
	err = together(
		func() error { return r.checkBranch(ctx, named) },
		func() (err error) { t.parents, err = r.readParents(ctx, t.from.commit, t.dir); return err },
		func() error { return r.checkMerged(ctx) },
		func() error { return r.checkUnstaged(ctx, t.dir) },
		func() (err error) { t.author, err = r.identity(ctx, "GIT_AUTHOR_IDENT"); return err },
		func() (err error) { t.committer, err = r.identity(ctx, "GIT_COMMITTER_IDENT"); return err },
	)
	return t, err
}

// checkIdle looks for the files that mark an unfinished operation.
func (r *Repo) checkIdle() error {
	for _, op := range []struct{ marker, name, fix string }{
		{"rebase-apply/applying", "`git am`", "finish it, or run `git am --abort`"},
		{"rebase-apply", "a rebase", "finish it, or run `git rebase --abort`"},
		{"rebase-merge", "a rebase", "finish it, or run `git rebase --abort`"},
		{"MERGE_HEAD", "a merge", "finish it, or run `git merge --abort`"},
		{"CHERRY_PICK_HEAD", "a cherry-pick", "finish it, or run `git cherry-pick --abort`"},
		{"REVERT_HEAD", "a revert", "finish it, or run `git revert --abort`"},
		{"sequencer", "a cherry-pick or revert", "finish it; `git status` says how"},
		{"BISECT_LOG", "a bisection", "end it with `git bisect reset`"},
	} {
		if _, err := os.Stat(filepath.Join(r.private, op.marker)); err == nil {
			return refuse(op.fix, "%s is in progress", op.name)
		}
	}
	return nil
}

func (r *Repo) checkBranch(ctx context.Context, t target) error {
	_, valid, err := r.ask(ctx, "check-ref-format", t.ref())
	if err != nil {
		return err
	}
	// These make good refs, but commands would read them as something else.
	if !valid || t.branch == "HEAD" || t.branch == "@" || strings.HasPrefix(t.branch, "-") {
		return refuse("use letters, digits, - and _, with / between the parts", "%q is not a valid branch name", t.branch)
	}
	if t.ref() == t.from.ref {
		return refuse(otherBranch, "the branch %s already exists, and you are on it", t.branch)
	}
	first, _, _ := strings.Cut(t.branch, "/")
	refs, err := r.git(ctx, "for-each-ref", "--format=%(refname)", heads+first)
	if err != nil {
		return err
	}
	for ref := range strings.SplitSeq(refs, "\n") {
		other := strings.TrimPrefix(ref, heads)
		if other == t.branch {
			return refuse(orRename(other), "the branch %s already exists", t.branch)
		}
		if inside(other, t.branch) || inside(t.branch, other) {
			return refuse(orRename(other), "git cannot have a branch %s beside the branch %s", t.branch, other)
		}
	}
	return nil
}

func orRename(branch string) string {
	return otherBranch + ", or rename that one with `git branch -m " + shell.Word(branch) + " NAME`"
}

// inside reports whether path is below dir.
func inside(path, dir string) bool { return strings.HasPrefix(path, dir+"/") }

// freeDir returns dir as git spells it, provided that nothing on disk is in its way.
func (r *Repo) freeDir(dir string) (string, error) {
	existing, rest, err := nearestExisting(dir)
	if err != nil {
		return "", err
	}
	rel, err := r.Spell(dir)
	if err != nil {
		return "", err
	}
	if hasGitPart(rel) {
		return "", refuse(otherDir, "%s cannot be committed, since git keeps the name .git for itself", rel)
	}
	if rest == "" {
		return "", refuse(otherDir+", or move it away", "%s already exists", rel)
	}
	next, _, _ := strings.Cut(rest, string(filepath.Separator))
	if _, err := os.Lstat(filepath.Join(existing, next)); err == nil {
		return "", refuse(otherDir+", or move it away", "%s already exists, and is not a directory", filepath.Join(existing, next))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", refuse(otherDir, "%s cannot be made (%v)", rel, err)
	}
	for above := existing; len(above) > len(r.root); above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return "", refuse("run the command from there", "%s belongs to the repository at %s", rel, above)
		}
	}
	return rel, nil
}

// hasGitPart also knows the names that Windows takes for .git, which git keeps out of the index on every system.
func hasGitPart(path string) bool {
	parts := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '/' || r == '\\' })
	return slices.ContainsFunc(parts, func(part string) bool {
		name, _, _ := strings.Cut(part, ":")
		name = strings.TrimRight(name, ". ")
		return name == ".git" || name == "git~1"
	})
}

func (r *Repo) checkMerged(ctx context.Context) error {
	out, err := r.git(ctx, "ls-files", "--unmerged", "-z")
	if conflicts := records(out); len(conflicts) > 0 {
		_, path, _ := strings.Cut(conflicts[0], "\t")
		return refuse("resolve it, then run `git add "+shell.Word(":/"+path)+"`", "%s has an unresolved conflict", path)
	}
	return err
}

// checkUnstaged refuses a dir that the index has a file in, at or above.
func (r *Repo) checkUnstaged(ctx context.Context, dir string) error {
	top, _, _ := strings.Cut(dir, "/")
	out, err := r.git(ctx, "ls-files", "-z", "--", literal(top))
	for _, path := range records(out) {
		if path == dir || inside(path, dir) || inside(dir, path) {
			return refuse(otherDir+", or unstage it with `git rm --cached "+shell.Word(":/"+path)+"`", "%s is taken: %s is staged", dir, path)
		}
	}
	return err
}

// identity returns "Name <email> time zone" as git itself would write it.
func (r *Repo) identity(ctx context.Context, variable string) (string, error) {
	ident, err := command{dir: r.root, env: []string{"LC_ALL=C"}}.run(ctx, "var", variable)
	if _, ran := errors.AsType[*exec.ExitError](err); ran && strings.Contains(err.Error(), "tell me who you are") {
		return "", refuse("set it with `git config --global user.name NAME` and `git config --global user.email ADDRESS`",
			"git has no identity to commit under")
	}
	if err != nil {
		return "", fmt.Errorf("reading your git identity: %w", err)
	}
	return ident, nil
}
