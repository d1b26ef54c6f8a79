package plan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/flinkplan"
	q "example.com/hudigen/questionnaire"
)

// FlinkSQLPath is the Flink job, within the pipeline's directory.
const FlinkSQLPath = "job/pipeline.sql"

// flinkJob is the writer on Flink.
var flinkJob = jobKind{needed: func(d *design.Design) bool { return d.Writer.FlinkJob() }, build: buildFlinkJob}

// A format works with every patch release of its Flink.
const flinkFormatRelease = hudi.FlinkLine + ".0"

// flinkFormats has the formats that neither Flink nor Hudi's bundle holds, and that work from outside Flink's lib.
var flinkFormats = map[q.Format]string{
	q.Avro:         "flink-sql-avro",
	q.AvroRegistry: "flink-sql-avro-confluent-registry",
}

// buildFlinkJob gives a script whose Bound arguments are options of the sink.
func buildFlinkJob(p *Pipeline) *Job {
	d, sql := p.Design, flinkplan.For(p.Design)
	s := Script{
		Path: SubmitPath, Name: d.FullName(), Purpose: "Submits the Flink job that writes " + d.FullName() + ".",
		Program: FlinkSQL, Main: FlinkSQLPath, Variables: sql.Variables(),
		Packages: []env.Value{hudiPackage(d, env.Text(hudi.FlinkBundle))},
	}
	for _, bound := range p.Settings.Bound {
		s.Variables.Use(bound.Value)
		s.Bound = append(s.Bound, Argument{bound.Key, bound.Value})
	}
	for _, cloud := range d.CloudBundles() {
		s.Packages = append(s.Packages, hudiPackage(d, env.Text(cloud.Artifact)))
	}
	for _, coordinates := range d.FlinkSource().Packages {
		s.Packages = append(s.Packages, env.Text(coordinates))
	}
	if artifact, ok := flinkFormats[d.Workload.Source.Format]; ok {
		s.Packages = append(s.Packages, env.Text("org.apache.flink:"+artifact+":"+flinkFormatRelease))
	}
	return &Job{Role: Write, Script: s, StaysUp: d.Continuous(), Files: append(p.flinkStartFiles(s), File{Path: FlinkSQLPath, Template: "writers/flink/pipeline.sql", Data: sql})}
}

type flinkScriptView struct {
	Script
	Source     design.FlinkSource
	BundlePath string
	FlinkLine  string
	Verify     string
	Start      q.Start
	// Appends means that reading the source again repeats rows.
	Appends, Clusters, FromKafka, Registry bool
	// NeedsState means that the job may start without its state only on an empty table.
	NeedsState bool
	// OnHDFS means that a path with no scheme need not be on this machine.
	OnHDFS bool
	// Claim is nil if the table has a lock.
	Claim *claimView
}

// claimView is how a start keeps a second job off the table. Prefix is not a lease's, which must be renewed.
type claimView struct {
	Prefix       string
	LapseSeconds int64
}

func (flinkScriptView) KafkaGroup() string   { return hudi.KafkaGroup }
func (flinkScriptView) KafkaServers() string { return hudi.KafkaServers }

// flinkStartFiles gives the start script, and all that it reads but the SQL.
func (p *Pipeline) flinkStartFiles(s Script) []File {
	d := p.Design
	view := flinkScriptView{
		Script: s, Source: d.FlinkSource(), BundlePath: BundlePath, FlinkLine: hudi.FlinkLine, Verify: p.verifyScript(), Start: d.Workload.Source.Start,
		NeedsState: d.DropsResent(), Appends: !d.Mutable(), Clusters: d.Clustering != design.NoService,
		FromKafka: d.Source().KafkaClient, Registry: d.Workload.Source.Format == q.AvroRegistry, OnHDFS: d.Workload.Storage == q.HDFS,
	}
	var files []File
	names := []string{"flink.sh", "flink-sql.sh", "flink-jars.sh", "flink-table.sh"}
	if d.Leased() {
		view.Claim = &claimView{Prefix: ".hudigen-job-", LapseSeconds: d.ClaimSeconds()}
		names = append(names, "flink-claim.sh")
	}
	if view.FromKafka {
		names = append(names, "flink-kafka.sh", "KafkaStart.java")
	}
	if view.FromKafka && d.Workload.Source.Format == q.Avro {
		files = append(files, p.sourceSchema())
	}
	return append(append(files, libraries(names...)...), File{Path: s.Path, Template: "writers/flink/submit.sh", Data: view})
}

// flinkExtraJars is extraJars for Flink, whose Hudi bundle holds less than Spark and its bundle do.
func flinkExtraJars(d *design.Design) []string {
	var jars []string
	if class := d.Workload.Source.Class; class != "" {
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
