package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Hudi 0.15 has no SQL function for a table's timeline or files, and its procedures want a
// registered table. Spark's binaryFile source lists them by path, and reads no content unless asked.
func listsFiles(d *design.Design) bool { return d.Before(q.Hudi102) }

func listing(pattern string) string { return "FROM binaryFile.`${TABLE_PATH}/" + pattern + "`" }

const (
	// commitFiles matches the completed commits, delta commits and replace commits.
	commitFiles  = ".hoodie/*.*commit"
	instantFiles = ".hoodie/*.{commit,deltacommit,replacecommit,clean,rollback}"
)

// baseFiles matches every base file, in all its versions.
func baseFiles(d *design.Design) string {
	return strings.Repeat("[^.]*/", len(d.Partitioning.Levels)) + "[^.]*." + string(d.FileFormat)
}

// listedSizes is sizeQuery for a release without those functions.
func listedSizes(d *design.Design, measure string) string {
	return fmt.Sprintf("SELECT %s FROM ( -- counts older versions too, until they are cleaned\n  SELECT length AS bytes %s)", measure, listing(baseFiles(d)))
}

// onRelease gives a condition a way to watch it that the writer's release has.
func onRelease(d *design.Design, c Condition) Condition {
	if d.Before(q.Hudi111) && strings.Contains(c.Query, "show_fsview_latest") {
		c.Query, c.Look = "", "List a busy partition, and count the hidden `.log` files that share a file id and have the latest instant."
	}
	if !listsFiles(d) {
		return c
	}
	switch c.Query {
	case commitTimeQuery:
		c.Query = "SELECT percentile(unix_timestamp(modificationTime)\n" +
			"                - unix_timestamp(left(substring_index(path, '/', -1), 14), 'yyyyMMddHHmmss'), 0.95) AS p95_seconds\n" + listing(commitFiles)
	case lastCommitQuery:
		c.Query = "SELECT max(modificationTime) AS last_commit " + listing(commitFiles)
	case timelineQuery:
		c.Query = "SELECT 3 * count(*) AS entries " + listing(instantFiles)
	case partitionsQuery:
		c.Query = "SELECT count(DISTINCT regexp_replace(path, '[^/]*$', '')) AS partition_count\n" + listing(baseFiles(d))
	case compactionQuery:
		c.Metric, c.Alert = "", Alert{} // the gauge came with 1.0
	case rollbackQuery:
		c.Query = "SELECT count_if(path LIKE '%rollback') AS rolled_back, count_if(path LIKE '%commit') AS commits\n" + listing(instantFiles)
	}
	return c
}
