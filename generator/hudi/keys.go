// Package hudi spells Hudi's own names: configuration keys, classes, artifacts
// and the streamer's flags.
//
// The package serves the hudigen command and is not a stable API.
package hudi

// The starts of families of keys. All but Flink's start with Prefix.
const (
	Prefix            = "hoodie."
	WritePrefix       = "hoodie.datasource.write."
	NewStreamerPrefix = "hoodie.streamer."
	OldStreamerPrefix = "hoodie.deltastreamer."
	LockPrefix        = "hoodie.write.lock."
	MetricsPrefix     = "hoodie.metrics."
)

// What a table stores about itself.
const (
	TableName        = "hoodie.table.name"
	TableType        = "hoodie.table.type"
	WriteTableType   = "hoodie.datasource.write.table.type"
	TableVersion     = "hoodie.write.table.version"
	AutoUpgrade      = "hoodie.write.auto.upgrade"
	RecordKey        = "hoodie.datasource.write.recordkey.field"
	KeyGenerator     = "hoodie.datasource.write.keygenerator.class"
	PartitionPath    = "hoodie.datasource.write.partitionpath.field"
	HiveStylePaths   = "hoodie.datasource.write.hive_style_partitioning"
	EscapePaths      = "hoodie.datasource.write.partitionpath.urlencode"
	OrderingFields   = "hoodie.table.ordering.fields"
	PayloadClass     = "hoodie.datasource.write.payload.class"
	DeleteField      = "hoodie.payload.delete.field"
	DeleteMarker     = "hoodie.payload.delete.marker"
	ChangeCapture    = "hoodie.table.cdc.enabled"
	BaseFileFormat   = "hoodie.table.base.file.format"
	PopulateMetadata = "hoodie.populate.meta.fields"
)

// How a write behaves.
const (
	Operation        = "hoodie.datasource.write.operation"
	SQLOperation     = "hoodie.spark.sql.insert.into.operation"
	SQLOverwriteMode = "hoodie.datasource.overwrite.mode"
	NullForMissing   = "hoodie.write.set.null.for.missing.columns"
	UpsertTasks      = "hoodie.upsert.shuffle.parallelism"
	RowWriter        = "hoodie.datasource.write.row.writer.enable"
	TimelineServer   = "hoodie.embed.timeline.server"
	SinkIdentity     = "hoodie.datasource.write.streaming.checkpoint.identifier"
	CommitMetaPrefix = "hoodie.datasource.write.commitmeta.key.prefix"
	ParquetCodec     = "hoodie.parquet.compression.codec"
)

// Indexes and the metadata table.
const (
	IndexType            = "hoodie.index.type"
	BloomFalseHits       = "hoodie.index.bloom.fpp"
	Buckets              = "hoodie.bucket.index.num.buckets"
	RecordIndexMovesRows = "hoodie.record.index.update.partition.path"
	Metadata             = "hoodie.metadata.enable"
	MetadataStreaming    = "hoodie.metadata.streaming.write.enabled"
	RecordIndex          = "hoodie.metadata.record.level.index.enable"
	RecordIndexMin       = "hoodie.metadata.record.level.index.min.filegroup.count"
	RecordIndexMax       = "hoodie.metadata.record.level.index.max.filegroup.count"
	GlobalRecordIndex    = "hoodie.metadata.global.record.level.index.enable"
	GlobalRecordIndexMin = "hoodie.metadata.global.record.level.index.min.filegroup.count"
	GlobalRecordIndexMax = "hoodie.metadata.global.record.level.index.max.filegroup.count"
)

// Compaction, clustering, cleaning and archival.
const (
	CompactInline         = "hoodie.compact.inline"
	CompactScheduleInline = "hoodie.compact.schedule.inline"
	PartitionsToDelete    = "hoodie.datasource.write.partitions.to.delete"
	CompactAsync          = "hoodie.datasource.compaction.async.enable"
	CompactionTargetIO    = "hoodie.compaction.target.io"
	ClusterInline         = "hoodie.clustering.inline"
	ClusterAsync          = "hoodie.clustering.async.enabled"
	ClusterSortColumns    = "hoodie.clustering.plan.strategy.sort.columns"
	CleanPolicy           = "hoodie.clean.policy"
	CleanCommits          = "hoodie.clean.commits.retained"
	PartitionDays         = "hoodie.partition.ttl.strategy.days.retain"
	CleanHours            = "hoodie.clean.hours.retained"
	CleanFailedWrites     = "hoodie.clean.failed.writes.policy"
	KeepMin               = "hoodie.keep.min.commits"
	KeepMax               = "hoodie.keep.max.commits"
)

