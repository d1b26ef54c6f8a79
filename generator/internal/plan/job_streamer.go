package plan

import (
	"math"
	"strconv"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	q "example.com/hudigen/questionnaire"
)

// leasedStreamerPath is the Python file that runs the streamer under a lease, and fencedStreamerPath the one that shows its batches to a fence.
const (
	leasedStreamerPath = "bin/lib/streamer.py"
	fencedStreamerPath = "bin/lib/fenced_streamer.py"
)

// streamerEntryOf gives the file that runs the table's own streamer, or "" if Spark runs the class itself.
func streamerEntryOf(d *design.Design) string {
	switch {
	case d.Leased():
		return leasedStreamerPath
	case d.Purges():
		return fencedStreamerPath
	}
	return ""
}

// Fenced reports whether the script's entry shows its batches to a fence, and takes no lease.
func (s Script) Fenced() bool { return s.Entry == fencedStreamerPath }

func (p *Pipeline) streamerEntry(s Script) File {
	var under struct {
		Lease *jobplan.Lease
		Fence *jobplan.Fence
	}
	if s.Fenced() {
		under.Fence = jobplan.FenceFor(p.Design)
	} else {
		under.Lease = jobplan.StreamerLease(p.Design)
	}
	return File{Path: s.Entry, Template: "writers/spark/streamer.py", Data: under}
}

// streamerJob is the writer where that is Hudi's streamer.
var streamerJob = jobKind{needed: func(d *design.Design) bool { return d.Writer.Streamer() }, build: buildStreamer}

func buildStreamer(p *Pipeline) *Job {
	d := p.Design
	s := p.onSpark(SubmitPath, d.FullName(), "Starts Hudi's streamer, which writes "+d.FullName()+".", p.Resources.Size)
	s.Design = []Argument{
		flag(hudi.FlagTable, d.StoredName()),
		flag(hudi.FlagTableType, string(d.TableType)),
		flag(hudi.FlagOperation, strings.ToUpper(string(d.Operation))),
	}
	transformed := len(p.Shape.All()) > 0
	for _, argument := range []struct{ flag, value string }{
		{hudi.FlagOrdering, strings.Join(d.WritersOrdering(), ",")},
		{hudi.FlagPayload, settings.Payload(d)},
		{hudi.FlagSource, d.StreamerClass()},
		{hudi.FlagSchemaProvider, schemaProvider(d, transformed)},
		{hudi.FlagTransformers, transformers(d, transformed)},
		{hudi.FlagSyncTools, settings.SyncTools(d)},
	} {
		if argument.value != "" {
			s.Design = append(s.Design, flag(argument.flag, argument.value))
		}
	}
	if len(d.Catalogs) > 0 {
		s.Design = append(s.Design, Argument{Flag: hudi.FlagSync})
	}
	if d.FileFormat == design.ORC {
		s.Design = append(s.Design, flag(hudi.FlagFileFormat, "ORC"))
	}
	if d.Compaction == design.Standalone {
		s.Design = append(s.Design, Argument{Flag: hudi.FlagNoCompaction})
	}
	if d.Clustering == design.Async {
		// A single round would start the clustering thread and never stop it, so the job would not end.
		s.Once = append(s.Once, flag(hudi.FlagConf, hudi.ClusterAsync+"=false"))
	}
	s.stream(d, d.TablePathVariable(), BundlePath, p.Settings)
	s.Entry = streamerEntryOf(d)
	if d.Purges() {
		s.Conf = append(s.Conf, env.Text(shape.TablePathConf+"=").With(d.TablePathVariable().Value()))
	}
	s.useCatalog(d)
	s.fitSource(d)
	if d.InKafkaOrder() {
		s.OtherTopic = sqltemplate.Stop("other topic")
	}
	job := &Job{Role: Write, Script: s, StaysUp: d.Continuous(), Files: p.startFiles(p.writerView(s))}
	if d.FixedSchema() {
		job.Files = append(job.Files, p.sourceSchema())
	}
	if d.FixedSchema() && transformed {
		job.Files = append(job.Files, File{Path: settings.TargetSchemaPath, Text: shape.TargetSchema(d)})
	}
	return job
}

