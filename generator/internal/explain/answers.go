package explain

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// usage says in words when an answer counts, and what is assumed without it. Either may be empty.
type usage struct{ applies, without string }

const required = "Required"

// usageOf puts into words what the design's standings do with an answer.
func usageOf(key q.Key) usage {
	const mutable, production = "Mutable tables", "Required from `production` on"
	return map[q.Key]usage{
		q.KeyVersion:           {"", "`1`"},
		q.KeyName:              {"", "NAME. It is stored, so the directory can be renamed"},
		q.KeyDecided:           {"", "Today, or `SOURCE_DATE_EPOCH`"},
		q.KeyStatus:            {"", "`proposed`"},
		q.KeyStage:             {"", required},
		q.KeyTableName:         {"", "NAME with `_` for `-`"},
		q.KeyTableDatabase:     {"", "`default`"},
		q.KeyTableColumns:      {"With a transform", "Required under Flink, or the streamer with a schema file"},
		q.KeyEngine:            {"", "`undecided`"},
		q.KeyRuntimeHudi:       {"", "`1.2.0`; required on a platform"},
		q.KeyRuntimePlatform:   {"", "`submit`"},
		q.KeyRuntimeScheduler:  {"Scheduled pipelines", "`none`"},
		q.KeyStorage:           {"", production + "; else `local`"},
		q.KeySourceKind:        {"", required},
		q.KeySourceFormat:      {"Kafka, files and events; Kinesis is JSON", required},
		q.KeySourceSeparator:   {"CSV", "`comma`"},
		q.KeySourceHeaders:     {"JSON, CSV, Parquet, JDBC, a DataFrame or a change feed, under a Spark job", "The columns' own names"},
		q.KeySourceEnvelope:    {"", "`none`"},
		q.KeySourceName:        {"A topic, stream or upstream table", "`SOURCE_NAME` at run time"},
		q.KeySourceTable:       {"Debezium from PostgreSQL or MySQL", "The last two parts of `source.name`, or else the table's own name"},
		q.KeySourceConnector:   {"Debezium", "`generated`"},
		q.KeySourceDelivers:    {"Scheduled pipelines", "`changes`"},
		q.KeySourceStart:       {"Streams", "`earliest`"},
		q.KeySourceBadRecords:  {"Kafka, unless it is a feed of database changes", "`stop`"},
		q.KeySourceMissingRows: {"A table with updates that follows a Hudi table", "`delete`; for a table that exists, what it did before. Required with partial updates, and beside a writer of rows"},
		q.KeySourceCursor:      {"Changes pulled over JDBC", required},
		q.KeySourceClass:       {"Protobuf and custom sources", required},
		q.KeyColumns:           {"", "Required for SQL and Flink writers, JSON, CSV, plain Avro, and Debezium"},
		q.KeyIngestMode:        {"", required},
		q.KeyIngestEvery:       {"", required},
		q.KeyIngestAt:          {"Scheduled pipelines", "Months that divide a year start on the first, at 00:00. Any other cadence counts from the first run"},
		q.KeyIngestStyle:       {"Spark", "`config` where Hudi's streamer can do all that the answers ask, or is the only reader; else `code`"},
		q.KeyIngestLanguage:    {"The styles `code` and `stream`", "`python`"},

		q.KeyRecordsMutable:    {"When a run brings changes", required},
		q.KeyRecordsKey:        {"", "Required if mutable; else Hudi makes keys"},
		q.KeyRecordsOrdering:   {mutable, "Required, but derived for a change feed"},
		q.KeyRecordsUpdates:    {mutable, "`unsure`"},
		q.KeyRecordsLateBy:     {mutable, ""},
		q.KeyRecordsKeyOrder:   {mutable, "`random`"},
		q.KeyRecordsKeySet:     {mutable, "`growing`"},
		q.KeyRecordsKeyBytes:   {mutable, "`36`"},
		q.KeyRecordsDeletes:    {mutable, "`hard` with an envelope, else `none`"},
		q.KeyRecordsDeleteWhen: {"Deletes", "An envelope brings its own marker"},
		q.KeyRecordsPartial:    {mutable, "`false`"},
		q.KeySizeProjected:     {"", production + "; else 10GB, or `size.now` if that is more"},
		q.KeySizeHistory:       {"", "None"},

		q.KeyReadsPatterns:        {"", "`scan`"},
		q.KeyReadsLookback:        {"", "48h, or the safe limit of 500 commits if that is less"},
		q.KeyReadsEngines:         {"", production + "; else the writer's"},
		q.KeyReadsTrino:           {"Trino as a reader", "One that opens table version 6 alone"},
		q.KeyReadsOldestHudi:      {"", "The writer's if only Spark, Flink, BigQuery or a Trino from 479 on read; else `0.14`"},
		q.KeyReadsCatalogs:        {"", "From the engines"},
		q.KeyPartitionBy:          {"", "`auto` from `production` on; else `[]`"},
		q.KeyPartitionStable:      {"Mutable, partitioned tables", required},
		q.KeyPartitionBalanced:    {"Partitioned tables", "`false`"},
		q.KeyPartitionChangeLater: {"", "`false`"},

		q.KeyOperationsExperience:   {"", "`first-time`"},
		q.KeyOperationsSmallFiles:   {"Append-only tables", "From the size, the cadence and the partitions"},
		q.KeyOperationsOtherWriters: {"", "Required from `prototype` on; `[]` for none"},
		q.KeyOperationsLocks:        {"With several writers", ""},
		q.KeyOperationsMetrics:      {"", "`none`"},
	}[key]
}

// example gives a right value as code, or several as the phrase that they come in.
func example(about q.Description) string {
	if strings.Contains(about.Example, " or ") {
		return about.Example
	}
	return "`" + about.Example + "`"
}

func answers() []Topic {
	var list []Topic
	for _, key := range q.Keys() {
		about, use := q.About(key), usageOf(key)
		t := Topic{Name: string(key), Kind: "an answer", Text: []string{about.Label + ".", about.Help}, Values: about.Choices}
		if about.Prompt != "" {
			t.Text[0] = about.Prompt
		}
		t.Text = slices.DeleteFunc(t.Text, func(text string) bool { return text == "" })
		if about.Example != "" {
			t.note("Any value like", example(about))
		}
		t.note("Applies", use.applies)
		t.note("Without it", use.without)
		list = append(list, t)
	}
	return list
}
