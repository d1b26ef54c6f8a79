package flinkplan_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi/catalogue"
	q "example.com/hudigen/questionnaire"
)

// Each case is a way in which Hudi on Flink loses rows or stops, often without an error.
func TestTraps(t *testing.T) {
	type texts = []string
	const globalIndex = "\nindex.type=GLOBAL_RECORD_LEVEL_INDEX\n"
	for trap, c := range map[string]struct{ answers, has, lacks texts }{
		"the default index repeats keys without its state": {has: texts{globalIndex}},
		"the index of each partition is refused":           {answers: texts{byRegion, stable, "size.projected=5TB"}, has: texts{globalIndex}},
		"buckets leave a moved row in two partitions": {
			answers: texts{byRegion, "partition.stable=false", "records.late_by=0", "records.key_set=bounded", "partition.balanced=true"}, has: texts{globalIndex},
		},
		"Flink's Debezium format drops deletes": {
			answers: texts{"source.envelope=debezium-postgres", byFeed, "accept.small-snapshot-unseen=Never."},
			has:     texts{"'format' = 'json'", "\nhoodie.payload.delete.field=_change_operation_type\n", "\nhoodie.payload.delete.marker=d\n"},
			lacks:   texts{"debezium-json"},
		},
		"a delete with only its key has no ordering value": {
			answers: texts{"source.envelope=debezium-postgres", byFeed, "accept.small-snapshot-unseen=Never."},
			has:     texts{"`_order` AS `_event_order`", "`_event_order` BIGINT NOT NULL"},
		},
		"Spark's ordering key is ignored": {has: texts{"\nordering.fields=version\n"}, lacks: texts{"hoodie.table.ordering.fields"}},
		"a null ordering value breaks reads": {
			has: texts{"`version` BIGINT NOT NULL", "SET 'table.exec.sink.not-null-enforcer' = 'ERROR';"},
		},
		"a date cannot be a partition": {
			answers: texts{"partition.by=[{column: placed_on, grain: day}]", stable},
			has:     texts{"`placed_on_day` STRING", "PARTITIONED BY (`placed_on_day`)", "SET 'table.local-time-zone' = 'UTC';"},
		},
		"an append with no key is refused": {
			answers: texts{appendOnly, "records.key=[]"}, has: texts{"\nhoodie.datasource.write.recordkey.field=\n"}, lacks: texts{"PRIMARY KEY"},
		},
		"a stream appends by insert, with no index": {answers: texts{appendOnly}, has: texts{"\nwrite.operation=insert\n"}, lacks: texts{"index.type"}},
		"clustering needs both keys": {
			answers: texts{appendOnly, byRegion}, has: texts{"\nclustering.schedule.enabled=true\n", "\nclustering.async.enabled=true\n"},
		},
		"an append without clustering has no cleaner": {
			answers: texts{appendOnly, "operations.small_files=ignore"}, has: texts{"\nhoodie.clean.failed.writes.policy=LAZY\n"},
		},
		"clustering upserts stops cleaning":        {lacks: texts{"clustering."}},
		"the default lock fails on S3":             {answers: texts{"storage=s3"}, has: texts{".InProcessLockProvider\n"}},
		"aborted messages are read":                {has: texts{"'properties.isolation.level' = 'read_committed'"}},
		"nothing commits without checkpoints":      {has: texts{"SET 'execution.checkpointing.interval' = '120 s';"}},
		"empty commits count toward cleaning":      {has: texts{"\nclean.policy=KEEP_LATEST_BY_HOURS\n"}, lacks: texts{"allow.empty.commit"}},
		"partial updates ignore the delete marker": {answers: texts{"records.partial=true", "source.envelope=debezium-flat", "accept.truncate-unseen=Never.", byFeed}, has: texts{"IS TRUE AS `_hoodie_is_deleted`"}},
	} {
		t.Run(trap, func(t *testing.T) {
			f := files(t, c.answers...)
			text := f["conf/hudi.properties"] + f[sqlPath]
			for _, want := range c.has {
				assert.Contains(t, text, want)
			}
			for _, unwanted := range c.lacks {
				assert.NotContains(t, text, unwanted)
			}
		})
	}
}

