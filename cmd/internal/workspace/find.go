package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// below returns what it found beside the errors of the directories that it could not search.
func below(parent string, entries []fs.DirEntry) (found []string, failed error) {
	for _, entry := range entries {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		inner, err := os.ReadDir(dir)
		if isPipeline(inner) {
			found = append(found, dir)
		}
		more, deeper := below(dir, inner)
		found, failed = append(found, more...), errors.Join(failed, err, deeper)
	}
	return found, failed
}
