package schema

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Source is an open file or pipe.
type Source interface {
	fs.File
	io.ReaderAt
}

// Read reads a file, and tells its form by its content.
func Read(name string, file Source) (*File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, locate(name, err)
	}
	if info.IsDir() {
		return nil, locate(name, refuse("it is a directory", "name one of the files in it"))
	}
	tables, err := read(name, file, info.Size())
	if err != nil {
		return nil, locate(name, err)
	}
	return &File{path: name, tables: tables}, nil
}

// Unopened words the failure to open a file as Read words its own.
func Unopened(name string, err error) error { return locate(name, err) }

// worded turns an error of the file system into a refusal, and leaves any other as it is.
func worded(err error) error {
	switch failed, ok := errors.AsType[*fs.PathError](err); {
	case !ok:
		return err
	case errors.Is(failed, fs.ErrNotExist):
		return refuse("there is no such file", "check the path")
	default:
		return refuse(fmt.Sprintf("it cannot be read: %v", failed.Err), "name a file that you may read")
	}
}
