package pipelines

import (
	"errors"
	"os"

	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// LockAt puts the lock's whole path in what the generator found wrong with it.
func LockAt(path string, err error) error {
	problems, _ := errors.AsType[q.Problems](err)
	for i := range problems {
		if problems[i].File == generator.LockPath {
			problems[i].File = path
		}
	}
	return err
}

// DeriveAt derives under the lock if path is a directory that has one, and else as for a new table.
func DeriveAt(path string, answers q.Answers, parsed error) (*generator.Result, error) {
	p := &workspace.Pipeline{Dir: path}
	if _, err := os.Lstat(p.Path(generator.LockPath)); err != nil || path == workspace.Stdin {
		return generator.Derive(answers, parsed)
	}
	lock, err := p.Lock()
	if err != nil {
		return nil, err
	}
	result, err := generator.Open(answers, parsed, lock)
	return result, LockAt(p.Path(generator.LockPath), err)
}