var protobufJar = env.Variable{
	Name: "PROTOBUF_JAR", Example: "/opt/jars/protobuf-java-3.25.5.jar",
	About: "The protobuf-java jar, 3.25 or later, at the same path on every machine. It becomes Spark's extraClassPath, to come before Spark's own 2.5; add the cluster's usual entries after a colon.",
}

// fitSource adds what Spark needs for the streamer to read this source correctly.
func (s *Script) fitSource(d *design.Design) {
	for _, module := range d.Source().Streamer.Packages {
		s.Packages = append(s.Packages, sparkPackage(module))
	}
	switch format := d.Workload.Source.Format; {
	case d.Source().KafkaClient:
		// Without it, the first gap that compaction leaves in a topic fails every batch.
		s.Conf = append(s.Conf, env.Text("spark.streaming.kafka.allowNonConsecutiveOffsets=true"))
		if d.Continuous() {
			s.Once = append(s.Once, flag(hudi.FlagConf, hudi.KafkaMaxEvents+"="+strconv.FormatInt(math.MaxInt64, 10)))
		}
		if format == q.Protobuf {
			s.inEveryJVM("extraClassPath", protobufJar.Value())
		}
	case d.Source().Queried:
		// The streamer writes its cursor in Spark's time zone, and the database reads it in the JVM's.
		s.inUTC()
	case d.FromEvents() && format == q.Avro:
		s.Packages = append(s.Packages, sparkPackage("spark-avro"))
	}
}

// stream adds what every run of the streamer has.
func (s *Script) stream(d *design.Design, table env.Variable, bundlePath string, bundle settings.Bundle) {
	s.Program, s.Main = Streamer, hudi.Streamer
	if !d.HudiBefore(q.Hudi120) { // an older streamer may not know the flag, and would not start
		s.Design = append(s.Design, flag(hudi.FlagAppName, s.Name)) // the streamer replaces Spark's --name
	}
	s.Packages = append(s.Packages, hudiPackage(d, env.Text(hudi.SlimUtilitiesBundle+"_").With(scalaLine.Value())))
	if d.Continuous() {
		s.Loop = []Argument{{Flag: hudi.FlagContinuous}, flag(hudi.FlagInterval, strconv.FormatInt(d.CadenceSeconds(), 10))}
	}
	s.Bound = []Argument{{hudi.FlagBasePath, table.Value()}, {hudi.FlagProps, env.File(bundlePath)}}
	for _, bound := range bundle.Bound {
		s.Bound = append(s.Bound, Argument{hudi.FlagConf, env.Text(bound.Key + "=").With(bound.Value)})
	}
	for _, argument := range s.Bound {
		s.Variables.Use(argument.Value)
	}
}

func schemaProvider(d *design.Design, transformed bool) string {
	switch format := d.Workload.Source.Format; {
	case d.FixedSchema():
		return hudi.FileSchemas
	case format == q.Protobuf:
		return hudi.ProtoSchemas
	case format != q.AvroRegistry:
		return "" // the source brings its own schema, and a provider would replace it
	case transformed:
		return hudi.RegistrySourceSchemas // the table takes the transformer's columns
	}
	return hudi.RegistrySchemas
}

func transformers(d *design.Design, transformed bool) string {
	var classes []string
	if d.Workload.Source.Envelope == q.DMS {
		classes = append(classes, hudi.DMSTransformer)
	}
	if transformed {
		classes = append(classes, hudi.SQLTransformer)
	}
	return strings.Join(classes, ",")
}

func (p *Pipeline) sourceSchema() File {
	return File{Path: settings.SourceSchemaPath, Text: p.Shape.SourceSchema(p.Design)}
}
