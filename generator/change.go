package generator

import (
	"slices"

	"example.com/hudigen/generator/internal/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	q "example.com/hudigen/questionnaire"
)

// LockPath is the lock's place in a pipeline directory.
const LockPath = lock.Path

// Change is one decision that has another value now.
type Change = change.Change

// Rewrite is a change to a one-way decision that the team allowed, with the steps that move the table.
type Rewrite = design.Rewrite

// Open is Derive for a table that exists, under the pins of its lock. An answer
// or override that moves a pin is followed, and Changes then has a one-way
// change. A lock that cannot be used gives a questionnaire.Problems whose File is LockPath.
func Open(answers q.Answers, parsed error, lockFile []byte) (*Result, error) {
	held, err := lock.Parse(lockFile)
	if err != nil {
		return nil, err
	}
	result, err := derive(answers, parsed, &held.Past)
	if err != nil {
		return nil, err
	}
	result.lock = held
	return result, nil
}

// Changes gives what differs from the design that the lock records. A new table has none.
func (r *Result) Changes() []Change {
	if r.lock == nil {
		return nil
	}
	return change.Between(&r.lock.Past, r.design)
}

// Upgrade gives what must be done, in order, before the files of a pipeline that an earlier release made are deployed anew.
func (r *Result) Upgrade() []string {
	if r.lock == nil {
		return nil
	}
	return change.Upgrade(r.lock.Revision, &r.lock.Past, r.design)
}

// Rewrites gives the recorded one-way changes, the oldest first.
func (r *Result) Rewrites() []Rewrite { return r.design.Rewrites }

// MovesPins reports whether a one-way decision differs from the lock's.
func (r *Result) MovesPins() bool { return r.lock != nil && change.Moves(&r.lock.Past, r.design) }

// AllowRewrite records each one-way change with the team's reason, for Render to put
// in the lock and the decision record, and returns the new records.
func (r *Result) AllowRewrite(reason string) []Rewrite {
	if r.lock == nil {
		return nil
	}
	allowed := slices.Concat(change.Rewrites(&r.lock.Past, r.design, reason), change.ColumnRewrites(&r.lock.Past, r.design, reason))
	r.design.Rewrites = slices.Concat(r.lock.Past.Rewrites, allowed)
	return allowed
}
