package launch

import (
	"strconv"
	"strings"
	"time"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	q "example.com/hudigen/questionnaire"
)

func streamer(d *design.Design, bundle settings.Bundle) Script {
	s := onSpark(d, SubmitPath, d.FullName(), "Starts Hudi's streamer, which writes "+d.FullName()+".")
	s.Design = []Argument{
		flag(hudi.FlagTable, d.W.Table.Name),
		flag(hudi.FlagTableType, string(d.TableType)),
		flag(hudi.FlagOperation, strings.ToUpper(string(d.Operation))),
	}
	transformed := len(shape.For(d).All()) > 0
	for _, argument := range []struct{ flag, value string }{
		{hudi.FlagOrdering, strings.Join(d.Merge.Ordering, ",")},
		{hudi.FlagPayload, settings.Payload(d)},
		{hudi.FlagSource, sourceClass(d)},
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
	if d.From(q.JDBC) && d.W.Source.Delivers != q.Changes {
		// A full pull has no cursor, and the streamer takes an unchanged checkpoint for "nothing new".
		s.Design = append(s.Design, Argument{Flag: hudi.FlagAlwaysCommit})
	}
	s.stream(d, env.TablePath(d), BundlePath, bundle)
	s.useCatalog(d)
	if d.From(q.Kafka) {
		s.Packages = append(s.Packages, sparkPackage("spark-streaming-kafka-0-10"))
	}
	return s
}

// events is the first of the two jobs of a source that announces its files.
func events(d *design.Design) Script {
	s := onSpark(d, EventsPath, d.FullName()+"_events", "Lists the announced files in a table of their own, from which "+SubmitPath+" reads.")
	source, ordering := hudi.S3EventsSource, "eventTime"
	if d.From(q.GCSEvents) {
		source, ordering = hudi.GCSEventsSource, "timeCreated"
	}
	s.Design = []Argument{
		flag(hudi.FlagTable, d.W.Table.Name+"_events"),
		flag(hudi.FlagTableType, string(design.CopyOnWrite)),
		flag(hudi.FlagOperation, strings.ToUpper(string(design.Upsert))),
		flag(hudi.FlagOrdering, ordering),
		flag(hudi.FlagSource, source),
		{Flag: hudi.FlagAlwaysCommit},
	}
	s.stream(d, env.EventsPath(d), EventsBundlePath, settings.Events(d))
	return s
}

// stream adds what every run of the streamer has.
func (s *Script) stream(d *design.Design, table env.Variable, bundlePath string, bundle settings.Bundle) {
	s.Program, s.Main = Streamer, hudi.Streamer
	s.Packages = append(s.Packages, hudiPackage(d, env.Text("hudi-utilities-slim-bundle_").With(scalaLine.Value())))
	if d.Continuous() {
		seconds := max(1, int64(d.W.Ingest.Every/time.Second))
		s.Loop = []Argument{{Flag: hudi.FlagContinuous}, flag(hudi.FlagInterval, strconv.FormatInt(seconds, 10))}
	}
	s.Bound = []Argument{{hudi.FlagBasePath, table.Value()}, {hudi.FlagProps, env.File(bundlePath)}}
	for _, bound := range bundle.Bound {
		s.Bound = append(s.Bound, Argument{hudi.FlagConf, env.Text(bound.Key + "=").With(bound.Value)})
	}
	for _, argument := range s.Bound {
		s.Variables.Use(argument.Value)
	}
}

func sourceClass(d *design.Design) string {
	s := d.W.Source
	switch {
	case d.StreamerUnwraps() && s.Envelope == q.DebeziumMySQL:
		return hudi.MySQLDebeziumSource
	case d.StreamerUnwraps():
		return hudi.PostgresDebeziumSource
	case s.Kind == q.Kafka:
		return map[q.Format]string{
			q.JSON: hudi.JSONKafkaSource, q.Avro: hudi.AvroKafkaSource, q.AvroRegistry: hudi.AvroKafkaSource, q.Protobuf: hudi.ProtoKafkaSource,
		}[s.Format]
	case s.Kind == q.Files:
		return map[q.Format]string{
			q.JSON: hudi.JSONFilesSource, q.Parquet: hudi.ParquetFilesSource, q.CSV: hudi.CSVFilesSource, q.Avro: hudi.AvroFilesSource,
		}[s.Format]
	}
	return map[q.SourceKind]string{
		q.JDBC: hudi.JDBCSource, q.HudiTable: hudi.HudiSource, q.S3Events: hudi.S3ObjectsSource, q.GCSEvents: hudi.GCSObjectsSource,
		q.Kinesis: hudi.KinesisSource, q.Pulsar: hudi.PulsarSource, q.Custom: s.Class,
	}[s.Kind]
}

func schemaProvider(d *design.Design, transformed bool) string {
	switch format := d.W.Source.Format; {
	case d.FixedSchema():
		return hudi.FileSchemas
	case format == q.Protobuf:
		return hudi.ProtoSchemas
	case format != q.AvroRegistry || d.StreamerUnwraps():
		return "" // the source brings its own schema, and a provider would replace it
	case transformed:
		return hudi.RegistrySourceSchemas // the table takes the transformer's columns
	}
	return hudi.RegistrySchemas
}

func transformers(d *design.Design, transformed bool) string {
	var classes []string
	if d.W.Source.Envelope == q.DMS {
		classes = append(classes, hudi.DMSTransformer)
	}
	if transformed {
		classes = append(classes, hudi.SQLTransformer)
	}
	return strings.Join(classes, ",")
}
