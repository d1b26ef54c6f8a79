// Package workspace is the disk as hudigen uses it: answers files, new pipeline
// directories and the answers of unfinished interviews.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

const (
	// Stdin is the path that stands for standard input.
	Stdin = "-"
	// DefaultsName is the file of a team's defaults, at the repository's root.
	DefaultsName = ".hudigen.yaml"
)

// Document is the text of an answers file, with the name that messages give it.
type Document struct {
	Name string
	Data []byte
}

// Parse reads the answers, as questionnaire.Parse does.
func (d Document) Parse() (q.Answers, error) { return q.Parse(d.Name, d.Data) }

// ReadAnswers reads an answers file, the one in a pipeline directory, or
// standard input. What the user can put right is a questionnaire.Problems.
func ReadAnswers(ctx context.Context, path string, stdin io.Reader) (Document, error) {
	if path == Stdin {
		return read(ctx, "<stdin>", func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil })
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		inside := filepath.Join(path, generator.AnswersPath)
		if _, err := os.Lstat(inside); errors.Is(err, fs.ErrNotExist) {
			return Document{}, problem(path, "this directory has no "+generator.AnswersPath, "name a pipeline directory or an answers file")
		}
		path = inside
	}
	return readFile(ctx, path)
}

// ReadDefaults reads a team's defaults from the root of their repository. Without the file there are none.
func ReadDefaults(ctx context.Context, root string) (q.Answers, error) {
	path := filepath.Join(root, DefaultsName)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return q.Answers{}, nil
	}
	if near := FromHere(path); len(near) < len(path) {
		path = near
	}
	document, err := readFile(ctx, path)
	if err != nil {
		return q.Answers{}, err
	}
	return document.Parse()
}

// MayHaveDefaults reports whether dir, which need not exist, or a directory above it has a file of defaults.
func MayHaveDefaults(dir string) bool {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		if resolved, missing := filepath.EvalSymlinks(dir); missing == nil {
			dir = resolved
		}
		if _, missing := os.Lstat(filepath.Join(dir, DefaultsName)); missing == nil {
			return true
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

// FromHere spells an absolute path from the working directory, where it can.
func FromHere(path string) string {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if rel, relErr := filepath.Rel(here, path); err == nil && relErr == nil {
		return rel
	}
	return path
}

func readFile(ctx context.Context, path string) (Document, error) {
	return read(ctx, path, func() (io.ReadCloser, error) { return os.Open(path) })
}

func read(ctx context.Context, name string, open func() (io.ReadCloser, error)) (Document, error) {
	return background.Read(ctx, name, func() (Document, error) {
		var data []byte
		file, err := open()
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(file, int64(q.MaxFileSize)+1))
			_ = file.Close()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return Document{}, problem(name, "there is no such file", "check the path")
		case err != nil:
			return Document{}, problem(name, fmt.Sprintf("it cannot be read: %v", cause(err)), "name a file that you may read")
		case len(data) > int(q.MaxFileSize):
			return Document{}, problem(name, "it is larger than "+q.MaxFileSize.String(), "name an answers file, not the data")
		}
		return Document{Name: name, Data: data}, nil
	})
}

func problem(file, message, fix string) error {
	return q.Problems{{File: file, Message: message, Fix: fix}}
}

// cause drops the operation and the path from an error of the file system.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
