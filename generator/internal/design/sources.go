package design

import (
	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

// Source is what is true of a kind of source, whatever the workload.
type Source struct {
	// Phrase names it in a sentence. One of files follows their format.
	Phrase string
	// Named is what source.name names, or "" if that answer does not apply.
	Named string
	// Class is the streamer's for it, unless that depends on the format.
	Class string
	// Jars says what the writer needs for it that no script can download.
	Jars string
	// NeverRun is its name, if no test has run a pipeline from it. The decision record says so.
	NeverRun string

	// Stream means that it gives messages, from a place that source.start chooses.
	Stream bool
	// Files means that it gives files. They are either Listed in a directory, or Announced by notifications that a second job collects.
	Files, Listed, Announced bool
	// KafkaClient means that Kafka's own client reads it, with offsets, a consumer group and the client's properties.
	KafkaClient bool
	// Queried means that a query over JDBC reads it. A job finds its changes by a cursor, which it keeps in the table's commits.
	Queried bool
	// Timeline means that it is a Hudi table, whose changes are found by its commits.
	Timeline bool
	// TeamCode means that a function of the team's gives the rows, and TeamClass that a class of theirs gives them to the streamer.
	TeamCode, TeamClass bool
	// AtPath means that SOURCE_PATH says where it is.
	AtPath bool
	// PrivateNetwork means that it is usually a server that a managed platform reaches only through the team's own network.
	PrivateNetwork bool

	// formats are the answers that source.format may have. A lone one is not asked for.
	formats []q.Format
	readers readers
}

// readers says which writers can read a kind of source.
type readers int

const (
	streamerAlone readers = iota
	// noSparkConnector is streamerAlone too, until we write a job for Flink's connector.
	noSparkConnector
	// ourJobs means that jobplan, flinkplan and their templates know the source, or design refuses the pair.
	ourJobs
)

var (
	messageFormats = []q.Format{q.AvroRegistry, q.Avro, q.JSON, q.Protobuf}
	fileFormats    = []q.Format{q.Parquet, q.JSON, q.CSV, q.Avro}
)

var sources = map[q.SourceKind]Source{
	q.Kafka:     {Phrase: "a Kafka topic", Named: "topic", Stream: true, KafkaClient: true, PrivateNetwork: true, formats: messageFormats, readers: ourJobs},
	q.Files:     {Phrase: "files", Files: true, Listed: true, AtPath: true, formats: fileFormats, readers: ourJobs},
	q.JDBC:      {Phrase: "a database table", Named: "database table", Class: hudi.JDBCSource, Jars: "the database's JDBC driver", Queried: true, PrivateNetwork: true, readers: ourJobs},
	q.HudiTable: {Phrase: "a Hudi table", Named: "upstream table", Class: hudi.HudiSource, Timeline: true, AtPath: true, readers: ourJobs},
	q.S3Events: {
		Phrase: "files announced by S3 events", Class: hudi.S3ObjectsSource, Jars: "the AWS SDK 2 with its SQS client",
		NeverRun: "S3 events", Files: true, Announced: true, formats: fileFormats,
	},
	q.GCSEvents: {
		Phrase: "files announced by GCS events", Class: hudi.GCSObjectsSource, Jars: "Google's Pub/Sub and Cloud Monitoring clients",
		NeverRun: "GCS events", Files: true, Announced: true, formats: fileFormats,
	},
	q.Kinesis: {
		Phrase: "a Kinesis stream", Named: "stream", Class: hudi.KinesisSource, Jars: "the AWS SDK 2 with its Kinesis client",
		NeverRun: "Kinesis", Stream: true, formats: []q.Format{q.JSON}, readers: noSparkConnector,
	},
	q.Pulsar: {
		Phrase: "a Pulsar topic", Named: "topic", Class: hudi.PulsarSource, Jars: "Pulsar's Spark connector",
		NeverRun: "Pulsar", Stream: true, PrivateNetwork: true, readers: noSparkConnector,
	},
	q.DataFrame: {Phrase: "the team's own DataFrame", TeamCode: true, AtPath: true, readers: ourJobs},
	q.Custom:    {Phrase: "the team's own source", TeamClass: true},
}

// ReadByOurJobs reports whether a generated job can read it.
func (s Source) ReadByOurJobs() bool { return s.readers == ourJobs }

// Source describes the design's kind of source. Until that is answered, it is one that rules out no writer.
func (d *Design) Source() Source {
	if d.W.Source.Kind == "" {
		return Source{Phrase: sources[q.Custom].Phrase, readers: ourJobs}
	}
	return sources[d.W.Source.Kind]
}
