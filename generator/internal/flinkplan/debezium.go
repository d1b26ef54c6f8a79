package flinkplan

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// feed is what the blueprints in sql/flink are filled in with. They lead from Debezium's messages to rows of the declared columns.
type feed struct {
	sqltemplate.Feed
	// From is the relation that the step reads.
	From string
}

func feedOf(d *design.Design) feed { return feed{Feed: sqltemplate.Feed{Design: d}} }

// steps names the blueprints in their order. Only a job that drops resent messages keeps state for each partition of the topic.
func (f feed) steps() []string {
	if f.DropsResent() {
		return []string{"changes", "ordered", "typed"}
	}
	return []string{"changes", "typed"}
}

var (
	textType   = column.Type{Kind: column.String}
	numberType = column.Type{Kind: column.BigInt}
)

func record(name string, fields ...column.Column) column.Column {
	return column.Column{Name: name, Type: column.Type{Kind: column.Struct, Fields: fields}}
}

func typed(t column.Type, names ...string) []column.Column {
	columns := make([]column.Column, len(names))
	for i, name := range names {
		columns[i] = column.Column{Name: name, Type: t}
	}
	return columns
}

// wire gives the type that a column is read as. From JSON that is text, so that Flink rounds and wraps nothing.
func (f feed) wire(t column.Type) column.Type {
	switch t.Kind {
	case column.Binary, column.Map, column.Struct:
		return t
	case column.Array:
		element := f.wire(*t.Element)
		return column.Type{Kind: column.Array, Element: &element}
	}
	if f.JSON() {
		return textType
	}
	if wire, differs := map[column.Kind]column.Type{
		column.Date: {Kind: column.Int}, column.Timestamp: textType, column.TimestampNTZ: numberType, column.Decimal: textType,
	}[t.Kind]; differs {
		return wire
	}
	return t
}

// elements gives the source table's columns.
func (f feed) elements() []string {
	row := slices.Clone(f.Workload.Columns)
	for i := range row {
		row[i].Type = f.wire(row[i].Type)
	}
	fields := column.Column{Name: "fields", Type: column.Type{Kind: column.Array, Element: &textType}}
	message := slices.Concat(row, typed(textType, design.FlatDeletedColumn, "__op", f.SnapshotField(), design.ConnectorStamp), typed(numberType, design.FlatTimeColumn, "__ts_us"))
	message = withoutRepeats(message)
	if f.Wrapped() {
		origin := slices.Concat(typed(numberType, "ts_ms", "lsn"), typed(textType, "sequence", "snapshot"))
		if f.MySQL() {
			origin = slices.Concat(typed(numberType, "ts_ms", "pos"), typed(column.Type{Kind: column.Int}, "row"), typed(textType, "file", "snapshot"))
		}
		message = slices.Concat([]column.Column{record("before", row...), record("after", row...), record("source", origin...)},
			typed(textType, "op", design.ConnectorStamp), typed(numberType, "ts_us"))
		part := record("", fields).Type
		fields.Type.Element = &part
	}
	if f.JSON() {
		message = []column.Column{record("schema", fields), record("payload", message...)}
	}
	var elements []string
	for _, c := range message {
		c.NotNull = false
		elements = append(elements, field(c, false))
	}
	if f.DropsResent() {
		elements = append(elements, "`_partition` INT METADATA FROM 'partition' VIRTUAL", "`_arrival` AS PROCTIME()")
	}
	if f.InKafkaOrder() {
		elements = append(elements, "`_offset` BIGINT METADATA FROM 'offset' VIRTUAL")
	}
	return elements
}

func withoutRepeats(columns []column.Column) []column.Column {
	var kept []column.Column
	for _, c := range columns {
		if _, has := column.Find(kept, c.Name); !has {
			kept = append(kept, c)
		}
	}
	return kept
}

// In gives a part of the message by its dotted path.
func (f feed) In(path string) string {
	if f.JSON() {
		path = "payload." + path
	}
	return shape.Path(path)
}

// Op gives the message's operation.
func (f feed) Op() string {
	if f.Wrapped() {
		return f.In("op")
	}
	return f.In("__op")
}

// Differs gives the condition that an update changes any of the columns.
func (f feed) Differs(names []string) string {
	changed := []string{"FALSE"}
	for _, name := range names {
		changed = append(changed, f.In("before."+name)+" IS DISTINCT FROM "+f.In("after."+name))
	}
	return f.In("op") + " = 'u' AND " + f.In("before") + " IS NOT NULL AND (" + strings.Join(changed[min(1, len(names)):], " OR ") + ")"
}

// FeedColumn gives the SQL for one of the feed's own columns.
func (f feed) FeedColumn(c column.Column) string {
	value := f.In(f.FeedOrigin(c).From[0])
	switch c.Name {
	case design.LSNColumn: // a transaction that was open when the snapshot began has places below the snapshot's
		return "CASE WHEN " + f.Op() + " = 'r' THEN 0 ELSE " + value + " END"
	case design.BinFileColumn:
		return "COALESCE(" + value + ", '')"
	case design.BinPositionColumn:
		return "COALESCE(" + value + ", 0)"
	}
	return value
}

// Value gives a column in its declared type, or null if it does not fit.
func (f feed) Value(c column.Column) string {
	name := sqltext.Name(c.Name)
	number := "TRY_CAST(" + name + " AS BIGINT)"
	switch kind := c.Type.Kind; {
	case kind == column.Date:
		return fmt.Sprintf("CASE WHEN %s THEN TIMESTAMPADD(DAY, TRY_CAST(%s AS INT), DATE '1970-01-01') END", f.Fits(c), name)
	case kind == column.Timestamp, kind == column.TimestampNTZ:
		return fmt.Sprintf("CASE WHEN %s THEN %s\n  WHEN %s THEN %s END", inYears(number), indent(fromMicros(number)), isoText(name), indent(fromText("CAST("+name+" AS STRING)")))
	case typeOf(f.wire(c.Type), false) == typeOf(c.Type, false):
		return name
	}
	return "TRY_CAST(" + name + " AS " + typeOf(c.Type, false) + ")"
}
