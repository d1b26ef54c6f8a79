// Package show prints a design and its findings, and judges it, for the commands that derive one.
package show

import (
	"fmt"
	"strings"

	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// Headline gives the design's main figures.
func Headline(result *generator.Result) (pairs []ui.Pair) {
	for _, figure := range result.Headline() {
		pairs = append(pairs, ui.Pair{Label: figure.Label, Text: figure.Value})
	}
	return pairs
}

// PrintHeadline prints the design's main figures.
func PrintHeadline(out *ui.Printer, result *generator.Result) {
	out.Heading("Design")
	out.Pairs(Headline(result))
	if result.Tables != nil {
		PrintTables(out, result)
	}
}

// PrintTables prints a line for each table of a database.
func PrintTables(out *ui.Printer, result *generator.Result) {
	out.Heading("Tables")
	out.Table(result.Rows())
}

// PrintDecisions prints the headline, and each decision with its reason.
func PrintDecisions(out *ui.Printer, result *generator.Result) {
	PrintHeadline(out, result)
	out.Heading("Decisions")
	for _, r := range result.Reasons() {
		out.Item(ui.Strong, r.Title+": "+r.Value, r.Why)
	}
}

// PrintFindings prints nothing, not even the heading, when there are none.
func PrintFindings(out *ui.Printer, heading string, findings []q.Finding) {
	if len(findings) > 0 {
		out.Heading(heading)
	}
	for _, f := range findings {
		title, texts := fmt.Sprintf("%s: %s", f.Severity, f.ID), []string{f.Message}
		tone := map[q.Severity]ui.Tone{q.Error: ui.Bad, q.Warning: ui.Wary, q.Note: ui.Strong}[f.Severity]
		fix, command := cutCommand(f.Fix)
		if f.Accepted {
			title, tone = title+" (accepted)", ui.Strong
		} else if fix != "" {
			texts = append(texts, "Fix: "+fix)
		}
		out.Item(tone, title, texts...)
		if command != "" && !f.Accepted {
			out.Verbatim("    " + command)
		}
	}
}

// cutCommand takes off a fix the command that ends it, which could not be pasted if it were wrapped.
func cutCommand(fix string) (text, command string) {
	if rest, ok := strings.CutSuffix(fix, "`."); ok {
		if text, command, ok = strings.Cut(rest, ": `"); ok {
			return text + ":", command
		}
	}
	return fix, ""
}

// PrintSketch prints all that the stage exploring gives.
func PrintSketch(out *ui.Printer, result *generator.Result) {
	out.Heading("Your workload as a Hudi table")
	for _, paragraph := range result.Sketch() {
		out.Paragraph(paragraph)
	}
	out.Paragraph("Nothing is written at the stage exploring. For a pipeline that runs, add --set stage=prototype.")
}
