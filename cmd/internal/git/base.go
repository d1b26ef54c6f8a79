package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// created opens the reflog of a branch that CommitNew made. Where it started follows, as a ref or a commit, then its name and its directory.
const created = "branch: Created by hudigen "

func (t target) reflogEntry() string {
	return created + t.from.place() + " " + t.ref() + " " + url.PathEscape(t.dir)
}

// Base names where CommitNew would start a branch, if that is not HEAD.
func (r *Repo) Base(ctx context.Context) (string, error) {
	now, err := r.head(ctx)
	if err != nil {
		return "", err
	}
	base, _, err := r.base(ctx, now)
	return strings.TrimPrefix(base, heads), err
}

// base gives where the current branch started, if CommitNew made it under this name and it changes its own dir alone.
func (r *Repo) base(ctx context.Context, now head) (from, dir string, err error) {
	if now.ref == "" || now.commit == "" {
		return "", "", nil
	}
	log, err := r.git(ctx, "reflog", "show", "--no-show-signature", "--format=%gs", now.ref, "--")
	entry, ours := strings.CutPrefix(log[strings.LastIndex(log, "\n")+1:], created)
	said := strings.Fields(entry)
	if err != nil || !ours || len(said) != 3 || said[1] != now.ref {
		return "", "", err
	}
	if dir, err = url.PathUnescape(said[2]); err != nil {
		return "", "", err
	}
	if _, exists, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", said[0]+"^{commit}"); !exists {
		return "", "", err
	}
	others, err := r.git(ctx, "rev-list", "--max-count=1", "--no-merges", said[0]+".."+now.ref, "--", ":(exclude,literal)"+dir)
	if err != nil || others != "" {
		return "", "", err
	}
	return said[0], dir, nil
}

// leaveReviewBranch goes back to where a branch of ours started, so that the new one holds its own pipeline alone.
func (c *change) leaveReviewBranch(ctx context.Context) error {
	now := c.from
	base, dir, err := c.base(ctx, now)
	if err != nil || base == "" {
		return err
	}
	if err := c.keepIgnoring(ctx, dir); err != nil {
		return err
	}
	c.undo = append(c.undo, func(ctx context.Context) error { return c.switchTo(ctx, now.ref) })
	if err := c.switchTo(ctx, base); err != nil {
		return refuse("commit or stash your changes, or start a branch of your own for both pipelines",
			"the new branch must start at %s, and git cannot go back there (%v)", strings.TrimPrefix(base, heads), err)
	}
	c.target, err = c.inspect(ctx, c.branch, c.onDisk(c.dir))
	return err
}

var asPattern = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?")

// keepIgnoring hands a directory's ignored files, which may hold secrets, to a list that does not leave with its .gitignore.
func (c *change) keepIgnoring(ctx context.Context, dir string) error {
	ignored, err := c.git(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--", literal(dir))
	if err != nil || ignored == "" {
		return err
	}
	path := filepath.Join(c.common, "info", "exclude")
	list, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, name := range records(ignored) {
		list = append(list, "\n/"+asPattern.Replace(name)...)
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, append(list, '\n'), 0o666))
}

// switchTo takes a branch's ref or a commit. A post-checkout hook that fails has no veto.
func (c *change) switchTo(ctx context.Context, place string) error {
	if _, err := c.Spell("."); err == nil { // git would remove the user's working directory once it is empty
		if keeper, err := os.CreateTemp(".", ".hudigen-"); err == nil {
			defer func() { _, _ = keeper.Close(), os.Remove(keeper.Name()) }()
		}
	}
	args := []string{"switch", "--quiet", "--no-guess", "--no-overwrite-ignore", "--no-recurse-submodules"}
	branch, named := strings.CutPrefix(place, heads)
	if !named {
		args = append(args, "--detach")
	}
	_, failed := c.inWorkTree().run(ctx, append(args, branch)...)
	if now, err := c.head(ctx); err == nil && now.place() == place {
		return nil
	}
	return failed
}

// place gives the branch's ref, or else the commit.
func (h head) place() string { return cmp.Or(h.ref, h.commit) }
