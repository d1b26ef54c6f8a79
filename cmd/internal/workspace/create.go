package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"example.com/hudigen/generator"
)

// CheckFree refuses a place where no new directory can go, with a questionnaire.Problems.
func CheckFree(dir string) error {
	_, err := os.Lstat(dir)
	switch {
	case err == nil:
		return problem("", dir+" already exists", "choose another name or directory, or move it away")
	case errors.Is(err, syscall.ENOTDIR):
		return problem("", dir+" cannot be made, as a file is in the way", "choose another directory")
	case !errors.Is(err, fs.ErrNotExist):
		return problem("", fmt.Sprintf("%s cannot be made: %v", dir, cause(err)), "choose another directory")
	}
	return nil
}

// Create writes a new directory whole, or leaves nothing behind.
func Create(ctx context.Context, dir string, files []generator.File) (err error) {
	if err := CheckFree(dir); err != nil {
		return err
	}
	parent := filepath.Dir(dir)
	made := missing(parent)
	defer func() {
		if err != nil {
			for _, empty := range made {
				_ = os.Remove(empty)
			}
			err = fmt.Errorf("writing %s: %w", dir, err)
		}
	}()
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(parent, ".hudigen-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	// The scratch directory is private, so the tree goes below it, where the umask sets the modes.
	tree := filepath.Join(scratch, "tree")
	for _, file := range files {
		if err := write(tree, file); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return os.Rename(tree, dir)
}

func write(root string, file generator.File) error {
	local, err := filepath.Localize(file.Path) //nolint:misspell // the function's name
	if err != nil {
		return fmt.Errorf("%q: %w", file.Path, err)
	}
	path, mode := filepath.Join(root, local), fs.FileMode(0o666)
	if file.Executable {
		mode = 0o777
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, file.Data, mode)
}

// missing lists dir and the directories above it that do not exist yet, the deepest first.
func missing(dir string) (dirs []string) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}
