package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// change is one call of CommitNew. Each step that alters the repository records how to take it back.
type change struct {
	*Repo
	target
	files     []File
	message   string
	settings  config
	hooks     string // their directory
	journaled bool
	undo      []func(context.Context) error
}

// prepare claims the branch at commit and the empty directory. Both claims are
// atomic, so rolling back never removes what another process made.
func (c *change) prepare(ctx context.Context, commit string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.writeJournal(commit); err != nil {
		return err
	}
	// Stopped half way, we could not tell whether the branch is ours.
	if err := c.claimBranch(context.WithoutCancel(ctx), commit); err != nil {
		return err
	}
	if err := c.claimDir(); err != nil {
		return err
	}
	if err := c.widenSparseCheckout(); err != nil {
		return err
	}
	c.undo = append(c.undo, c.unstage, c.restoreHead)
	return nil
}

// claimBranch creates nothing when commit is empty: the first commit will.
func (c *change) claimBranch(ctx context.Context, commit string) error {
	if commit != "" {
		// The empty old value means that the ref must not exist.
		if _, err := c.git(ctx, "update-ref", "--create-reflog", "-m", c.reflogEntry(), c.ref(), commit, ""); err != nil {
			if taken := c.checkBranch(ctx, c.target); taken != nil {
				return taken
			}
			return err
		}
	}
	c.undo = append(c.undo, c.dropBranch)
	return nil
}

func (c *change) dropBranch(ctx context.Context) error {
	// If HEAD could not be moved back, deleting its branch would make matters worse.
	if now, err := c.head(ctx); err != nil || now.ref == c.ref() {
		return err
	}
	_, err := c.git(ctx, "update-ref", "-d", c.ref())
	return err
}

func (c *change) claimDir() error {
	parts := strings.Split(c.dir, "/")
	for depth := range parts {
		name, last := c.onDisk(strings.Join(parts[:depth+1], "/")), depth == len(parts)-1
		err := os.Mkdir(name, 0o777)
		switch {
		case err == nil && last:
			c.undo = append(c.undo, func(context.Context) error { return os.RemoveAll(name) })
		case err == nil:
			// A parent that something else has been put in since is no longer ours.
			c.undo = append(c.undo, func(context.Context) error { _ = os.Remove(name); return nil })
		case !errors.Is(err, fs.ErrExist):
			return err
		case last:
			return refuse(otherDir+", or move it away", "%s already exists", c.dir)
		}
	}
	return nil
}

// moveHead puts the user on the branch, and touches no file.
func (c *change) moveHead(ctx context.Context) error {
	// `git switch -` finds the way back by these words.
	reason := "checkout: moving from " + strings.TrimPrefix(c.from.place(), heads) + " to " + c.branch
	_, err := c.git(ctx, "symbolic-ref", "-m", reason, "HEAD", c.ref())
	return err
}

func (c *change) restoreHead(ctx context.Context) error {
	now, err := c.head(ctx)
	if err != nil || now.ref != c.ref() {
		return err
	}
	const reason = "hudigen: going back after a failed commit"
	if c.from.ref == "" {
		_, err = c.git(ctx, "update-ref", "-m", reason, "--no-deref", "HEAD", c.from.commit)
	} else {
		_, err = c.git(ctx, "symbolic-ref", "-m", reason, "HEAD", c.from.ref)
	}
	return err
}

// unstage leaves the index alone unless it holds our files: another process may have it locked.
func (c *change) unstage(ctx context.Context) error {
	cmd := c.inWorkTree()
	staged, err := cmd.run(ctx, "ls-files", "-z", "--", literal(c.dir))
	if err != nil || staged == "" {
		return err
	}
	cmd.stdin = staged
	_, err = cmd.run(ctx, "update-index", "--force-remove", "-z", "--stdin")
	return err
}

// rollBack takes back every step that it can, the latest first.
func (c *change) rollBack(ctx context.Context) error {
	var failures []error
	for _, undo := range slices.Backward(c.undo) {
		failures = append(failures, undo(ctx))
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("could not clean up; look for %s in `git status` and %s in `git branch`: %w", c.dir, c.branch, err)
	}
	return nil
}
