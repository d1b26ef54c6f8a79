package shape

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// wireForm gives the type that a column has in the source and the SQL that turns
// it into the declared type. Both are empty if it arrives as declared.
func wireForm(d *design.Design, c column.Column) (column.Kind, string) {
	name, kind := sqltext.Name(c.Name), c.Type.Kind
	moment := kind == column.Timestamp || kind == column.TimestampNTZ
	nested := kind == column.Array || kind == column.Map || kind == column.Struct
	switch format := d.Workload.Source.Format; {
	case StreamsAvroFiles(d) && moment:
		// The streamer would take milliseconds for the microseconds of our schema.
		return column.BigInt, fmt.Sprintf("CAST(IF(abs(%[1]s) < %[2]s, timestamp_millis(%[1]s), timestamp_micros(%[1]s)) AS %[3]s)", name, microsFrom, c.Type)
	case format == q.JSON && moment:
		// Spark would read a number as seconds, whatever its unit.
		return column.String, strictCast(c, name, "is not ISO 8601 text; declare a number as bigint, and convert it in the transform")
	case format == q.CSV && nested:
		return column.String, fromJSON(d, c, name)
	case format == q.CSV && kind != column.String:
		return column.String, strictCast(c, name, "does not hold a value of the type "+c.Type.String())
	}
	return "", ""
}

// StreamsAvroFiles reports whether the streamer's own reader of Avro files gives the rows.
func StreamsAvroFiles(d *design.Design) bool {
	return d.Writer.Streamer() && d.Source().Listed && d.Workload.Source.Format == q.Avro
}

// strictCast casts a value and fails on one that does not fit, where Spark would give null.
func strictCast(c column.Column, value, complaint string) string {
	return fmt.Sprintf("CASE WHEN %[1]s IS NOT NULL THEN coalesce(try_cast(%[1]s AS %s), raise_error(%s)) END",
		value, c.Type, sqltext.Literal(c.Name+" "+complaint))
}

// microsFrom parts the two units of a time in Avro files: as milliseconds it is the year 5138, as microseconds March 1973.
const microsFrom = "1e14"

// Converted gives a select list in which each column has its conversion, if it has one; or nil if none has.
func Converted(columns []column.Column, conversion func(column.Column) string) []string {
	items, converts := make([]string, len(columns)), false
	for i, c := range columns {
		items[i] = sqltext.Name(c.Name)
		if sql := conversion(c); sql != "" {
			items[i], converts = sql+" AS "+items[i], true
		}
	}
	if !converts {
		return nil
	}
	return items
}

// conversions restores the declared types. The feed's columns arrive as they are.
func conversions(d *design.Design) []string {
	items := Converted(d.Workload.Columns, func(c column.Column) string {
		_, sql := wireForm(d, c)
		return sql
	})
	if items == nil {
		return nil
	}
	for _, c := range SentByDMS(d) {
		items = append(items, sqltext.Name(c.Name))
	}
	return items
}

func wireColumns(d *design.Design) []column.Column {
	if !d.FixedSchema() {
		return nil
	}
	if d.Debezium() {
		return connectJSON
	}
	row := slices.Clone(d.Workload.Columns)
	for i, c := range row {
		if kind, _ := wireForm(d, c); kind != "" {
			row[i].Type = column.Type{Kind: kind}
		}
		// A feed's delete may carry the key alone.
		row[i].NotNull = c.NotNull && d.Workload.Source.Envelope == q.NoEnvelope
	}
	if arrivesTitled(d) {
		row = d.Titles().AsSent(row)
	}
	// DMS writes its marker and its time first, and a column that a rule adds last.
	added := SentByDMS(d)
	at := slices.IndexFunc(added, func(c column.Column) bool { return c.Name == design.DMSSequenceColumn })
	if at < 0 {
		at = len(added)
	}
	return slices.Concat(added[:at], row, added[at:])
}
