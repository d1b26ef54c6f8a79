package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

// maxGenerated is far above what the widest table gives.
const maxGenerated = 64 * q.MB

// Pipeline is a pipeline directory on disk. What the user can put right is a questionnaire.Problems.
type Pipeline struct {
	Dir string
}

// Path gives a file's name as the user would type it.
func (p *Pipeline) Path(file string) string { return filepath.Join(p.Dir, filepath.FromSlash(file)) }

// Answers gives the text of the answers, which may lie behind a link. A pipe in their place is refused, as nobody would write to it.
func (p *Pipeline) Answers(ctx context.Context) (Document, error) {
	path := p.Path(generator.AnswersPath)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Document{}, problem(path, "it is not a file", "move it away, and take the answers from git with `git restore "+shell.Word(path)+"`")
	}
	return readFile(ctx, path)
}

// Lock gives the text of the lock.
func (p *Pipeline) Lock() ([]byte, error) {
	file, err := p.Read(generator.LockPath)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return nil, problem(p.Path(generator.LockPath), "it is missing, so nothing tells which decisions the table is bound to or which files were edited",
			"take it from git, with `git restore "+generator.LockPath+"` in its directory. If no table exists yet, start afresh with `hudigen new NAME --answers "+shell.Word(p.Path(generator.AnswersPath))+"`")
	}
	return file.Data, nil
}

// Read gives a file that hudigen may replace, or nil if there is none.
func (p *Pipeline) Read(file string) (*generator.File, error) {
	limit := maxGenerated
	if file == generator.AnswersPath || file == generator.LockPath {
		limit = q.MaxFileSize
	}
	info, err := p.look(file)
	switch {
	case info == nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, p.inTheWay(file, info, "file")
	case info.Size() > int64(limit):
		return nil, problem(p.Path(file), "it is larger than "+limit.String()+", which hudigen never writes", "move it away, or take it from git with `git restore "+shell.Word(p.Path(file))+"`")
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
	if dir := path.Dir(file); dir != "." {
		above, err := p.look(dir)
		if above == nil {
			return nil, err
		}
		if !above.IsDir() {
			return nil, p.inTheWay(dir, above, "directory")
		}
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
