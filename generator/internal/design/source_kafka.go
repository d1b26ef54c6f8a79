package design

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

var messageFormats = []q.Format{q.AvroRegistry, q.Avro, q.JSON, q.Protobuf}

var kafkaSecrets = []string{"Kafka's security.protocol, sasl.mechanism and sasl.jaas.config, if it asks for them"}

const readsCommitted = "By default the messages of an aborted transaction are read too."

var kafka = Source{
	Kind: q.Kafka, Phrase: "a Kafka topic", Named: "topic",
	Stream: true, Capped: true, KafkaClient: true, PrivateNetwork: true, formats: messageFormats, readers: ourJobs,
	Streamer: StreamerSource{
		ClassByFormat: map[q.Format]string{
			q.JSON: hudi.JSONKafkaSource, q.Avro: hudi.AvroKafkaSource, q.AvroRegistry: hudi.AvroKafkaSource, q.Protobuf: hudi.ProtoKafkaSource,
		},
		NameKey: hudi.KafkaTopic, StartKey: hudi.KafkaStart, Options: kafkaOptions,
		Packages: []string{"spark-streaming-kafka-0-10"}, Secrets: kafkaSecrets,
	},
	Spark: SparkSource{Variables: kafkaVariables, Packages: []string{"spark-sql-kafka-0-10"}, Secrets: kafkaSecrets},
	Flink: kafkaOnFlink,
}

func kafkaOptions(d *Design) []Option {
	s := d.Workload.Source
	options := []Option{
		bound(hudi.KafkaServers, env.KafkaServers),
		stated(hudi.KafkaGroup, "hudi."+d.FullName(), "Kafka's client wants one; the offsets are kept in the table's commits."),
		d.startsAt(string(s.Start)),
		stated(hudi.KafkaFailOnLoss, true, "If Kafka has dropped messages that were never read, fail; do not skip them."),
		stated(hudi.KafkaIsolation, "read_committed", readsCommitted),
	}
	if d.InKafkaOrder() {
		options = append(options, stated(hudi.KafkaAppendOffsets, true, "The SQL below orders a row's changes by their offsets."))
	}
	options = append(options, d.roundLimit(hudi.KafkaMaxEvents)...)
	switch s.Format {
	case q.AvroRegistry:
		subject := env.RegistryURL.Value().Then("/subjects/").With(d.SourceNameVariable().Value()).Then("-value/versions/latest")
		return append(options,
			stated(hudi.KafkaDeserializer, hudi.LatestSchemaDeserializer, "Reads every message by the latest schema, so one batch may span a schema change."),
			bound(hudi.RegistryURL, env.RegistryURL),
			Option{Key: hudi.RegistrySubject, Value: subject})
	case q.Avro:
		return append(options, stated(hudi.KafkaDeserializer, hudi.BytesDeserializer, "Messages are bare Avro, with no registry's header."))
	case q.Protobuf:
		return append(options, stated(hudi.ProtoClass, s.Class, "The message's class; its jar goes in EXTRA_JARS."))
	}
	return options
}

func kafkaVariables(d *Design) []env.Variable {
	variables := []env.Variable{env.KafkaServers, d.SourceNameVariable()}
	switch d.Workload.Source.Format {
	case q.AvroRegistry:
		variables = append(variables, env.RegistryURL)
	case q.Protobuf:
		variables = append(variables, env.ProtoFile)
	}
	return variables
}

func kafkaOnFlink(d *Design) FlinkSource {
	const startMode = "scan.startup.mode"
	return FlinkSource{
		Options: []Option{
			stated(hudi.FlinkConnector, "kafka", ""),
			bound("topic", d.SourceNameVariable()),
			bound("properties."+hudi.KafkaServers, env.KafkaServers),
			stated("properties."+hudi.KafkaIsolation, "read_committed", readsCommitted),
			stated(startMode, string(d.Workload.Source.Start)+"-offset", ""),
		},
		Once:     []Option{stated("scan.bounded.mode", "latest-offset", "")},
		Placed:   []Option{stated(startMode, "group-offsets", ""), stated("properties.auto.offset.reset", "none", "")},
		Packages: []string{"org.apache.flink:flink-connector-kafka:3.3.0-" + hudi.FlinkLine, "org.apache.kafka:kafka-clients:3.4.1"},
	}
}
