package rules_test

import (
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const (
	dim, events = w.Dimension, w.Events
	mor         = dim + w.MergeOnRead
	large       = "; size.projected=1TB; size.records_projected=1B"
	flink       = w.Stream + "; engine=flink"
	hard        = "; records.deletes=hard; records.delete_when={column: op, equals: D}"
	backfill    = "; operations.other_writers=[{name: backfill, does: upsert}]"
	grouped     = "; ingest.style=sql; source.transform=SELECT dt, count(*) AS n FROM <SRC> GROUP BY dt"
	from, day   = "; source.transform=SELECT s.* FROM <SRC> s ", "'${RUN_DATE}'"
	byLog       = dim + w.Postgres + "; records.ordering=[_event_lsn]"
	joined      = "; source.kind=hudi" + from + "JOIN dim.shops d ON d.id = s.shop_id"
	pulled      = "; source.kind=jdbc; source.cursor=seq"
	kept        = "; records.keep={for: 2y, by: day}"
	byFeed      = "records.ordering=[_event_order]"
	local       = dim + w.Postgres + w.Daily + "; !index=SIMPLE"
)

func category(name, values string) string {
	return "; partition.by=[{column: " + name + ", values: " + values + "}]"
}

// cases holds, for each rule, workloads where it fires and the one edit that just stops it.
var cases = map[string][]testCase{
	"cannot-keep-up": {
		{fires: events + "; ingest.every=10s", short: w.Stream, says: "due every 10s"},
		{fires: dim + "; size.projected=100TB; records.updates=uniform", short: "size.projected=1TB", says: "executors"},
	},
	"expiry-misses-undated": {
		{fires: events + "; records.keep={for: 2y, by: op}", short: kept, says: "op allows nulls"},
		{fires: dim + kept + "; records.partial=true", short: "records.keep={for: 2y, by: updated_at}", says: "partial update"},
	},
	"expiry-ends-history":     {{fires: dim + kept + "; reads.patterns=[incremental]", short: "reads.patterns=[scan]", says: "every 7d"}},
	"expiry-never-runs":       {{fires: dim + kept + w.Stream + "; !concurrency=SINGLE_WRITER", short: "ingest.mode=scheduled", says: "stopped the writer"}},
	"expiry-held-by-key":      {{fires: events + kept + w.Stream + "; records.key=[id]", short: "records.key=[id, day]", says: "Add day"}},
	"expired-rows-can-return": {{fires: dim + kept + backfill, short: w.Shared, says: "more than 2 years ago"}},
	"column-unknown": {
		{fires: dim + "; records.key=[shopid]", short: "records.key=[shop_id]", says: "write shop_id"},
		{fires: dim + "; table.personal=[contry]", short: "table.personal=[country]", says: "In table.personal, write country"},
		{fires: dim + "; records.keep={for: 2y, by: update_at}", short: kept, says: "In records.keep, write updated_at"},
		{fires: dim + "; records.key=[ID]", short: "-columns", says: "write id"},
		{fires: dim + "; records.ordering=[_event_lsn]", short: w.Postgres + "; records.ordering=[_event_lsn]", says: "records.ordering"},
		{fires: dim + hard + "; records.delete_when={column: zzzzzz, equals: D}", short: hard, says: "name one of id, shop_id"},
		{fires: events + category("contry", "9"), short: category("country", "9"), says: "no column contry"},
		{fires: events + "; partition.by=[{column: d, grain: day, from: received}]", short: "partition.by=[{column: d, grain: day, from: arrival}]", says: "received"},
		{fires: events + "; reads.filters=[month]", short: "partition.by=[{column: month, grain: month, from: day}]", says: "reads.filters"},
		{fires: events + "; source.kind=jdbc; source.cursor=sequence", short: "source.cursor=seq", says: "The source has no column sequence"},
		{fires: events + "; reads.filters=[day]; source.transform=SELECT id FROM <SRC>; table.columns=[{name: id, type: int}]", short: "reads.filters=[id]", says: "day"},
		{fires: events + "; ingest.style=config; reads.filters=[totl]; source.transform=WITH t AS (SELECT *, seq + 1 AS total FROM <SRC>) SELECT * FROM t", short: "reads.filters=[TOTAL]", says: "write total"},
		{fires: events + "; ingest.style=config; reads.filters=[tier]; source.transform=SELECT s.* FROM <SRC> s JOIN dim.users u ON s.id = u.id", short: "source.transform=SELECT * FROM <SRC> s JOIN dim.users u ON s.id = u.id", says: "tier"},
		{fires: events + "; ingest.style=config; reads.filters=[tier]; source.transform=SELECT id FROM <SRC>", short: "ingest.style=code", says: "tier"},
		{fires: events + "; ingest.style=config; reads.filters=[tier]; source.transform=SELECT id FROM <SRC>", short: "source.transform=SELECT id FROM <SRC> PIVOT (max(a) FOR b IN ('tier'))", says: "tier"},
	},
	"personal-partition": {
		{fires: events + "; partition.by=[{column: d, grain: day, from: updated_at}]; table.personal=[updated_at]", short: "table.personal=[id]", says: "partitioned by d"},
		{fires: events + category("country", "9") + "; table.personal=[country]", short: "table.personal=[id]", says: "partitioned by country"},
		{fires: dim + category("country", "9") + "; partition.stable=true; records.key=[country]; table.personal=[op]", short: "records.key=[id]", says: "partitioned by country"},
	},
	"personal-not-erasable": {
		{fires: dim + flink + "; table.personal=[op]", short: "engine=spark", says: "Flink"},
		{fires: events + "; records.key=[]; columns=[{name: names, type: array<string>}]; table.personal=[names]", short: "columns=[{name: names, type: string}]", says: "nothing to name"},
	},
	"erased-rows-can-return": {
		{fires: dim + backfill + "; table.personal=[op]", short: "operations.other_writers=[{name: support, does: delete}]", says: "--backfill"},
	},
	"key-nullable": {
		{fires: dim + "; records.key=[op]", short: "records.key=[country]", says: "nulls in op", severity: q.Warning},
		{fires: dim + "; records.key=[id, op]", short: "records.key=[id, m]; partition.by=[{column: m, grain: month, from: day}]; partition.stable=true", says: "rest of the key"},
	},
	"ordering-is-key": {
		{fires: dim + "; records.ordering=[id]", short: "records.ordering=[id, seq]", says: "the same id", severity: q.Error},
		{fires: dim + "; records.key=[id, seq]; records.ordering=[seq]", short: "records.key=[id]", says: "the same seq", stored: true, severity: q.Warning},
	},
	"ordering-nullable": {
		{fires: dim + "; records.ordering=[amount]", short: "records.ordering=[seq]", says: "nulls in amount"},
		{fires: dim + w.Postgres + "; records.ordering=[amount]", short: "records.ordering=[_event_origin_ts_ms]", says: "amount", stored: true},
	},
	"ordering-type": {
		{fires: dim + "; records.ordering=[dt]", short: "records.ordering=[seq]", says: "dt is text"},
		{fires: dim + "; records.ordering=[day]", short: "records.ordering=[day, seq]", says: "day is only a date"},
		{fires: dim + w.Postgres + "; source.envelope=debezium-mysql; records.ordering=[dt]", short: "records.ordering=[_event_bin_file, _event_pos]", says: "text", stored: true, severity: q.Warning},
	},

	"deletes-unmarked": {
		{fires: dim + "; records.deletes=hard", short: hard, says: "Deletes are hard"},
		{fires: dim + "; records.deletes=soft", short: w.DMS, says: "Deletes are soft"},
	},
	"deleted-rows-can-return": {{fires: dim + hard + backfill + "; ingest.style=config", short: "ingest.style=code", says: "backfill"}},
	"deletes-beside-the-job":  {{fires: dim + hard + backfill, short: "operations.other_writers=[{name: erasure, does: delete}]", says: "op is D"}},
	"avro-schema-unseen":      {{fires: events + "; source.kind=kafka; source.format=avro", short: "source.format=avro-registry", says: "accept.avro-schema-unseen"}},
	"late-delete-wins": {
		{fires: dim + hard + "; runtime.hudi=0.15.0; !table_type=MERGE_ON_READ", short: "records.late_by=0", says: "accept.late-delete-wins"},
		{fires: dim + hard + "; runtime.hudi=1.0.2; records.partial=true", short: "runtime.hudi=1.1.1", says: "Hudi 1.0.2"},
	},
	"deletes-forgotten": {
		{fires: dim + hard + "; records.late_by=2h; ingest.style=config", short: "-ingest.style", says: "2h late"},
		{fires: dim + hard + "; records.late_by=2h; records.ordering=[]", short: "records.ordering=[seq]", says: "records.ordering"},
		{fires: dim + hard + "; source.kind=kinesis; -source.format", short: "records.deletes=soft", says: "accept.deletes-forgotten"},
		{fires: dim + hard + flink + "; records.late_by=2h", short: "engine=spark", says: "engine to spark"},
		{fires: dim + hard + "; ingest.style=config", short: "records.deletes=soft", says: "a backfill", severity: q.Warning},
	},
	"join-on-increments": {
		{fires: events + joined, short: "records.mutable=true; records.key=[id]; records.ordering=[]", says: "dim.shops"},
		{fires: dim + joined + "; source.missing_rows=keep", short: "ingest.style=sql", says: "source.missing_rows"},
	},
	"compares-too-much": {{fires: dim + large + "; source.kind=hudi", short: "ingest.every=61m", says: "grows to 1TB"}},
	"cursor-shows-too-little": {
		{fires: dim + pulled, short: "source.delivers=snapshot", says: "accept.cursor-shows-too-little"},
		{fires: events + pulled + "; accept.cursor-shows-too-little=Ours are short.", short: "source.kind=files", says: "over 1h", severity: q.Warning},
		{fires: dim + pulled, stored: true, short: "source.kind=files", says: "removed outright", severity: q.Warning},
		{fires: dim + pulled + backfill, short: "source.kind=files", says: "undo a change by backfill"},
		{fires: events + pulled + "; records.key=[]", short: "source.kind=files", says: "place of a removed row"},
	},
	"cursor-misses-rows": {
		{fires: events + pulled + "; source.transform=SELECT id, seq + 1 AS seq FROM <SRC>", short: "source.transform=SELECT id, seq FROM <SRC>", says: "pass seq on"},
		{fires: events + pulled + w.Shared, short: "operations.other_writers=[]", says: "accept.cursor-misses-rows"},
		{fires: events + pulled + backfill, stored: true, short: "operations.other_writers=[]", says: "records.key", severity: q.Warning},
	},
	"streamer-misses-rows": {
		{fires: dim + "; ingest.style=config", short: "-ingest.style", says: "dated before", severity: q.Warning},
		{fires: events + "; source.delivers=snapshot; ingest.style=config", short: "-ingest.style", says: "two deliveries", severity: q.Warning},
		{fires: dim + pulled + "; ingest.style=config", short: "-ingest.style", says: "seq at or below", severity: q.Warning},
		{fires: events + "; source.kind=s3-events", short: "source.kind=files", says: "announced twice"},
	},
	"mirror-ordering": {
		{fires: byLog + flink, short: byFeed, says: "sent again", stored: true},
		{fires: byLog, short: byFeed, says: "a later snapshot cannot mend", stored: true},
		{fires: byLog + "; ingest.style=config", short: byFeed, says: "--set ingest.style=code", stored: true},
		{fires: byLog + "; records.ordering=[]", short: byFeed, says: "arrival alone", stored: true},
		{fires: dim + "; source.envelope=dms", short: "source.envelope=none", says: "overlapping transactions", stored: true},
	},
	"mirror-on-streamer": {{fires: dim + w.Postgres + "; ingest.style=config", short: "ingest.style=code", says: "deleted row back", stored: true}},
	"cascade-unseen":     {{fires: dim + w.Postgres + "; source.envelope=debezium-mysql; source.cascades=true", short: "source.cascades=false", says: "nothing in MySQL's log"}},
	"feed-untried": {
		{fires: dim + w.Postgres + "; source.envelope=debezium-sqlserver; source.table=dbo.t", short: "source.envelope=debezium-mysql", says: "capture is renewed"},
		{fires: dim + w.Postgres + "; source.envelope=debezium-oracle; source.table=S.T", short: "source.envelope=debezium-mysql", says: "caught up"},
	},
	"replica-identity": {
		{fires: local, short: "records.key=[id, day]", says: "needs day"},
		{fires: local, short: "-overrides", says: "REPLICA IDENTITY FULL"},
		{fires: local + "; records.deletes=none", short: "source.envelope=debezium-mysql", says: "SIMPLE"},
	},
	"small-snapshot-unseen": {
		{fires: dim + w.Postgres + backfill, short: "operations.other_writers=[]", says: "accept.small-snapshot-unseen"},
		{fires: dim + w.Postgres + "; source.format=json" + flink, short: "engine=spark", says: "one row or none"},
	},
	"truncate-unseen": {
		{fires: dim + w.DMS, short: "records.deletes=none", says: "TRUNCATE"},
		{fires: dim + w.Flat, short: "source.envelope=debezium-mysql", says: "debezium-mysql"},
		{fires: dim + w.Postgres + "; source.connector=existing", short: "source.connector=generated", says: "accept this", severity: q.Warning},
	},
	"upstream-deletes-stay":   {{fires: dim + "; source.kind=hudi; source.name=dwd.things", stored: true, short: "source.missing_rows=keep", says: "dwd.things"}},
	"append-keeps-duplicates": {{fires: events + "; records.key=[id]", short: "-records.key", says: "same id"}},
	"aggregate-on-increments": {
		{fires: events + grouped, short: "source.delivers=snapshot", says: "GROUP BY"},
		{fires: events + "; source.transform=WITH t AS (SELECT * FROM <SRC>) SELECT sum(seq) AS n FROM t", short: "source.transform=WITH t AS (SELECT * FROM dim.t) SELECT sum(seq) AS n FROM t WHERE id IN (SELECT id FROM <SRC>)", says: "for n."},
		{fires: events + "; source.transform=SELECT id FROM <SRC> GROUP BY id HAVING count(*) > 1", short: "source.transform=SELECT id FROM <SRC> GROUP BY id", says: "HAVING"},
		{fires: dim + "; records.ordering=[ts]; source.transform=SELECT id, sum(n) AS ts FROM <SRC> GROUP BY id", short: "source.transform=SELECT id, max_by(n, ts) AS n, max(ts) AS ts FROM <SRC> GROUP BY id", says: "for ts."},
	},
	"other-days-lost": {
		{fires: dim + from + "WHERE dt = " + day, short: "source.delivers=snapshot", says: "set source.delivers to partitions"},
		{fires: dim + from + "WHERE seq > 0 AND " + day + " = s.dt", short: "source.transform=SELECT *, " + day + " AS d FROM <SRC> WHERE seq > 0", says: "never stored"},
		{fires: dim + from + "WHERE datediff(dt, " + day + ") = 0", short: from + "WHERE seq > 0 AND " + day + " > '2020'", says: "never stored"},
		{fires: dim + from + "WHERE dt BETWEEN '2020-01-01' AND " + day, short: from, says: "never stored"},
		{fires: dim + from + "JOIN (SELECT " + day + " AS d) p ON s.dt = p.d", short: from + "JOIN ref.rates r ON r.day = " + day + " AND s.id = r.id", says: "never stored"},
		{fires: dim + from + "JOIN ref.rates r ON s.dt <= " + day, short: from + "LEFT JOIN ref.rates r ON s.dt <= " + day, says: "never stored"},
		{fires: dim + w.Stream + "; ingest.mode=scheduled; ingest.style=code" + from + "WHERE startswith(dt, " + day + ")", short: from, says: "out of source.transform.", stored: true, severity: q.Warning},
	},
	"lineage-unknown": {{fires: events + "; source.transform=SELECT * FROM <SRC> PIVOT (max(a) FOR b IN (1))", short: "source.transform=SELECT * FROM <SRC>", says: "PIVOT on its line 1"}},
	"sql-one-ordering-field": {
		{fires: dim + "; ingest.style=sql; records.ordering=[updated_at, seq]", short: "ingest.style=code", says: "updated_at and seq"},
		{fires: dim + flink + "; records.ordering=[updated_at, seq]", short: "records.ordering=[seq]", says: "flink-sql"},
	},
	"key-unique-across-partitions": {{fires: dim + w.Daily + large, short: "records.key=[id, day]", says: "add day"}},

	"partition-filter-mismatch": {
		{fires: events + w.Daily + "; reads.filters=[country]", short: "reads.filters=[country, day]", says: "1,095 partitions"},
		{fires: events + "; partition.by=[{column: m, grain: month, from: day}]; reads.filters=[dt]", short: "reads.filters=[day]", says: "filter on dt"},
		{fires: events + w.Daily + "; reads.filters=[country]", short: "-reads.filters", says: "country"},
	},
	"partitions-too-small":    {{fires: events + category("country", "10") + "; size.projected=999MB", short: "size.projected=1000MB", says: "99.9MB each"}},
	"partition-scheme-change": {{fires: events + "; partition.change_later=true", short: "partition.change_later=false", says: "50GB"}},
	"partition-by-identifier": {
		{fires: events + category("shop_id", "1001"), short: category("shop_id", "1000"), says: "1,001 values"},
		{fires: events + "; -columns" + category("userId", "5000"), short: category("paid", "5000"), says: "userId"},
		{fires: events + category("country", "9") + "; records.key=[country]", short: "records.key=[country, id]", says: "whole record key"},
	},
	"partition-count-high": {
		{fires: events + category("country", "10000"), short: category("country", "9999"), says: "gives 10,000"},
		{fires: events + category("country", "50000"), short: category("country", "50001"), says: "gives 50,000"},
	},
	"partition-count-excessive": {{fires: events + category("country", "50001"), short: category("country", "50000"), says: "50,001"}},
	"partition-too-deep": {{
		fires: events + "; partition.by=[{column: op, values: 2}, {column: dt, values: 2}, {column: country, values: 2}, {column: seq, values: 2}]",
		short: "partition.by=[{column: op, values: 2}, {column: dt, values: 2}, {column: country, values: 2}]", says: "4 levels",
	}},
	"partition-hourly": {{fires: events + "; partition.by=[{column: updated_at, grain: hour}]; size.projected=262799GB", short: "size.projected=262800GB", says: "give updated_at the grain day"}},
	"unpartitioned-large": {
		{fires: events + "; size.projected=500GB", short: "size.projected=499GB", says: "is 500GB"},
		{fires: events + "; reads.patterns=[lookup]; size.projected=2049GB", short: "size.projected=2TB", says: "is 2TB"},
	},
	"partition-value-changes": {{fires: dim + w.Daily + "; partition.stable=false; !index=BLOOM", short: "!index=GLOBAL_BLOOM", says: "BLOOM index"}},
	"flink-late-moves-duplicate": {
		{fires: dim + flink + w.Daily + "; partition.stable=false", short: "partition.stable=true", says: "accept.flink-late-moves-duplicate"},
		{fires: dim + flink + w.Daily + "; partition.stable=false; records.late_by=0", short: "partition.stable=true", says: "two partitions", severity: q.Warning},
	},

	"write-amplification": {
		{fires: dim + large + "; records.updates=uniform", short: "size.projected=1023GB", says: "operations.experience"},
		{fires: mor + large + "; records.updates=uniform; reads.oldest_hudi=1.0", short: "reads.oldest_hudi=1.1", says: "reads.oldest_hudi"},
		{fires: mor + large + "; records.updates=uniform; !table_type=COPY_ON_WRITE", short: "records.updates=recent", says: "overrides.table_type"},
	},
	"small-files-pile-up": {
		{fires: events + "; operations.small_files=ignore; size.projected=500GB", short: "size.projected=499GB", says: "500GB"},
		{fires: events + "; operations.small_files=ignore; ingest.every=59m", short: "ingest.every=1h", says: "59m"},
		{fires: events + flink + "; operations.small_files=ignore; ingest.every=5m", short: "-operations.small_files", says: "5m"},
		{fires: events + "; ingest.every=5m; !clustering=none", short: "operations.small_files=inline", says: "Remove the override"},
	},
	"compaction-io-cap": {{fires: mor + large, short: "size.projected=1023GB", says: "At 1TB"}},
	"compaction-not-hosted": {
		{fires: mor + "; !compaction=async", short: w.Stream, says: "async compaction"},
		{fires: events + w.Stream + "; ingest.style=stream; !clustering=async", short: "ingest.style=config", says: "async clustering"},
	},
	"three-services": {{fires: mor + "; ingest.style=code; !clustering=inline", short: "operations.experience=experienced", says: "inline compaction and inline clustering"}},
	"index-size-unknown": {
		{fires: dim + "; size.projected=100GB", short: "size.records_projected=1M", says: "100GB"},
		{fires: dim + "; size.projected=100GB", short: "records.bytes=400", says: "GLOBAL_RECORD_LEVEL_INDEX"},
		{fires: dim + "; size.projected=100GB", short: "!index_file_groups=10", says: "first load"},
	},
	"bucket-keys-grow": {
		{fires: mor + "; !index=BUCKET", short: "records.key_set=bounded", says: "fixed at 25"},
		{fires: dim + w.Bucketed + w.Daily + "; !index=BUCKET", short: "partition.balanced=true", says: "differ in size"},
	},
	"bucket-clustering": {{fires: dim + w.Bucketed + "; !clustering=inline", short: "!index=SIMPLE", says: "inline clustering"}},
	"meta-fields-needed": {
		{fires: events + "; !meta_fields=drop", short: "records.key=[id]", says: "generated keys"},
		{fires: dim + "; !meta_fields=drop", short: "records.mutable=false", says: "updates"},
		{fires: events + "; records.key=[id]; !meta_fields=drop; reads.patterns=[changes]", short: "reads.patterns=[lookup]", says: "readers"},
	},
	"orc-needs-workarounds": {{fires: events + "; !file_format=orc", short: "!file_format=parquet", says: "ORC"}},

	"lookback-too-long": {
		{fires: events + "; ingest.every=5m; reads.lookback=42h", short: "reads.lookback=41h", says: "limit is 41h"},
		{fires: events + "; ingest.every=20m; reads.lookback=7d", short: "ingest.every=21m", says: "ingest.every to 21m"},
		{fires: events + "; !lookback=501h", short: "!lookback=500h", says: "overrides.lookback"},
	},
	"cadence-too-fast": {{fires: events + "; ingest.every=172s", short: "ingest.every=173s", says: "only 23h"}},
	"late-updates-outlive-lookback": {
		{fires: dim + "; records.late_by=49h; reads.patterns=[incremental]", short: "records.late_by=48h", says: "reads.lookback to 49h."},
		{fires: dim + "; records.late_by=30d", short: "reads.lookback=30d; ingest.every=87m", says: "ingest.every to 87m", severity: q.Note},
	},

	"writers-without-lock": {
		{fires: dim + w.Shared + "; !concurrency=SINGLE_WRITER", short: "operations.other_writers=[]", says: "erasure"},
		{fires: mor + "; !compaction=standalone; !concurrency=SINGLE_WRITER", short: "!compaction=inline", says: "standalone compactor"},
		{fires: dim + w.Shared + "; !lock=none", short: "!lock=zookeeper", says: "has none"},
		{fires: dim + flink + w.Shared + "; !lock=in-process", short: "operations.other_writers=[]", says: "in-process"},
	},
	"nbcc-ineligible": {
		{fires: mor + "; !concurrency=NON_BLOCKING_CONCURRENCY_CONTROL", short: w.Bucketed, says: "SIMPLE"},
		{fires: dim + "; !index=BUCKET; !concurrency=NON_BLOCKING_CONCURRENCY_CONTROL", short: w.MergeOnRead, says: "has COPY_ON_WRITE"},
		{fires: dim + w.Bucketed + "; !table_type=MERGE_ON_READ; !table_version=6; !concurrency=NON_BLOCKING_CONCURRENCY_CONTROL", short: "!table_version=8", says: "version 6"},
		{fires: dim + w.Bucketed + "; !clustering=inline; !concurrency=NON_BLOCKING_CONCURRENCY_CONTROL", short: "!clustering=none", says: "clustering inline"},
	},
	"filesystem-lock-unsafe": {
		{fires: dim + w.Shared + "; stage=prototype; !lock=filesystem", short: "storage=hdfs", says: "S3"},
		{fires: dim + w.Shared + "; storage=local", short: "stage=prototype", says: "local disk", severity: q.Warning},
	},
	"hive-lock-on-glue":    {{fires: dim + w.Shared + "; reads.catalogs=[glue]; !lock=hive", short: "reads.catalogs=[glue, hive]", says: "Glue"}},
	"lock-identity-manual": {{fires: dim + w.Shared + "; storage=gcs; operations.locks=[hive]", short: "operations.locks=[hive, zookeeper]", says: "default.things"}},
	"storage-lock-young":   {{fires: dim + w.Shared + "; storage=azure", short: "operations.locks=[zookeeper]", says: "Azure"}},
	"concurrent-insert-duplicates": {
		{fires: mor + backfill, short: w.Bucketed, says: "backfill"},
		{fires: dim + "; operations.other_writers=[{name: loader, does: insert}]", short: w.Shared, says: "loader"},
		{fires: events + backfill + "; records.key=[id]", short: "-records.key", says: "new id"},
	},
	"standalone-compactor": {{fires: dim + "; ingest.style=code; operations.experience=experienced", short: w.MergeOnRead, says: "dynamodb lock"}},
	"streamer-fits-better": {
		{fires: events + w.Stream + "; ingest.style=code", short: "ingest.style=config", says: "datasource"},
		{fires: dim + w.Stream + "; ingest.style=code", short: w.Postgres, says: "ingest.style to config"},
	},

	"catalog-storage-mismatch": {
		{fires: events + "; reads.engines=[athena, redshift]; storage=gcs", short: "storage=s3", says: "Athena and Redshift"},
		{fires: events + "; reads.engines=[bigquery]", short: "storage=gcs", says: "is on S3"},
		{fires: events + "; reads.catalogs=[bigquery]", short: "storage=gcs", says: "reads.catalogs"},
	},
	"reader-too-old": {
		{fires: dim + "; reads.oldest_hudi=0.15; !table_version=8", short: "reads.oldest_hudi=1.0", says: "none past 6"},
		{fires: dim + "; reads.oldest_hudi=1.0; !table_type=MERGE_ON_READ", short: "reads.oldest_hudi=1.1", says: "Hudi 1.0"},
		{fires: dim + "; reads.engines=[trino]; reads.trino=478; !table_version=9", short: "reads.trino=479", says: "none past 6"},
		{fires: dim + "; reads.engines=[hive]; !table_version=9", short: "reads.oldest_hudi=1.1", says: "may be too old", stored: true, severity: q.Warning},
	},
	"reads-stale": {
		{fires: mor + "; reads.engines=[trino]; reads.oldest_hudi=1.1", short: "reads.engines=[presto]", says: "5h behind"},
		{fires: mor + "; storage=gcs; reads.engines=[bigquery]", short: "!table_type=COPY_ON_WRITE", says: "BigQuery"},
	},
	"xtable-needs-cow": {{fires: dim + "; runtime.hudi=0.15.0; reads.engines=[snowflake]; !table_type=MERGE_ON_READ", short: "!table_type=COPY_ON_WRITE", says: "Snowflake"}},
	"glue-name-case":   {{fires: dim + "; reads.engines=[athena]; table.name=Things", short: "table.name=things", says: "default.Things"}},
	"delete-flag-not-boolean": {{
		fires: events + "; columns=id bigint, _hoodie_is_deleted string", short: "columns=id bigint, _hoodie_is_deleted boolean", says: "is string",
	}},
	"aws-reader-limits": {
		{fires: events + "; reads.engines=[redshift]; operations.small_files=background", short: "-operations.small_files", says: "clustering"},
		{fires: dim + "; reads.engines=[redshift]; source.delivers=snapshot", short: "-source.delivers", says: "overwrites"},
		{fires: dim + "; runtime.hudi=0.15.0; reads.engines=[athena]; !table_type=MERGE_ON_READ", short: "!table_type=COPY_ON_WRITE", says: "timestamp", severity: q.Warning},
	},
	"mor-table-names":      {{fires: mor + "; reads.engines=[spark, hive, trino]; reads.oldest_hudi=1.2", short: "reads.engines=[spark]", says: "things from Spark; things_rt from Hive; things_ro from Trino"}},
	"reader-table-version": {{fires: events + "; reads.engines=[trino]", short: "reads.trino=483", says: "has version 6"}},
	"bundle-required":      {{fires: dim + w.Shared, short: "storage=hdfs", says: "the DynamoDB lock"}},
}
