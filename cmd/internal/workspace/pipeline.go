package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/hudigen/generator"
)

// Pipeline is a pipeline directory on disk. What the user can put right is a questionnaire.Problems.
type Pipeline struct {
	Dir string

	sound map[string]bool // the directories within it that are known to be no links
}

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

func isPipeline(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == generator.AnswersPath || e.Name() == generator.LockPath
	})
}

// below returns what it found beside the errors of the directories that it could not search.
func below(dir string, entries []fs.DirEntry) (found []string, failed error) {
	for _, entry := range entries {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
			continue
		}
		inner := filepath.Join(dir, entry.Name())
		within, err := os.ReadDir(inner)
		if isPipeline(within) {
			found = append(found, inner)
		}
		more, deeper := below(inner, within)
		found, failed = append(found, more...), errors.Join(failed, err, deeper)
	}
	return found, failed
}

// Path gives a file's name as the user would type it.
func (p *Pipeline) Path(file string) string { return filepath.Join(p.Dir, filepath.FromSlash(file)) }

// Lock gives the text of the lock.
func (p *Pipeline) Lock() ([]byte, error) {
	file, err := p.Read(generator.LockPath)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return nil, problem(p.Path(generator.LockPath), "it is missing, so nothing tells which decisions the table is bound to or which files were edited",
			"take it from git, with `git restore "+generator.LockPath+"` in its directory. If no table exists yet, start afresh with `hudigen new NAME --answers "+p.Path(generator.AnswersPath)+"`")
	}
	return file.Data, nil
}

// Read gives a file that hudigen may replace, or nil if there is none.
func (p *Pipeline) Read(file string) (*generator.File, error) {
	info, err := p.look(file)
	if info == nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, p.inTheWay(file, info, "file")
	}
	data, err := os.ReadFile(p.Path(file))
	if err != nil {
		return nil, err
	}
	return &generator.File{Path: file, Data: data, Executable: info.Mode()&0o100 != 0 || runtime.GOOS == "windows"}, nil
}

// Has reports whether anything is at the path.
func (p *Pipeline) Has(file string) (bool, error) {
	info, err := p.look(file)
	return info != nil, err
}

// look describes what is at the path, if anything, and refuses a way there that is not all directories.
func (p *Pipeline) look(file string) (fs.FileInfo, error) {
	if dir := path.Dir(file); dir != "." && !p.sound[dir] {
		info, err := p.look(dir)
		if info == nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, p.inTheWay(dir, info, "directory")
		}
		if p.sound == nil {
			p.sound = map[string]bool{}
		}
		p.sound[dir] = true
	}
	info, err := os.Lstat(p.Path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return info, err
}

func (p *Pipeline) inTheWay(file string, info fs.FileInfo, wanted string) error {
	if info.Mode()&fs.ModeSymlink != 0 {
		return problem(p.Path(file), "it is a symbolic link, and hudigen neither writes through one nor replaces it", "put the "+wanted+" itself there")
	}
	return problem(p.Path(file), "it is not a "+wanted+", and hudigen needs one there", "move it away")
}
