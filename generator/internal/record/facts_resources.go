package record

import (
	"time"

	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
)

type resourceFacts struct {
	sizing.Resources
	Takes span // a commit, with a scheduled run's start
	// First is how long the writer would take over today's data, if that is long enough to plan for.
	First span
	// Guessed means that nobody has said or measured how many rows arrive.
	Guessed bool
}

func resourcesOf(p *plan.Pipeline) *resourceFacts {
	if p.Resources == nil {
		return nil
	}
	r := p.Resources
	facts := &resourceFacts{Resources: *r, Takes: span(sizing.About(r.StartSeconds + r.CommitSeconds))}
	w := p.Design.Workload
	facts.Guessed = !w.Has(q.KeySizeDailyRows) && !w.Has(q.KeyMeasuredInserts) && w.Source.Delivers == q.Changes
	if first := sizing.About(r.FirstSeconds); first > 2*time.Hour {
		facts.First = span(first)
	}
	return facts
}
