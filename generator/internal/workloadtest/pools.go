package workloadtest

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// pool holds the values that Random gives an answer; a repeated one is likelier.
type pool struct {
	key     q.Key
	percent int // of workloads that answer it without being required to
	values  []string
}

func of(key q.Key, percent int, values string) pool {
	return pool{key, percent, strings.Split(values, " | ")}
}

const (
	flag = "true | false"
	// awkward must stay text in every generated file.
	awkward = "\"It's \\\"5%\\\" of $HOME, `id` ${X} \\\\ # <b>*é*</b>|\\nand a second line\""
)

// pools has every answer but version and overrides, each before those whose standing it decides.
var pools = completed([]pool{
	of(q.KeyName, 100, "things | order-lines | t2"),
	of(q.KeyDecided, 100, "2026-01-31 | 2027-06-01"),
	of(q.KeyStatus, 20, "proposed | accepted"),
	of(q.KeyNotes, 10, "See the *runbook*. | "+awkward),
	of(q.KeyStage, 100, "exploring | prototype | prototype | production | production | production | scale | scale | scale"),
	of(q.KeyTableName, 30, "items | order"),
	of(q.KeyTableDatabase, 50, "sales | raw"),
	of(q.KeyTableDescription, 30, "One row for each thing. | "+awkward),
	of(q.KeyTableOwner, 40, "data-platform | O'Brien & co"),
	of(q.KeyTableTags, 20, "{classification: personal} | {tier: gold, note: "+awkward+"}"),
	of(q.KeyRuntimePlatform, 20, "submit | emr | emr-serverless | glue | dataproc | kubernetes"),
	of(q.KeyRuntimeHudi, 20, strings.Repeat("1.2.0 | ", 30)+"1.1.1 | 1.0.2 | 0.15.0"),
	of(q.KeyRuntimeScheduler, 25, "none | airflow | airflow"),
	of(q.KeyStorage, 70, "s3 | s3 | s3 | gcs | gcs | azure | hdfs | local"),

	of(q.KeySourceKind, 100, "kafka | kafka | kafka | kafka | kafka | files | files | files | files | hudi | hudi | dataframe | dataframe | "+
		"jdbc | s3-events | gcs-events | kinesis | pulsar | custom"),
	of(q.KeySourceFormat, 100, "avro-registry | avro-registry | avro | json | json | protobuf | parquet | parquet | csv"),
	of(q.KeySourceHeaders, 10, "{country: Land} | {id: "+awkward+"}"),
	of(q.KeySourceEnvelope, 50, "none | debezium-postgres | debezium-postgres | debezium-mysql | debezium-sqlserver | debezium-oracle | debezium-flat | dms"),
	of(q.KeyIngestMode, 100, "continuous | scheduled | scheduled"),
	of(q.KeyIngestEvery, 100, "30s | 2m | 5m | 15m | 15m | 1h | 1h | 6h | daily | daily | 7d | monthly"),
	of(q.KeyIngestAt, 10, "once | 30 2 1 * *"),
	of(q.KeySourceDelivers, 50, "changes | partitions | snapshot"),
	of(q.KeySourceName, 60, "shop.things | raw.events"),
	of(q.KeySourceTable, 30, "public.things | Shop-1.Order_Lines"),
	of(q.KeySourceTables, 20, "['public.*']"),
	of(q.KeySourceSkipTables, 20, "['*_tmp']"),
	of(q.KeySourcePrimaryKey, 20, "[id]"),
	of(q.KeySourceGone, 20, flag),
	of(q.KeySourcePrimaryKey, 20, "[id] | []"),
	of(q.KeyIngestJob, 20, "heavy"),
	of(q.KeySourceConnector, 30, "generated | generated | existing"),
	of(q.KeySourceFiles, 50, "one | several"),
	of(q.KeySourceStart, 30, "earliest | latest"),
	of(q.KeySourceBadRecords, 25, "stop | set-aside"),
	of(q.KeySourceMissingRows, 40, "delete | keep"),
	of(q.KeySourceCursor, 0, "updated_at | seq"),
	of(q.KeySourceClass, 0, "com.example.Thing"),
	of(q.KeySourceTransform, 20, "SELECT * FROM <SRC> | SELECT * FROM <SRC> WHERE amount > 0 | "+
		`"SELECT s.* -- it's all\nFROM <SRC> s\nWHERE s.country <> 'a  b \"$HOME\"'" | `+
		"SELECT * FROM <SRC> WHERE dt = '${RUN_DATE}' | SELECT country, dt, count(*) AS n FROM <SRC> GROUP BY country, dt"),
	of(q.KeyColumns, 75, columns+" | "+columns+" | "+strings.ReplaceAll(columns, ", nullable: false", "")+" | "+
		strings.TrimSuffix(columns, "]")+", {name: select, type: 'array<struct<a:int,b:string>>', comment: "+awkward+"}, "+
		"{name: attrs, type: 'map<string,double>'}, {name: ok, type: boolean}]"),
	of(q.KeyTableColumns, 50, columns),
	of(q.KeyRecordsMutable, 100, "true | true | false"),
	of(q.KeyEngine, 70, "spark | spark | spark | flink | undecided"),
	of(q.KeyIngestStyle, 60, "config | code | sql | stream"),
	of(q.KeyIngestLanguage, 40, "python | python | scala"),

	of(q.KeyRecordsKey, 40, "[id] | [id] | [shop_id, id] | [id, day]"),
	of(q.KeyRecordsOrdering, 40, "[updated_at] | [updated_at] | [updated_at] | [seq] | [seq] | [] | [updated_at, seq] | [dt]"),
	of(q.KeyRecordsUpdates, 60, "recent | uniform | unsure"),
	of(q.KeyRecordsLateBy, 30, "10m | 24h | 30d"),
	of(q.KeyRecordsKeyOrder, 50, "random | increasing"),
	of(q.KeyRecordsKeySet, 60, "growing | bounded"),
	of(q.KeyRecordsKeyBytes, 20, "8 | 36 | 100"),
	of(q.KeyRecordsDeletes, 50, "none | hard | hard | soft"),
	of(q.KeyRecordsDeleteWhen, 95, "{column: op, equals: D} | {column: op, equals: \"it's gone\"}"),
	of(q.KeyRecordsPartial, 25, flag),
	of(q.KeyRecordsBytes, 40, "100 | 400 | 4KB"),
	of(q.KeyTablePersonal, 12, "[country] | [id, amount] | [updated_at, country]"),
	of(q.KeyRecordsKeep, 10, "{for: 2y, by: day} | {for: 90d, by: updated_at} | {for: 18mo, by: dt} | {for: 7d, by: day} | {for: 1y, by: seq}"),
	of(q.KeySizeNow, 30, "100MB | 1GB"),
	of(q.KeySizeProjected, 60, "2GB | 50GB | 99GB | 100GB | 400GB | 500GB | 1TB | 2TB | 20TB | 1PB"),
	of(q.KeySizeRecordsNow, 20, "1000 | 1M"),
	of(q.KeySizeRecordsProjected, 50, "10M | 900M | 40B"),
	of(q.KeySizeHistory, 20, "30d | 1y | 10y"),
	of(q.KeyMeasuredRows, 5, "0 | 12 | 3M | 9B"),
	of(q.KeyMeasuredSize, 5, "0 | 8KB | 2GB | 4TB"),
	of(q.KeyMeasuredInserts, 10, "0 | 500 | 20M"),
	of(q.KeyMeasuredUpdates, 10, "0 | 500 | 20M"),
	of(q.KeyMeasuredDeletes, 10, "0 | 500 | 20M"),

	of(q.KeyReadsPatterns, 60, "[scan] | [lookup] | [scan, incremental] | [lookup, changes] | [scan, lookup, incremental, changes]"),
	of(q.KeyReadsFilters, 60, "[day] | [day, country] | [updated_at] | [country] | [dt] | [id, amount]"),
	of(q.KeyReadsLookback, 40, "90m | 48h | 7d | 30d | 1y"),
	of(q.KeyReadsEngines, 50, "[spark] | [spark] | [spark] | [flink] | [spark, trino] | [spark, trino] | [presto, hive] | [spark, hive] | "+
		"[spark, flink] | [athena] | [spark, bigquery] | [redshift, trino] | [snowflake] | [iceberg, delta]"),
	of(q.KeyReadsTrino, 60, "434 | 479 | 483"),
	of(q.KeyReadsOldestHudi, 20, "0.14 | 0.15 | 1.0 | 1.1 | 1.2"),
	of(q.KeyReadsCatalogs, 25, "[] | [hive] | [hive] | [glue] | [glue] | [hive, glue] | [bigquery] | [datahub] | [hive, datahub] | [polaris]"),
	of(q.KeyPartitionBy, 80, "[] | [] | [] | auto | auto | [{column: day, grain: day}] | [{column: day, grain: day}] | [{column: dt, grain: day}] | "+
		"[{column: day, grain: month}] | [{column: updated_at, grain: hour}] | [{column: country, values: 20}] | "+
		"[{column: arrived_on, grain: day, from: arrival}] | [{column: country, values: 12}, {column: day, grain: day}] | "+
		"[{column: y, grain: year, from: updated_at}, {column: m, grain: month, from: updated_at}] | [{column: shop_id, values: 5000}]"),
	of(q.KeyPartitionStable, 50, "true | true | false"),
	of(q.KeyPartitionBalanced, 50, flag),
	of(q.KeyPartitionOddValues, 20, "stop | write"),
	of(q.KeyPartitionChangeLater, 10, flag),

	of(q.KeyOperationsExperience, 80, "first-time | some | some | experienced"),
	of(q.KeyOperationsSmallFiles, 40, "ignore | background | inline"),
	of(q.KeyOperationsOtherWriters, 100, "[] | [] | [] | [{name: erasure, does: delete}] | [{name: backfill, does: upsert}, {name: loader, does: insert}]"),
	of(q.KeyOperationsLocks, 50, "[] | [zookeeper] | [hive] | [dynamodb] | [hive, zookeeper]"),
	of(q.KeyOperationsMetrics, 40, "prometheus | cloudwatch | datadog | none"),
	of(q.KeyAccept, 20, "{partitions-too-small: The table will grow.} | {reads-stale: "+awkward+", index-size-unknown: We load it all at once.}"),
	of(q.KeyProperties, 10, "{hoodie.parquet.max.file.size: '268435456'}"),
})

// completed adds the questions and the choices that the list leaves out, so that a new one is drawn too.
func completed(listed []pool) []pool {
	const sometimes = 30
	for _, key := range q.Keys() {
		about := q.About(key)
		i := slices.IndexFunc(listed, func(p pool) bool { return p.key == key })
		switch {
		case key == q.KeyVersion, key == q.KeyOverrides, i >= 0 && (about.Many || about.Example != ""):
			continue
		case i < 0:
			i, listed = len(listed), append(listed, pool{key: key, percent: sometimes})
		}
		p := &listed[i]
		for _, choice := range about.Choices {
			if !slices.Contains(p.values, choice.Value) {
				p.values = append(p.values, choice.Value)
			}
		}
		if p.values == nil {
			p.values = []string{about.Example}
		}
	}
	return listed
}
