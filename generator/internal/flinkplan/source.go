package flinkplan

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// Modes holds the source's options that depend on how the job is started.
type Modes struct {
	// Stream applies unless Once does, and Placed when the job has its place from a checkpoint or from the start script.
	Stream, Once, Placed []Option
}

// ModesFor gives the modes of a design's source.
func ModesFor(d *design.Design) Modes {
	// Looking twice in a checkpoint's interval keeps a new file from waiting through two.
	seconds := max(1, d.CadenceSeconds()/2)
	switch {
	case d.From(q.Files):
		return Modes{Stream: []Option{option("source.monitor-interval", fmt.Sprintf("%d s", seconds))}}
	case d.From(q.HudiTable):
		return Modes{Stream: []Option{
			option(hudi.FlinkReadStream, "true"), option(hudi.FlinkReadStart, "earliest"), option(hudi.FlinkReadEverySeconds, fmt.Sprint(seconds)),
		}}
	}
	return Modes{
		Once:   []Option{option("scan.bounded.mode", "latest-offset")},
		Placed: []Option{option(startMode, "group-offsets"), option("properties.auto.offset.reset", "none")},
	}
}

const startMode = "scan.startup.mode"

// plainAvro reports whether messages carry no schema, so that the columns must spell the producer's exactly.
func plainAvro(d *design.Design) bool { return d.From(q.Kafka) && d.W.Source.Format == q.Avro }

func source(d *design.Design) Table {
	t := Table{Name: sqltext.Name("incoming"), Remarks: sourceRemarks(d), Options: append(connector(d), format(d)...)}
	if d.Debezium() {
		t.Elements = feed{d}.elements()
		return t
	}
	row := slices.Clone(d.W.Columns)
	for i, c := range row {
		row[i].Type, _ = travel(d, c)
		// Flink trusts a source's NOT NULL, and would make a value up.
		row[i].NotNull = c.NotNull && plainAvro(d)
	}
	for _, c := range row {
		t.Elements = append(t.Elements, field(c, plainAvro(d)))
	}
	return t
}

func sourceRemarks(d *design.Design) []string {
	remarks := []string{"The source. A column added upstream is left out until it is declared in hudigen.yaml."}
	if d.Debezium() {
		remarks = []string{"The source."}
	}
	if plainAvro(d) {
		remarks = []string{"The source. Messages carry no schema, so producers must write exactly that of conf/schemas/source.avsc. " +
			"Flink takes a further field's bytes for the start of the next message, so a new schema needs a new topic."}
	}
	if s := d.W.Source; s.Format == q.Protobuf {
		remarks = append(remarks, "Flink finds "+s.Class+" only in its lib, so put that jar and flink-sql-protobuf there, here and on the cluster.")
	}
	if d.Wrapped() {
		remarks = append(remarks, "Each change is read whole, as a row. Flink's own Debezium formats would hide its operation, and can drop a delete after a restart.")
	}
	if d.Debezium() && d.W.Source.Format != q.JSON {
		remarks = append(remarks, "A column declared timestamp is read as text, as Debezium sends one with a zone; declare one without a zone as timestamp_ntz.")
	}
	return remarks
}

func connector(d *design.Design) []Option {
	switch {
	case d.From(q.Files):
		return []Option{option(hudi.FlinkConnector, "filesystem"), {Key: hudi.FlinkPath, Value: d.SourcePathVariable().Value()}}
	case d.From(q.HudiTable):
		return []Option{
			option(hudi.FlinkConnector, "hudi"), {Key: hudi.FlinkPath, Value: d.SourcePathVariable().Value()},
			option(hudi.RecordKey, "").because("Rows are merged by their stored keys, and the upstream table may have no key column."),
		}
	}
	return []Option{
		option(hudi.FlinkConnector, "kafka"),
		{Key: "topic", Value: d.SourceNameVariable().Value()},
		{Key: "properties." + hudi.KafkaServers, Value: env.KafkaServers.Value()},
		option("properties."+hudi.KafkaIsolation, "read_committed").because("By default the messages of an aborted transaction are read too."),
		option(startMode, string(d.W.Source.Start)+"-offset"),
	}
}

func format(d *design.Design) []Option {
	switch s := d.W.Source; s.Format {
	case q.JSON, q.Avro:
		return []Option{option("format", string(s.Format))}
	case q.Parquet:
		return []Option{option("format", "parquet"), option("parquet.utc-timezone", "true")}
	case q.AvroRegistry:
		return []Option{option("format", "avro-confluent"), {Key: "avro-confluent.url", Value: env.RegistryURL.Value()}}
	case q.Protobuf:
		return []Option{option("format", "protobuf"), option("protobuf.message-class-name", s.Class)}
	}
	return nil
}
