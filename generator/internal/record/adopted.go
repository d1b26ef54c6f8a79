package record

import (
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Adoption is the part of the record on a table that was made without hudigen. All its text is Markdown.
type Adoption struct {
	Files string
	// Agreed names the one-way decisions on which the table and our advice are the same.
	Agreed      string
	Differences []Difference
	// Standard is the team's reason for leaving the adopted layout, if it has.
	Standard string
	Cautions []string
	Settings []design.Fate
}

// Difference is a decision as the table has it, beside what we would advise.
type Difference struct{ Decision, There, Advised, Cost string }

func adoption(d *design.Design) *Adoption {
	kept := d.Adopted
	if kept == nil {
		return nil
	}
	a := &Adoption{Files: codes(kept.Files), Standard: Inert(d.W.Overrides[q.DecideLayout].Reason)}
	var agreed []string
	for _, c := range change.Beside(d.OneWay(), advised(d).OneWay()) {
		if c.Cost != "" {
			a.Differences = append(a.Differences, Difference{capital(c.Name), Code(c.From), Code(c.To), "**Kept.** " + Inert(c.Cost)})
		} else if c.From != "none" && c.From != "off" {
			agreed = append(agreed, c.Name)
		}
	}
	a.Agreed = and(agreed)
	for _, name := range slices.Sorted(maps.Keys(kept.Was)) {
		if now, ok := d.Decision(name); ok && now.Value != kept.Was[name] {
			a.Differences = append(a.Differences, Difference{titles[name], Code(kept.Was[name]), Code(now.Value), "**Changed** with the first run, and no rewrite."})
		}
	}
	for _, caution := range kept.Cautions {
		a.Cautions = append(a.Cautions, Inert(caution))
	}
	for _, f := range kept.Settings {
		shown := design.Fate{Key: Code(f.Key), At: Inert(f.At), Outcome: design.Outcome(capital(Inert(string(f.Outcome)))), How: Inert(f.How)}
		if f.Value != "" {
			shown.Value = Code(f.Value)
		}
		a.Settings = append(a.Settings, shown)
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
