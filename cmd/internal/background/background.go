// Package background runs work on other goroutines, so that neither a wait nor a panic there gets past the command.
package background

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Recover turns a panic into the error, when it is deferred. at names what was being read, or is empty.
func Recover(err *error, at string) {
	if cause := recover(); cause != nil {
		if at != "" {
			at = " at " + at
		}
		*err = fmt.Errorf("a fault in hudigen stopped it%s: %v\nPlease report this, with the command and what it read", at, cause)
	}
}

// Read waits for read, and gives up when ctx ends, since a terminal or a pipe may never do so.
func Read[T any](ctx context.Context, name string, read func() (T, error)) (T, error) {
	var value, none T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer Recover(&err, name)
		value, err = read()
	}()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case <-done:
		return value, err
	}
}

// Map calls do for each item, on as many goroutines as there are cores, and gives each one's result and error.
func Map[In, Out any](items []In, do func(In) (Out, error)) ([]Out, []error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		workers.Go(func() error {
			defer Recover(&errs[i], "")
			results[i], errs[i] = do(item)
			return nil
		})
	}
	_ = workers.Wait()
	return results, errs
}
