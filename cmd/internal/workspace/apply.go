package workspace

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/hudigen/generator"
)

// stagePrefix starts the name of the directory where new files wait for their turn.
const stagePrefix = ".hudigen-regen-"

// disk is each call that changes a pipeline directory, so that a test can fail any of them.
type disk interface {
	MkdirAll(name string, perm fs.FileMode) error
	Put(name string, file generator.File) error
	Rename(from, to string) error
	Remove(name string) error
	RemoveAll(name string) error
}

// rooted is the real disk. No path, and no link, leads out of its directory.
type rooted struct{ *os.Root }

// Put writes a file under another name, with the permissions of the one that it is to replace.
func (r rooted) Put(name string, file generator.File) error {
	mode := fs.FileMode(0o666)
	if file.Executable {
		mode = 0o777
	}
	out, err := r.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old, missing := r.Lstat(file.Path); missing == nil {
		kept := old.Mode().Perm()
		_ = out.Chmod(kept | mode&(kept&0o444>>2)) // some file systems have no modes
	}
	_, err = out.Write(file.Data)
	return errors.Join(err, out.Sync(), out.Close())
}

// Hold waits until no other run holds the pipeline, and gives what releases it. Where a directory
// cannot be locked, as on Windows, it holds nothing, and Apply still refuses a file that has changed.
func (p *Pipeline) Hold(ctx context.Context) (release func()) {
	lock := flock.New(p.Dir, flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryLockContext(ctx, 20*time.Millisecond)
	return func() { _ = lock.Close() }
}

// Apply takes the steps, in order. Every file is written aside before the first
// is renamed into place, so a full disk changes nothing, and no file is ever half written.
func (p *Pipeline) Apply(ctx context.Context, steps []generator.Step) error {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return p.apply(ctx, rooted{root}, steps)
}

func (p *Pipeline) apply(ctx context.Context, d disk, steps []generator.Step) error {
	p.sweep(d)
	if len(steps) == 0 {
		return nil
	}
	stage := stagePrefix + rand.Text()
	defer func() { _ = d.RemoveAll(stage) }()
	if err := p.prepare(ctx, d, stage, steps); err != nil {
		return fmt.Errorf("%w\nNothing in %s was changed. Fix: put that right, and run the same command again", err, p.Dir)
	}
	// From here on a signal waits: renames are quick, and finishing is the best way to stop.
	for i, step := range steps {
		var err error
		if step.Remove {
			err = d.Remove(step.Path)
		} else {
			err = d.Rename(path.Join(stage, strconv.Itoa(i)), step.Path)
		}
		if err != nil {
			return fmt.Errorf("replacing %s: %w\nNothing is lost. Fix: put that right, and run the same command again to finish", p.Path(step.Path), cause(err))
		}
	}
	for _, step := range steps {
		// Removing a directory fails unless the left-overs were all that it held.
		for dir := path.Dir(step.Path); step.Remove && dir != "." && d.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

func (p *Pipeline) prepare(ctx context.Context, d disk, stage string, steps []generator.Step) error {
	if err := d.MkdirAll(stage, 0o700); err != nil {
		return fmt.Errorf("writing in %s: %w", p.Dir, cause(err))
	}
	for i, step := range steps {
		if step.Remove {
			continue
		}
		if err := d.Put(path.Join(stage, strconv.Itoa(i)), step.File); err != nil {
			return fmt.Errorf("writing %s: %w", p.Path(step.Path), cause(err))
		}
	}
	for _, step := range steps {
		now, err := p.Read(step.Path)
		if err != nil {
			return err
		}
		if (now == nil) != (step.Found == nil) || now != nil && !bytes.Equal(now.Data, step.Found.Data) {
			return fmt.Errorf("something else changed %s while hudigen ran", p.Path(step.Path))
		}
		if err := d.MkdirAll(path.Dir(step.Path), 0o777); err != nil {
			return fmt.Errorf("making a directory for %s: %w", p.Path(step.Path), cause(err))
		}
	}
	return ctx.Err()
}

// sweep removes what a run that was killed had written aside.
func (p *Pipeline) sweep(d disk) {
	entries, _ := os.ReadDir(p.Dir)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), stagePrefix) {
			_ = d.RemoveAll(entry.Name())
		}
	}
}
