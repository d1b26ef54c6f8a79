package generator

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/questionnaire/plaintext"
)

// Drift is how a file on disk differs from what the answers give.
type Drift string

// The kinds of drift.
const (
	Outdated Drift = "stale"
	Missing  Drift = "missing"
	Edited   Drift = "edited"
	LeftOver Drift = "left over"
	// NotExecutable is mended but is no fault, since not every checkout keeps modes.
	NotExecutable Drift = "not executable"
)

// Step is one file that regeneration writes or removes.
type Step struct {
	// File is what to write; only its Path is set for a file to remove.
	File
	Drift  Drift
	Remove bool
	// Found is the file as it was on disk, or nil.
	Found *File
}

func (s Step) edited() bool { return s.Drift == Edited }

// Texts gives the file before and after the step, with LF line ends.
func (s Step) Texts() (before, after string) {
	if s.Found != nil {
		before = string(lock.Unix(s.Found.Data))
	}
	return before, string(lock.Unix(s.Data))
}

// Directory is a pipeline directory as Regen looks at it.
type Directory interface {
	// Read gives a generated file, or nil if there is none.
	Read(path string) (*File, error)
	// Has reports whether anything is at the path of one of the user's files.
	Has(path string) (bool, error)
}

// steps gives the steps that bring a directory up to date, in the order in which
// to take them: a run that stops anywhere leaves only files that match the old
// lock or the fresh render.
func (r *Result) steps(dir Directory, files []File) ([]Step, error) {
	var steps []Step
	unwanted := maps.Clone(r.lock.Files)
	for _, file := range files {
		delete(unwanted, file.Path)
		step, err := r.step(dir, file)
		if err != nil {
			return nil, err
		}
		if step.Drift != "" {
			steps = append(steps, step)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(unwanted)) {
		found, err := dir.Read(path)
		switch {
		case err != nil:
			return nil, err
		case found == nil:
		case r.generated(found):
			steps = append(steps, Step{File: File{Path: path}, Drift: LeftOver, Remove: true, Found: found})
		default:
			steps = append(steps, Step{File: File{Path: path}, Drift: Edited, Remove: true, Found: found})
		}
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.turn(), b.turn()) })
	return steps, nil
}

// turn puts removals first, as a disk that ignores case may take an old name for a new one, and the lock last.
func (s Step) turn() int {
	switch {
	case s.Remove:
		return 0
	case s.Path == LockPath:
		return 2
	}
	return 1
}

// step has no Drift if the file is as it should be.
func (r *Result) step(dir Directory, file File) (Step, error) {
	step := Step{File: file}
	if file.Users {
		there, err := dir.Has(file.Path)
		if !there {
			step.Drift = Missing
		}
		return step, err
	}
	found, err := dir.Read(file.Path)
	if step.Found = found; found == nil {
		step.Drift = Missing
		return step, err
	}
	if !bytes.Equal(found.Data, file.Data) {
		if file.Path == LockPath { // only hudigen reads it, and takes any encoding with a byte-order mark
			if bytes.Equal(lock.Unix(plaintext.Decode(found.Data)), file.Data) {
				return step, nil
			}
		}
		step.Data = lock.KeepTicks(file.Path, file.Data, found.Data)
		if before, after := step.Texts(); before != after {
			step.Drift = Edited
			if file.Path == LockPath || r.generated(found) || lock.Digest(file.Path, found.Data) == lock.Digest(file.Path, file.Data) {
				step.Drift = Outdated
			}
			return step, nil
		}
	}
	if file.Executable && !found.Executable {
		step.Drift = NotExecutable
	}
	return step, nil
}

// generated reports whether a file is as the lock has it.
func (r *Result) generated(file *File) bool {
	return r.lock.Files[file.Path] == lock.Digest(file.Path, file.Data)
}
