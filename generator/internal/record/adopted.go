package record

import (
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// adoption is about a table that was made without hudigen.
type adoption struct {
	Files       names
	Agreed      []string // the one-way decisions on which the table and our advice are the same
	Differences []difference
	Standard    text // the team's reason for leaving the adopted layout, if it has
	Cautions    []text
	Settings    []fate
}

// difference is a decision as the table has it, beside what we would advise.
type difference struct {
	Decision       string
	There, Advised name
	Cost           text // of taking the advice; empty if the first run does so
}

// fate is what became of a setting of the job that wrote the table.
type fate struct {
	Key, Value       name
	At, Outcome, How text
}

func (f *Facts) adoption() *adoption {
	d, kept := f.design, f.design.Adopted
	if kept == nil {
		return nil
	}
	a := &adoption{Files: kept.Files, Standard: text(d.Workload.Overrides[q.DecideLayout].Reason), Cautions: each(kept.Cautions, asText)}
	for _, c := range change.Beside(d.OneWay(), advised(d).OneWay()) {
		if c.Cost != "" {
			a.Differences = append(a.Differences, difference{words.Capital(c.Name), name(c.From), name(c.To), text(c.Cost)})
		} else if c.From != "none" && c.From != "off" {
			a.Agreed = append(a.Agreed, c.Name)
		}
	}
	for _, decided := range slices.Sorted(maps.Keys(kept.Was)) {
		if now, ok := d.Decision(decided); ok && now.Value != kept.Was[decided] {
			a.Differences = append(a.Differences, difference{Decision: f.topics()[decided].Title, There: name(kept.Was[decided]), Advised: name(now.Value)})
		}
	}
	for _, s := range kept.Settings {
		a.Settings = append(a.Settings, fate{name(s.Key), name(s.Value), text(s.At), text(words.Capital(string(s.Outcome))), text(s.How)})
	}
	return a
}

// advised designs a new table for the same workload.
func advised(d *design.Design) *design.Design {
	answers := d.Given.Clone()
	answers.Clear(q.KeyOverrides)
	if stored := d.StoredOrdering(); d.Mutable() && len(stored) > len(d.Merge.Ordering) {
		// A name that the answers would not take leaves the ordering as it is.
		_ = answers.Set(q.KeyRecordsOrdering, "["+strings.Join(stored, ", ")+"]")
	}
	if override, ok := d.Given.Overrides[q.DecideWriter]; ok {
		answers.Overrides = map[q.DecisionName]q.Override{q.DecideWriter: override}
	}
	return design.Derive(answers)
}
