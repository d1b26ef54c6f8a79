package git

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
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

// Committed returns, by name, those of the named files in dir that the commit has.
func (r *Repo) Committed(ctx context.Context, commit, dir string, names ...string) (map[string][]byte, error) {
	args, nameOf := []string{"ls-tree", "-z", commit, "--"}, map[string]string{}
	for _, name := range names {
		args = append(args, literal(path.Join(dir, name)))
		nameOf[path.Join(dir, name)] = name
	}
	out, err := r.git(ctx, args...)
	if err != nil {
		return nil, err
	}
	var found []string
	var ids strings.Builder
	for _, record := range records(out) {
		info, file, _ := strings.Cut(record, "\t")
		if _, id, isFile := strings.Cut(info, " blob "); isFile {
			found = append(found, nameOf[file])
			ids.WriteString(id + "\n")
		}
	}
	// Each file comes as its size, a newline, its contents and another newline.
	if out, err = (command{dir: r.root, stdin: ids.String()}).run(ctx, "cat-file", "--batch=%(objectsize)"); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, name := range found {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size > len(rest) {
			return nil, fmt.Errorf("git cannot read %s: %s", path.Join(dir, name), header)
		}
		files[name], out = []byte(rest[:size]), strings.TrimPrefix(rest[size:], "\n")
	}
	return files, nil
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
