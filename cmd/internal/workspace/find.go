package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/generator"
)

// FindPipelines lists the pipeline directories at dir or, if it is none, below
// it. It leaves out hidden directories, and follows no link below dir.
func FindPipelines(dir string) ([]string, error) {
	dir = filepath.Clean(dir)
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem(dir, "there is no such directory", "check the path")
	case err != nil:
		return nil, problem(dir, fmt.Sprintf("it cannot be searched: %v", cause(err)), "name a pipeline directory, or one that has some below it")
	case isPipeline(entries):
		return []string{dir}, nil
	}
	return below(dir, entries)
}

// FindAllPipelines is FindPipelines, but goes on below dir even if that is a pipeline.
func FindAllPipelines(dir string) ([]string, error) {
	dir = filepath.Clean(dir)
	entries, err := os.ReadDir(dir)
	if err != nil || !isPipeline(entries) {
		return FindPipelines(dir)
	}
	found, err := below(dir, entries)
	return append([]string{dir}, found...), err
}

func isPipeline(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == generator.AnswersPath || e.Name() == generator.LockPath
	})
}

// below searches the directories side by side. It returns what it found beside the errors of those that it could not search.
func below(dir string, entries []fs.DirEntry) ([]string, error) {
	found, failed := background.Map(entries, func(entry fs.DirEntry) ([]string, error) { return within(dir, entry) })
	return slices.Concat(found...), errors.Join(failed...)
}

func within(parent string, entry fs.DirEntry) (found []string, failed error) {
	if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
		return nil, nil
	}
	dir := filepath.Join(parent, entry.Name())
	entries, failed := os.ReadDir(dir)
	if isPipeline(entries) {
		found = append(found, dir)
	}
	for _, inner := range entries {
		more, deeper := within(dir, inner)
		found, failed = append(found, more...), errors.Join(failed, deeper)
	}
	return found, failed
}
