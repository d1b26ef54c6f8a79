package hudi

// The keys that the Flink connector spells in its own way. It shares the rest with Spark.
const (
	FlinkTableType        = "table.type"
	FlinkOrdering         = "ordering.fields"
	FlinkPayload          = "payload.class"
	FlinkChangeCapture    = "cdc.enabled"
	FlinkOperation        = "write.operation"
	FlinkIndexType        = "index.type"
	FlinkIndexBootstrap   = "index.bootstrap.enabled"
	FlinkMetadata         = "metadata.enabled"
	FlinkCompactAsync     = "compaction.async.enabled"
	FlinkCompactionIO     = "compaction.target_io"
	FlinkClusterSchedule  = "clustering.schedule.enabled"
	FlinkClusterAsync     = "clustering.async.enabled"
	FlinkClusterSort      = "clustering.plan.strategy.sort.columns"
	FlinkCleanPolicy      = "clean.policy"
	FlinkCleanHours       = "clean.retain_hours"
	FlinkKeepMin          = "archive.min_commits"
	FlinkKeepMax          = "archive.max_commits"
	FlinkSyncEnable       = "hive_sync.enabled"
	FlinkSyncMode         = "hive_sync.mode"
	FlinkSyncURIs         = "hive_sync.metastore.uris"
	FlinkSyncDatabase     = "hive_sync.db"
	FlinkSyncTable        = "hive_sync.table"
	FlinkConnector        = "connector"
	FlinkPath             = "path"
	FlinkReadStream       = "read.streaming.enabled"
	FlinkReadStart        = "read.start-commit"
	FlinkReadEverySeconds = "read.streaming.check-interval"
)

// Keys of both engines that only a Flink design has to state.
const (
	MergeMode   = "hoodie.write.record.merge.mode"
	ColumnStats = "hoodie.metadata.index.column.stats.enable"
)

// FlinkLine is the release of Flink that pipelines are written for, and FlinkBundle is Hudi's connector for it.
const (
	FlinkLine   = "1.20"
	FlinkBundle = "hudi-flink" + FlinkLine + "-bundle"
)
