package record

import (
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Condition is a reason to revisit the design: an entry of blueprints/record/12-conditions.tmpl, which explains the fields.
type Condition struct {
	Signal, Threshold, Try, Undo, Decisions string
	Metric, Query, Look                     string
	Alert, Severity, Expr, For, Causes      string
}

// Anchor names the playbook's entry for the alert.
func (c Condition) Anchor() string { return strings.ToLower(c.Alert) }

// watching gives the conditions that call a decision into question, or else the first, which any decision can cause.
func watching(all []Condition, name q.DecisionName) []Condition {
	found := slices.DeleteFunc(slices.Clone(all), func(c Condition) bool { return !slices.Contains(strings.Fields(c.Decisions), string(name)) })
	if len(found) == 0 {
		return all[:1]
	}
	return found
}

const (
	silentCadences = 3
	manyPartitions = 10_000
	// nearlyPercent of a limit leaves time to act.
	nearlyPercent = 80
	// percentileCommits is how many commits a p95 looks back over, so that one slow commit does not fire it.
	percentileCommits = 40
	// longestWindow keeps within the 15 days that Prometheus stores by default.
	longestWindow = 14 * design.Day
	// shortestSilence spans a few scrapes, however fast the cadence.
	shortestSilence = 3 * time.Minute
)

// limitFacts holds the thresholds that follow from the workload.
type limitFacts struct {
	Silence, KeyLookUp, ReaderLag    span
	BucketFile, TableSize, SmallFile q.Bytes
	Partitions                       q.Count
	IndexRows                        q.Count // NearlyPercent of what the record index holds, if its size is pinned
	NearlyPercent                    int

	// For Prometheus: how far back a p95 looks; the silence that fires an alert, how far back that looks, and how long a count must stand still.
	P95Window, AlertSilence, SilenceWindow, StandStill span
}

func limitsOf(d *design.Design) limitFacts {
	gap, lookback := d.Workload.Ingest.Every, d.Retention.Lookback
	silence, lagUnit := max(silentCadences*gap, shortestSilence), time.Hour
	if lookback < design.Day {
		lagUnit = time.Minute
	}
	unpartitioned, _ := d.UnpartitionedLimitFor()
	return limitFacts{
		Silence: span(silentCadences * gap), KeyLookUp: span(gap / 2), ReaderLag: span((lookback / 100 * nearlyPercent).Truncate(lagUnit)),
		BucketFile: 2 * max(design.BucketSize, d.Partitioning.BytesEach/q.Bytes(max(1, d.Buckets))),
		TableSize:  max(unpartitioned, d.Workload.Size.Projected), SmallFile: design.SmallPartition, Partitions: q.Count(max(manyPartitions, d.Partitioning.Count)),
		IndexRows: roughly(indexCapacity(d, q.Count(d.IndexFileGroups)) / 100 * nearlyPercent), NearlyPercent: nearlyPercent,
		P95Window:    span(max(time.Hour, min(gap, longestWindow/percentileCommits)*percentileCommits)),
		AlertSilence: span(silence), SilenceWindow: span(min(silence, longestWindow)), StandStill: span(min(silence/silentCadences+time.Minute, longestWindow)),
	}
}

// Alerts is the content of Prometheus's rule file. Owner is text for Prometheus's own templates.
type Alerts struct {
	Table, Owner, Record string
	Rules                []Condition
}

// Alerts gives a rule for each revisit condition that Prometheus can see. There are none without Prometheus.
func (f *Facts) Alerts() Alerts {
	d := f.design
	return Alerts{d.FullName(), ownerLabel(d), d.Workload.Name + "/" + Path(d), slices.DeleteFunc(slices.Clone(f.Conditions), func(c Condition) bool { return c.Alert == "" })}
}

// ownerLabel keeps the owner text: Prometheus would run what it finds between braces in a label.
func ownerLabel(d *design.Design) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(d.Workload.Table.Owner), " "), "{", `{{ "{" }}`)
}
