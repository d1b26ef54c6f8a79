package design_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

func TestArchetype(t *testing.T) {
	table[design.Archetype]{
		events: design.Event, events + w.Daily: design.Event,
		dim: design.Dimension, dim + w.Daily: design.Fact,
		dim + w.Daily + "; partition.by=[{column: country, values: 9}]": design.Dimension,
		partitions: design.Fact, snapshot: design.Dimension,
	}.check(t, func(d *design.Design) design.Archetype { return d.Archetype })
}

func TestEngine(t *testing.T) {
	const fast = w.Stream + "; ingest.every=299s"
	table[q.Engine]{
		events + fast:                                             q.Flink,
		events + fast + "; ingest.every=5m":                       q.Spark,
		events + fast + "; engine=spark":                          q.Spark,
		events + fast + "; ingest.mode=scheduled":                 q.Spark,
		events + fast + "; source.kind=files":                     q.Spark,
		events + fast + "; source.format=avro-registry; -columns": q.Spark,
		dim + fast:  q.Spark,
		dim + flink: q.Flink,
	}.check(t, func(d *design.Design) q.Engine { return d.Writer.Engine })
}

func TestWriter(t *testing.T) {
	table[string]{
		dim:                           "datasource",
		dim + "; ingest.style=config": "streamer-once",
		snapshot:                      "datasource",
		dim + w.Stream + "; records.deletes=hard":            "datasource",
		dim + w.Stream + "; source.bad_records=set-aside":    "datasource",
		dim + "; source.kind=hudi":                           "datasource",
		dim + "; source.kind=hudi; source.missing_rows=keep": "streamer-once",
		dim + w.Stream:                           "streamer-continuous",
		dim + "; ingest.style=code":              "datasource",
		dim + w.Stream + "; ingest.style=code":   "datasource",
		dim + "; source.kind=dataframe":          "datasource",
		dim + "; ingest.style=sql":               "spark-sql",
		dim + w.Stream + "; ingest.style=stream": "structured-streaming",
		dim + flink:                              "flink-sql",
	}.check(t, func(d *design.Design) string { return d.Writer.Name })

	table[bool]{
		dim + "; ingest.style=config":    false,
		dim:                              true,
		snapshot + "; ingest.style=code": false,
		dim + "; source.kind=dataframe":  false,
	}.check(t, (*design.Design).Checkpointed)
}

func TestTableVersion(t *testing.T) {
	table[int]{
		dim:                              9,
		dim + "; reads.oldest_hudi=0.14": 6,
		dim + "; reads.oldest_hudi=0.15": 6,
		dim + "; reads.oldest_hudi=1.0":  8,
		dim + "; reads.oldest_hudi=1.1":  9,
		dim + "; reads.engines=[athena]": 6,
		dim + "; reads.engines=[athena]; reads.oldest_hudi=1.2": 9,
	}.check(t, func(d *design.Design) int { return d.TableVersion })
}

func TestTableType(t *testing.T) {
	const daily = mor + "; ingest.every=daily"
	table[design.TableType]{
		events + w.MergeOnRead:                  design.CopyOnWrite,
		partitions + w.MergeOnRead:              design.CopyOnWrite,
		mor + flink + "; reads.oldest_hudi=1.0": design.CopyOnWrite,
		dim + flink:                             design.MergeOnRead,
		dim + "; engine=flink":                  design.CopyOnWrite,
		dim:                                     design.CopyOnWrite,
		mor + "; ingest.every=23h":              design.MergeOnRead,
		daily:                                   design.CopyOnWrite,
		daily + "; records.updates=uniform; size.projected=1023GB": design.CopyOnWrite,
		daily + "; records.updates=uniform; size.projected=1TB":    design.MergeOnRead,
		daily + "; records.updates=recent; size.projected=1TB":     design.CopyOnWrite,
	}.check(t, func(d *design.Design) design.TableType { return d.TableType })
}

func TestCompaction(t *testing.T) {
	const expert = dim + "; operations.experience=experienced"
	table[design.Service]{
		dim + w.Stream:                              design.NoService,
		mor + w.Stream:                              design.Async,
		mor + flink:                                 design.Async,
		mor + "; engine=flink":                      design.Inline,
		mor + "; ingest.style=code":                 design.Inline,
		expert + "; ingest.style=config":            design.Inline,
		expert + "; ingest.style=code":              design.Standalone,
		expert + "; ingest.style=sql":               design.Standalone,
		expert + w.Stream + "; ingest.style=stream": design.Inline,
	}.check(t, func(d *design.Design) design.Service { return d.Compaction })

	table[bool]{
		mor + "; size.projected=1TB":    true,
		mor + "; size.projected=1023GB": false,
		dim + "; size.projected=1TB":    false,
	}.check(t, (*design.Design).LiftsCompactionLimit)
}

