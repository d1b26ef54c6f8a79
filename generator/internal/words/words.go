// Package words holds the turns of phrase that findings, records and reviews share. All its text is plain.
package words

import (
	"fmt"
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// And lists items as a sentence does: a, b and c.
func And(items []string) string { return List(items, "and") }

// List is And with any conjunction.
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Some is And for a list that may be long: a, b, c and 37 more.
func Some(items []string) string { return UpTo(4, items) }

// UpTo is Some with room for so many items.
func UpTo(most int, items []string) string {
	if len(items) <= most {
		return And(items)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
}

// Counted gives a number with its noun, in the plural unless the number is 1.
func Counted[N ~int | ~int64](n N, noun string) string {
	return fmt.Sprint(n, " ", noun, Either(n == 1, "", "s"))
}

// Capital starts a sentence of ours with a capital letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Either picks a wording.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Distinct joins lists, and keeps the first of each value.
func Distinct[T comparable](lists ...[]T) []T {
	var kept []T
	seen := map[T]bool{}
	for _, value := range slices.Concat(lists...) {
		if !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}

// Storages names each place where a table can be kept.
var Storages = map[q.Storage]string{q.S3: "S3", q.GCS: "GCS", q.Azure: "Azure storage", q.HDFS: "HDFS", q.Local: "local disk"}

// Readers has each query engine's own spelling of its name.
var Readers = map[q.Reader]string{
	q.ReaderSpark: "Spark", q.ReaderFlink: "Flink", q.Trino: "Trino", q.Presto: "Presto", q.ReaderHive: "Hive",
	q.Athena: "Athena", q.ReaderBigQuery: "BigQuery", q.Redshift: "Redshift", q.Snowflake: "Snowflake",
	q.Iceberg: "Iceberg", q.Delta: "Delta",
}
