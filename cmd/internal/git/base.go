package git

import (
	"cmp"
	"context"
	"strings"
)

// createdFrom opens the reflog of a branch that CommitNew made. Where it started follows: a ref, a commit or nothing.
const createdFrom = "branch: Created by hudigen from "

// base gives where the current branch started, if CommitNew made it and that place is still there.
func (r *Repo) base(ctx context.Context, now head) (string, error) {
	if now.ref == "" || now.commit == "" {
		return "", nil
	}
	log, err := r.git(ctx, "reflog", "show", "--no-show-signature", "--format=%gs", now.ref, "--")
	from, ours := strings.CutPrefix(log[strings.LastIndex(log, "\n")+1:], createdFrom)
	if err != nil || !ours {
		return "", err
	}
	if _, exists, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", from+"^{commit}"); !exists {
		return "", err
	}
	return from, nil
}

// leaveReviewBranch goes back to where a branch of ours started, so that the new one holds its own pipeline alone.
func (c *change) leaveReviewBranch(ctx context.Context) error {
	now := c.from
	base, err := c.base(ctx, now)
	if err != nil || base == "" {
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

// switchTo takes a branch's ref or a commit. A post-checkout hook that fails has no veto.
func (c *change) switchTo(ctx context.Context, place string) error {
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
