package scan

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"example.com/hudigen/generator/config"
	q "example.com/hudigen/questionnaire"
)

const (
	tableFolder = ".hoodie"
	tableFile   = "hoodie.properties"
)

// foreignFolders hold other people's code, or a tool's copies of ours.
var foreignFolders = []string{
	".git", ".hg", ".svn", "node_modules", "site-packages", "__pycache__", ".venv", ".tox", ".terraform", ".ipynb_checkpoints",
}

// tree is the files to read. It does not change once it is walked.
type tree struct {
	disk    Files
	files   []string
	cwd     string
	named   map[string]bool     // given by name, so read whatever the name ends in
	byPath  map[string]string   // by absolute path
	byBase  map[string][]string // by the last part of the name
	skipped []config.Gap
}

func walk(ctx context.Context, disk Files, paths []string) (*tree, error) {
	t := &tree{disk: disk, named: map[string]bool{}, byPath: map[string]string{}, byBase: map[string][]string{}}
	t.cwd, _ = t.disk.Getwd() // without it, relative paths are compared as they are
	var problems q.Problems
	for _, path := range paths {
		switch info, err := t.disk.Stat(path); {
		case errors.Is(err, fs.ErrPermission):
			return nil, err
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			problems = append(problems, q.Problem{File: path, Message: "it cannot be read: " + unreadable(path, err).What, Fix: "check the path"})
		case err != nil:
			problems = append(problems, q.Problem{File: path, Message: "there is no such file or directory", Fix: "give a path on this machine"})
		case info.IsDir():
			t.folder(ctx, filepath.Clean(path))
		case info.Mode().IsRegular():
			t.named[t.add(filepath.Clean(path))] = true
		default:
			problems = append(problems, q.Problem{File: path, Message: "this is not a regular file", Fix: "save its text to a file, and check that"})
		}
	}
	if problems != nil {
		return nil, problems
	}
	return t, ctx.Err()
}

// folder follows links to files, and none to folders.
func (t *tree) folder(ctx context.Context, dir string) {
	if filepath.Base(dir) == tableFolder { // the rest is the timeline and the metadata table
		if name := filepath.Join(dir, tableFile); t.isFile(name) {
			t.add(name)
		}
		return
	}
	entries, err := t.disk.ReadDir(dir)
	if err != nil {
		t.skipped = append(t.skipped, unreadable(dir, err))
	}
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir():
			if ctx.Err() == nil && !slices.Contains(foreignFolders, entry.Name()) {
				t.folder(ctx, name)
			}
		case formOf(name) == noForm && filepath.Ext(name) != "":
		case entry.Type().IsRegular() || t.isFile(name):
			t.add(name)
		}
	}
}

// add gives the name that the file goes by, which is the first that it was met under.
func (t *tree) add(name string) string {
	path := t.absolute(name)
	if known, ok := t.byPath[path]; ok {
		return known
	}
	t.byPath[path] = name
	t.byBase[filepath.Base(name)] = append(t.byBase[filepath.Base(name)], name)
	t.files = append(t.files, name)
	return name
}

func (t *tree) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(t.cwd, name)
}

func (t *tree) isFile(name string) bool {
	info, err := t.disk.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func unreadable(name string, err error) config.Gap {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return config.Gap{What: err.Error(), At: config.Place{File: name}}
}
