package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// disk is a local folder. gocloud's fileblob would not do: it takes a folder that it may not read for an empty one.
type disk string

func (d disk) Close() error { return nil }

func (d disk) path(key string) string { return filepath.Join(string(d), filepath.FromSlash(key)) }

// gone is also true of a link that leads nowhere.
func gone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}

func (d disk) list(ctx context.Context, folder string) (listing Listing, err error) {
	dir := d.path(folder)
	entries, err := os.ReadDir(dir)
	if gone(err) {
		return listing, nil
	} else if err = errors.Join(err, ctx.Err()); err != nil {
		return listing, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") && strings.HasSuffix(name, ".crc") {
			continue // Hadoop keeps a checksum beside each file, and hides it.
		}
		full := dir + string(filepath.Separator) + name
		switch info, err := os.Stat(full); {
		case gone(err):
		case err != nil:
			return listing, err
		case info.Mode().IsRegular():
			listing.Files = append(listing.Files, File{name, info.Size(), info.ModTime()})
		case entry.IsDir(), info.IsDir() && !leadsBack(full, info):
			listing.Folders = append(listing.Folders, name)
		}
	}
	return listing, nil
}

// leadsBack reports whether a link's target is one of the folders that the link was reached through.
func leadsBack(link string, target fs.FileInfo) bool {
	for dir := link; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

func (d disk) walk(ctx context.Context, parent string, folders []string, visit Visit) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var descend func(parent string, folders []string) error
	descend = func(parent string, folders []string) error {
		for _, name := range folders {
			enter := func() error {
				folder := path.Join(parent, name)
				listing, err := d.list(ctx, folder)
				if err != nil {
					return err
				}
				visit(folder, listing.Files)
				return descend(folder, listing.Folders)
			}
			if !group.TryGo(enter) {
				if err := enter(); err != nil {
					return err
				}
			}
		}
		return nil
	}
	group.Go(func() error { return descend(parent, folders) })
	return group.Wait()
}

func (d disk) read(ctx context.Context, key string, offset, length int64) (data []byte, err error) {
	if length < 0 {
		data, err = os.ReadFile(d.path(key))
	} else {
		data, err = readPart(d.path(key), offset, length)
	}
	if gone(err) {
		return nil, fs.ErrNotExist
	}
	return data, errors.Join(err, ctx.Err())
}

func readPart(name string, offset, length int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.NewSectionReader(file, offset, length))
	return data, errors.Join(err, file.Close())
}
