package record

import (
	"cmp"
	"fmt"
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

var storageNames = map[q.Storage]string{q.S3: "S3", q.GCS: "GCS", q.Azure: "Azure storage", q.HDFS: "HDFS", q.Local: "local disk"}

var catalogNames = map[q.Catalog]string{
	q.CatalogHive: "the Hive metastore", q.CatalogGlue: "Glue", q.CatalogBigQuery: "BigQuery", q.DataHub: "DataHub",
}

var formatNames = map[q.Format]string{
	q.AvroRegistry: "Avro", q.Avro: "Avro", q.JSON: "JSON", q.Protobuf: "Protobuf", q.Parquet: "Parquet", q.CSV: "CSV",
}

var envelopeNames = map[q.Envelope]string{
	q.DebeziumPostgres: "Debezium's PostgreSQL changes", q.DebeziumMySQL: "Debezium's MySQL changes",
	q.DebeziumFlat: "Debezium's flattened changes", q.DMS: "AWS DMS changes",
}

var typeNames = map[design.TableType]string{design.CopyOnWrite: "copy-on-write", design.MergeOnRead: "merge-on-read"}

// source names where rows come from, in plain text and without the user's name for it.
func source(d *design.Design) string {
	format := formatNames[d.W.Source.Format]
	files := strings.TrimSpace(format + " files")
	switch d.W.Source.Kind {
	case q.Kafka:
		return "a Kafka topic"
	case q.Files:
		return files
	case q.JDBC:
		return "a database table"
	case q.HudiTable:
		return "a Hudi table"
	case q.S3Events:
		return files + " announced by S3 events"
	case q.GCSEvents:
		return files + " announced by GCS events"
	case q.Kinesis:
		return "a Kinesis stream"
	case q.Pulsar:
		return "a Pulsar topic"
	case q.DataFrame:
		return "the team's own DataFrame"
	}
	return "the team's own source"
}

func writer(d *design.Design) string {
	language := "Python"
	if d.W.Ingest.Language == q.Scala {
		language = "Scala"
	}
	switch d.Writer {
	case design.DataSource:
		return "a Spark job in " + language
	case design.StructuredStreaming:
		return "a Structured Streaming job in " + language
	case design.SparkSQL:
		return "a Spark SQL job"
	case design.FlinkSQL:
		return "a Flink SQL job"
	}
	return "Hudi's streamer"
}

func cadence(d *design.Design) string {
	switch {
	case d.W.Ingest.Every <= 0:
		return "at a pace still to be chosen"
	case d.Continuous():
		return "continuously, with a commit " + every(d.W.Ingest.Every)
	}
	return every(d.W.Ingest.Every)
}

func every(d time.Duration) string {
	return "every " + cmp.Or(map[time.Duration]string{time.Minute: "minute", time.Hour: "hour", design.Day: "day"}[d], span(d))
}

func readers(d *design.Design) string { return and(named(d.W.Reads.Engines, readerNames)) }

func named[T comparable](values []T, names map[T]string) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = names[value]
	}
	return texts
}

// and lists words as a sentence does: a, b and c.
func and(words []string) string { return joined(words, "and") }

func joined(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%s %s", q.Count(n), noun)
}

func capital(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func span(d time.Duration) string { return q.FormatDuration(d) }

// either picks a wording.
func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