// Concurrency and locks.
const (
	ConcurrencyMode   = "hoodie.write.concurrency.mode"
	LockProvider      = "hoodie.write.lock.provider"
	DynamoDBTable     = "hoodie.write.lock.dynamodb.table"
	DynamoDBRegion    = "hoodie.write.lock.dynamodb.region"
	DynamoDBLockKey   = "hoodie.write.lock.dynamodb.partition_key"
	ZooKeeperURL      = "hoodie.write.lock.zookeeper.url"
	ZooKeeperBasePath = "hoodie.write.lock.zookeeper.base_path"
	ZooKeeperLockKey  = "hoodie.write.lock.zookeeper.lock_key"
	HiveLockURIs      = "hoodie.write.lock.hivemetastore.uris"
	HiveLockDatabase  = "hoodie.write.lock.hivemetastore.database"
	HiveLockTable     = "hoodie.write.lock.hivemetastore.table"
)

// Catalog sync.
const (
	SyncEnable       = "hoodie.datasource.meta.sync.enable"
	SyncTools        = "hoodie.meta.sync.client.tool.class"
	SyncOnChange     = "hoodie.datasource.meta_sync.condition.sync"
	SyncMode         = "hoodie.datasource.hive_sync.mode"
	SyncURIs         = "hoodie.datasource.hive_sync.metastore.uris"
	SyncDatabase     = "hoodie.datasource.hive_sync.database"
	SyncTable        = "hoodie.datasource.hive_sync.table"
	SyncTimestamps   = "hoodie.datasource.hive_sync.support_timestamp"
	GlueRegion       = "hoodie.aws.glue.region"
	BigQueryProject  = "hoodie.gcp.bigquery.sync.project_id"
	BigQueryDataset  = "hoodie.gcp.bigquery.sync.dataset_name"
	BigQueryLocation = "hoodie.gcp.bigquery.sync.dataset_location"
	BigQueryTable    = "hoodie.gcp.bigquery.sync.table_name"
	BigQueryManifest = "hoodie.gcp.bigquery.sync.use_bq_manifest_file"
	BigQueryPrefix   = "hoodie.gcp.bigquery.sync.source_uri_prefix"
	DataHubServer    = "hoodie.meta.sync.datahub.emitter.server"
	DataHubToken     = "hoodie.meta.sync.datahub.emitter.token"
)

// Metrics.
const (
	MetricsOn           = "hoodie.metrics.on"
	MetricsReporter     = "hoodie.metrics.reporter.type"
	PrometheusPort      = "hoodie.metrics.prometheus.port"
	PushGatewayHost     = "hoodie.metrics.pushgateway.host"
	PushGatewayPort     = "hoodie.metrics.pushgateway.port"
	PushGatewayJob      = "hoodie.metrics.pushgateway.job.name"
	PushGatewayDelete   = "hoodie.metrics.pushgateway.delete.on.shutdown"
	PushGatewayRandomID = "hoodie.metrics.pushgateway.random.job.name.suffix"
	DatadogSite         = "hoodie.metrics.datadog.api.site"
	DatadogKey          = "hoodie.metrics.datadog.api.key"
	DatadogPrefix       = "hoodie.metrics.datadog.metric.prefix"
)

// How a read picks its rows.
const (
	QueryType    = "hoodie.datasource.query.type"
	BeginInstant = "hoodie.datasource.read.begin.instanttime"
	AsOfInstant  = "as.of.instant"
)

// The keys by which a sync describes the table to its catalog.
const (
	SyncComments = "hoodie.datasource.hive_sync.sync_comment"
	// SyncProperties holds a KEY=VALUE a line, so no properties file can give more than one.
	SyncProperties = "hoodie.datasource.hive_sync.table_properties"
)
