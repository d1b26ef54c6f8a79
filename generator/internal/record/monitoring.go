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
	timelineQuery   = "SELECT 3 * count(*) AS entries FROM hudi_query_timeline(" + tablePath + ")"
	partitionsQuery = "SELECT size(filesystemMetadata) AS partition_count FROM hudi_metadata(" + tablePath + ") WHERE type = 1"
	recentInstants  = "CALL show_timeline(path => " + tablePath + ", limit => 20)"
)

// groupsWhere lists the file groups that pass a test. Hudi applies the limit before the filter.
func groupsWhere(test string) string {
	return fmt.Sprintf("CALL show_fsview_latest(path => %s, limit => 10000000, filter => '%s')", tablePath, test)
}

// sizeQuery measures the bytes of each file, in its newest version.
func sizeQuery(d *design.Design, measure string) string {
	if d.TableType == design.MergeOnRead {
		// hudi_filesystem_view throws on a slice that has only logs, as each has while a compaction is pending.
		return fmt.Sprintf("SELECT %s FROM ( -- counts older versions too, until they are cleaned\n  SELECT inline(map_values(filesystemMetadata)) AS (bytes, deleted)\n"+
			"  FROM hudi_metadata(%s) WHERE type = 2) WHERE NOT deleted", measure, tablePath)
	}
	pattern := ""
	if levels := len(d.Partitioning.Levels); levels > 0 {
		pattern = ", '*" + strings.Repeat("/*", levels-1) + "'"
	}
	return fmt.Sprintf("SELECT %s FROM (\n  SELECT max_by(Base_File_Size, Base_Instant_Time) AS bytes\n  FROM hudi_filesystem_view(%s%s) GROUP BY Partition_Path, File_ID)",
		measure, tablePath, pattern)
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
		Checks: slices.DeleteFunc(conditions(d), func(c Condition) bool { return c.Metric+c.Query+c.Look == "" }),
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
