package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockName is the file in the git directory on which runs take turns. The
	// system frees the lock when its holder dies, so the file itself means nothing.
	lockName = "hudigen.flock"
	lockPoll = 20 * time.Millisecond
)

// File is one file of the new directory.
type File struct {
	// Path is relative to the directory, with slashes.
	Path       string
	Data       []byte
	Executable bool
}

// CommitNew commits dir, holding files, on a new branch from HEAD, or from where HEAD's branch
// started if CommitNew made that too. It leaves the
// user on that branch with the files in the work tree, and returns the commit's
// id. Other work, staged or not, stays as it was. After an error so do HEAD, the
// branches, the index and the work tree.
//
// It makes Preflight's checks again. Runs in one repository take turns.
func (r *Repo) CommitNew(ctx context.Context, branch, dir string, files []File, message string) (hash string, err error) {
	if err := checkFiles(files); err != nil {
		return "", err
	}
	if message = strings.TrimSpace(message) + "\n"; message == "\n" {
		return "", errors.New("the commit has no message")
	}
	lock := flock.New(filepath.Join(r.common, lockName), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return "", fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	defer func() { _ = lock.Close() }()

	if left, found := r.leftover(ctx, branch, dir); found {
		if err := r.takeBack(ctx, left); err != nil {
			return "", err
		}
	}
	c := &change{Repo: r, files: files, message: message}
	if hash, err = c.commit(ctx, branch, dir); err != nil {
		hash, err = "", errors.Join(err, c.rollBack(context.WithoutCancel(ctx)))
	}
	if c.journaled {
		_ = os.Remove(r.journalPath(branch))
	}
	return hash, err
}

func (c *change) commit(ctx context.Context, branch, dir string) (string, error) {
	if err := together(
		func() (err error) { c.target, err = c.inspect(ctx, branch, dir); return err },
		func() (err error) { c.settings, err = c.config(ctx); return err },
		func() (err error) { c.hooks, err = c.git(ctx, "rev-parse", "--git-path", "hooks"); return err },
	); err != nil {
		return "", err
	}
	if err := c.leaveReviewBranch(ctx); err != nil {
		return "", err
	}
	byProgram, err := c.needsProgram(ctx)
	if err != nil {
		return "", err
	}
	if byProgram {
		return c.commitByProgram(ctx)
	}
	return c.commitByLibrary(ctx)
}

// commitByLibrary has the whole commit ready before anything that the user can see changes.
func (c *change) commitByLibrary(ctx context.Context) (string, error) {
	hash, err := c.writeCommit(ctx, c.target, c.files, c.message, c.settings.on("commit.gpgsign"))
	if err != nil {
		return "", err
	}
	if err := c.prepare(ctx, hash); err != nil {
		return "", err
	}
	if c.settings.on("core.filemode") && !c.hasHook("post-checkout") && !c.settings.on("core.sparsecheckout") {
		return hash, c.stepOnto(ctx)
	}
	_, err = c.inWorkTree().run(ctx, "switch", "--quiet", "--no-guess", "--no-overwrite-ignore", "--no-recurse-submodules", c.branch)
	if err != nil && !c.arrived(ctx) {
		return "", err
	}
	return hash, nil
}

// stepOnto does what `git switch` would, given that the commit only adds our files. It is much
// quicker in a large repository, where that command looks at every file of the work tree.
// It runs no hook, applies no sparse patterns, and needs a disk that keeps modes.
func (c *change) stepOnto(ctx context.Context) error {
	if err := c.writeFiles(); err != nil {
		return err
	}
	cmd := c.inWorkTree()
	cmd.stdin = c.paths()
	if _, err := cmd.run(ctx, "update-index", "--add", "-z", "--stdin"); err != nil {
		return err
	}
	return c.moveHead(ctx)
}

// arrived tells a failed switch from a good one whose post-checkout hook failed:
// git exits with that hook's status, though the hook has no veto.
func (c *change) arrived(ctx context.Context) bool {
	now, err := c.head(ctx)
	if err != nil || now.ref != c.ref() {
		return false
	}
	_, same, _ := c.ask(ctx, "diff", "--quiet", "HEAD", "--", literal(c.dir))
	return same
}

// inWorkTree runs the commands that move our files to or from the work tree.
func (c *change) inWorkTree() command {
	cmd := command{dir: c.root, overrides: []string{"core.eol=lf"}}
	// A script with CRLF does not run, so the files keep the bytes that they were given.
	if c.settings.on("core.autocrlf") {
		cmd.overrides = append(cmd.overrides, "core.autocrlf=input")
	}
	// A sparse index may hold one entry for a whole directory that is now partly checked out.
	if c.settings.on("index.sparse") {
		cmd.overrides = append(cmd.overrides, "index.sparse=false")
	}
	return cmd
}

func checkFiles(files []File) error {
	if len(files) == 0 {
		return errors.New("there are no files to commit")
	}
	seen := map[string]bool{}
	for _, f := range files {
		if !fs.ValidPath(f.Path) || f.Path == "." || hasGitPart(f.Path) || strings.ContainsAny(f.Path, "\\\x00") {
			return fmt.Errorf("%q is not a path that a commit can hold", f.Path)
		}
		if seen[f.Path] {
			return fmt.Errorf("%s is given twice", f.Path)
		}
		seen[f.Path] = true
	}
	for _, f := range files {
		for above := path.Dir(f.Path); above != "."; above = path.Dir(above) {
			if seen[above] {
				return fmt.Errorf("%s is given as both a file and a directory", above)
			}
		}
	}
	return nil
}
