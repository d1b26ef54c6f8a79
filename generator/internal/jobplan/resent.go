package jobplan

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Resent is how a job knows a change that its log has already: by all its columns, among which those of Place must be.
type Resent struct {
	// Place has the feed's own columns, the database's time first. MadeUp has those that differ when a change comes again.
	Place, MadeUp []string
}

// connectorRun is the name that Debezium gives each start of its task. One that does not send it has a single run.
const connectorRun = "coalesce(string(get(filter(headers, h -> h.key = '__debezium.context.runId'), 0).value), 'unnamed')"

func resent(d *design.Design) *Resent {
	if !d.Workload.InDatabase() || !d.Debezium() || !d.Log() {
		return nil
	}
	r := &Resent{Place: words.Distinct([]string{design.OriginTimeColumn}, column.Names(d.Rows.Feed))}
	for _, level := range d.Partitioning.Computed() {
		if level.From == q.Arrival {
			r.MadeUp = append(r.MadeUp, level.Column)
		}
	}
	return r
}
