package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/markdown"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// longestValue is the length from which an answer is better read in the diff than in a table.
const longestValue = 80

const (
	migration   = "**This is no ordinary deployment: the table must be migrated.** "
	teamsReason = "  - The team's reason: "
	noReason    = "  - **No reason is recorded, and no steps:** the change did not go through `hudigen regen --allow-rewrite`."
)

// difference describes a change to a pipeline that was reviewed before, and repeats nothing that stays.
func (p Pipeline) difference() page {
	body := p.opening("a change to " + p.After.Record.Table)
	if p.From != "" {
		body.add("The pipeline moves here from " + markdown.Code(p.From) + ".")
	}
	var boxes, cautions []string
	var rows [][]string
	for _, c := range p.Changes {
		if c.OneWay {
			boxes = append(boxes, p.oneWay(c)...)
		} else {
			rows = append(rows, []string{capital(c.Name), markdown.Code(c.From), markdown.Code(c.To), say(c.Because)})
			if c.Cost != "" {
				cautions = append(cautions, "**"+say(c.Cost)+"**")
			}
		}
	}
	answers := changedAnswers(p.Before.D, p.After.D)
	breaking, safe := p.columnChanges()
	switch {
	case len(boxes) == 0 && len(breaking) > 0:
		body.add("**This is no ordinary deployment: the new columns break the table or its readers.** " + p.recordLink() + " has the whole design.")
	case len(boxes) > 0 && len(p.rewrites()) == 0:
		body.add(migration + p.recordLink() + " has the whole design.")
	case len(boxes) > 0:
		body.add(migration + p.recordLink() + " has the steps.")
	case len(rows) > 0:
		body.add("No one-way decision changes, so the table needs no migration. " + p.recordLink() + " has the whole design.")
	case len(answers) > 0:
		body.add("No decision changes. " + p.recordLink() + " has the whole design.")
	default:
		body.add("The answers and the design are the same as before; only files change. " + p.recordLink() + " has the whole design.")
	}
	if boxes = append(boxes, breaking...); len(boxes) > 0 {
		body.under("### One-way changes", "Tick each that you agree with.")
		body.add(boxes...)
	}
	body.under("### Changes that a restart applies", table([]string{"Decision", "From", "To", "Because"}, rows)...)
	body.add(cautions...)
	body.under("### Column changes that Hudi takes as they are", table([]string{"Change", "Columns", "Effect"}, safe)...)
	body.under("### Changed answers", table([]string{"Answer", "From", "To"}, answers)...)
	body.unsettled(p.After.Record, &p.Before.Record)
	return body
}

// rewrites gives those that were recorded on this branch.
func (p Pipeline) rewrites() []design.Rewrite {
	all := p.After.D.Rewrites
	return all[min(len(p.Before.D.Rewrites), len(all)):]
}

func (p Pipeline) oneWay(c change.Change) []string {
	lines := []string{
		fmt.Sprintf("%s**%s**: from %s to %s", emptyBox, capital(c.Name), markdown.Code(c.From), markdown.Code(c.To)),
		"  - What it takes: " + say(c.Cost),
	}
	var reasons []string
	for _, r := range p.rewrites() {
		if line := teamsReason + say(r.Reason); r.Decision == c.Name && !slices.Contains(reasons, line) {
			reasons = append(reasons, line)
		}
	}
	if len(reasons) == 0 {
		reasons = []string{noReason}
	}
	return append(lines, reasons...)
}

// changedAnswers gives a row for each answer that differs: its name, and both values.
func changedAnswers(before, after *design.Design) (rows [][]string) {
	old, now := before.Given, after.Given
	for _, key := range q.Keys() {
		from, to := old.Text(key), now.Text(key)
		switch {
		case from == to, key == q.KeyAccept: // accepted warnings have a section of their own
		case key == q.KeyColumns:
			rows = append(rows, changedColumns(key, old.Columns, now.Columns)...)
		case key == q.KeyTableColumns:
			rows = append(rows, changedColumns(key, old.Table.Columns, now.Table.Columns)...)
		case key == q.KeyOverrides:
			rows = append(rows, changedEntries(key, overrideValues(old), overrideValues(now))...)
		case key == q.KeyProperties:
			rows = append(rows, changedEntries(key, old.Properties, now.Properties)...)
		default:
			rows = append(rows, []string{markdown.Code(string(key)), shown(from), shown(to)})
		}
	}
	return rows
}

func overrideValues(a q.Answers) map[string]string {
	values := map[string]string{}
	for name, override := range a.Overrides {
		values[string(name)] = override.Value
	}
	return values
}

func changedColumns(key q.Key, before, after []column.Column) [][]string {
	types := func(columns []column.Column) map[string]string {
		byName := map[string]string{}
		for _, c := range columns {
			if byName[c.Name] = c.Type.String(); c.NotNull {
				byName[c.Name] += ", not null"
			}
		}
		return byName
	}
	if rows := changedEntries(key, types(before), types(after)); len(rows) > 0 {
		return rows
	}
	return [][]string{{markdown.Code(string(key)), "", "another order, or other comments"}}
}

func changedEntries(key q.Key, before, after map[string]string) (rows [][]string) {
	both := map[string]string{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if before[name] != after[name] {
			rows = append(rows, []string{markdown.Code(string(key)) + ": " + markdown.Code(name), shown(before[name]), shown(after[name])})
		}
	}
	if len(rows) > mostListed+1 {
		rows = append(rows[:mostListed], []string{fmt.Sprintf("%s: %d more", markdown.Code(string(key)), len(rows)-mostListed), "", "see the diff"})
	}
	return rows
}

func shown(value string) string {
	switch {
	case strings.TrimSpace(value) == "":
		return "not given"
	case len(value) > longestValue:
		return "see the diff"
	case strings.Contains(value, " ") && acts.MatchString(value): // GitLab may look for "closes #1" in the raw text, where one span would not part the two
		return say(value)
	}
	return markdown.Code(value)
}
