package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// The documents beside the decision record.
const (
	ReadmePath     = "README.md"
	LaunchPath     = "docs/launch.md"
	MonitoringPath = "docs/monitoring.md"
	AlertsPath     = "monitoring/alerts.yml"
	QueriesPath    = "sql/queries.sql"
)

// Pipeline is the plan that the documents describe.
type Pipeline struct{ *plan.Pipeline }

// Document is the content of the decision record. All its text is Markdown.
type Document struct {
	Table   string
	Heading []Point
	SignOff []Point
	// Outstanding points the reviewer to what is not settled; it is empty if all is.
	Outstanding string

	Archetype   design.Archetype
	Mutable     bool
	Description string
	Summary     string
	Transform   string
	Columns     []Column

	Facts, Agreed, Assumed                                                      []Answer
	Unchecked                                                                   []Point
	Architecture, Diagram                                                       string
	Decisions                                                                   []Choice
	Accepted                                                                    []Accepted
	Overrides                                                                   []Point
	OneWays                                                                     []Point
	Rewrites                                                                    []Rewrite
	Adoption                                                                    *Adoption
	Consequences, Situations, Revisit, Kind, Alternatives, Risks, OpenQuestions string
	Configuration, Command                                                      string
	Questions                                                                   []Point
	Notes                                                                       string
}

// Column is a row of the column table.
type Column struct{ Name, Type, Remarks string }

// Document gives the content of the decision record.
func (p Pipeline) Document() (Document, error) {
	d := p.Design
	described, err := architecture(d)
	if err != nil {
		return Document{}, err
	}
	f := p.Facts()
	watched := f.Conditions
	doc := Document{
		Table: Code(d.FullName()), Heading: heading(d), Archetype: d.Archetype, Mutable: d.Mutable(),
		Description: Inert(d.W.Table.Description), Summary: summary(d), Columns: columns(d),
		Unchecked: unchecked(d), Architecture: described, Diagram: diagram(d),
		Decisions: choices(d, watched), Accepted: p.accepted(), Overrides: overrides(d, watched),
		Consequences: f.Passage("08-consequences.md"), Configuration: p.configuration(), Command: p.command(),
		Situations: f.Passage("10-playbook.md"), Risks: f.Passage("11-risks.md"), Revisit: f.Passage("12-revisit.md"), Kind: f.Passage("summary.md"), Alternatives: f.Passage("alternatives.md"),
		Questions: f.Questions, OpenQuestions: f.Passage("13-open-questions.md"),
		Notes: escape.Visible(strings.Trim(d.W.Notes, "\n")),
	}
	doc.Facts, doc.Agreed, doc.Assumed = answers(d)
	if d.W.Source.Transform != "" {
		doc.Transform = block("sql", d.W.Source.Transform)
	}
	for _, o := range oneWays(d) {
		doc.SignOff = append(doc.SignOff, Point{o.title, Inert(o.value)})
		doc.OneWays = append(doc.OneWays, Point{o.title, o.cost})
	}
	doc.Rewrites, doc.Adoption = rewrites(d), adoption(d)
	doc.Outstanding = outstanding(doc)
	return doc, nil
}

func heading(d *design.Design) []Point {
	var list points
	list.add(true, "Status", "%s", d.W.Status)
	list.add(d.W.Decided != "", "Date", "%s", d.W.Decided)
	list.add(true, "Stage", "%s", d.W.Stage)
	list.add(d.W.Table.Owner != "", "Owner", "%s", Inert(d.W.Table.Owner))
	var tags []string
	for _, name := range slices.Sorted(maps.Keys(d.W.Table.Tags)) {
		tags = append(tags, Inert(name+"="+d.W.Table.Tags[name]))
	}
	list.add(tags != nil, "Tags", "%s", design.Join(tags))
	return list
}

func outstanding(doc Document) string {
	var parts []string
	for _, part := range []struct {
		n             int
		noun, section string
	}{
		{len(doc.Assumed), "assumption", "3-agreed-defaults-and-assumptions"},
		{len(doc.Accepted), "accepted warning", "accepted-warnings"},
		{len(doc.Overrides), "override", "overrides"},
		{len(doc.Rewrites), "one-way change", "6-one-way-decisions"},
		{len(doc.Questions), "open question", "13-open-questions"},
	} {
		if part.n > 0 {
			parts = append(parts, fmt.Sprintf("[%s](#%s)", count(int64(part.n), part.noun), part.section))
		}
	}
	if doc.Adoption != nil {
		parts = append(parts, "[how the table was adopted](#the-table-as-it-was-adopted)")
	}
	return and(parts)
}

