// Package store lists and reads files on local disk, S3, Google Cloud Storage and Azure. It cannot write.
// No other package imports a cloud's SDK.
package store

import (
	"context"
	"io"
	"path"
	"strings"
	"time"
)

// Parallel is how many requests a caller should have under way at once.
const Parallel = 32

// File is a file, by its name in its folder.
type File struct {
	Name     string
	Bytes    int64
	Modified time.Time
}

// Listing is what one folder holds.
type Listing struct {
	Files   []File
	Folders []string
}

// Visit takes some files of a folder. It is called from several goroutines, and perhaps again for the same folder.
type Visit func(folder string, files []File)

// backend has keys that are separated by slashes, and have none at either end.
type backend interface {
	list(ctx context.Context, folder string) (Listing, error)
	// walk visits all that is below some folders of one parent.
	walk(ctx context.Context, parent string, folders []string, visit Visit) error
	// read reads to the end if length is negative.
	read(ctx context.Context, key string, offset, length int64) ([]byte, error)
	io.Closer
}

// Store is a folder and all that is below it. Keys are paths from that folder, separated by slashes.
type Store struct {
	address address
	backend backend
}

// Open takes a path, or a URL as Hudi takes it. It asks nothing of the store yet.
func Open(ctx context.Context, location string) (*Store, error) {
	at, err := parse(location)
	if err != nil {
		return nil, err
	}
	if at.connect == nil {
		return &Store{at, disk(at.folder)}, nil
	}
	bucket, err := at.connect(ctx, at)
	if err != nil {
		return nil, failure(at.shown, err)
	}
	return &Store{at, &objects{bucket, at.folder}}, nil
}

// Close ends the store's connections.
func (s *Store) Close() error { return s.backend.Close() }

// URL is how the user would write a key's place.
func (s *Store) URL(key string) string {
	if key == "" {
		return s.address.shown
	}
	return strings.TrimSuffix(s.address.shown, "/") + "/" + key
}

// List gives what a folder holds, in no order. One that does not exist holds nothing.
func (s *Store) List(ctx context.Context, folder string) (Listing, error) {
	listing, err := s.backend.list(ctx, folder)
	return listing, failure(s.URL(folder), err)
}

// Walk visits the files that are in or below some of a parent's folders.
func (s *Store) Walk(ctx context.Context, parent string, folders []string, visit Visit) error {
	return failure(s.URL(parent), s.backend.walk(ctx, parent, folders, visit))
}

// Read gives a file's bytes, or fs.ErrNotExist.
func (s *Store) Read(ctx context.Context, key string) ([]byte, error) {
	return s.ReadRange(ctx, key, 0, -1)
}

// ReadRange gives part of a file, or fs.ErrNotExist.
func (s *Store) ReadRange(ctx context.Context, key string, offset, length int64) ([]byte, error) {
	data, err := s.backend.read(ctx, key, offset, length)
	return data, failure(s.URL(key), err)
}

// split gives a key's folder and its name.
func split(key string) (folder, name string) {
	folder, name = path.Split(key)
	return strings.TrimSuffix(folder, "/"), name
}
