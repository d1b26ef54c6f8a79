package try

import (
	"fmt"

	"example.com/hudigen/cmd/internal/trial"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/claims"
)

var levelWords = map[trial.Level]string{
	trial.Run:             "Level: run. The pipeline's own job read, prepared and wrote the rows.",
	trial.ReadingReplaced: "Level: reading-replaced. The pipeline's own job prepared and wrote the rows, but did not read its source.",
	trial.TableRun:        "Level: table-run. The writer itself did not run; its settings were written through Spark's DataSource.",
}

func printReport(out *ui.Printer, report *trial.Report) {
	out.Heading("Trial of " + report.Table)
	out.Paragraph(levelWords[report.Level])
	out.Heading("Replaced")
	for _, what := range report.Replaced {
		out.Bullet(what)
	}
	out.Heading("Claims")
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
