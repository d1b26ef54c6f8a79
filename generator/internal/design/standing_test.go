package design_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const (
	required = "(required)"
	idle     = "(idle)"
	optional = ""
)

func TestStandings(t *testing.T) {
	const prototype, production = "stage=prototype", "stage=production"
	for edits, want := range map[string]map[q.Key]string{
		"":                {q.KeyStage: required, q.KeySourceKind: required, q.KeyIngestMode: required, q.KeyIngestEvery: required},
		"stage=exploring": {q.KeyRecordsMutable: required, q.KeyOperationsOtherWriters: optional},
		prototype + "; name=my-orders": {
			q.KeyTableName: "my_orders", q.KeyTableDatabase: "default", q.KeyStatus: "proposed", q.KeyEngine: "undecided",
			q.KeyRuntimeHudi: "1.2.0", q.KeyRuntimePlatform: "submit", q.KeyRuntimeScheduler: "none", q.KeyStorage: "local",
			q.KeySizeProjected: "10GB", q.KeySizeHistory: "0", q.KeyReadsPatterns: "[scan]", q.KeyReadsEngines: "[spark]",
			q.KeyReadsOldestHudi: "1.2", q.KeyPartitionBy: "[]", q.KeyPartitionChangeLater: "false",
			q.KeyOperationsExperience: "first-time", q.KeyOperationsMetrics: "none", q.KeyOperationsOtherWriters: required,
		},
		prototype + "; engine=flink":         {q.KeyReadsEngines: "[flink]", q.KeyColumns: required, q.KeyIngestStyle: idle},
		prototype + "; runtime.platform=emr": {q.KeyRuntimeHudi: required},
		production:                           {q.KeyStorage: required, q.KeySizeProjected: required, q.KeyReadsEngines: required, q.KeyPartitionBy: "auto"},
		dim: {
			q.KeySourceFormat: required, q.KeySourceEnvelope: "none", q.KeySourceDelivers: "changes", q.KeySourceStart: idle,
			q.KeySourceCursor: idle, q.KeySourceClass: idle, q.KeyColumns: optional, q.KeyTableColumns: idle,
			q.KeyIngestStyle: "code", q.KeyIngestLanguage: "python", q.KeyRecordsKey: required, q.KeyRecordsOrdering: required,
			q.KeyRecordsUpdates: "unsure", q.KeyRecordsKeyOrder: "random", q.KeyRecordsKeySet: "growing", q.KeyRecordsKeyBytes: "36",
			q.KeyRecordsDeletes: "none", q.KeyRecordsDeleteWhen: idle, q.KeyRecordsPartial: "false", q.KeyReadsLookback: "2d",
			q.KeyPartitionStable: idle, q.KeyOperationsSmallFiles: idle, q.KeyOperationsLocks: idle,
		},
		events:                               {q.KeyRecordsKey: optional, q.KeyRecordsOrdering: idle, q.KeyRecordsDeletes: idle, q.KeyOperationsSmallFiles: "ignore"},
		snapshot:                             {q.KeyRecordsMutable: idle, q.KeyOperationsSmallFiles: idle},
		dim + w.Stream + "; ingest.every=5m": {q.KeySourceDelivers: idle, q.KeySourceStart: "earliest", q.KeyColumns: required, q.KeyReadsLookback: "41h"},
		dim + w.Postgres: {
			q.KeyRecordsOrdering: idle, q.KeyRecordsDeletes: "hard", q.KeyRecordsDeleteWhen: idle, q.KeyColumns: required,
			q.KeyIngestStyle: "code", q.KeyIngestLanguage: "python", q.KeySourceTable: "public.things", q.KeySourceConnector: "generated",
		},
		dim + w.Flat: {q.KeyRecordsOrdering: idle, q.KeyColumns: required, q.KeyIngestStyle: "code", q.KeySourceTable: idle, q.KeySourceConnector: "generated"},
		dim + w.DMS:  {q.KeyRecordsOrdering: idle, q.KeyColumns: optional, q.KeyIngestStyle: "code", q.KeySourceTable: idle, q.KeySourceConnector: idle},
		dim + w.Stream + "; source.format=protobuf":                                            {q.KeySourceClass: required},
		dim + "; source.kind=jdbc":                                                             {q.KeySourceCursor: required, q.KeySourceFormat: idle},
		dim + "; source.kind=kinesis":                                                          {q.KeySourceFormat: idle, q.KeyColumns: required},
		dim + "; source.kind=dataframe":                                                        {q.KeyIngestStyle: "code"},
		dim + "; ingest.style=sql; source.transform=SELECT * FROM <SRC>":                       {q.KeyColumns: required, q.KeyTableColumns: optional},
		dim + "; ingest.style=config; source.format=csv; source.transform=SELECT * FROM <SRC>": {q.KeyTableColumns: required},
		dim + flink + "; source.transform=SELECT * FROM <SRC>":                                 {q.KeyTableColumns: required},
		dim + w.Daily:                    {q.KeyPartitionStable: required, q.KeyPartitionBalanced: "false"},
		events + w.Daily:                 {q.KeyPartitionStable: idle},
		dim + "; reads.engines=[athena]": {q.KeyReadsOldestHudi: "0.14", q.KeyReadsCatalogs: "[glue]"},
	} {
		d := w.Design(t, edits)
		for key, standing := range want {
			s := d.Standings[key]
			got := s.Default
			if s.Required {
				got = required
			}
			if s.Idle != "" {
				got = idle
			}
			assert.Equal(t, standing, got, "%s in %s", key, brief(edits))
		}
	}
}

