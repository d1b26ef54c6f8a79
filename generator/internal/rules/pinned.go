package rules

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// PinnedID is the note on a decision that stays as the lock has it.
const PinnedID = "one-way-pinned"

var pinRules = []Rule{{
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
