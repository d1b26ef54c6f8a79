package generator

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"example.com/hudigen/generator/internal/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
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

// Texts gives the file before and after the step, with LF line ends.
func (s Step) Texts() (before, after string) {
	if s.Found != nil {
		before = string(lock.Unix(s.Found.Data))
	}
	return before, string(lock.Unix(s.Data))
}

// Directory is a pipeline directory as Plan looks at it.
type Directory interface {
	// Read gives a generated file, or nil if there is none.
	Read(path string) (*File, error)
	// Has reports whether anything is at the path of one of the user's files.
	Has(path string) (bool, error)
}

// Plan gives the steps that bring a directory up to date, in the order in which
// to take them: a run that stops anywhere leaves only files that match the old
// lock or the fresh render. The result must come from Open.
func (r *Result) Plan(dir Directory) ([]Step, error) {
	files, err := r.fromAnswers()
	if err != nil {
		return nil, err
	}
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

// Advisor gives an advisor that knows the lock's pins.
func (r *Result) Advisor() Advisor {
	if r.lock == nil {
		return Advisor{}
	}
	return Advisor{past: &r.lock.Past}
}

// Pinned gives a note for each one-way decision that the rules would now make otherwise.
func (r *Result) Pinned() []q.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f q.Finding) bool { return f.ID != rules.PinnedID })
}

// Keeping gives the overrides under which the present answers would move no
// pin, or nothing if there are none such. The result must come from Open.
func (r *Result) Keeping() map[q.DecisionName]string {
	overrides := change.Keeping(&r.lock.Past, r.design)
	answers := r.design.Given.Clone()
	for name, value := range overrides {
		key := q.KeyOverrides.Entry(string(name))
		if answers.Has(key) || answers.Set(key, "{value: "+value+", reason: trial}") != nil {
			return nil // an override of the user's is what moves it
		}
	}
	trial, err := derive(answers, nil, &r.lock.Past)
	if err != nil || trial.Blocked() || change.Moves(&r.lock.Past, trial.design) {
		return nil
	}
	return overrides
}

// Stranded names the files with the team's own code that the job has called so far, and would call no more.
// stored are the answers as hudigen.yaml has them.
func (r *Result) Stranded(dir Directory, stored q.Answers) (paths []string, err error) {
	files, err := r.fromAnswers()
	if err != nil {
		return nil, err
	}
	for _, old := range r.earlier(stored) {
		if !old.Users || slices.ContainsFunc(files, func(f File) bool { return f.Path == old.Path }) {
			continue
		}
		// One that cannot be read, such as a link, is not as hudigen wrote it.
		if found, err := dir.Read(old.Path); err != nil || found != nil && !bytes.Equal(lock.Unix(found.Data), old.Data) {
			paths = append(paths, old.Path)
		}
	}
	return paths, nil
}

// earlier renders the files that the lock describes and the team's own, as far as it and the stored answers tell.
func (r *Result) earlier(stored q.Answers) []File {
	past := &r.lock.Past
	answers := past.Basis.Restore(stored, past.Basis.Changed(design.DeriveUnder(stored, past).Basis())...)
	result, err := derive(answers, nil, past)
	if err != nil {
		return nil
	}
	files, _ := result.fromAnswers()
	return slices.DeleteFunc(files, func(f File) bool { return !f.Users && !r.generated(&f) })
}