func TestAnIdleAnswerHasNoEffect(t *testing.T) {
	d := w.Design(t, snapshot+"; records.mutable=true; records.deletes=hard; records.late_by=1y")
	assert.False(t, d.Mutable())
	assert.Equal(t, q.NoDeletes, d.Merge.Deletes)
	assert.Zero(t, d.Workload.Records.LateBy)
	assert.True(t, d.Given.Records.Mutable, "what the user said is kept")
}

func TestAnswersThatCannotWork(t *testing.T) {
	for edits, want := range map[string]string{
		dim + "; source.format=protobuf; source.class=a.B":                     "source.format: protobuf is not possible",
		dim + w.Stream + "; source.format=csv":                                 "source.format: csv is not possible",
		dim + "; source.envelope=debezium-mysql":                               "source.envelope: debezium-mysql is not possible",
		dim + w.Stream + "; ingest.mode=scheduled; source.delivers=snapshot":   "source.delivers: snapshot is not possible",
		dim + "; source.kind=dataframe; ingest.style=config":                   "ingest.style: config is not possible",
		dim + "; source.kind=dataframe; engine=flink":                          "engine: flink is not possible",
		dim + w.Stream + "; ingest.style=sql":                                  "ingest.style: sql is not possible",
		dim + "; ingest.style=stream":                                          "ingest.style: stream is not possible",
		dim + "; records.key=[]":                                               "records.key: an update needs a key",
		dim + "; partition.by=auto; size.projected=500GB":                      "partition.by: a mutable table of 500GB needs a partition column",
		partitions + "; partition.by=[]":                                       "a run would replace all of it",
		partitions + "; partition.by=[{column: d, grain: day, from: arrival}]": "would replace each other",
		events + "; partition.by=[{column: dt, grain: day, from: updated_at}]": "a column of that name exists",
		events + "; partition.by=[{column: d, grain: day, from: seq}]":         "which is bigint",
		events + "; partition.by=[{column: day, grain: hour}]":                 "has no hours",
		events + "; partition.by=[{column: updated_at, values: 9}]":            "cannot name directories",
		dim + "; source.transform=DROP TABLE t":                                "source.transform: the transform cannot be used",
		events + w.Stream + "; table.columns=[{name: id, type: int}]; source.transform=SELECT id FROM <SRC> WHERE dt = '${RUN_DATE}'": "a continuous writer has no",
		dim + w.Postgres + "; source.transform=SELECT id FROM <SRC>":                                                                  "the transform drops",
	} {
		assert.ErrorContains(t, w.Validate(w.Answers(t, edits)), want, brief(edits))
	}
}

