package env

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// PipelineDir is the pipeline's own directory, as an absolute path.
var PipelineDir = Variable{Name: "PIPELINE_DIR", Found: true}

// File gives the URI of one of the pipeline's files. Without the scheme, a
// cluster would look for it on its default file system.
func File(path string) Value { return Text("file://").With(PipelineDir.Value()).Then("/" + path) }

// The variables that read the same in every pipeline.
var (
	RunDate = Variable{Name: "RUN_DATE", About: "The day that this run is for. The scheduler sets it; it is never taken from the clock.", Example: "2030-01-31"}

	KafkaServers  = Variable{Name: "KAFKA_BOOTSTRAP_SERVERS", About: "Kafka's brokers, with commas.", Example: "broker-1:9092,broker-2:9092"}
	RegistryURL   = Variable{Name: "SCHEMA_REGISTRY_URL", About: "The schema registry, with no slash at the end.", Example: "https://registry.example.com"}
	ProtoFile     = Variable{Name: "PROTOBUF_DESCRIPTOR", About: "The message's descriptor set, from protoc --include_imports --descriptor_set_out.", Example: "/opt/schemas/messages.desc"}
	JDBCURL       = Variable{Name: "JDBC_URL", About: "The source database: its host, port and name. A URL with a login or an unusual option goes in EXTRA_PROPERTIES_FILE as well.", Example: "jdbc:postgresql://db.example.com:5432/shop"}
	JDBCDriver    = Variable{Name: "JDBC_DRIVER", About: "The driver's class; its jar goes in EXTRA_JARS.", Example: "org.postgresql.Driver"}
	JDBCUser      = Variable{Name: "JDBC_USER", About: "The database user; the password goes in EXTRA_PROPERTIES_FILE.", Example: "reader"}
	ColumnsSince  = Variable{Name: "COLUMNS_SINCE", About: "After a change of columns: the time that the job's error gave. Changes sent before it may have other columns than the declared ones.", Optional: true, Default: "0"}
	QueueURL      = Variable{Name: "SQS_QUEUE_URL", About: "The queue that receives the bucket's notifications.", Example: "https://sqs.eu-west-1.amazonaws.com/123456789012/landing"}
	Subscription  = Variable{Name: "PUBSUB_SUBSCRIPTION", About: "The subscription to the bucket's notifications.", Example: "landing"}
	PulsarService = Variable{Name: "PULSAR_SERVICE_URL", About: "Pulsar's brokers.", Example: "pulsar://pulsar.example.com:6650"}
	PulsarAdmin   = Variable{Name: "PULSAR_ADMIN_URL", About: "Pulsar's admin service.", Example: "http://pulsar.example.com:8080"}

	MetastoreURIs    = Variable{Name: "HIVE_METASTORE_URIS", About: "The Hive metastore.", Example: "thrift://metastore.example.com:9083"}
	ZooKeeperURL     = Variable{Name: "ZOOKEEPER_URL", About: "The ZooKeeper that holds the table's lock; the same for every writer.", Example: "zookeeper.example.com:2181"}
	AWSRegion        = Variable{Name: "AWS_REGION", About: "The region of the AWS services that the pipeline uses.", Example: "eu-west-1"}
	GCPProject       = Variable{Name: "GCP_PROJECT", About: "The Google Cloud project.", Example: "my-project"}
	BigQueryLocation = Variable{Name: "BIGQUERY_LOCATION", About: "The location of the BigQuery dataset, which must exist.", Example: "EU"}
	DataHubURL       = Variable{Name: "DATAHUB_URL", About: "DataHub's metadata service.", Example: "http://datahub.example.com:8080"}

	PrometheusPort  = Variable{Name: "PROMETHEUS_PORT", About: "The port on which the writer serves its metrics.", Optional: true, Default: "9090"}
	PushGatewayHost = Variable{Name: "PUSHGATEWAY_HOST", About: "The Prometheus push gateway.", Example: "pushgateway.example.com"}
	PushGatewayPort = Variable{Name: "PUSHGATEWAY_PORT", About: "The push gateway's port.", Optional: true, Default: "9091"}
	DatadogSite     = Variable{Name: "DATADOG_API_SITE", About: "US or EU.", Example: "EU"}
)

// path gives an example of a path on the table's storage.
func path(d *design.Design, folder, name string) string {
	root := map[q.Storage]string{
		q.S3: "s3a://my-bucket", q.GCS: "gs://my-bucket", q.Azure: "abfss://lake@myaccount.dfs.core.windows.net",
		q.HDFS: "hdfs://namenode:8020", q.Local: "file:///data",
	}[d.W.Storage]
	if _, managed := d.Offering(); managed && d.W.Storage == q.S3 {
		root = "s3://my-bucket" // the scheme that AWS's own Spark is set up for
	}
	return root + "/" + folder + "/" + name
}

// TablePath is the table's base path.
func TablePath(d *design.Design) Variable {
	return Variable{Name: "TABLE_PATH", About: "The table's base path.", Example: path(d, d.W.Table.Database, d.W.Table.Name)}
}

// SourcePath is the root of the source's files, or the upstream table.
func SourcePath(d *design.Design) Variable {
	v := Variable{Name: "SOURCE_PATH", About: "The directory where the source's files land.", Example: path(d, "landing", d.W.Table.Name)}
	switch {
	case d.From(q.HudiTable):
		v.About, v.Example = "The base path of the upstream Hudi table.", path(d, "upstream", "table")
	case d.From(q.DataFrame):
		v.About, v.Optional = "The Parquet files that the job's own source function reads, until you write yours.", true
	}
	return v
}

// CheckpointPath is where a job of ours keeps its place in the source.
func CheckpointPath(d *design.Design) Variable {
	return Variable{
		Name: "CHECKPOINT_PATH", About: "Where the job keeps its place in the source: durable, outside the table, and for this job alone.",
		Example: path(d, "checkpoints", d.W.Table.Name),
	}
}

// SetAsidePath is where a job keeps the messages that it cannot read.
func SetAsidePath(d *design.Design) Variable {
	return Variable{
		Name: "SET_ASIDE_PATH", About: "Where bad messages are kept whole: outside the table, for this job alone, and as closely guarded as the topic.",
		Example: path(d, "set-aside", d.W.Table.Name),
	}
}

// EventsPath is the table in which the first of two jobs lists the announced files.
func EventsPath(d *design.Design) Variable {
	return Variable{Name: "EVENTS_TABLE_PATH", About: "The table in which bin/events.sh lists the announced files.", Example: path(d, d.W.Table.Database, d.W.Table.Name+"_events")}
}

// SourceName is the topic, stream or database table. The answer, if there is one, is its default.
func SourceName(d *design.Design) Variable {
	name := d.W.Source.Name
	return Variable{Name: "SOURCE_NAME", About: "The " + d.Source().Named + " to read.", Example: d.W.Table.Name, Optional: name != "", Default: name}
}

// Database is the catalog's database for the table.
func Database(d *design.Design) Variable {
	return Variable{Name: "CATALOG_DATABASE", About: "The database that the table is registered in.", Optional: true, Default: d.W.Table.Database}
}
