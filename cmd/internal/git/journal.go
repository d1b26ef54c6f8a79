package git

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// journal is a file in the git directory that tells what a run has begun. One that is killed leaves it behind.
type journal struct {
	Branch, Dir         string
	FromRef, FromCommit string
	// Commit is what the branch was made at.
	Commit string
	// Sums holds the digest of each file, by its path within Dir.
	Sums map[string]string
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (r *Repo) journalPath(branch string) string {
	return filepath.Join(r.private, "hudigen.unfinished."+sum([]byte(branch)))
}

func (c *change) writeJournal(commit string) error {
	j := journal{Branch: c.branch, Dir: c.dir, FromRef: c.from.ref, FromCommit: c.from.commit, Commit: commit, Sums: map[string]string{}}
	for _, f := range c.files {
		j.Sums[f.Path] = sum(f.Data)
	}
	data, err := json.Marshal(j)
	if err != nil {
		return err
	}
	c.journaled = true
	return os.WriteFile(c.journalPath(c.branch), data, 0o666)
}

// leftover gives what a killed run for the same branch and directory had begun, provided that nobody has worked on it since.
func (r *Repo) leftover(ctx context.Context, branch, dir string) (j journal, found bool) {
	data, err := os.ReadFile(r.journalPath(branch))
	if err != nil || json.Unmarshal(data, &j) != nil || j.Branch != branch {
		return j, false
	}
	if rel, err := r.Spell(dir); err != nil || rel != j.Dir {
		return j, false
	}
	if tip, exists, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", heads+branch); err != nil || exists && tip != j.Commit {
		return j, false
	}
	now, err := r.head(ctx)
	if err != nil {
		return j, false
	}
	if now.ref != heads+branch {
		if _, err := r.readParents(ctx, now.commit, j.Dir); err != nil { // someone has committed the files
			return j, false
		}
	}
	files := os.DirFS(r.onDisk(j.Dir))
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if data, err := fs.ReadFile(files, path); err != nil || j.Sums[path] == "" || len(data) > 0 && sum(data) != j.Sums[path] {
			return fs.ErrExist
		}
		return nil
	})
	return j, err == nil || errors.Is(err, fs.ErrNotExist)
}

// takeBack removes a leftover, so that this run starts as the killed one did.
func (r *Repo) takeBack(ctx context.Context, j journal) error {
	c := &change{Repo: r, target: target{branch: j.Branch, dir: j.Dir, from: head{j.FromRef, j.FromCommit}}}
	c.undo = append(c.undo, c.dropBranch, func(context.Context) error { return os.RemoveAll(r.onDisk(j.Dir)) }, c.unstage, c.restoreHead)
	return c.rollBack(ctx)
}
