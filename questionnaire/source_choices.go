package questionnaire

import "slices"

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
	NoEnvelope        Envelope = "none"
	DebeziumPostgres  Envelope = "debezium-postgres"
	DebeziumMySQL     Envelope = "debezium-mysql"
	DebeziumSQLServer Envelope = "debezium-sqlserver"
	DebeziumOracle    Envelope = "debezium-oracle"
	DebeziumFlat      Envelope = "debezium-flat"
	DMS               Envelope = "dms"
)

// Wrapped lists the envelopes in which each message holds a row's before and after images.
var Wrapped = []Envelope{DebeziumPostgres, DebeziumMySQL, DebeziumSQLServer, DebeziumOracle}

// Wrapped reports whether it is one of those.
func (e Envelope) Wrapped() bool { return slices.Contains(Wrapped, e) }

// Untried reports whether the envelope has never been taken from a real server of its database.
func (e Envelope) Untried() bool { return e == DebeziumSQLServer || e == DebeziumOracle }

// Debezium reports whether the feed comes from Debezium, wrapped or flat.
func (e Envelope) Debezium() bool { return e.Wrapped() || e == DebeziumFlat }

// ReplicaIdentity is what PostgreSQL logs of the old row at an update or a delete.
type ReplicaIdentity string

// The values of ReplicaIdentity.
const (
	IdentityDefault ReplicaIdentity = "default"
	IdentityFull    ReplicaIdentity = "full"
	IdentityIndex   ReplicaIdentity = "index"
	IdentityNothing ReplicaIdentity = "nothing"
)

// Connector says whose Debezium connector fills the source.
type Connector string

// The values of Connector.
const (
	GeneratedConnector Connector = "generated"
	ExistingConnector  Connector = "existing"
)

// Delivery is what one scheduled run brings.
type Delivery string

// The values of Delivery.
const (
	Changes    Delivery = "changes"
	Partitions Delivery = "partitions"
	Snapshot   Delivery = "snapshot"
)

// DeliveryFiles says how many files a delivery has for what it replaces.
type DeliveryFiles string

// The values of DeliveryFiles.
const (
	OneFile      DeliveryFiles = "one"
	SeveralFiles DeliveryFiles = "several"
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