func TestTrapsWithNoWayOutAreFindings(t *testing.T) {
	for id, answers := range map[string][]string{
		"flink-late-moves-duplicate": {byRegion, "partition.stable=false"},
		"sql-one-ordering-field":     {"records.ordering=[version, placed_at]"},
		"replica-identity":           {"source.envelope=debezium-postgres", byFeed, byRegion, stable, "overrides.index={value: BUCKET, reason: x}"},
	} {
		result, err := derive(t, answers...)
		require.NoError(t, err)
		assert.True(t, slices.ContainsFunc(result.Findings, func(f q.Finding) bool { return f.ID == id }), id)
	}
}

// The connector ignores a key that it does not know.
func TestEveryKeyIsHudis(t *testing.T) {
	const others = "operations.other_writers=[{name: backfill, does: upsert}]"
	for _, answers := range [][]string{
		{"storage=s3", "reads.catalogs=glue", "operations.metrics=cloudwatch", others, "size.projected=2TB", "records.bytes=200"},
		{"reads.catalogs=hive", "operations.locks=hive", "operations.metrics=prometheus", others, "records.key_set=bounded", "records.ordering=[]"},
		{"records.partial=true", "reads.patterns=changes", byRegion, stable, "operations.metrics=datadog"},
		{appendOnly, "reads.filters=region"},
	} {
		result, err := derive(t, answers...)
		require.NoError(t, err)
		for key, value := range result.Properties {
			entry, known := catalogue.Lookup(key)
			require.True(t, known, key)
			assert.NoError(t, entry.Check(value), key)
		}
	}
}

func TestOtherWritersGetSparksKeys(t *testing.T) {
	shared := files(t, "storage=hdfs", "operations.other_writers=[{name: backfill, does: upsert}]", "accept.concurrent-insert-duplicates=Other keys.")["conf/all-writers.properties"]
	for _, want := range []string{
		"\nhoodie.table.ordering.fields=version\n", "\nhoodie.metadata.global.record.level.index.enable=true\n",
		"\nhoodie.clean.policy=KEEP_LATEST_BY_HOURS\n", "ZookeeperBasedImplicitBasePathLockProvider\n",
	} {
		assert.Contains(t, shared, want)
	}
	assert.NotRegexp(t, `(?m)^(clean|index|write|table)\.`, shared)
}

func TestRefusals(t *testing.T) {
	const inFiles = "source.kind=files"
	for why, answers := range map[string][]string{
		"forgets its place":           {"ingest.mode=scheduled"},
		"none that replaces":          {"ingest.mode=scheduled", inFiles, "source.delivers=snapshot"},
		"cannot follow its changes":   {"source.kind=jdbc", "source.cursor=version"},
		"that reads kinesis":          {"source.kind=kinesis"},
		"header line":                 {inFiles, "source.format=csv"},
		"DMS's changes":               {inFiles, "source.format=parquet", "source.envelope=dms", byFeed},
		"bring a deleted row back":    {inFiles, "source.envelope=debezium-flat", byFeed},
		"need not be the newest":      {inFiles, "records.ordering=[]"},
		"times nested in trip":        {appendOnly, `columns=[{name: id, type: int}, {name: trip, type: "array<struct<at: timestamp>>"}]`},
		"no Protobuf field as date":   {"source.format=protobuf", "source.class=shop.Order"},
		"text columns only":           {"partition.by=[{column: version, values: 5}]", stable},
		"no exact key of placed_at":   {"records.key=[id, placed_at]"},
		"spell the date placed_on":    {"records.key=[id, placed_on]", "operations.other_writers=[{name: backfill, does: upsert}]"},
		"index at table version 6":    {"reads.oldest_hudi=0.15"},
		"tops up none":                {appendOnly, "operations.small_files=inline"},
		"no sync to bigquery":         {"storage=gcs", "reads.engines=bigquery"},
		"no sync to datahub":          {"reads.catalogs=datahub"},
		"not to both":                 {"storage=s3", "reads.catalogs=[hive, glue]"},
		"a design decision owns this": {"properties={write.operation: insert}"},
	} {
		_, err := render(t, answers...)
		assert.ErrorContains(t, err, why)
	}
}

func TestUndecidedAvoidsWhatFlinkWouldRefuse(t *testing.T) {
	for answer, want := range map[string]q.Engine{"reads.catalogs=[]": q.Flink, "reads.catalogs=hive": q.Spark, "reads.catalogs=datahub": q.Spark} {
		result, err := derive(t, "engine=undecided", appendOnly, answer)
		require.NoError(t, err)
		assert.Equal(t, want, result.Design.Writer.Engine, answer)
		assert.Empty(t, result.Unsupported, answer)
	}
}
