package try

import (
	"fmt"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/trial"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/claims"
)

var levelWords = map[trial.Level]string{
	trial.Run:             "Level: run. The pipeline's own job read, prepared and wrote the rows.",
	trial.ReadingReplaced: "Level: reading-replaced. The pipeline's own job prepared and wrote the rows, but did not read its source.",
	trial.TableRun:        "Level: table-run. The writer itself did not run; its settings were written through Spark's DataSource.",
}

// printReports says once what the trials of a database's tables share. tables counts those that it has, and is 0 for a pipeline of one.
func printReports(out *ui.Printer, reports []*trial.Report, tables int) {
	last := reports[len(reports)-1]
	if tables == 0 {
		out.Heading("Trial of " + last.Table)
	} else {
		out.Heading(fmt.Sprintf("Trial of %d of %s", len(reports), command.Counted(tables, "table")))
	}
	out.Paragraph(levelWords[last.Level])
	out.Heading("Replaced")
	for _, what := range last.Replaced {
		out.Bullet(what)
	}
	for _, report := range reports {
		if tables == 0 {
			out.Heading("Claims")
		} else {
			out.Heading("Claims of " + report.Table)
		}
		printClaims(out, report)
	}
}

func printClaims(out *ui.Printer, report *trial.Report) {
	for _, v := range report.Claims {
		tone := ui.Strong
		switch v.Status {
		case claims.Failed:
			tone = ui.Bad
		case claims.Unchecked:
			tone = ui.Wary
		}
		out.Message(tone, string(v.Status), fmt.Sprintf("%s (%s)", v.Claim, v.ID))
		if v.Reason != "" {
			out.Verbatim("because:  " + v.Reason)
		}
		for _, row := range v.Expected {
			out.Verbatim("expected: " + row)
		}
		for _, row := range v.Found {
			out.Verbatim("found:    " + row)
		}
	}
}
