// Package record says in words what a design is and what follows from it: the
// content of the decision record and the checklists, and what the terminal shows.
package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Path gives the decision record's place in the pipeline directory.
func Path(d *design.Design) string { return "docs/adr/hudi-" + d.W.Table.Name + ".md" }

// Headline gives the design in a few short lines.
func Headline(d *design.Design) []q.Figure {
	figures := []q.Figure{
		{Label: "Table", Value: fmt.Sprintf("%s, %s, table version %d", d.FullName(), typeNames[d.TableType], d.TableVersion)},
		{Label: "Writer", Value: fmt.Sprintf("%s, %s %s", d.Writer, d.Operation, pace(d))},
	}
	if d.Mutable() {
		figures = append(figures, q.Figure{Label: "Key", Value: fmt.Sprintf("%s, with the index %s", design.Join(d.Merge.Key), d.Index)})
	}
	figures = append(figures, q.Figure{Label: "Partitions", Value: partitions(d)})

	upkeep := []string{spanOf(d.Retention.Lookback) + " of history"}
	if d.Compaction != design.NoService {
		upkeep = append(upkeep, string(d.Compaction)+" compaction")
	}
	if d.Clustering != design.NoService {
		upkeep = append(upkeep, string(d.Clustering)+" clustering")
	}
	figures = append(figures, q.Figure{Label: "Upkeep", Value: strings.Join(upkeep, ", ")})
	if d.Concurrency != design.SingleWriter {
		figures = append(figures, q.Figure{Label: "Sharing", Value: fmt.Sprintf("%s, with the %s lock",
			either(d.Concurrency == design.NonBlocking, "non-blocking", "optimistic"), d.Lock)})
	}
	return figures
}

func partitions(d *design.Design) string {
	p := d.Partitioning
	if !p.Partitioned() {
		return "none"
	}
	return fmt.Sprintf("by %s: %s of about %s", design.Join(p.Columns()), q.Count(p.Count), p.BytesEach)
}

// Figures gives the derived facts that a team should recognise before it goes on.
func Figures(d *design.Design, findings []q.Finding) []q.Figure {
	figures := []q.Figure{{Label: "Size in three years", Value: d.W.Size.Projected.String()}}
	if records := d.Records(); records > 0 {
		figures = append(figures, q.Figure{Label: "Records in three years", Value: records.String()})
	}
	figures = append(figures, q.Figure{Label: "Partitions", Value: partitions(d)})
	if gap := d.W.Ingest.Every; gap > 0 {
		perDay := "one " + every(gap)
		if gap < design.Day {
			perDay = q.Count(design.Day/gap).String() + " a day"
		}
		figures = append(figures, q.Figure{Label: "Commits", Value: perDay},
			q.Figure{Label: "History kept", Value: spanOf(d.Retention.Lookback) + ", or " + count(d.Retention.Commits, "commit")})
	}
	var tensions []string
	for _, f := range findings {
		if f.Severity != q.Note && !slices.Contains(tensions, f.ID) {
			tensions = append(tensions, f.ID)
		}
	}
	return append(figures, q.Figure{Label: "Tensions", Value: either(tensions == nil, "none", design.Join(tensions))})
}

// Reason is a decision as a reader meets it.
type Reason struct{ Title, Value, Why string }

// Reasons gives each decision that bears on this table, with why.
func Reasons(d *design.Design) []Reason {
	var reasons []Reason
	for _, decision := range bearing(d) {
		r := Reason{titles[decision.Name], shown(decision), decision.Reason}
		if decision.OverrideReason != "" {
			r.Why = fmt.Sprintf("Overridden, in place of %s: %s", decision.Derived, strings.Join(strings.Fields(decision.OverrideReason), " "))
		}
		reasons = append(reasons, r)
	}
	return reasons
}

var titles = map[q.DecisionName]string{
	design.DecideEngine: "Engine", q.DecideWriter: "Writer", q.DecideTableType: "Table type", q.DecideTableVersion: "Table version",
	design.DecidePartitioning: "Partitioning", design.DecideMerging: "Merging", q.DecideOperation: "Write operation",
	q.DecideIndex: "Index", q.DecideBuckets: "Buckets", q.DecideIndexFileGroups: "Index file groups",
	q.DecideCompaction: "Compaction", q.DecideClustering: "Clustering", q.DecideLookback: "Lookback",
	q.DecideMetaFields: "Meta fields", q.DecideFileFormat: "File format", design.DecideCatalogs: "Catalogs",
	q.DecideConcurrency: "Concurrency", q.DecideLock: "Lock",
}

// bearing leaves out the decisions that could go only one way, such as the index of a table that is never updated.
func bearing(d *design.Design) []design.Decision {
	moot := map[q.DecisionName]bool{
		design.DecideArchetype: true,
		design.DecideEngine:    d.W.Engine != q.Undecided,
		design.DecideCatalogs:  len(d.Catalogs) == 0,
		q.DecideOperation:      d.Mutable() || d.Engine == q.Flink,
		q.DecideIndex:          !d.Mutable(),
		q.DecideCompaction:     d.TableType == design.CopyOnWrite || d.Engine == q.Flink,
		q.DecideFileFormat:     d.Engine == q.Flink,
		q.DecideClustering:     d.Archetype != design.Event,
		q.DecideMetaFields:     !d.MayDropMetaFields(),
		q.DecideLock:           d.Lock == design.NoLock,
	}
	return slices.DeleteFunc(slices.Clone(d.Decisions), func(decision design.Decision) bool {
		return moot[decision.Name] && decision.OverrideReason == ""
	})
}

func shown(decision design.Decision) string {
	if decision.Name == q.DecideIndexFileGroups && decision.Value == "0" {
		return "not pinned"
	}
	return decision.Value
}