// flow says in one sentence where rows come from and what writes them.
func flow(d *design.Design) string {
	s := d.W.Source
	from := source(d)
	if s.Name != "" {
		from = "the " + strings.TrimPrefix(from, "a ") + " " + Code(s.Name)
	}
	what := "rows"
	switch {
	case s.Envelope != q.NoEnvelope:
		what = envelopeNames[s.Envelope]
	case d.FromStream() && s.Format != "":
		what = formatNames[s.Format] + " messages"
	}
	return fmt.Sprintf("%s reads %s from %s and writes %s on %s %s.",
		capital(writer(d)), what, from, Code(d.FullName()), words.Storages[d.W.Storage], cadence(d))
}

var patternNames = map[q.Pattern]string{
	q.Scan: "scans", q.Lookup: "look-ups by key", q.Incremental: "incremental reads", q.ChangeFeed: "a feed of changes",
}

func summary(d *design.Design) string {
	size := d.W.Size
	growth := "It is designed for " + size.Projected.String()
	if size.Now > 0 {
		growth = fmt.Sprintf("It holds %s today, and is designed for %s", size.Now, size.Projected)
	}
	if records := d.Records(); records > 0 {
		growth += " and " + either(size.RecordsProjected > 0, records.String(), "about "+roughly(int64(records)).String()) + " rows"
	}
	text := flow(d) + " " + growth + " in three years."
	if engines := d.W.Reads.Engines; len(engines) > 0 && len(d.W.Reads.Patterns) > 0 {
		text += fmt.Sprintf(" %s %s it for %s.", readers(d), either(len(engines) == 1, "uses", "use"), and(named(d.W.Reads.Patterns, patternNames)))
	}
	return text
}

func columns(d *design.Design) []Column {
	rows := make([]Column, len(d.Rows.Written))
	levels := d.Partitioning.Columns()
	for i, c := range d.Rows.Written {
		var remarks []string
		for _, role := range []struct {
			name    string
			columns []string
		}{{"Key", d.Merge.Key}, {"Ordering", d.Merge.Ordering}, {"Partition", levels}, {"Delete marker", []string{d.Merge.Marker.Column}}} {
			if slices.Contains(role.columns, c.Name) {
				remarks = append(remarks, "**"+role.name+".**")
			}
		}
		if c.Comment != "" {
			remarks = append(remarks, Inert(c.Comment))
		}
		rows[i] = Column{Code(c.Name), Code(c.Type.String()) + either(c.NotNull, ", not null", ""), strings.Join(remarks, " ")}
	}
	return rows
}

// longValue is the length from which a setting, such as the streamer's SQL, is better read in the bundle.
const longValue = 120

func (p Pipeline) configuration() string {
	var lines []string
	for _, group := range []settings.Group{settings.Table, settings.Writer, settings.Reader, settings.Platform, settings.Tuning} {
		for _, s := range p.Settings.In(group) {
			lines = append(lines, s.Key+"="+either(len(s.Value) > longValue, "(see the file)", oneLine(s.Value)))
		}
	}
	return block("properties", strings.Join(lines, "\n"))
}

// command shows how the writer is started, with the arguments that the design fixes.
func (p Pipeline) command() string {
	s := p.Writer()
	lines := []string{startCommand(p.Design)}
	if s.Program == plan.Streamer {
		lines = append(lines, "# which runs "+s.Main+" with")
		for _, a := range slices.Concat(s.Design, s.Loop) {
			lines = append(lines, "#   "+oneLine(a.Flag+" "+a.Value.String()))
		}
	}
	return block("sh", strings.Join(lines, "\n"))
}

func startCommand(d *design.Design) string {
	return either(d.Transform.UsesRunDate(), "RUN_DATE=2030-01-31 ", "") + plan.SubmitPath
}

// Files gives the checklists and the sample queries.
func (f *Facts) Files() map[string]string {
	return map[string]string{LaunchPath: f.Passage("launch.md"), MonitoringPath: f.Passage("monitoring.md"), QueriesPath: f.Passage("queries.sql")}
}