func TestOperationAndClustering(t *testing.T) {
	type write struct {
		operation  design.Operation
		clustering design.Service
	}
	const big = "; size.projected=500GB"
	table[write]{
		dim + big:                         {design.Upsert, design.NoService},
		partitions + big:                  {design.InsertOverwrite, design.NoService},
		snapshot + big:                    {design.InsertOverwriteTable, design.NoService},
		events + "; size.projected=499GB": {design.BulkInsert, design.NoService},
		events + big:                      {design.BulkInsert, design.Inline},
		events + "; ingest.every=59m":     {design.BulkInsert, design.Inline},
		events + big + w.Stream:           {design.BulkInsert, design.Async},
		events + big + w.Stream + "; ingest.style=stream":              {design.BulkInsert, design.Inline},
		events + big + flink:                                           {design.Insert, design.Async},
		events + big + "; operations.small_files=ignore":               {design.BulkInsert, design.NoService},
		events + big + "; operations.small_files=inline":               {design.Insert, design.NoService},
		events + big + "; partition.by=[{column: country, values: 9}]": {design.Insert, design.NoService},
	}.check(t, func(d *design.Design) write { return write{d.Operation, d.Clustering} })

	assert.Equal(t, []string{"country", "id"}, w.Design(t, events+big+w.Daily+"; reads.filters=[country, day, id]").SortColumns)
}

func TestIndex(t *testing.T) {
	const (
		small, medium, large = "; size.projected=99GB", "; size.projected=100GB", "; size.projected=1TB"
		increasing           = "; records.key_order=increasing"
	)
	table[design.Index]{
		events + large:               design.Simple,
		partitions + large:           design.Simple,
		dim + moving + small:         design.GlobalSimple,
		dim + moving + medium:        design.GlobalRecordIndex,
		dim + moving + small + flink: design.GlobalRecordIndex,
		dim + "; partition.by=[{column: d, grain: day, from: arrival}]; partition.stable=true": design.GlobalSimple,
		dim + w.Bucketed + moving + "; partition.balanced=true":                                design.GlobalSimple,
		dim + w.Bucketed: design.Bucket,
		dim + w.Bucketed + w.Daily + "; partition.balanced=true": design.Bucket,
		dim + w.Bucketed + w.Daily:                               design.Simple,
		dim + "; records.key_set=bounded":                        design.Simple,
		dim + small:                                              design.Simple,
		dim + medium:                                             design.GlobalRecordIndex,
		dim + small + flink:                                      design.GlobalRecordIndex,
		dim + w.Daily + large + flink:                            design.GlobalRecordIndex,
		dim + w.Daily + large + increasing:                       design.RecordIndex,
		dim + w.Daily + "; size.projected=1023GB" + increasing:   design.Bloom,
		dim + w.Daily + "; size.projected=1023GB":                design.Simple,
	}.check(t, func(d *design.Design) design.Index { return d.Index })
}

func TestIndexSizes(t *testing.T) {
	table[int64]{
		dim: 0,
		dim + w.Bucketed + "; size.projected=1MB":                                     1,
		dim + w.Bucketed + "; size.projected=50GB":                                    25,
		dim + w.Bucketed + "; size.projected=51GB":                                    26,
		dim + w.Bucketed + w.Daily + "; partition.balanced=true; size.projected=10TB": 5,
	}.check(t, func(d *design.Design) int64 { return d.Buckets })

	const global = dim + "; size.projected=400GB"
	table[int64]{
		global:                                                              0,
		global + "; size.records_projected=900M":                            86,
		global + "; size.records_projected=40B":                             3815,
		global + "; size.records_projected=10485760":                        1,
		global + "; size.records_projected=10485761":                        2,
		global + "; size.records_projected=900M; records.key_bytes=8":       86,
		global + "; size.records_projected=900M; records.key_bytes=86":      172,
		global + "; records.bytes=1KB":                                      40,
		dim + w.Daily + "; size.projected=20TB; size.records_projected=40B": 4,
		dim + "; size.records_projected=900M":                               0,
	}.check(t, func(d *design.Design) int64 { return d.IndexFileGroups })
}

func TestRetention(t *testing.T) {
	type kept struct {
		hours, commits, min, max int64
		byHours, hudiDefaults    bool
	}
	const year = "; reads.lookback=1y"
	table[kept]{
		dim + w.Stream + "; ingest.every=5m":         {41, 492, 542, 651, true, false},
		dim + w.Stream + "; ingest.every=15m":        {48, 192, 212, 255, true, false},
		dim + w.Stream + "; ingest.every=15m" + year: {125, 500, 550, 660, true, false},
		dim + year:                    {500, 500, 550, 660, false, false},
		dim:                           {48, 48, 100, 120, false, false},
		dim + "; reads.lookback=90h":  {90, 90, 100, 120, false, false},
		dim + "; reads.lookback=100h": {100, 100, 110, 132, false, false},
		dim + "; ingest.every=daily; reads.lookback=10d": {240, 10, 100, 120, false, true},
		dim + "; ingest.every=daily; reads.lookback=11d": {264, 11, 100, 120, false, false},
		dim + "; ingest.every=23h":                       {48, 3, 100, 120, false, false},
		dim + "; !lookback=1000h":                        {1000, 1000, 1100, 1320, false, false},
	}.check(t, func(d *design.Design) kept {
		r := d.Retention
		return kept{r.Hours(), r.Commits, r.KeepMin, r.KeepMax, r.ByHours, r.HudiDefaults}
	})
}

