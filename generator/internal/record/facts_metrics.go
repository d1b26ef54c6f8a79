package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

type metricFacts struct {
	Prometheus, CloudWatch, Datadog bool
	Scraped                         bool // and not pushed to a gateway
	ByCheckpoints                   bool // the alerts watch Flink's own metrics

	Table, MetadataPrefix name // as the metrics spell them
	// Labels picks this table's series in PromQL. It is empty for a scraped writer, whose labels are the team's to choose.
	Labels string

	// Each is spelled as the team's system shows it, and is empty if the writer does not report it.
	CommitTime, LastCommit, KeyLookUp, PendingCompactions, Conflicts, SetAside name
}

var inPrometheus = strings.NewReplacer(".", "_", "-", "_").Replace

func metricsOf(d *design.Design) metricFacts {
	system, table := d.Workload.Operations.Metrics, d.StoredName()
	spelled := func(metric string) name {
		switch {
		case system == q.NoMetrics || !d.Writer.OnSpark(): // the names are known under Spark alone
			return ""
		case system == q.Prometheus:
			return name(inPrometheus(table + "." + metric))
		case system == q.Datadog:
			return name("hudi." + table + "." + metric)
		}
		return name(metric)
	}
	m := metricFacts{
		Prometheus: system == q.Prometheus, CloudWatch: system == q.CloudWatch, Datadog: system == q.Datadog, Scraped: d.Writer.ServesMetrics,
		Table: name(table), MetadataPrefix: name(inPrometheus(table) + "_metadata_"),
		CommitTime: spelled(commitAction(d) + "." + hudi.DurationMetric), LastCommit: spelled(commitAction(d) + "." + hudi.CommitTimeMetric),
		KeyLookUp: spelled(hudi.LookUpMetric), SetAside: spelled(design.SetAsideMetric),
	}
	if !d.HudiBefore(q.Hudi102) {
		m.PendingCompactions = spelled(hudi.PendingCompactionMetric)
	}
	// A conflict ends the job, so a scrape misses it; and a gateway keeps the 1 for good, since no later run pushes a 0.
	if d.Concurrency == design.Optimistic && !m.Prometheus {
		m.Conflicts = spelled(hudi.ConflictMetric)
	}
	switch {
	case m.Prometheus && d.Writer.FlinkJob():
		m.ByCheckpoints, m.CommitTime, m.LastCommit = true, hudi.CheckpointTimeMetric, hudi.CheckpointsMetric
		m.Labels = fmt.Sprintf("{job_name=%q}", strings.ReplaceAll(d.FullName(), ".", "_")) // as its reporter writes a label
	case !m.Scraped:
		m.Labels = fmt.Sprintf("{job=%q}", d.FullName())
	}
	return m
}

// commitAction is the timeline's name for the writer's commits, which the metrics carry.
func commitAction(d *design.Design) string {
	switch {
	case d.Operation == design.InsertOverwrite || d.Operation == design.InsertOverwriteTable:
		return "replacecommit"
	case d.TableType == design.MergeOnRead:
		return "deltacommit"
	}
	return "commit"
}
