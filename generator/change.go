package generator

import (
	"slices"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
)

// LockPath is the lock's place in a pipeline directory.
const LockPath = lock.Path

// Open is Derive for a table that exists, under the pins of its lock. An answer
// or override that moves a pin is followed, and Changes then has a one-way
// change. A lock that cannot be used gives a questionnaire.Problems whose File is LockPath.
func Open(answers q.Answers, parsed error, lockFile []byte) (*Result, error) {
	held, err := lock.Parse(lockFile)
	if err != nil {
		return nil, err
	}
	switch {
	case answers.IsDatabase() == held.IsDatabase():
	case parsed != nil:
		return nil, q.AsProblems(parsed)
	case held.IsDatabase():
		return nil, q.Locate(answers, []q.Conflict{{Key: q.KeyTables, Message: "the pipeline follows a database, and needs at least one table", Fix: "put the tables back"}})
	default:
		return nil, q.Locate(answers, []q.Conflict{{
			Key: answers.Tables[0].Key(""), Message: "the pipeline has one table, and cannot become a database's", Fix: "remove tables, and make a new pipeline for them",
		}})
	}
	if answers.IsDatabase() {
		return deriveDatabase(answers, parsed, held)
	}
	result, err := derive(answers, parsed, &held.Past)
	if err != nil {
		return nil, err
	}
	result.lock = held
	return result, nil
}

// Changes gives what differs from the design that the lock records, the one-way changes first. A new table has none.
func (r *Result) Changes() []change.Change { return change.Decisions(r.comparisons()) }

// BreakingColumns gives the changes to the lock's columns that break the table or its readers.
func (r *Result) BreakingColumns() []change.Group {
	return change.Breaking(change.AllColumns(r.comparisons()))
}

// comparisons sets each table that the lock knows beside its design.
func (r *Result) comparisons() (all []change.Comparison) {
	for _, t := range r.members() {
		if t.lock != nil {
			all = append(all, change.Comparison{Before: &t.lock.Past, After: t.design})
		}
	}
	return all
}

// MovesPins reports whether a one-way decision differs from the lock's.
func (r *Result) MovesPins() bool {
	return slices.ContainsFunc(r.comparisons(), func(c change.Comparison) bool { return change.Moves(c.Before, c.After) })
}

// AllowRewrite records each one-way change with the team's reason, for Render to put in the lock
// and the decision record, and returns the new records. Of a database, their Decision names the table too.
func (r *Result) AllowRewrite(reason string) (all []design.Rewrite) {
	for _, c := range r.comparisons() {
		allowed := slices.Concat(change.Rewrites(c.Before, c.After, reason), change.ColumnRewrites(c.Before, c.After, reason))
		c.After.Rewrites = slices.Concat(c.Before.Rewrites, allowed)
		for _, rewrite := range allowed {
			if r.database != nil {
				rewrite.Decision += " of " + c.After.Workload.Table.Name
			}
			all = append(all, rewrite)
		}
	}
	return all
}

// Advisor gives an advisor that knows the lock's pins.
func (r *Result) Advisor() Advisor {
	switch {
	case r.lock == nil:
		return Advisor{}
	case r.database != nil:
		return Advisor{held: r.lock}
	}
	return Advisor{past: &r.lock.Past}
}

// Pinned gives a note for each one-way decision that the rules would now make otherwise.
func (r *Result) Pinned() []q.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f q.Finding) bool { return f.ID != rules.PinnedID })
}