func TestDroppingMetaFieldsIsOffered(t *testing.T) {
	const tiny = events + "; records.key=[id]; records.bytes=199"
	table[bool]{
		tiny:                                    true,
		tiny + "; records.bytes=200":            false,
		tiny + "; -records.bytes":               false,
		tiny + "; -records.key":                 false,
		tiny + "; reads.patterns=[incremental]": false,
		tiny + "; reads.patterns=[changes]":     false,
		dim + "; records.bytes=199":             false,
	}.check(t, (*design.Design).MayDropMetaFields)
	assert.Equal(t, design.KeepMetaFields, w.Design(t, tiny).MetaFields)
}

func TestConcurrency(t *testing.T) {
	const standalone = "; ingest.style=code; operations.experience=experienced"
	table[design.Concurrency]{
		dim + w.Bucketed:                   design.SingleWriter,
		mor + w.Shared:                     design.Optimistic,
		dim + w.Bucketed + w.Shared:        design.NonBlocking,
		dim + w.Bucketed + standalone:      design.Optimistic,
		dim + w.Shared + "; !index=BUCKET": design.Optimistic,
		dim + w.Bucketed + w.Shared + "; !table_type=MERGE_ON_READ; !table_version=8": design.NonBlocking,
		dim + w.Bucketed + w.Shared + "; !table_type=MERGE_ON_READ; !table_version=6": design.Optimistic,
	}.check(t, func(d *design.Design) design.Concurrency { return d.Concurrency })
}

func TestLock(t *testing.T) {
	const shared = dim + w.Shared
	table[design.Lock]{
		dim:                            design.NoLock,
		dim + flink:                    design.InProcessLock,
		dim + flink + "; storage=hdfs": design.NoLock,
		shared + "; operations.locks=[zookeeper]":                                 design.DynamoDBLock,
		shared + "; storage=gcs; operations.locks=[hive, zookeeper]":              design.ZooKeeperLock,
		shared + "; storage=gcs; operations.locks=[hive]":                         design.HiveLock,
		shared + "; storage=hdfs; operations.locks=[hive]; reads.catalogs=[glue]": design.ZooKeeperLock,
		shared + "; storage=gcs":                                                  design.StorageLock,
		shared + "; storage=azure":                                                design.StorageLock,
		shared + "; storage=hdfs":                                                 design.ZooKeeperLock,
		shared + "; storage=local":                                                design.FileSystemLock,
	}.check(t, func(d *design.Design) design.Lock { return d.Lock })
}

func TestCatalogs(t *testing.T) {
	table[string]{
		dim + "; reads.engines=[spark, flink, snowflake, iceberg]": "",
		dim + "; reads.engines=[athena]":                           "glue",
		dim + "; reads.engines=[trino, redshift]":                  "glue",
		dim + "; reads.engines=[presto]":                           "hive",
		dim + "; reads.engines=[hive, bigquery]":                   "hive, bigquery",
		dim + "; reads.engines=[trino]; reads.catalogs=[glue]":     "glue",
		dim + "; reads.engines=[trino]; reads.catalogs=[]":         "",
		dim + "; reads.engines=[trino]; reads.catalogs=[datahub]":  "hive, datahub",
		dim + "; reads.catalogs=[polaris]":                         "",
	}.check(t, func(d *design.Design) string { return design.Join(d.Catalogs) })
}

func TestEachNamedReaderCanOpenTheTable(t *testing.T) {
	for edits, want := range map[string]string{
		"reads.engines=[spark, flink]":                                  "9 MERGE_ON_READ",
		"reads.engines=[trino]":                                         "6 COPY_ON_WRITE",
		"reads.engines=[trino]; reads.trino=478; reads.oldest_hudi=1.2": "6 COPY_ON_WRITE",
		"reads.engines=[trino]; reads.trino=479-e.1":                    "9 MERGE_ON_READ",
		"reads.engines=[trino, presto]; reads.trino=483":                "6 COPY_ON_WRITE",
		"reads.engines=[hive]":                                          "6 COPY_ON_WRITE",
		"reads.engines=[hive]; reads.oldest_hudi=1.1":                   "9 MERGE_ON_READ",
		"reads.engines=[redshift]":                                      "6 COPY_ON_WRITE",
		"reads.engines=[snowflake]; runtime.hudi=0.15.0":                "6 COPY_ON_WRITE",
		"reads.engines=[athena]; runtime.hudi=1.0.2":                    "6 COPY_ON_WRITE",
		"reads.engines=[presto]; runtime.hudi=0.15.0":                   "6 MERGE_ON_READ",
	} {
		d := design.Derive(w.Answers(t, w.Dimension+"; operations.experience=some; "+edits))
		assert.Equal(t, want, fmt.Sprint(d.TableVersion, " ", d.TableType), edits)
	}
}
