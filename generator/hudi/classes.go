package hudi

const pkg = "org.apache.hudi."

// Key generators and payloads.
const (
	NonpartitionedKeyGenerator = pkg + "keygen.NonpartitionedKeyGenerator"

	PartialUpdatePayload    = pkg + "common.model.PartialUpdateAvroPayload"
	PostgresDebeziumPayload = pkg + "common.model.debezium.PostgresDebeziumAvroPayload"
	MySQLDebeziumPayload    = pkg + "common.model.debezium.MySqlDebeziumAvroPayload"
)

// Lock providers.
const (
	DynamoDBLock   = pkg + "aws.transaction.lock.DynamoDBBasedImplicitPartitionKeyLockProvider"
	ZooKeeperLock  = pkg + "client.transaction.lock.ZookeeperBasedImplicitBasePathLockProvider"
	HiveLock       = pkg + "hive.transaction.lock.HiveMetastoreBasedLockProvider"
	StorageLock    = pkg + "client.transaction.lock.StorageBasedLockProvider"
	FileSystemLock = pkg + "client.transaction.lock.FileSystemBasedLockProvider"
	InProcessLock  = pkg + "client.transaction.lock.InProcessLockProvider"
)

// Sync tools.
const (
	HiveSync     = pkg + "hive.HiveSyncTool"
	GlueSync     = pkg + "aws.sync.AwsGlueCatalogSyncTool"
	BigQuerySync = pkg + "gcp.bigquery.BigQuerySyncTool"
	DataHubSync  = pkg + "sync.datahub.DataHubSyncTool"
)

// What Spark must load for Hudi.
const (
	KryoSerializer  = "org.apache.spark.serializer.KryoSerializer"
	KryoRegistrar   = "org.apache.spark.HoodieSparkKryoRegistrar"
	SparkExtensions = "org.apache.spark.sql.hudi.HoodieSparkSessionExtension"
	SparkCatalog    = "org.apache.spark.sql.hudi.catalog.HoodieCatalog"
	MetadataPayload = pkg + "metadata.HoodieMetadataPayload"
)

// Group is the Maven group of Hudi's artifacts.
const Group = "org.apache.hudi"

// The bundles that have no Spark or Scala version in their names.
const (
	AWSBundle     = "hudi-aws-bundle"
	GCPBundle     = "hudi-gcp-bundle"
	AzureBundle   = "hudi-azure-bundle"
	DataHubBundle = "hudi-datahub-sync-bundle"
)

// The parts of the bundles' names that no version changes.
const (
	FullUtilitiesBundle = "hudi-utilities-bundle"
	SlimUtilitiesBundle = "hudi-utilities-slim-bundle"
	SparkBundleStem     = "hudi-spark"
)

// Classes that people's own jobs name, and designs only for an adopted table or an older release.
const (
	SimpleKeys    = pkg + "keygen.SimpleKeyGenerator"
	ComplexKeys   = pkg + "keygen.ComplexKeyGenerator"
	TimestampKeys = pkg + "keygen.TimestampBasedKeyGenerator"
	CustomKeys    = pkg + "keygen.CustomKeyGenerator"

	LatestWinsPayload  = pkg + "common.model.OverwriteWithLatestAvroPayload"
	NonDefaultsPayload = pkg + "common.model.OverwriteNonDefaultsWithLatestAvroPayload"
	NewestWinsPayload  = pkg + "common.model.DefaultHoodieRecordPayload"
	AWSDMSPayload      = pkg + "common.model.AWSDmsAvroPayload"

	ZooKeeperNamedLock = pkg + "client.transaction.lock.ZookeeperBasedLockProvider"
	DynamoDBNamedLock  = pkg + "aws.transaction.lock.DynamoDBBasedLockProvider"

	NoPartsExtractor    = pkg + "hive.NonPartitionedExtractor"
	SinglePartExtractor = pkg + "hive.SinglePartPartitionValueExtractor"
	MultiPartExtractor  = pkg + "hive.MultiPartKeysValueExtractor"
	HiveStyleExtractor  = pkg + "hive.HiveStylePartitionValueExtractor"
	SlashDayExtractor   = pkg + "hive.SlashEncodedDayPartitionValueExtractor"

	SQLFileTransformer = utilities + "transform.SqlFileBasedTransformer"
)

// FlinkNewestWinsPayload is the Flink connector's default.
const FlinkNewestWinsPayload = pkg + "common.model.EventTimeAvroPayload"
