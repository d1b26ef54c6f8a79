package flinkplan

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// plainAvro reports whether messages carry no schema, so that the columns must spell the producer's exactly.
func plainAvro(d *design.Design) bool {
	return d.Source().KafkaClient && d.Workload.Source.Format == q.Avro
}

func source(d *design.Design) Table {
	t := Table{Name: sqltext.Name("incoming"), Remarks: sourceRemarks(d), Options: slices.Concat(d.FlinkSource().Options, format(d))}
	if d.Debezium() {
		t.Elements = feedOf(d).elements()
		return t
	}
	row := slices.Clone(d.Workload.Columns)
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
	if s := d.Workload.Source; s.Format == q.Protobuf {
		remarks = append(remarks, "Flink finds "+s.Class+" only in its lib, so put that jar and flink-sql-protobuf there, here and on the cluster.")
	}
	if d.Wrapped() {
		remarks = append(remarks, "Each change is read whole, as a row. Flink's own Debezium formats would hide its operation, and can drop a delete after a restart.")
	}
	if d.Debezium() && d.Workload.Source.Format != q.JSON {
		remarks = append(remarks, "A column declared timestamp is read as text, as Debezium sends one with a zone; declare one without a zone as timestamp_ntz.")
	}
	return remarks
}

func format(d *design.Design) []design.Option {
	switch s := d.Workload.Source; s.Format {
	case q.JSON, q.Avro:
		return []design.Option{option("format", string(s.Format), "")}
	case q.Parquet:
		return []design.Option{option("format", "parquet", ""), option("parquet.utc-timezone", "true", "")}
	case q.AvroRegistry:
		return []design.Option{option("format", "avro-confluent", ""), {Key: "avro-confluent.url", Value: env.RegistryURL.Value()}}
	case q.Protobuf:
		return []design.Option{option("format", "protobuf", ""), option("protobuf.message-class-name", s.Class, "")}
	}
	return nil
}
