package questionnaire

// Status is the state of the decision record.
type Status string

// The values of Status.
const (
	Proposed Status = "proposed"
	Accepted Status = "accepted"
)

// Stage is the maturity of the design.
type Stage string

// The values of Stage.
const (
	Exploring  Stage = "exploring"
	Prototype  Stage = "prototype"
	Production Stage = "production"
	Scale      Stage = "scale"
)

// Engine is the engine that writes.
type Engine string

// The values of Engine.
const (
	Spark     Engine = "spark"
	Flink     Engine = "flink"
	Undecided Engine = "undecided"
)

// Release is the Hudi release of the writer.
type Release string

// The values of Release.
const (
	Hudi120  Release = "1.2.0"
	Hudi111  Release = "1.1.1"
	Hudi102  Release = "1.0.2"
	Hudi0150 Release = "0.15.0"
)

// Platform is what starts the job.
type Platform string

// The values of Platform.
const (
	Submit        Platform = "submit"
	EMR           Platform = "emr"
	EMRServerless Platform = "emr-serverless"
	GlueJobs      Platform = "glue"
	Dataproc      Platform = "dataproc"
	Kubernetes    Platform = "kubernetes"
)

// Scheduler is what starts a scheduled job on time.
type Scheduler string

// The values of Scheduler.
const (
	NoScheduler Scheduler = "none"
	Airflow     Scheduler = "airflow"
)

// Storage is where the table's files are kept.
type Storage string

// The values of Storage.
const (
	S3    Storage = "s3"
	GCS   Storage = "gcs"
	Azure Storage = "azure"
	HDFS  Storage = "hdfs"
	Local Storage = "local"
)

// SourceKind is the system that rows come from.
type SourceKind string

// The values of SourceKind.
const (
	Kafka     SourceKind = "kafka"
	Files     SourceKind = "files"
	JDBC      SourceKind = "jdbc"
	HudiTable SourceKind = "hudi"
	S3Events  SourceKind = "s3-events"
	GCSEvents SourceKind = "gcs-events"
	Kinesis   SourceKind = "kinesis"
	Pulsar    SourceKind = "pulsar"
	DataFrame SourceKind = "dataframe"
	Custom    SourceKind = "custom"
)

// Format is the encoding of a message or a file.
type Format string

// The values of Format.
const (
	AvroRegistry Format = "avro-registry"
	Avro         Format = "avro"
	JSON         Format = "json"
	Protobuf     Format = "protobuf"
	Parquet      Format = "parquet"
	CSV          Format = "csv"
)

// Separator is what stands between the values of a CSV file.
type Separator string

// The values of Separator.
const (
	Comma     Separator = "comma"
	Semicolon Separator = "semicolon"
	Tab       Separator = "tab"
	Bar       Separator = "bar"
)

// Mark gives the character itself.
func (s Separator) Mark() string {
	return map[Separator]string{Comma: ",", Semicolon: ";", Tab: "\t", Bar: "|"}[s]
}

// Envelope is how a change is wrapped.
type Envelope string

// The values of Envelope.
const (
	NoEnvelope       Envelope = "none"
	DebeziumPostgres Envelope = "debezium-postgres"
	DebeziumMySQL    Envelope = "debezium-mysql"
	DebeziumFlat     Envelope = "debezium-flat"
	DMS              Envelope = "dms"
)

// Delivery is what one scheduled run brings.
type Delivery string

// The values of Delivery.
const (
	Changes    Delivery = "changes"
	Partitions Delivery = "partitions"
	Snapshot   Delivery = "snapshot"
)

// Connector says whose Debezium connector fills the source.
type Connector string

// The values of Connector.
const (
	GeneratedConnector Connector = "generated"
	ExistingConnector  Connector = "existing"
)

// Start is where the first run starts in a stream.
type Start string

// The values of Start.
const (
	Earliest Start = "earliest"
	Latest   Start = "latest"
)

// BadRecords is what a job does about a message that it cannot read.
type BadRecords string

// The values of BadRecords.
const (
	StopAtBad BadRecords = "stop"
	SetAside  BadRecords = "set-aside"
)

// MissingRows is what a derived table does with a row that its source no longer gives.
type MissingRows string

// The values of MissingRows.
const (
	DeleteMissing MissingRows = "delete"
	KeepMissing   MissingRows = "keep"
)

