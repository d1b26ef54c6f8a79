package rules

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// PinnedID is the note on a decision that stays as the lock has it.
const PinnedID = "one-way-pinned"

// These findings are on what a stored table may hold, and must be accepted although it exists.
const (
	UnconfirmedID = "adoption-unconfirmed"
	UncheckedID   = "partitions-unchecked"
)

var pinRules = []Rule{{
	Kind: finding.ErrorOrWarning(UnconfirmedID,
		"The files from which a table is adopted leave open something on which the table's rows depend, and a wrong guess would go unseen. Once you have looked, accept it, which makes it a warning."),
	check: func(d *design.Design) (hits []hit) {
		if d.Adopted == nil {
			return nil
		}
		for _, doubt := range d.Adopted.Doubts {
			hits = append(hits, found(doubt.Harm, doubt.Fix, on(q.KeyAccept))...)
		}
		return unlessChosen(hits)
	},
}, {
	Kind: finding.ErrorOrWarning(UncheckedID,
		"A reader of the table sees a/b as a%2Fb in a partition's value. The job stops at such values from now on, but the table was written without that check. Once you have looked, accept it, which makes it a warning."),
	check: func(d *design.Design) []hit {
		if !d.MayHoldEscapes() {
			return nil
		}
		return unlessChosen(found(
			fmt.Sprintf("The table may hold values of %s with a sign that a path escapes, and %s would see a/b as a%%2Fb.", words.And(d.GuardedLevels()), namedReaders(d, d.SeeEscapes()...)),
			"Run hudigen inspect, and look for partition-escaped, even as a note. If it is there, partition by a cleaned copy of the column, or set partition.odd_values to write.",
			on(q.KeyReadsEngines, q.KeyPartitionOddValues)))
	},
}, {
	Kind: finding.Note(PinnedID,
		"A new estimate or a newer hudigen would design the table otherwise. The table exists, so hudigen.lock keeps each one-way decision until an answer or an override moves it."),
	check: func(d *design.Design) (hits []hit) {
		for _, decision := range d.Decisions {
			if !decision.Pinned {
				continue
			}
			key := q.KeyOverrides.Entry(string(decision.Name))
			if decision.Name == design.DecidePartitioning {
				key = q.KeyPartitionBy
			}
			name := strings.ReplaceAll(string(decision.Name), "_", " ")
			hits = append(hits, pinned(name, decision.Shown(decision.Value), decision.Shown(decision.Derived), key))
		}
		return hits
	},
}}

func pinned(name, kept, derived string, movedBy q.Key) hit {
	return hit{
		message: fmt.Sprintf("hudigen.lock keeps the %s at %s; a new table would get %s.", name, kept, derived),
		fix:     fmt.Sprintf("To move it, set %s and run hudigen regen with --allow-rewrite.", movedBy),
		restsOn: on(movedBy),
	}
}
