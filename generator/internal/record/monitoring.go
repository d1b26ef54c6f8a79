package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// Every statement finds the table by its path. Several of Hudi's procedures
// take only a name, and Spark cannot register a table with two ordering fields.
const (
	tablePath = "'${TABLE_PATH}'"
	commits   = "FROM hudi_query_timeline(" + tablePath + ")\nWHERE State = 'COMPLETED' AND Action IN ('commit', 'deltacommit', 'replacecommit')"

	commitTimeQuery = "SELECT percentile(unix_timestamp(left(Completion_Time, 14), 'yyyyMMddHHmmss')\n" +
		"                - unix_timestamp(left(`Timestamp`, 14), 'yyyyMMddHHmmss'), 0.95) AS p95_seconds\n" + commits
	lastCommitQuery = "SELECT max(Completion_Time) AS last_commit\n" + commits
	compactionQuery = "CALL show_compaction(path => " + tablePath + ")"
	// An instant leaves three entries: requested, in flight and completed.
	timelineQuery  = "SELECT 3 * count(*) AS entries FROM hudi_query_timeline(" + tablePath + ")"
	recentInstants = "CALL show_timeline(path => " + tablePath + ", limit => 20)"
)

// filesQuery measures the newest slice of each file group.
func filesQuery(d *design.Design, measure string) string {
	arguments := tablePath
	if levels := len(d.Partitioning.Levels); levels > 0 {
		arguments += ", '*" + strings.Repeat("/*", levels-1) + "'"
	}
	slice := "max_by(greatest(Base_File_Size, 0) + Log_File_Size, Base_Instant_Time) AS bytes"
	switch {
	case strings.Contains(measure, "(logs)"):
		slice = "max_by(Log_File_Count, Base_Instant_Time) AS logs"
	case !strings.Contains(measure, "(bytes"):
		return fmt.Sprintf("SELECT %s FROM hudi_filesystem_view(%s)", measure, arguments)
	}
	return fmt.Sprintf("SELECT %s FROM (\n  SELECT %s\n  FROM hudi_filesystem_view(%s) GROUP BY Partition_Path, File_ID)", measure, slice, arguments)
}

// Monitoring is the content of the monitoring checklist.
type Monitoring struct {
	Table, Record string
	// Metrics says how the writer's metrics get out, in Markdown.
	Metrics string
	// Register makes the table's view; it is empty if no query needs it.
	Register string
	Checks   []Condition
}

// Monitoring gives the revisit conditions that can be watched.
func (p Pipeline) Monitoring() Monitoring {
	d := p.D
	m := Monitoring{
		Table: code(d.FullName()), Record: strings.TrimPrefix(Path(d), "docs/"), Metrics: metricsRoute(d),
		Checks: slices.DeleteFunc(Conditions(d), func(c Condition) bool { return c.Metric+c.Query+c.Look == "" }),
	}
	if d.Index.Record() {
		m.Register = register(d, "")
	}
	return m
}

func metricsRoute(d *design.Design) string {
	switch system := d.W.Operations.Metrics; {
	case system == q.NoMetrics:
		return "The writer reports no metrics; `operations.metrics` turns them on."
	case d.Engine == q.Flink:
		return "The names of Hudi's metrics under Flink are not verified, so each check is a query."
	case system == q.CloudWatch:
		return "The writer reports to CloudWatch, in the namespace `Hudi`."
	case system == q.Datadog:
		return "The writer reports to Datadog."
	case settings.ServesMetrics(d):
		return "Prometheus scrapes the driver on `PROMETHEUS_PORT`. Match names exactly: the metadata table repeats them under " + code(d.W.Table.Name+"_metadata_") + "."
	}
	return "The writer pushes to the gateway under the job " + code(d.FullName()) + ", where the last run's values stay until the next run."
}
