package shape

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// SourceSchema gives the Avro schema that the source is read with.
func (p Plan) SourceSchema(d *design.Design) string {
	return avroFile{}.schema(d, "source", p.Wire)
}

// TargetSchema gives the Avro schema of the table's rows.
func TargetSchema(d *design.Design) string {
	columns := slices.Clone(d.Rows.Written)
	if d.Workload.Source.Envelope != q.NoEnvelope {
		for i := range columns {
			columns[i].NotNull = false // a feed's delete may carry the key alone
		}
	}
	return avroFile{fixedDecimals: true}.schema(d, "record", columns)
}

// avroFile writes a schema with one column to a line, which is how a reviewer reads it.
type avroFile struct {
	// fixedDecimals stores decimals as Spark and Hive expect them in a table; producers send bytes.
	fixedDecimals bool
}

func (a avroFile) schema(d *design.Design, suffix string, columns []column.Column) string {
	name := d.Workload.Table.Name + "_" + suffix
	namespace := "hoodie." + d.Workload.Table.Name
	return fmt.Sprintf("{\n  \"type\": \"record\",\n  \"name\": %q,\n  \"namespace\": %q,\n  \"fields\": [\n    %s\n  ]\n}\n",
		name, namespace, strings.Join(a.fields(namespace+"."+name, columns), ",\n    "))
}

func (a avroFile) fields(namespace string, columns []column.Column) []string {
	fields := make([]string, len(columns))
	for i, c := range columns {
		avroType := a.typeOf(namespace, c.Name, c.Type)
		if !c.NotNull {
			avroType = nullable(avroType) + `, "default": null`
		}
		if c.Comment != "" {
			doc, _ := json.Marshal(c.Comment) // a string always encodes
			avroType += `, "doc": ` + escape.InJSON(string(doc))
		}
		fields[i] = fmt.Sprintf(`{"name": %q, "type": %s}`, c.Name, avroType)
	}
	return fields
}

func nullable(avroType string) string { return `["null", ` + avroType + `]` }

var avroTypes = map[column.Kind]string{
	column.Boolean: `"boolean"`, column.TinyInt: `"int"`, column.SmallInt: `"int"`, column.Int: `"int"`, column.BigInt: `"long"`,
	column.Float: `"float"`, column.Double: `"double"`, column.String: `"string"`, column.Binary: `"bytes"`,
	column.Date:         `{"type": "int", "logicalType": "date"}`,
	column.Timestamp:    `{"type": "long", "logicalType": "timestamp-micros"}`,
	column.TimestampNTZ: `{"type": "long", "logicalType": "local-timestamp-micros"}`,
}

// typeOf names records and fixed types after their place, as Spark does, so that no two collide.
func (a avroFile) typeOf(namespace, name string, t column.Type) string {
	switch t.Kind {
	case column.Decimal:
		holder := `"type": "bytes"`
		if a.fixedDecimals {
			size := int(math.Ceil((float64(t.Precision)*math.Log2(10) + 1) / 8))
			holder = fmt.Sprintf(`"type": "fixed", "name": "fixed", "namespace": %q, "size": %d`, namespace+"."+name, size)
		}
		return fmt.Sprintf(`{%s, "logicalType": "decimal", "precision": %d, "scale": %d}`, holder, t.Precision, t.Scale)
	case column.Array:
		return `{"type": "array", "items": ` + nullable(a.typeOf(namespace, name, *t.Element)) + `}`
	case column.Map:
		return `{"type": "map", "values": ` + nullable(a.typeOf(namespace, name, *t.Element)) + `}`
	case column.Struct:
		return fmt.Sprintf(`{"type": "record", "name": %q, "namespace": %q, "fields": [%s]}`,
			name+"_struct", namespace, strings.Join(a.fields(namespace+"."+name, t.Fields), ", "))
	}
	return avroTypes[t.Kind]
}
