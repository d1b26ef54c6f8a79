package rules

import (
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

var readerNames = map[q.Reader]string{
	q.ReaderSpark: "Spark", q.ReaderFlink: "Flink", q.Trino: "Trino", q.Presto: "Presto", q.ReaderHive: "Hive",
	q.Athena: "Athena", q.ReaderBigQuery: "BigQuery", q.Redshift: "Redshift", q.Snowflake: "Snowflake",
	q.Iceberg: "Iceberg", q.Delta: "Delta",
}

var storageNames = map[q.Storage]string{q.S3: "S3", q.GCS: "GCS", q.Azure: "Azure", q.HDFS: "HDFS", q.Local: "local disk"}

// readers names those of the engines that read the table, or gives "".
func readers(d *design.Design, engines ...q.Reader) string {
	var names []string
	for _, engine := range engines {
		if d.ReadBy(engine) {
			names = append(names, readerNames[engine])
		}
	}
	return and(names)
}

// otherWriters names the other jobs that do any of the actions, or gives "".
func otherWriters(d *design.Design, actions ...q.Action) string {
	var names []string
	for _, w := range d.W.Operations.OtherWriters {
		if slices.Contains(actions, w.Does) {
			names = append(names, w.Name)
		}
	}
	return and(names)
}

// and lists words as a sentence does: a, b and c.
func and(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

func span(d time.Duration) string { return q.FormatDuration(d) }
