package pipelines

import (
	"errors"
	"os"

	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// OpenUnder is generator.Open, with the lock's whole path in what is wrong with it.
func OpenUnder(p *workspace.Pipeline, answers q.Answers, parsed error, lock []byte) (*generator.Result, error) {
	result, err := generator.Open(answers, parsed, lock)
	problems, _ := errors.AsType[q.Problems](err)
	for i := range problems {
		if problems[i].File == generator.LockPath {
			problems[i].File = p.Path(generator.LockPath)
		}
	}
	return result, err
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
	return OpenUnder(p, answers, parsed, lock)
}
