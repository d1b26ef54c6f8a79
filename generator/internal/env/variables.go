package env

// PipelineDir is the pipeline's own directory, as an absolute path.
var PipelineDir = Variable{Name: "PIPELINE_DIR", Found: true}

// File gives the URI of one of the pipeline's files. Without the scheme, a
// cluster would look for it on its default file system.
func File(path string) Value { return Text("file://").With(PipelineDir.Value()).Then("/" + path) }

// The variables that read the same in every pipeline.
var (
	RunDate = Variable{Name: "RUN_DATE", About: "The day that this run is for. The scheduler sets it; it is never taken from the clock.", Example: "2030-01-31"}

	KafkaServers = Variable{Name: "KAFKA_BOOTSTRAP_SERVERS", About: "Kafka's brokers, with commas.", Example: "broker-1:9092,broker-2:9092"}
	RegistryURL  = Variable{Name: "SCHEMA_REGISTRY_URL", About: "The schema registry, with no slash at the end.", Example: "https://registry.example.com"}
	ProtoFile    = Variable{Name: "PROTOBUF_DESCRIPTOR", About: "The message's descriptor set, from protoc --include_imports --descriptor_set_out.", Example: "/opt/schemas/messages.desc"}
	JDBCURL      = Variable{Name: "JDBC_URL", About: "The source database: its host, port and name. A URL with a login or an unusual option goes in EXTRA_PROPERTIES_FILE as well.", Example: "jdbc:postgresql://db.example.com:5432/shop"}
	JDBCDriver   = Variable{Name: "JDBC_DRIVER", About: "The driver's class; its jar goes in EXTRA_JARS.", Example: "org.postgresql.Driver"}
	JDBCUser     = Variable{Name: "JDBC_USER", About: "The database user; the password goes in EXTRA_PROPERTIES_FILE.", Example: "reader"}
	ColumnsSince = Variable{Name: "COLUMNS_SINCE", About: "After a change of columns: the time that the job's error gave. Changes sent before it may have other columns than the declared ones.", Optional: true, Default: "0"}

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
