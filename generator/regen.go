package generator

import (
	"bytes"
	"slices"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	q "example.com/hudigen/questionnaire"
)

// RegenInput is a stored pipeline, the answers that it is to have, and what the user allows.
type RegenInput struct {
	// Answers and Parsed are as for Derive. Stored are the answers as the directory has them.
	Answers, Stored q.Answers
	Parsed          error
	Lock            []byte
	Dir             Directory

	// Reason allows one-way decisions to move and columns to break, and is recorded for each.
	Reason string
	// Force allows hand edits to be overwritten, and the team's code to be called no more.
	Force bool
}

// Regeneration is what bringing a pipeline directory up to date would do, and what is in the way.
type Regeneration struct {
	Result *Result
	// Changes is how the decisions differ from the lock's, and Columns how the columns do.
	Changes []change.Change
	Columns []change.Group
	// Unjudged says why a change to the columns has no verdict, if one has none.
	Unjudged string
	// Allowed holds what Reason has let through, with the steps that move the table.
	Allowed []design.Rewrite
	// Steps is empty if the directory is up to date, or an error finding blocks the design.
	Steps []Step
	// Upgrade is what must be done, in order, before the files of a pipeline that an earlier release made are deployed anew.
	Upgrade  []string
	Refusals Refusals
}

// Refusals is all that keeps the steps from being taken.
type Refusals struct {
	// MovesPins means that a one-way decision would move. Keeping has the overrides under which none would, if there are such.
	MovesPins bool
	Keeping   map[q.DecisionName]string
	// Columns holds the changes that break the table or its readers.
	Columns []change.Group
	Edits   []Edit
	// Stranded names the files with the team's own code that the job has called so far, and would call no more.
	Stranded []string
}

// Regen derives under the lock, and compares the files with the directory's. It leaves the answers file to the caller.
// Its errors are those of Open, of Render and of the directory.
func Regen(in RegenInput) (*Regeneration, error) {
	r, err := Open(in.Answers, in.Parsed, in.Lock)
	if err != nil {
		return nil, err
	}
	if in.Answers.Stage == q.Exploring {
		return nil, q.Locate(in.Answers, []q.Conflict{{Key: q.KeyStage, Message: "the stage exploring has no pipeline", Fix: "write prototype or a later stage"}})
	}
	past := &r.lock.Past
	past.Recall(in.Stored) // they speak for a lock from before locks listed the columns
	out := &Regeneration{
		Result: r, Changes: r.Changes(), Columns: change.Columns(past, r.design), Unjudged: change.Unjudged(past, r.design),
		Upgrade: change.Upgrade(r.lock.Revision, past, r.design),
	}
	if in.Reason != "" {
		out.Allowed = r.AllowRewrite(in.Reason)
	} else {
		out.Refusals.Columns = change.Breaking(out.Columns)
		if r.MovesPins() {
			out.Refusals.MovesPins, out.Refusals.Keeping = true, r.keeping()
		}
	}
	if r.Blocked() {
		return out, nil
	}

	files, err := r.fromAnswers()
	if err != nil {
		return nil, err
	}
	if out.Steps, err = r.steps(in.Dir, files); err != nil {
		return nil, err
	}
	if len(out.Steps) > 0 && !in.Force {
		earlier := r.earlier(in.Stored)
		out.Refusals.Edits, out.Refusals.Stranded = r.edits(out.Steps, earlier), stranded(in.Dir, earlier, files)
	}
	return out, nil
}

// keeping gives the overrides under which the present answers would move no
// pin, or nothing if there are none such.
func (r *Result) keeping() map[q.DecisionName]string {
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

func stranded(dir Directory, earlier, files []File) (paths []string) {
	for _, old := range earlier {
		if !old.Users || slices.ContainsFunc(files, func(f File) bool { return f.Path == old.Path }) {
			continue
		}
		// One that cannot be read, such as a link, is not as hudigen wrote it.
		if found, err := dir.Read(old.Path); err != nil || found != nil && !bytes.Equal(lock.Unix(found.Data), old.Data) {
			paths = append(paths, old.Path)
		}
	}
	return paths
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
