// Package tables finds Hudi tables in a store, and reads one as it is at a moment, with no Java.
package tables

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/hudigen/cmd/internal/store"
)

// metaFolder is where a table keeps all but its data.
const metaFolder = ".hoodie"

// ErrNoTable is a path with no Hudi table.
var ErrNoTable = errors.New("no Hudi table")

// UnreadableError is a table whose hoodie.properties is damaged, or names a version that is not read.
type UnreadableError struct{ Path, Problem string }

func (e *UnreadableError) Error() string { return e.Path + ": " + e.Problem }

// Store is what a [store.Store] does.
type Store interface {
	URL(key string) string
	List(ctx context.Context, folder string) (store.Listing, error)
	Walk(ctx context.Context, parent string, folders []string, visit store.Visit) error
	Read(ctx context.Context, key string) ([]byte, error)
	ReadRange(ctx context.Context, key string, offset, length int64) ([]byte, error)
}

// Progress hears how far a step has come, often, and from one goroutine at a time. total is 0 if it is not known. It may be nil.
type Progress func(step string, done, total int)

// counter gives a function that adds to a step's count, from any goroutine.
func (p Progress) counter(step string, total int) func(more int) {
	var mutex sync.Mutex
	done := 0
	add := func(more int) {
		mutex.Lock()
		defer mutex.Unlock()
		if done += more; p != nil {
			p(step, done, total)
		}
	}
	add(0)
	return add
}

// each calls a function for 0 to count-1, several at a time, up to the first error.
func each(ctx context.Context, count int, do func(ctx context.Context, i int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(store.Parallel)
	for i := 0; i < count && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Find gives the keys of the tables in a store, sorted: "" if it is a table itself. It does not look inside a table.
// It passes over a few folders that it cannot list, and then gives their errors together with the tables.
func Find(ctx context.Context, s Store, progress Progress) ([]string, error) {
	const maxFailures = 10
	var found []string
	var failures []error
	var mutex sync.Mutex
	count := progress.counter("Searching folders", 0)
	for level := []string{""}; len(level) > 0; {
		below := make([][]string, len(level))
		err := each(ctx, len(level), func(ctx context.Context, i int) error {
			listing, err := s.List(ctx, level[i])
			below[i] = listing.Folders
			count(1)
			mutex.Lock()
			defer mutex.Unlock()
			if _, failed := errors.AsType[*store.Error](err); failed && len(failures) < maxFailures {
				failures, below[i], err = append(failures, err), nil, nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		var next []string
		for i, folder := range level {
			if slices.Contains(below[i], metaFolder) {
				found = append(found, folder)
				continue
			}
			for _, name := range below[i] {
				next = append(next, path.Join(folder, name))
			}
		}
		level = next
	}
	if found == nil && failures == nil {
		return nil, fmt.Errorf("%w at or below %s", ErrNoTable, s.URL(""))
	}
	slices.Sort(found)
	return found, errors.Join(failures...)
}
