package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/inspect"
	q "example.com/hudigen/questionnaire"
)

// printReports gives one table in full. Of several it gives what is wrong, and a line for each of the rest.
func printReports(out *ui.Printer, reports []*inspect.Report) {
	if len(reports) == 1 {
		r := reports[0]
		printTrouble(out, r)
		printMeasures(out, r)
		printWorkload(out, r)
		return
	}
	var healthy []*inspect.Report
	for _, r := range reports {
		if r.Grade() == inspect.Healthy && r.Update == nil {
			healthy = append(healthy, r)
			continue
		}
		printTrouble(out, r)
		if r.Update != nil {
			printWorkload(out, r)
		}
	}
	if len(healthy) > 0 {
		out.Heading(fmt.Sprintf("Healthy: %d of %s", len(healthy), command.Counted(len(reports), "table")))
	}
	for _, r := range healthy {
		out.Verbatim(fmt.Sprintf("%s (%s)", r.Path, r.Snapshot.Bytes()))
	}
}

func printTrouble(out *ui.Printer, r *inspect.Report) {
	out.Heading(cmp.Or(r.Name, "A table") + ": " + r.Verdict())
	out.Verbatim(r.Path)
	out.Item(ui.Plain, r.Summary())
	printFindings(out, r, q.Error, ui.Bad)
	for _, s := range r.In(inspect.Crossed) {
		out.Line("")
		out.Item(ui.Bad, "crossed: "+s.ID, fmt.Sprintf("%s: %s. The record says to revisit the design at: %s.", s.Name, s.Measured, s.Condition), "Try: "+s.Try)
	}
	printFindings(out, r, q.Warning, ui.Wary)
	printFindings(out, r, q.Note, ui.Strong)
}

func printFindings(out *ui.Printer, r *inspect.Report, severity q.Severity, tone ui.Tone) {
	for _, f := range r.Findings {
		if f.Severity != severity {
			continue
		}
		out.Line("")
		out.Item(tone, string(severity)+": "+f.ID, f.Message, "Fix: "+f.Fix)
		if f.Command != "" {
			out.Verbatim("    " + f.Command)
		}
	}
}

func printMeasures(out *ui.Printer, r *inspect.Report) {
	var pairs []ui.Pair
	for _, f := range r.Figures() {
		pairs = append(pairs, ui.Pair{Label: f.Label, Text: f.Value})
	}
	for _, state := range []inspect.State{inspect.OK, inspect.Unknown} {
		var ids []string
		for _, s := range r.In(state) {
			ids = append(ids, s.ID)
		}
		if ids != nil {
			pairs = append(pairs, ui.Pair{Label: "Conditions " + string(state), Text: strings.Join(ids, ", ")})
		}
	}
	if pairs != nil {
		out.Heading("Measures")
		out.Pairs(pairs)
	}
}

func printWorkload(out *ui.Printer, r *inspect.Report) {
	var pairs []ui.Pair
	for _, a := range r.Workload {
		text := a.Measured
		if r.Adopt == "" {
			text += "; the answers have " + cmp.Or(a.Stated, "none")
		}
		if a.Held != "" {
			text += ". It is left, since " + a.Held + "."
		}
		pairs = append(pairs, ui.Pair{Label: string(a.Key), Text: text})
	}
	if pairs != nil {
		out.Heading("Workload, as measured")
		out.Pairs(pairs)
	}
	switch {
	case r.Adopt != "":
		out.Paragraph("The writer's settings are unknown. To give the table a pipeline and a record:")
		out.Verbatim(r.Adopt)
	case r.Update != nil:
		out.Paragraph("To bring the answers up to date:")
		out.Verbatim(r.Update.Command)
		for _, change := range r.Update.Changes {
			out.Bullet(change)
		}
		if len(r.Update.Changes) == 0 {
			out.Bullet("It changes no decision.")
		}
	case pairs != nil && !slices.ContainsFunc(r.Workload, func(a inspect.Answer) bool { return a.Stale }):
		out.Paragraph("The answers are near enough.")
	}
}
