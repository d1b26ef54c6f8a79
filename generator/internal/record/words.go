package record

import (
	"cmp"
	"fmt"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

var catalogNames = map[q.Catalog]string{q.CatalogHive: "Hive metastore", q.CatalogGlue: "Glue", q.CatalogBigQuery: "BigQuery", q.DataHub: "DataHub"}

var patternNames = map[q.Pattern]string{
	q.Scan: "scans", q.Lookup: "look-ups by key", q.Incremental: "incremental reads", q.ChangeFeed: "a feed of changes",
}

var formatNames = map[q.Format]string{
	q.AvroRegistry: "Avro", q.Avro: "Avro", q.JSON: "JSON", q.Protobuf: "Protobuf", q.Parquet: "Parquet", q.CSV: "CSV",
}

var envelopeNames = map[q.Envelope]string{
	q.DebeziumPostgres: "Debezium's PostgreSQL changes", q.DebeziumMySQL: "Debezium's MySQL changes",
	q.DebeziumFlat: "Debezium's flattened changes", q.DMS: "AWS DMS changes",
}

var typeNames = map[design.TableType]string{design.CopyOnWrite: "copy-on-write", design.MergeOnRead: "merge-on-read"}

// span is a length of time, which prints as it is written in the answers: 90m.
type span time.Duration

func (s span) String() string { return q.FormatDuration(time.Duration(s)) }

// AfterEvery gives "hour" in place of "1h", and the like.
func (s span) AfterEvery() string {
	return cmp.Or(map[time.Duration]string{time.Minute: "minute", time.Hour: "hour", design.Day: "day"}[time.Duration(s)], s.String())
}

func (s span) Milliseconds() int64 { return time.Duration(s).Milliseconds() }
func (s span) Seconds() int64      { return int64(time.Duration(s) / time.Second) }
func (s span) Minutes() int64      { return int64(time.Duration(s) / time.Minute) }

// Prometheus writes it in the largest of Prometheus's units that divides it.
func (s span) Prometheus() string {
	for i, unit := range []time.Duration{design.Day, time.Hour, time.Minute} {
		if time.Duration(s)%unit == 0 {
			return fmt.Sprintf("%d%c", time.Duration(s)/unit, "dhm"[i])
		}
	}
	return fmt.Sprint(s.Seconds(), "s")
}

// roughly rounds a count down to two figures.
func roughly(n q.Count) q.Count {
	unit := q.Count(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return n / unit * unit
}
