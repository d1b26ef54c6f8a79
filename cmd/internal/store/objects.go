package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"gocloud.dev/blob"
	"golang.org/x/sync/errgroup"
)

const (
	// pageSize is the most that S3 and GCS give in one answer.
	pageSize = 1000
	// patience is how long one request may take, with its retries.
	patience = 2 * time.Minute
)

// objects is a folder of a bucket.
type objects struct {
	*blob.Bucket
	root string
}

// prefix is what the keys in a folder start with.
func (o *objects) prefix(folder string) string {
	return strings.TrimPrefix(path.Join(o.root, folder)+"/", "/")
}

func (o *objects) pages(ctx context.Context, options blob.ListOptions, take func(*blob.ListObject)) error {
	options.BeforeList = unescaped(options.Prefix)
	for token := blob.FirstPageToken; len(token) > 0; {
		request, cancel := context.WithTimeout(ctx, patience)
		page, next, err := o.ListPage(request, token, pageSize, &options)
		cancel()
		if absent(err) {
			return nil
		} else if err != nil {
			return err
		}
		for _, object := range page {
			take(object)
		}
		token = next
	}
	return nil
}

func (o *objects) list(ctx context.Context, folder string) (listing Listing, err error) {
	prefix := o.prefix(folder)
	err = o.pages(ctx, blob.ListOptions{Prefix: prefix, Delimiter: "/"}, func(object *blob.ListObject) {
		switch name := strings.TrimSuffix(strings.TrimPrefix(object.Key, prefix), "/"); {
		case name == "", name == ".", name == "..": // Hadoop's marker for the folder itself, or a key that is no path.
		case object.IsDir:
			listing.Folders = append(listing.Folders, name)
		default:
			listing.Files = append(listing.Files, File{name, object.Size, object.ModTime})
		}
	})
	return listing, err
}

// walk lists without a delimiter, so that its requests grow with the files and not with the folders.
func (o *objects) walk(ctx context.Context, parent string, folders []string, visit Visit) error {
	root, prefix, sorted := o.prefix(""), o.prefix(parent), slices.Sorted(slices.Values(folders))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(Parallel)
	for _, stem := range stems(sorted) {
		group.Go(func() error {
			return o.pages(ctx, blob.ListOptions{Prefix: prefix + stem}, func(object *blob.ListObject) {
				top, _, nested := strings.Cut(strings.TrimPrefix(object.Key, prefix), "/")
				folder, name := split(strings.TrimPrefix(object.Key, root))
				if _, wanted := slices.BinarySearch(sorted, top); wanted && nested && name != "" {
					visit(folder, []File{{name, object.Size, object.ModTime}})
				}
			})
		})
	}
	return group.Wait()
}

// stems gives the longest beginnings of sorted folders' keys of which there are few enough, so that a
// listing of each covers every folder once.
func stems(folders []string) (chosen []string) {
	const few = 4 * Parallel
	for length, cut := 1, true; cut; length++ {
		var next []string
		cut = false
		for _, folder := range folders {
			key := []rune(folder + "/")
			cut = cut || len(key) > length
			next = append(next, string(key[:min(length, len(key))]))
		}
		slices.Sort(next)
		if next = slices.Compact(next); len(next) > few && chosen != nil {
			break
		}
		chosen = next
	}
	return chosen
}

func (o *objects) read(ctx context.Context, key string, offset, length int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reader, err := o.NewRangeReader(ctx, path.Join(o.root, key), offset, length, nil)
	if absent(err) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	return data, errors.Join(err, reader.Close())
}
