// Package record says in words what a design is and what follows from it: the decision record, the
// README, the checklists, and what the terminal shows. The sentences are passages in blueprints/record
// and in each archetype's folder. This package works out the Facts that they print and test.
package record

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
)

// AlertsPath is the place of Prometheus's rules in the pipeline directory.
const AlertsPath = "monitoring/alerts.yml"

// Path gives the decision record's place in the pipeline directory.
func Path(d *design.Design) string { return "docs/adr/hudi-" + d.W.Table.Name + ".md" }

// Files gives the decision record, the checklists and the sample queries.
func (f *Facts) Files() []plan.File {
	return []plan.File{
		{Path: Path(f.design), Text: f.Passage("record.md") + "\n"},
		{Path: "docs/launch.md", Text: f.Passage("launch.md") + "\n"},
		{Path: "docs/monitoring.md", Text: f.Passage("monitoring.md") + "\n"},
		{Path: "sql/queries.sql", Text: f.Passage("queries.sql") + "\n"},
	}
}

// Excerpts holds what a pull request quotes from the decision record. All its text is Markdown.
type Excerpts struct {
	Table, Description, Summary              string
	SignOff, Unchecked, Overrides, Questions []Point
	Assumed                                  []Answer
	Accepted                                 []Accepted
}

// Accepted is a warning that the team lives with.
type Accepted struct{ ID, Message, Reason string }

// Excerpts gives them.
func (f *Facts) Excerpts() Excerpts {
	return Excerpts{
		Table: f.Table.Name.String(), Description: f.Table.Description.String(), Summary: f.Passage("workload"),
		Unchecked: f.Unchecked, Overrides: f.points("overrides"), Questions: f.Questions, Assumed: f.Answers.Assumed,
		SignOff: each(f.OneWays, func(o oneWay) Point { return Point{o.Decision, o.Value.String()} }),
		Accepted: each(f.Findings.Accepted, func(a shownFinding) Accepted {
			return Accepted{a.ID.String(), a.Message.String(), a.Reason.String()}
		}),
	}
}
