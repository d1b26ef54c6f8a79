package generator

import (
	"slices"

	"example.com/hudigen/generator/check"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/rules"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// findings gives the design's findings, and those of check on the team's own properties, errors first.
func findings(d *design.Design, bundle settings.Bundle) []q.Finding {
	return append([]q.Finding{}, finding.BySeverity(slices.Concat(rules.Check(d), check.Properties(d, bundle)))...)
}

// unacceptable reports each accepted id that neither the design nor check can accept.
func unacceptable(d *design.Design) []q.Conflict {
	return slices.DeleteFunc(rules.CheckAccepted(d), func(c q.Conflict) bool {
		designs := slices.ContainsFunc(rules.All(), func(r rules.Rule) bool { return q.KeyAccept.Entry(r.ID) == c.Key })
		return !designs && check.Acceptable(c.Key)
	})
}
