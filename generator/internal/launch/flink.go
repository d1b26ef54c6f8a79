package launch

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/flinkplan"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// FlinkSQLPath is the Flink job, within the pipeline's directory.
const FlinkSQLPath = "job/pipeline.sql"

// KafkaStartPath is the program that sets where a new Flink job starts in Kafka.
const KafkaStartPath = "bin/lib/KafkaStart.java"

// FlinkSQL is a script for Flink's SQL client.
const FlinkSQL Program = "flink-sql"

// A format works with every patch release of its Flink.
const flinkFormatRelease = hudi.FlinkLine + ".0"

// flinkFormats has the formats that neither Flink nor Hudi's bundle holds, and that work from outside Flink's lib.
var flinkFormats = map[q.Format]string{
	q.Avro:         "flink-sql-avro",
	q.AvroRegistry: "flink-sql-avro-confluent-registry",
}

// flink submits the Flink job. Its Bound arguments are options of the sink.
func flink(d *design.Design, bundle settings.Bundle) Script {
	s := Script{
		Path: SubmitPath, Name: d.FullName(), Purpose: "Submits the Flink job that writes " + d.FullName() + ".",
		Program: FlinkSQL, Main: FlinkSQLPath, Variables: flinkplan.For(d).Variables(),
		Packages: []env.Value{hudiPackage(d, env.Text(hudi.FlinkBundle))},
	}
	for _, bound := range bundle.Bound {
		s.Variables.Use(bound.Value)
		s.Bound = append(s.Bound, Argument{bound.Key, bound.Value})
	}
	for _, cloud := range d.CloudBundles() {
		s.Packages = append(s.Packages, hudiPackage(d, env.Text(cloud.Artifact)))
	}
	if d.From(q.Kafka) {
		s.Packages = append(s.Packages,
			env.Text("org.apache.flink:flink-connector-kafka:3.3.0-"+hudi.FlinkLine), env.Text("org.apache.kafka:kafka-clients:3.4.1"))
	}
	if artifact, ok := flinkFormats[d.W.Source.Format]; ok {
		s.Packages = append(s.Packages, env.Text("org.apache.flink:"+artifact+":"+flinkFormatRelease))
	}
	return s
}

// flinkExtraJars is ExtraJars for Flink, whose Hudi bundle holds less than Spark and its bundle do.
func flinkExtraJars(d *design.Design) []string {
	var jars []string
	if class := d.W.Source.Class; class != "" {
		jars = append(jars, "flink-sql-protobuf and the jar with "+class+", but in Flink's lib, where alone it finds them")
	}
	if d.SyncsTo(q.CatalogHive, q.CatalogGlue) || d.Lock == design.HiveLock {
		jars = append(jars, "Hive's client (hive-exec and hive-metastore, with what they depend on), unless the cluster has it")
	}
	if d.Lock == design.ZooKeeperLock {
		jars = append(jars, "ZooKeeper's client and Curator, unless HADOOP_CLASSPATH has them")
	}
	return jars
}
