package rules

import (
	"fmt"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

var cannotKeepUp = Rule{
	Kind: finding.Warning("cannot-keep-up", fmt.Sprintf(
		"By hudigen's cost model, an average commit takes longer than `ingest.every` even on %d executors. Commits then come less often than the record says.", sizing.MostExecutors)),
	check: func(d *design.Design) []hit {
		return behind(d, sizing.Of(d), "commit", "Raise ingest.every, or correct size.daily_rows if fewer rows arrive.")
	},
}

func behind(d *design.Design, r *sizing.Resources, what, fix string) []hit {
	every := d.Workload.Ingest.Every
	if r == nil || every <= 0 || d.RunsOnce() || r.BusySeconds <= every.Seconds() {
		return nil
	}
	more := words.Either(r.Executors < sizing.MostExecutors, "More would hardly help.", "hudigen sizes no job larger.")
	return found(fmt.Sprintf("One %s is due every %s, and with %s it would take about %s on %s. %s",
		what, span(every), words.Counted(r.RowsACommit, "row"), span(sizing.About(r.BusySeconds)), words.Counted(r.Executors, "executor"), more),
		fix, on(q.KeyIngestEvery, q.KeySizeDailyRows, q.KeySizeProjected))
}

// CheckRound says whether the tables of a database, which take turns, fall behind together where none would alone.
func CheckRound(db *design.Database, r *sizing.Resources, others []q.Finding) (findings []q.Finding) {
	for _, f := range others {
		if f.ID == cannotKeepUp.ID {
			return nil
		}
	}
	for _, h := range behind(db.Usual(), r, "round of the tables", "Raise ingest.every, or divide the tables among jobs by ingest.job.") {
		_, accepted := db.Given.Accept[cannotKeepUp.ID]
		f := q.Finding{ID: cannotKeepUp.ID, Severity: cannotKeepUp.Severity, Message: h.message, Fix: h.fix, RestsOn: h.restsOn, Accepted: accepted}
		for _, d := range db.Tables {
			f.Tables = append(f.Tables, d.Workload.Table.Name)
		}
		findings = append(findings, f)
	}
	return findings
}
