package record

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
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
	rollbackQuery   = "SELECT count_if(Action = 'rollback') AS rolled_back, count_if(Action LIKE '%commit') AS commits FROM hudi_query_timeline(" + tablePath + ")"
)

// groupsWhere lists the file groups that pass a test. Hudi applies the limit before the filter.
func groupsWhere(test string) string {
	return fmt.Sprintf("CALL show_fsview_latest(path => %s, limit => 10000000, filter => '%s')", tablePath, test)
}

// sampleQuery draws keys to compare with the source.
func sampleQuery(d *design.Design) string {
	var names []string
	for _, name := range slices.Concat(d.Merge.Key, d.Merge.Ordering) {
		names = append(names, sqltext.Name(name))
	}
	return "SELECT " + strings.Join(names, ", ") + " FROM " + view(d) + " ORDER BY rand() LIMIT 1000"
}

// agoQuery gives the instant of so long ago, in the form of a reader's checkpoint.
func agoQuery(d time.Duration) string {
	return fmt.Sprintf("SELECT date_format(now() - INTERVAL %d MINUTES, 'yyyyMMddHHmmssSSS') AS oldest_safe_checkpoint", int64(d/time.Minute))
}

// sizeQuery measures the bytes of each file, in its newest version.
func sizeQuery(d *design.Design, measure string) string {
	if listsFiles(d) {
		return listedSizes(d, measure)
	}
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
	// Alerts is the rule file's path from the checklist, if there is one.
	Alerts string
	// Register makes the table's view; it is empty if no query needs it.
	Register string
	Checks   []Condition
}

// Monitoring gives the revisit conditions that can be watched.
func (p Pipeline) Monitoring() Monitoring {
	d := p.Design
	m := Monitoring{
		Table: Code(d.FullName()), Record: strings.TrimPrefix(Path(d), "docs/"), Metrics: metricsRoute(d),
		Checks: slices.DeleteFunc(conditions(d), func(c Condition) bool { return c.Metric+c.Query+c.Look == "" }),
	}
	if d.Mutable() {
		m.Register = register(d, "")
	}
	if onPrometheus(d) {
		m.Alerts = "../" + AlertsPath
	}
	return m
}
