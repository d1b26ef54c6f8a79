package rules

import (
	"fmt"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// AmbiguousID is the finding on an answers file's spelling of an amount.
const AmbiguousID = "amount-ambiguous"

var amountRules = []Rule{{
	Kind: finding.ErrorOrWarning(AmbiguousID,
		"A size or a count such as 2.000 GB or 2,500 TB is a thousand times more in one country than in another. A stored pipeline keeps the meaning that it had, with a warning."),
	check: func(d *design.Design) (hits []hit) {
		for _, key := range d.Workload.Ambiguous() {
			origin, _ := d.Workload.Origin(key)
			hits = append(hits, found(fmt.Sprintf("%s in %s %s. It is read as %s.", origin.Ambiguous, key, q.TwoWays, d.Workload.Text(key)), words.Capital(q.TwoWaysFix)+".", on(key))...)
		}
		return milderIfStored(d, hits)
	},
}}
