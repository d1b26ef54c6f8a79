package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

var avroKinds = map[avro.Type]column.Kind{
	avro.Boolean: column.Boolean, avro.Int: column.Int, avro.Long: column.BigInt, avro.Float: column.Float, avro.Double: column.Double,
	avro.String: column.String, avro.Enum: column.String, avro.Bytes: column.Binary, avro.Fixed: column.Binary,
}

// logicalKinds holds the logical types of Avro, Kafka Connect and Debezium that Spark has a type for.
var logicalKinds = map[string]column.Kind{
	"date": column.Date, "timestamp-millis": column.Timestamp, "timestamp-micros": column.Timestamp,
	"local-timestamp-millis": column.TimestampNTZ, "local-timestamp-micros": column.TimestampNTZ,

	"org.apache.kafka.connect.data.Date": column.Date, "org.apache.kafka.connect.data.Timestamp": column.Timestamp,

	"io.debezium.time.Date": column.Date, "io.debezium.time.ZonedTimestamp": column.Timestamp,
	"io.debezium.time.Timestamp": column.TimestampNTZ, "io.debezium.time.MicroTimestamp": column.TimestampNTZ,
}

// labels are the logical types that only say what their text or number holds.
var labels = []string{
	"", "uuid", "varchar", "char", "io.debezium.time.Year", "io.debezium.data.Uuid", "io.debezium.data.Json", "io.debezium.data.Xml",
	"io.debezium.data.Enum", "io.debezium.data.EnumSet", "io.debezium.data.Ltree", "io.debezium.data.Bits",
}

const variableDecimal = "io.debezium.data.VariableScaleDecimal"

// logical gives the type of a value that is stored as one kind and has a logical type, which may be empty.
func (t *table) logical(stored column.Kind, name string) column.Type {
	switch kind, known := logicalKinds[name]; {
	case known:
		return plain(kind)
	case slices.Contains(labels, name):
		return plain(stored)
	}
	return t.unlike(stored, name)
}

func (t *table) avroScalar(s avro.Schema) column.Type {
	property := func(name string) string {
		if holder, ok := s.(avro.PropertySchema); ok && holder.Prop(name) != nil {
			return fmt.Sprint(holder.Prop(name))
		}
		return ""
	}
	name := property("logicalType") // the parser leaves here one that it does not know
	if typed, ok := s.(avro.LogicalTypeSchema); ok && typed.Logical() != nil {
		if decimal, ok := typed.Logical().(*avro.DecimalLogicalSchema); ok {
			return t.binaryDecimal(t.decimal(decimal.Precision(), decimal.Scale()))
		}
		name = string(typed.Logical().Type())
	}
	kind := avroKinds[s.Type()]
	if narrow, ok := connectKinds[property("connect.type")]; ok {
		kind = narrow
	}
	if connect := property("connect.name"); name == "" && (strings.HasPrefix(connect, "io.debezium.") || logicalKinds[connect] != "") {
		name = connect
	}
	return t.logical(kind, name)
}

// binaryDecimal notes, once, that a feed sends its decimals in a form that the generated pipelines do not read.
func (t *table) binaryDecimal(decimal column.Type) column.Type {
	const note = "The feed sends decimals as bytes. Set decimal.handling.mode=string in the connector, which is how the pipeline reads them."
	if t.envelope != "" && !slices.Contains(t.notes, note) {
		t.note(note)
	}
	return decimal
}

// unwrapped notes that the columns are those inside Debezium's envelope. The fields of its source block tell the database.
func (t *table) unwrapped(origin []string) {
	switch {
	case slices.Contains(origin, "pos"):
		t.envelope = q.DebeziumMySQL
	case slices.Contains(origin, "lsn"):
		t.envelope = q.DebeziumPostgres
	case slices.Contains(origin, "change_lsn") && slices.Contains(origin, "event_serial_no"):
		t.envelope = q.DebeziumSQLServer
	case slices.Contains(origin, "commit_scn"):
		t.envelope = q.DebeziumOracle
	default:
		t.note("The columns are those inside Debezium's envelope. Its source is none that hudigen knows, so have the connector unwrap it, for source.envelope debezium-flat.")
	}
}
