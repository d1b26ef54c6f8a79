package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// gauge is a metric that shows a revisit condition. Its name is empty if the writer reports none.
type gauge struct {
	// name is spelled as the team's system shows it.
	name   string
	remark string
}

func (g gauge) String() string {
	if g.name == "" {
		return ""
	}
	return Code(g.name) + ", " + g.remark
}

// hudiGauge gives one of Hudi's metrics, whose names are known under Spark alone.
func hudiGauge(d *design.Design, name, remark string) gauge {
	switch system := d.W.Operations.Metrics; {
	case system == q.NoMetrics || d.Engine == q.Flink:
		return gauge{}
	case system == q.Prometheus:
		name = promName(d.StoredName() + "." + name)
	case system == q.Datadog:
		name = "hudi." + d.StoredName() + "." + name
	}
	return gauge{name, remark}
}

var promName = strings.NewReplacer(".", "_", "-", "_").Replace

func onPrometheus(d *design.Design) bool { return d.W.Operations.Metrics == q.Prometheus }

func byCheckpoints(d *design.Design) bool { return d.Engine == q.Flink && onPrometheus(d) }

func durationGauge(d *design.Design) gauge {
	if byCheckpoints(d) {
		return gauge{hudi.CheckpointTimeMetric, "in milliseconds"}
	}
	return hudiGauge(d, commitAction(d)+"."+hudi.DurationMetric, "in milliseconds")
}

func progressGauge(d *design.Design) gauge {
	if byCheckpoints(d) {
		return gauge{hudi.CheckpointsMetric, "which rises with each commit"}
	}
	return hudiGauge(d, commitAction(d)+"."+hudi.CommitTimeMetric, "the last commit's start in epoch milliseconds")
}

func pendingGauge(d *design.Design) gauge {
	if d.Before(q.Hudi102) {
		return gauge{}
	}
	return hudiGauge(d, hudi.PendingCompactionMetric, "a count that should fall back to 0; it lags by one write")
}

// conflictGauge is no use in Prometheus. A conflict ends the job, so a scrape
// misses it; and a gateway keeps the 1 for good, since no later run pushes a 0.
func conflictGauge(d *design.Design) gauge {
	if d.Concurrency != design.Optimistic || onPrometheus(d) {
		return gauge{}
	}
	return hudiGauge(d, hudi.ConflictMetric, "which is absent until the first conflict")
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

// series selects the gauge in PromQL. A scraped writer's labels are the team's to choose.
func series(d *design.Design, g gauge) string {
	switch {
	case d.Engine == q.Flink: // its reporter puts _ for a dot in a label
		return fmt.Sprintf("%s{job_name=%q}", g.name, strings.ReplaceAll(d.FullName(), ".", "_"))
	case settings.ServesMetrics(d):
		return g.name
	}
	return fmt.Sprintf("%s{job=%q}", g.name, d.FullName())
}

func metricsRoute(d *design.Design) string {
	switch system := d.W.Operations.Metrics; {
	case system == q.NoMetrics:
		return "The writer reports no metrics; `operations.metrics` turns them on."
	case byCheckpoints(d):
		return "Hudi commits at each checkpoint, so the alerts watch Flink's own metrics. Turn the cluster's Prometheus reporter on, and scrape the JobManager."
	case d.Engine == q.Flink:
		return "The names of Hudi's metrics under Flink are not verified, so each check is a query."
	case system == q.CloudWatch:
		return "The writer reports to CloudWatch, in the namespace `Hudi`, with " + Code(d.StoredName()) + " as the dimension `Table`."
	case system == q.Datadog:
		return "The writer reports to Datadog."
	case settings.ServesMetrics(d):
		return "Prometheus scrapes the driver on `PROMETHEUS_PORT`. Match names exactly: the metadata table repeats them under " + Code(promName(d.StoredName())+"_metadata_") + "."
	}
	return "The writer pushes to the gateway under the job " + Code(d.FullName()) + ", where the last run's values stay until the next run. Scrape the gateway with `honor_labels: true`."
}
