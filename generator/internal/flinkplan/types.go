package flinkplan

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const timestampType = "TIMESTAMP(6)"

// flinkTypes has the types that Hudi stores as Spark's. The connector stores
// TIMESTAMP as an instant and TIMESTAMP_LTZ as a local time, against their
// names; in a job that runs in UTC the values are the same either way.
var flinkTypes = map[column.Kind]string{
	column.TinyInt: "INT", column.SmallInt: "INT", column.Binary: "BYTES",
	column.Timestamp: timestampType, column.TimestampNTZ: "TIMESTAMP_LTZ(6)",
}

// typeOf spells a type for Flink. With exact, a struct's fields keep their NOT NULL.
func typeOf(t column.Type, exact bool) string {
	switch t.Kind {
	case column.Array:
		return "ARRAY<" + typeOf(*t.Element, exact) + ">"
	case column.Map:
		return "MAP<STRING, " + typeOf(*t.Element, exact) + ">"
	case column.Struct:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			f.NotNull = f.NotNull && exact
			fields[i] = field(f, exact)
		}
		return "ROW<" + strings.Join(fields, ", ") + ">"
	}
	if name, ok := flinkTypes[t.Kind]; ok {
		return name
	}
	return strings.ToUpper(t.String())
}

func field(c column.Column, exact bool) string {
	text := sqltext.Name(c.Name) + " " + typeOf(c.Type, exact)
	if c.NotNull {
		text += " NOT NULL"
	}
	return text
}

// travel gives the type that a column has in the source, and the SQL that
// turns it into the declared one, which is empty if it arrives as declared.
// Flink's own formats refuse a time with an offset, and take every number for milliseconds.
func travel(d *design.Design, c column.Column) (column.Type, string) {
	name, kind, format := sqltext.Name(c.Name), c.Type.Kind, d.Workload.Source.Format
	text, number := column.Type{Kind: column.String}, column.Type{Kind: column.BigInt}
	switch {
	case kind != column.Timestamp && kind != column.TimestampNTZ, d.Source().Timeline:
		return c.Type, ""
	case format == q.JSON:
		return text, fromText(name)
	case format == q.Protobuf:
		fields := []column.Column{{Name: "seconds", Type: number}, {Name: "nanos", Type: column.Type{Kind: column.Int}}}
		return column.Type{Kind: column.Struct, Fields: fields},
			fromMicros(fmt.Sprintf("(%[1]s.`seconds` * 1000000 + %[1]s.`nanos` / 1000)", name))
	case plainAvro(d):
		return number, fromMicros(name)
	case format == q.Parquet:
		return column.Type{Kind: column.Timestamp}, ""
	}
	return number, "CASE " + eitherUnit(name)
}

func indent(sql string) string { return strings.ReplaceAll(sql, "\n", "\n  ") }

// fromText reads ISO 8601, with Z, an offset or neither. Other text stops the job.
func fromText(value string) string {
	return fmt.Sprintf(`TIMESTAMPADD(MINUTE,
  -COALESCE(CAST(REGEXP_EXTRACT(%[1]s, '([+-]\d\d):\d\d$', 1) AS INT) * 60
    + CAST(REGEXP_EXTRACT(%[1]s, '([+-])\d\d:\d\d$', 1) || REGEXP_EXTRACT(%[1]s, '[+-]\d\d:(\d\d)$', 1) AS INT), 0),
  CAST(REGEXP_REPLACE(REPLACE(%[1]s, 'T', ' '), '(Z|[+-]\d\d:\d\d)$', '') AS %s))`, value, timestampType)
}

// fromMicros goes through text, since no function of Flink's takes microseconds. It counts from the year 1, so
// that no part is negative, and leaves the days to TIMESTAMPADD, since FROM_UNIXTIME has another calendar before 1582.
func fromMicros(value string) string {
	return fmt.Sprintf(`CAST(CAST(TIMESTAMPADD(DAY, CAST(%[1]s / 86400000000 AS INT), DATE '0001-01-01') AS STRING)
  || FROM_UNIXTIME(MOD(%[1]s / 1000000, 86400), ' HH:mm:ss.') || LPAD(CAST(MOD(%[1]s, 1000000) AS STRING), 6, '0') AS %s)`,
		"("+value+" + 62135596800000000)", timestampType)
}

// eitherUnit ends a CASE. 1e14 parts the units: as milliseconds it is the year 5138, as microseconds March 1973.
func eitherUnit(value string) string {
	return fmt.Sprintf("WHEN ABS(%[1]s) < 1e14 THEN CAST(TO_TIMESTAMP_LTZ(%[1]s, 3) AS %s)\n  ELSE %s END", value, timestampType, indent(fromMicros(value)))
}

// conversions restores the declared types.
func conversions(d *design.Design) []string {
	return shape.Converted(d.Workload.Columns, func(c column.Column) string {
		_, sql := travel(d, c)
		return sql
	})
}
