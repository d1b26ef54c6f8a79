package flinkplan

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// feed plans the way from Debezium's messages to rows of the declared columns.
type feed struct{ *design.Design }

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

func (f feed) described() bool { return f.W.Source.Format == q.JSON }

// remembers reports whether the job keeps state for each partition of the topic.
func (f feed) remembers() bool { return f.DropsResent() }

// wire gives the type that a column is read as. From JSON that is text, so that Flink rounds and wraps nothing.
func (f feed) wire(t column.Type) column.Type {
	switch t.Kind {
	case column.Binary, column.Map, column.Struct:
		return t
	case column.Array:
		element := f.wire(*t.Element)
		return column.Type{Kind: column.Array, Element: &element}
	}
	if f.described() {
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
	row := slices.Clone(f.W.Columns)
	for i := range row {
		row[i].Type = f.wire(row[i].Type)
	}
	fields := column.Column{Name: "fields", Type: column.Type{Kind: column.Array, Element: &textType}}
	message := slices.Concat(row, typed(textType, design.FlatDeletedColumn, "__op", f.SnapshotField(), design.Stamp), typed(numberType, design.FlatTimeColumn, "__ts_us"))
	message = withoutRepeats(message)
	if f.Wrapped() {
		origin := slices.Concat(typed(numberType, "ts_ms", "lsn"), typed(textType, "sequence", "snapshot"))
		if f.W.Source.Envelope == q.DebeziumMySQL {
			origin = slices.Concat(typed(numberType, "ts_ms", "pos"), typed(column.Type{Kind: column.Int}, "row"), typed(textType, "file", "snapshot"))
		}
		message = slices.Concat([]column.Column{record("before", row...), record("after", row...), record("source", origin...)},
			typed(textType, "op", design.Stamp), typed(numberType, "ts_us"))
		part := record("", fields).Type
		fields.Type.Element = &part
	}
	if f.described() {
		message = []column.Column{record("schema", fields), record("payload", message...)}
	}
	var elements []string
	for _, c := range message {
		c.NotNull = false
		elements = append(elements, field(c, false))
	}
	if f.remembers() {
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

// in gives a part of the message by its dotted path.
func (f feed) in(path string) string {
	parts := strings.Split(path, ".")
	if f.described() {
		parts = append([]string{"payload"}, parts...)
	}
	for i := range parts {
		parts[i] = sqltext.Name(parts[i])
	}
	return strings.Join(parts, ".")
}

func (f feed) steps() []Step {
	steps := []Step{f.changes()}
	if f.remembers() {
		steps = append(steps, Step{
			Name: "ordered", Columns: []string{"*", "`_offset` + MAX(`_sent` - `_offset`) OVER `so_far` AS `_order`", "MAX(`_newest`) OVER `so_far` AS `_newest_so_far`"},
			Window: "`so_far` AS (PARTITION BY `_partition` ORDER BY `_arrival` ROWS UNBOUNDED PRECEDING)",
			Purpose: "A change's order is the time at which it was sent, raised where need be above that of the message before it. " +
				"So it follows Kafka's order, and also holds from one topic or server to the next.",
		})
	}
	return append(steps, f.typed())
}

// changes gives each message the same columns, whatever its envelope.
func (f feed) changes() Step {
	st := Step{Name: "changes", Purpose: "A row for each change. _sent is when Debezium handled it, in microseconds."}
	op, sent, fields := f.in("__op"), f.in("__ts_us"), "`schema`.`fields`"
	marked, position := f.in(design.Stamp)+" IS NOT NULL", f.in(f.SnapshotField())
	if f.Wrapped() {
		position = f.in("source." + f.SnapshotField())
		op, sent, fields = f.in("op"), f.in("ts_us"), "`schema`.`fields`[1].`fields`"
		// The connector leaves this field null, so that it shows whether the converter puts defaults in place of nulls.
		marked += " AND " + position + " IS DISTINCT FROM 'false'"
	}
	for _, c := range f.W.Columns {
		value := f.in(c.Name)
		if f.Wrapped() {
			value = fmt.Sprintf("CASE WHEN %s = 'd' THEN %s ELSE %s END", op, f.in("before."+c.Name), f.in("after."+c.Name))
		}
		st.Columns = append(st.Columns, value+" AS "+sqltext.Name(c.Name))
	}
	for _, c := range f.Rows.Feed {
		if c.Name != design.OrderColumn {
			st.Columns = append(st.Columns, f.feedColumn(c, op)+" AS "+sqltext.Name(c.Name))
		}
	}
	st.Columns = append(st.Columns, op+" AS `_op`", sent+" AS `_sent`", marked+" AS `_marked`")
	if f.described() {
		st.Columns = append(st.Columns, "ARRAY_JOIN("+fields+", ';') || ';' AS `_fields`", "CARDINALITY("+fields+") AS `_width`")
	}
	if f.SeesSnapshots() {
		st.Columns = append(st.Columns, position+" LIKE 'first%' AND `_offset` > 0 AS `_anew`")
	}
	if f.Wrapped() && f.Mirror() {
		st.Columns = append(st.Columns, f.differs(f.SourceKey())+" AS `_rekeyed`")
		if located := f.located(); located != nil {
			st.Columns = append(st.Columns, f.differs(located)+" AS `_moved`", op+" = 'u' AND "+f.in("before")+" IS NULL AS `_bare`")
		}
	}
	if f.remembers() {
		st.Purpose += " _place sorts as the database's log does."
		st.Columns = append(st.Columns, f.place()+" AS `_place`", "CASE WHEN "+op+" <> 'r' THEN "+padded(sent, 19)+" || "+f.place()+" END AS `_newest`", "`_partition`", "`_offset`", "`_arrival`")
	}
	return st
}

// located names the declared columns that the index needs beside the key.
func (f feed) located() []string {
	names := slices.DeleteFunc(f.LocatedBy(), func(name string) bool { _, ok := column.Find(f.W.Columns, name); return !ok })
	if len(names) == 0 {
		return nil
	}
	return names
}

// differs gives the condition that an update changes any of the columns.
func (f feed) differs(names []string) string {
	changed := []string{"FALSE"}
	for _, name := range names {
		changed = append(changed, f.in("before."+name)+" IS DISTINCT FROM "+f.in("after."+name))
	}
	return f.in("op") + " = 'u' AND " + f.in("before") + " IS NOT NULL AND (" + strings.Join(changed[min(1, len(names)):], " OR ") + ")"
}

func padded(value string, width int) string {
	return fmt.Sprintf("LPAD(CAST(%s AS STRING), %d, '0')", value, width)
}

// place is null for a row of an incremental snapshot, which has no place in the log.
func (f feed) place() string {
	switch f.W.Source.Envelope {
	case q.DebeziumPostgres: // by the commit before the change's own, since the changes of transactions interleave
		lsn := f.in("source.lsn")
		return padded("COALESCE(CAST(REGEXP_EXTRACT("+f.in("source.sequence")+`, '^."([0-9]+)', 1) AS BIGINT), `+lsn+")", 20) + " || " + padded(lsn, 20)
	case q.DebeziumMySQL:
		return "NULLIF(" + f.in("source.file") + ", '') || " + padded(f.in("source.pos"), 20) + " || " + padded(f.in("source.row"), 10)
	}
	return padded(f.in(design.FlatTimeColumn), 20)
}

func (f feed) feedColumn(c column.Column, op string) string {
	value := f.in(f.Fed(c).From[0])
	switch c.Name {
	case design.LSNColumn: // a transaction that was open when the snapshot began has places below the snapshot's
		return "CASE WHEN " + op + " = 'r' THEN 0 ELSE " + value + " END"
	case design.BinFileColumn:
		return "COALESCE(" + value + ", '')"
	case design.BinPositionColumn:
		return "COALESCE(" + value + ", 0)"
	}
	return value
}

func (f feed) typed() Step {
	st := Step{Name: "typed", Purpose: "Restores the declared types, with times in UTC. Flink's SQL cannot raise an error, " +
		"so a change that would leave the table unlike its source stops the job by a cast that fails on the reason."}
	for _, c := range f.W.Columns {
		st.Columns = append(st.Columns, f.value(c)+" AS "+sqltext.Name(c.Name))
	}
	for _, c := range f.Rows.Feed {
		switch name := sqltext.Name(c.Name); {
		case c.Name != design.OrderColumn:
			st.Columns = append(st.Columns, name)
		case f.remembers():
			st.Columns = append(st.Columns, "`_order` AS "+name)
		default:
			st.Columns = append(st.Columns, "`_sent` AS "+name)
		}
	}
	var dropped string
	if f.remembers() {
		st.Purpose += " A message that is older than one before it, both by the clock and in the log, has been sent again and is dropped."
		dropped += "\n  WHEN `_sent` < CAST(LEFT(`_newest_so_far`, 19) AS BIGINT) AND `_place` < SUBSTRING(`_newest_so_far`, 20) THEN FALSE"
	}
	if f.Merge.Deletes == q.NoDeletes && f.Wrapped() {
		dropped += "\n  WHEN `_op` = 't' THEN FALSE"
	}
	st.Where = "CAST(COALESCE('" + design.StopPrefix + "' || " + indent(f.problem()) + " || ' Sent at ', '')\n    || CAST(COALESCE(`_sent`, 0) AS STRING) AS BIGINT) >= 0"
	if dropped != "" {
		st.Where = "CASE" + dropped + "\n  ELSE " + st.Where + " END"
	}
	return st
}

// value gives a column in its declared type, or null if it does not fit.
func (f feed) value(c column.Column) string {
	name := sqltext.Name(c.Name)
	number := "TRY_CAST(" + name + " AS BIGINT)"
	switch kind := c.Type.Kind; {
	case kind == column.Date:
		return fmt.Sprintf("CASE WHEN %s THEN TIMESTAMPADD(DAY, TRY_CAST(%s AS INT), DATE '1970-01-01') END", f.fits(c), name)
	case kind == column.Timestamp, kind == column.TimestampNTZ:
		return fmt.Sprintf("CASE WHEN %s THEN %s\n  WHEN %s THEN %s END", inYears(number), indent(fromMicros(number)), isoText(name), indent(fromText("CAST("+name+" AS STRING)")))
	case typeOf(f.wire(c.Type), false) == typeOf(c.Type, false):
		return name
	}
	return "TRY_CAST(" + name + " AS " + typeOf(c.Type, false) + ")"
}