func TestPossibleOverrides(t *testing.T) {
	for _, c := range []struct {
		base, name, typed, value string
	}{
		{dim, "writer", "spark_sql", "spark-sql"},
		{dim + w.Stream, "writer", "flink-sql", "flink-sql"},
		{dim, "table_version", "8", "8"},
		{dim, "table_type", "merge-on-read", "MERGE_ON_READ"},
		{events, "operation", "insert", "insert"},
		{dim, "index", "bloom", "BLOOM"},
		{dim + w.Bucketed, "buckets", "64", "64"},
		{dim + "; size.projected=1TB", "index_file_groups", "1_000", "1000"},
		{mor, "compaction", "standalone", "standalone"},
		{dim, "clustering", "inline", "inline"},
		{dim, "concurrency", "optimistic_concurrency_control", "OPTIMISTIC_CONCURRENCY_CONTROL"},
		{dim + w.Shared, "lock", "storage", "storage"},
		{dim, "lookback", "1w", "7d"},
		{events, "meta_fields", "drop", "drop"},
		{dim, "file_format", "ORC", "orc"},
	} {
		name := q.DecisionName(c.name)
		before, _ := w.Design(t, c.base).Decision(name)
		d := w.Design(t, c.base+"; !"+c.name+"="+c.typed)
		after, _ := d.Decision(name)
		assert.Empty(t, d.Conflicts, c.name)
		assert.True(t, d.Overridden(name), c.name)
		assert.Equal(t, c.value, after.Value)
		assert.Equal(t, before.Value, after.Derived)
		assert.NotEqual(t, before.Value, after.Value)
	}
}

func TestImpossibleOverrides(t *testing.T) {
	for _, c := range []struct{ base, name, value string }{
		{dim, "writer", "streamer-continuous"},
		{dim + "; engine=spark", "writer", "flink-sql"},
		{dim + "; source.kind=dataframe", "writer", "streamer-once"},
		{dim, "table_version", "7"},
		{dim, "table_type", "MERGE_ON_RED"},
		{dim, "operation", "insert"},
		{events, "operation", "upsert"},
		{partitions, "operation", "insert_overwrite_table"},
		{events + flink, "operation", "bulk_insert"},
		{events, "index", "BLOOM"},
		{dim, "index", "RECORD_LEVEL_INDEX"},
		{dim + flink, "index", "SIMPLE"},
		{dim, "buckets", "8"},
		{dim + w.Bucketed, "buckets", "0"},
		{dim, "index_file_groups", "8"},
		{dim, "compaction", "inline"},
		{mor, "compaction", "none"},
		{mor + w.Stream, "compaction", "inline"},
		{mor + flink, "compaction", "standalone"},
		{mor + flink, "clustering", "async"},
		{events, "clustering", "standalone"},
		{dim, "lock", "zookeeper"},
		{dim + flink, "lock", "none"},
		{dim + w.Shared + "; storage=hdfs", "lock", "storage"},
		{dim, "lookback", "soon"},
		{dim + flink, "file_format", "orc"},
	} {
		edits := c.base + "; !" + c.name + "=" + c.value
		refused := slices.ContainsFunc(w.Design(t, edits).Conflicts, func(conflict q.Conflict) bool {
			return conflict.Key == q.KeyOverrides.Entry(c.name) && conflict.Message != "" && conflict.Fix != ""
		})
		assert.True(t, refused, brief(edits))
	}
}
