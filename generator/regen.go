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
	// Tables is how those of a database differ from the lock's.
	Tables change.TableMoves
	// Unjudged says why a change to the columns has no verdict, if one has none.
	Unjudged string
	// Allowed holds what Reason has let through, with the steps that move the table.
	Allowed []design.Rewrite
	// Steps is empty if the directory is up to date, or an error finding blocks the design.
	Steps []Step
	// Upgrade is what must be done, in order, before the files are deployed: those of a database with new tables, or of an earlier release's pipeline.
	Upgrade  []string
	Refusals Refusals
}

// Refusals is all that keeps the steps from being taken.
type Refusals struct {
	// MovesPins means that a one-way decision would move. Keeping has the overrides under which none would, if there are such.
	MovesPins bool
	Keeping   map[q.Key]string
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
	out := &Regeneration{Result: r}
	if r.database != nil {
		out.Tables = change.Tables(r.lock.Followed(), r.comparisons(), r.database)
		out.Upgrade = append(out.Upgrade, out.Tables.Steps...)
	} else {
		r.lock.Past.Recall(in.Stored) // they speak for a lock from before locks listed the columns
		out.Upgrade = change.Upgrade(r.lock.Revision, &r.lock.Past, r.design)
	}
	out.Upgrade = append(change.UpgradeEach(r.lock.Revision, r.comparisons()), out.Upgrade...)
	out.Changes, out.Columns, out.Unjudged = r.Changes(), change.AllColumns(r.comparisons()), change.AllUnjudged(r.comparisons())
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
	if len(out.Steps) > 0 && !in.Force && (r.database == nil || slices.ContainsFunc(out.Steps, Step.edited)) { // its job always calls the team's code
		earlier := r.earlier(in.Stored)
		out.Refusals.Edits, out.Refusals.Stranded = r.edits(out.Steps, earlier), stranded(in.Dir, earlier, files)
	}
	return out, nil
}

// keeping gives the overrides under which the present answers would move no
// pin, or nothing if there are none such.
func (r *Result) keeping() map[q.Key]string {
	all := map[q.Key]string{}
	for _, c := range r.comparisons() {
		if !change.Moves(c.Before, c.After) {
			continue
		}
		answers := c.After.Given.Clone()
		for name, value := range change.Keeping(c.Before, c.After) {
			key := q.KeyOverrides.Entry(string(name))
			if answers.Has(key) || answers.Set(key, "{value: "+value+", reason: trial}") != nil {
				return nil // an override of the user's is what moves it
			}
			if r.database != nil {
				key = q.TableAnswers{Name: answers.Table.Name}.Key(key)
			}
			all[key] = value
		}
		if trial, err := derive(answers, nil, c.Before); err != nil || trial.Blocked() || change.Moves(c.Before, trial.design) {
			return nil
		}
	}
	return all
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
	var result *Result
	var err error
	if past := &r.lock.Past; r.database != nil && stored.IsDatabase() {
		result, err = deriveDatabase(stored, nil, r.lock)
	} else {
		result, err = derive(past.Basis.Restore(stored, past.Basis.Changed(design.DeriveUnder(stored, past).Basis())...), nil, past)
	}
	if err != nil {
		return nil
	}
	files, _ := result.fromAnswers()
	return slices.DeleteFunc(files, func(f File) bool { return !f.Users && !r.generated(&f) })
}
