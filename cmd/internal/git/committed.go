package git

import (
	"context"
	"path"
	"path/filepath"
	"strings"
)

// Every path that this file takes or returns is as git spells it: from the root, with slashes.

// Changed lists the files that differ between two commits.
func (r *Repo) Changed(ctx context.Context, from, to string) ([]string, error) {
	out, err := r.git(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to)
	return records(out), err
}

// Holding lists the directories in which the commit has a file of that name. The root is ".".
func (r *Repo) Holding(ctx context.Context, commit, name string) ([]string, error) {
	out, err := r.git(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
	var dirs []string
	for _, file := range records(out) {
		if path.Base(file) == name {
			dirs = append(dirs, path.Dir(file))
		}
	}
	return dirs, err
}

// Committed returns a file as the commit has it, or nil if it has none.
func (r *Repo) Committed(ctx context.Context, commit, file string) ([]byte, error) {
	out, err := command{dir: r.root}.run(ctx, "ls-tree", "-z", commit, "--", literal(file))
	entry := strings.Fields(out)
	if err != nil || len(entry) < 3 || entry[1] != "blob" {
		return nil, err
	}
	// In a batch a newline follows the contents, so run takes off none of theirs.
	out, err = command{dir: r.root, stdin: entry[2] + "\n"}.run(ctx, "cat-file", "--batch")
	_, contents, _ := strings.Cut(out, "\n")
	return []byte(contents), err
}

// Uncommitted lists the files that are staged, changed or untracked.
func (r *Repo) Uncommitted(ctx context.Context) ([]string, error) {
	out, err := command{dir: r.root, env: []string{"GIT_OPTIONAL_LOCKS=0"}}.run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	var files []string
	for _, record := range records(out) {
		files = append(files, record[len("XY "):])
	}
	return files, err
}

// Spell turns a path on disk, which need not exist, into git's spelling.
func (r *Repo) Spell(dir string) (string, error) {
	existing, rest, err := nearestExisting(dir)
	if err != nil {
		return "", err
	}
	rel, err := filepath.Rel(r.root, filepath.Join(existing, rest))
	if err != nil || !filepath.IsLocal(rel) {
		return "", refuse("choose a directory inside it", "%s is outside the repository at %s", dir, r.root)
	}
	return filepath.ToSlash(rel), nil
}