// Mode says whether the writer stays up.
type Mode string

// The values of Mode.
const (
	Continuous Mode = "continuous"
	Scheduled  Mode = "scheduled"
)

// Style is how the team wants to write the pipeline.
type Style string

// The values of Style.
const (
	StyleConfig Style = "config"
	StyleCode   Style = "code"
	StyleSQL    Style = "sql"
	StyleStream Style = "stream"
)

// Language is the language of a job.
type Language string

// The values of Language.
const (
	Python Language = "python"
	Scala  Language = "scala"
)

// Updates is where in the table updates land.
type Updates string

// The values of Updates.
const (
	Recent  Updates = "recent"
	Uniform Updates = "uniform"
	Unsure  Updates = "unsure"
)

// KeyOrder is how new keys compare with old ones.
type KeyOrder string

// The values of KeyOrder.
const (
	Random     KeyOrder = "random"
	Increasing KeyOrder = "increasing"
)

// KeySet says whether new keys keep coming.
type KeySet string

// The values of KeySet.
const (
	Growing KeySet = "growing"
	Bounded KeySet = "bounded"
)

// Deletes is what a delete does to a row.
type Deletes string

// The values of Deletes.
const (
	NoDeletes   Deletes = "none"
	HardDeletes Deletes = "hard"
	SoftDeletes Deletes = "soft"
)

// Pattern is a way of reading the table.
type Pattern string

// The values of Pattern.
const (
	Scan        Pattern = "scan"
	Lookup      Pattern = "lookup"
	Incremental Pattern = "incremental"
	ChangeFeed  Pattern = "changes"
)

// Reader is an engine that reads the table.
type Reader string

// The values of Reader.
const (
	ReaderSpark    Reader = "spark"
	ReaderFlink    Reader = "flink"
	Trino          Reader = "trino"
	Presto         Reader = "presto"
	ReaderHive     Reader = "hive"
	Athena         Reader = "athena"
	ReaderBigQuery Reader = "bigquery"
	Redshift       Reader = "redshift"
	Snowflake      Reader = "snowflake"
	Iceberg        Reader = "iceberg"
	Delta          Reader = "delta"
)

// ReaderRelease is the oldest Hudi release that must open the table.
type ReaderRelease string

// The values of ReaderRelease.
const (
	Reads014 ReaderRelease = "0.14"
	Reads015 ReaderRelease = "0.15"
	Reads10  ReaderRelease = "1.0"
	Reads11  ReaderRelease = "1.1"
	Reads12  ReaderRelease = "1.2"
)

// Catalog is where readers find the table.
type Catalog string

// The values of Catalog.
const (
	CatalogHive     Catalog = "hive"
	CatalogGlue     Catalog = "glue"
	CatalogBigQuery Catalog = "bigquery"
	DataHub         Catalog = "datahub"
	Polaris         Catalog = "polaris"
)

// Grain is the span of one time partition.
type Grain string

// The values of Grain.
const (
	Hourly  Grain = "hour"
	Daily   Grain = "day"
	Monthly Grain = "month"
	Yearly  Grain = "year"
)

// Experience is the team's experience with Hudi.
type Experience string

// The values of Experience.
const (
	FirstTime      Experience = "first-time"
	SomeExperience Experience = "some"
	Experienced    Experience = "experienced"
)

// SmallFiles is what an append-only table does about small files.
type SmallFiles string

// The values of SmallFiles.
const (
	IgnoreSmallFiles  SmallFiles = "ignore"
	MergeInBackground SmallFiles = "background"
	MergeInline       SmallFiles = "inline"
)

// Action is what another writer does.
type Action string

// The values of Action.
const (
	Upserts Action = "upsert"
	Inserts Action = "insert"
	Erases  Action = "delete"
)

// LockService is a lock service that the team already runs.
type LockService string

// The values of LockService.
const (
	RunsZooKeeper LockService = "zookeeper"
	RunsHive      LockService = "hive"
	RunsDynamoDB  LockService = "dynamodb"
)

// Metrics is where the writer reports its metrics.
type Metrics string

// The values of Metrics.
const (
	Prometheus Metrics = "prometheus"
	CloudWatch Metrics = "cloudwatch"
	Datadog    Metrics = "datadog"
	NoMetrics  Metrics = "none"
)
