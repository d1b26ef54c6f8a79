package claims

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// connectTypes has the plain and the logical type in which the generated connector sends each kind of column that is not text.
var connectTypes = map[column.Kind][2]string{
	column.Boolean: {"boolean"}, column.TinyInt: {"int16"}, column.SmallInt: {"int16"}, column.Int: {"int32"}, column.BigInt: {"int64"},
	column.Float: {"float"}, column.Double: {"double"}, column.Binary: {"bytes"}, column.Struct: {"struct"}, column.Map: {"map"},
	column.Date: {"int32", "Date"}, column.TimestampNTZ: {"int64", "MicroTimestamp"}, column.Timestamp: {"string", "ZonedTimestamp"},
}

func connectType(t column.Type) string {
	if t.Kind == column.Array {
		return `"type":"array","items":{` + connectType(*t.Element) + "}"
	}
	names, ok := connectTypes[t.Kind]
	switch {
	case !ok:
		return `"type":"string"`
	case names[1] != "":
		return fmt.Sprintf(`"type":%q,"connect.name":"io.debezium.time.%s"`, names[0], names[1])
	}
	return fmt.Sprintf(`"type":%q`, names[0])
}

func connectValue(value string, t column.Type) string {
	switch t.Kind {
	case column.Array:
		return "transform(" + value + ", v -> " + connectValue("v", *t.Element) + ")"
	case column.Date:
		return "unix_date(" + value + ")"
	case column.TimestampNTZ:
		return "unix_micros(CAST(" + value + " AS TIMESTAMP))"
	case column.Timestamp:
		return "replace(CAST(" + value + " AS STRING), ' ', 'T') || 'Z'"
	case column.Decimal:
		return "CAST(" + value + " AS STRING)"
	}
	return value
}

// schema gives as much of a message's schema as the pipeline reads.
func schema(d *design.Design) string {
	name, around := "field", `{"fields":[{"fields":[%s]}]}`
	if d.Workload.Source.Format == q.AvroRegistry {
		name, around = "name", `{"fields":[{"type":["null",{"fields":[%s]}]}]}`
	}
	if !d.Wrapped() {
		around = `{"fields":[%s]}`
	}
	fields, titles := make([]string, len(d.Workload.Columns)), d.SentTitles()
	for i, c := range d.Workload.Columns {
		title, _ := json.Marshal(titles.Of(c.Name)) // a string always encodes
		fields[i] = fmt.Sprintf(`{%s,%q:%s}`, connectType(c.Type), name, title)
	}
	return fmt.Sprintf(around, strings.Join(fields, ","))
}

// deletesByKey reports whether the made-up deletes carry only their key, as they do unless the database's owner has set a full
// replica identity. A design that needs more stops at such a delete, so it is tried with whole ones.
func deletesByKey(d *design.Design) bool {
	return d.Mirror() && d.Merge.Deletes == q.HardDeletes && !d.LogsWholeRows() && !d.NeedsWholeDeletes() && d.SourceKey() != nil
}

// logged gives a column as the database logs it. For a required one that a delete lacks, Debezium makes a value up.
func logged(d *design.Design, c column.Column) string {
	name := sqltext.Name(c.Name)
	if !deletesByKey(d) || slices.Contains(d.Merge.Key, c.Name) || c.Name == d.Merge.Marker.Column {
		return name
	}
	blank := "NULL"
	switch kind := c.Type.Kind; {
	case !c.NotNull || !d.Debezium() || c.Type.Element != nil || kind == column.Struct:
	case design.IsTime(kind):
		blank = "'1970-01-01'"
	case kind == column.String, kind == column.Binary:
		blank = "''"
	default:
		blank = "0"
	}
	return fmt.Sprintf("IF(%s, CAST(%s AS %s), %s)", shape.Marked(d.Merge.Marker), blank, shape.LooseType(c.Type), name)
}

// messages gives the columns in which the writer gets Debezium's messages. Each key has a partition of its own.
func (m *maker) messages() []string {
	d := m.d
	var row, origin, beside []string
	for _, c := range m.columns {
		name := sqltext.Name(c.Name)
		if _, fed := column.Find(d.Rows.Feed, c.Name); !fed {
			if len(d.Workload.Columns) > 0 {
				name = connectValue(titled(d, c, logged(d, c)), c.Type) + " AS " + sqltext.Name(d.SentTitles().Of(c.Name))
			}
			row = append(row, name)
		} else if from := d.FeedOrigin(c); from.Expression == "" && c.Name != design.OrderColumn {
			if field, within := strings.CutPrefix(from.From[0], "source."); within {
				origin = append(origin, name+" AS "+sqltext.Name(field))
			} else {
				beside = append(beside, name+" AS "+sqltext.Name(from.From[0]))
			}
		}
	}
	sent := design.OriginTimeColumn
	switch {
	case d.OrdersByFeed:
		sent = design.OrderColumn
	case !d.Wrapped():
		sent = design.FlatTimeColumn
	}
	beside = append(beside, "'1' AS "+design.ConnectorStamp)
	message := slices.Concat(row, beside, []string{sent + " AS __ts_us"})
	if d.Wrapped() {
		if d.Workload.Source.Envelope == q.DebeziumMySQL && !d.HasStreamerColumns() {
			origin = append(origin, "0 AS `row`")
		}
		image := "struct(" + strings.Join(row, ", ") + ")"
		before := image
		if d.Log() && d.Workload.InDatabase() { // which would store it as a row of its own
			before = "IF(" + design.OperationColumn + " = 'd', " + image + ", NULL)"
		}
		message = slices.Concat(beside, []string{
			sent + " AS ts_us", "struct(" + strings.Join(origin, ", ") + ") AS source", before + " AS before",
			"IF(" + design.OperationColumn + " = 'd', NULL, " + image + ") AS after",
		})
	}
	if d.SeesSchemas() {
		message = []string{sqltext.Literal(schema(d)) + " AS schema", "to_json(struct(" + strings.Join(message, ", ") + "), map('ignoreNullFields', 'false')) AS payload"}
	}
	if place := shape.KafkaColumns(d); place != nil {
		key := []string{"0"}
		for _, name := range m.key {
			key = append(key, sqltext.Name(name))
		}
		message = append(message, "hash("+strings.Join(key, ", ")+") AS "+place[0], sent+" AS "+place[1])
	}
	if d.Log() && d.Workload.InDatabase() {
		message = append(message, "'trial' AS "+shape.ConnectorRun)
	}
	return message
}

// feedValue gives a column of the feed that follows from others, or has a form of its own; else "".
func (m *maker) feedValue(c column.Column, r row) string {
	if _, fed := column.Find(m.d.Rows.Feed, c.Name); !fed {
		return ""
	}
	switch c.Name {
	case design.DMSTimeColumn:
		return sqltext.Literal(m.runDate(0) + " 00:00:00.000000")
	case design.DMSSequenceColumn:
		return fmt.Sprintf("'%d'", 10+r.version)
	}
	from := m.d.FeedOrigin(c)
	if from.Expression == "" {
		return ""
	}
	var parts []any
	for _, path := range from.From {
		part := m.d.Rows.Feed[slices.IndexFunc(m.d.Rows.Feed, func(other column.Column) bool { return slices.Equal(m.d.FeedOrigin(other).From, []string{path}) })]
		parts = append(parts, m.value(part, r))
	}
	return fmt.Sprintf(from.Expression, parts...)
}
