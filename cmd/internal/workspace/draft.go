package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	q "example.com/hudigen/questionnaire"
)

// Draft is where the answers for one pipeline wait, outside the work tree, until the pipeline is written.
type Draft struct {
	// Path is an answers file like any other. It need not exist.
	Path string
}

// DraftFor returns the draft of the pipeline that will be written to dir.
func DraftFor(dir string) (Draft, error) {
	home := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(home) {
		var err error
		if home, err = os.UserCacheDir(); err != nil {
			return Draft{}, err
		}
	}
	place, err := resolve(dir)
	if err != nil {
		return Draft{}, err
	}
	sum := sha256.Sum256([]byte(place))
	return Draft{Path: filepath.Join(home, "hudigen", "interviews", fmt.Sprintf("%s-%x.yaml", filepath.Base(place), sum[:6]))}, nil
}

// resolve gives every spelling of a path the same form, whether or not it exists yet.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for above, rest := path, ""; above != filepath.Dir(above); above, rest = filepath.Dir(above), filepath.Join(filepath.Base(above), rest) {
		if target, err := filepath.EvalSymlinks(above); err == nil {
			return filepath.Join(target, rest), nil
		}
	}
	return path, nil
}

// Load returns the saved answers, which are empty if there are none. Beside an
// error it returns those that could still be read.
func (d Draft) Load() (q.Answers, error) {
	data, err := os.ReadFile(d.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return q.Answers{}, nil
	} else if err != nil {
		return q.Answers{}, err
	}
	return q.Parse(d.Path, data)
}

// Save replaces the saved answers in one step. Only the user can read them.
func (d Draft) Save(answers q.Answers) error {
	if err := os.MkdirAll(filepath.Dir(d.Path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(d.Path), ".saving-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(answers.Marshal())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), d.Path)
}

// Remove deletes the saved answers, if there are any.
func (d Draft) Remove() error {
	if _, err := os.Lstat(d.Path); err != nil {
		return nil
	}
	return os.Remove(d.Path)
}
