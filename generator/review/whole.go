package review

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/record"
)

// whole describes a pipeline that the reviewer has not seen before.
func (p Pipeline) whole() page {
	d, doc := p.After.D, p.After.Record
	body := p.opening("a new table, " + doc.Table)
	if p.Unread {
		body = p.opening("the design of " + doc.Table)
		body.add("The pipeline's earlier answers cannot be read, so this is the whole design and not the difference.")
	}
	body.add(quiet(doc.Description))
	body.add(quiet(doc.Summary))
	standing := "Its stage is " + string(d.W.Stage)
	if owner := d.W.Table.Owner; owner != "" {
		standing += ", and its owner " + say(owner)
	}
	body.add(standing + ". " + p.recordLink() + " has the alternatives, the risks and what each decision would cost to undo.")

	var figures, reasons, boxes []string
	for _, f := range record.Headline(d) {
		figures = append(figures, "- "+point(f.Label, markdown.Inert(f.Value)))
	}
	for _, r := range record.Reasons(d) {
		reasons = append(reasons, "- "+point(r.Title, markdown.Code(r.Value)+". "+markdown.Inert(r.Why)))
	}
	body.under("### Design", figures...)
	body.add("<details><summary>Why, for each decision</summary>")
	body.add(reasons...)
	body.add("</details>")

	for _, s := range doc.SignOff {
		boxes = append(boxes, emptyBox+point(s.Title, s.Text))
	}
	body.under("### One-way decisions", "These are costly to change once the table holds data. Tick each that you agree with.")
	body.add(boxes...)
	body.unsettled(doc, nil)
	return body
}

// entry is a line about something unsettled. It is the same matter for as long as its id is the same, whatever figures the line has.
type entry struct{ id, line string }

// matters are the kinds of thing that a design leaves unsettled.
var matters = []struct {
	heading, lead string
	entries       func(record.Excerpts) []entry
}{
	{"assumptions", "Nobody has confirmed these, and the design rests on them.", func(doc record.Excerpts) (list []entry) {
		for _, a := range doc.Assumed {
			list = append(list, entry{a.Key, quiet(a.About) + ": " + a.Value + " (" + a.Key + ")"})
		}
		for _, u := range doc.Unchecked {
			list = append(list, entry{u.Title, "Without " + u.Title + ", nothing checked " + quiet(u.Text)})
		}
		return list
	}},
	{"overrides", "", func(doc record.Excerpts) (list []entry) {
		for _, o := range doc.Overrides {
			list = append(list, entry{o.Title + o.Text, point(o.Title, o.Text)})
		}
		return list
	}},
	{"accepted warnings", "", func(doc record.Excerpts) (list []entry) {
		for _, a := range doc.Accepted {
			list = append(list, entry{a.ID + a.Reason, point(a.ID, a.Message) + "\n  - The team's reason: " + quiet(a.Reason)})
		}
		return list
	}},
	{"open questions", "", func(doc record.Excerpts) (list []entry) {
		for _, question := range doc.Questions {
			list = append(list, entry{question.Title, point(question.Title, question.Text)})
		}
		return list
	}},
}

// unsettled appends what the design leaves unsettled, less what an earlier one, if there is one, did too.
func (p *page) unsettled(doc record.Excerpts, earlier *record.Excerpts) {
	var absent []string
	for _, m := range matters {
		heading, known := capital(m.heading), []entry(nil)
		if earlier != nil {
			heading, known = "New "+m.heading, m.entries(*earlier)
		}
		var lines []string
		for _, e := range m.entries(doc) {
			if !slices.ContainsFunc(known, func(k entry) bool { return k.id == e.id }) {
				lines = append(lines, "- "+e.line)
			}
		}
		if len(lines) == 0 {
			absent = append(absent, m.heading)
			continue
		}
		p.add("### " + heading)
		p.add(m.lead)
		p.add(lines...)
	}
	if earlier == nil && len(absent) > 0 {
		p.add("There are no " + strings.Replace(some(absent, len(absent)), " and ", " or ", 1) + ".")
	}
}
