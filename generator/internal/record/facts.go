package record

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Facts is all that a passage can print or test, as in {{if .Source.Kafka}} or {{.Table.Name}}.
// A string in it is ours, or Markdown that is escaped already; what the team typed is a text, a name or names.
type Facts struct {
	// The design. These are known however few the answers.
	Table      tableFacts
	Rows       rowFacts
	Partitions partitionFacts
	Upkeep     upkeepFacts
	Source     sourceFacts
	Feed       feedFacts
	Writer     writerFacts
	Sharing    sharingFacts
	Readers    readerFacts
	Hudi       releaseFacts

	// The pipeline that is made from it.
	Jobs       jobFacts
	Findings   findingFacts
	Metrics    metricFacts
	Limits     limitFacts
	SQL        sqlFacts
	Conditions []Condition
	Questions  []Point

	design *design.Design
}

func designFacts(d *design.Design) *Facts {
	return &Facts{
		Table: tableOf(d), Rows: rowsOf(d), Partitions: partitionsOf(d), Upkeep: upkeepOf(d), Source: sourceOf(d), Feed: feedOf(d),
		Writer: writerOf(d), Sharing: sharingOf(d), Readers: readersOf(d), Hudi: releaseOf(d), design: d,
	}
}

// Facts gives what the documents are made from.
func (p Pipeline) Facts() *Facts {
	f := designFacts(p.Design)
	f.Jobs, f.Findings = p.jobFacts(), p.findingFacts()
	f.Metrics, f.Limits, f.SQL = metricsOf(p.Design), limitsOf(p.Design), sqlOf(p.Design)
	f.Conditions, f.Questions = entries[Condition](f.Lines("12-conditions")), f.points("open questions")
	return f
}

// findingFacts sorts the findings by the section that shows them.
type findingFacts struct{ Consequences, Risks, Questions, Accepted []shownFinding }

type shownFinding struct {
	ID                  name
	Message, WithItsFix text
	Open                bool // a warning that the team has not accepted
	Reason              text // why the team accepts it, if it does
}

func (p Pipeline) findingFacts() (in findingFacts) {
	for _, f := range p.Findings {
		shown := shownFinding{ID: name(f.ID), Message: text(f.Message), WithItsFix: text(f.Message + " " + f.Fix), Open: f.Severity != q.Note && !f.Accepted}
		if f.Accepted {
			shown.Reason = text(p.Design.W.Accept[f.ID])
		}
		section := &in.Consequences
		switch {
		case f.Severity != q.Note && f.Accepted:
			section = &in.Accepted
		case shown.Open || f.ID == "reader-table-version":
			section = &in.Questions
		case riskyNotes[f.ID]:
			section = &in.Risks
		}
		*section = append(*section, shown)
	}
	return in
}

// riskyNotes are the notes on what can go wrong. The others tell what happens when all goes well.
var riskyNotes = map[string]bool{
	"deleted-rows-can-return": true, "append-keeps-duplicates": true, "storage-lock-young": true, "late-updates-outlive-lookback": true,
}
