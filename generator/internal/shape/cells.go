package shape

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// nested stands for the declared type of a column that is read as JSON, as it comes.
const nested = "nested"

// leaf gives the type of a column's values, and whether it has a list of them.
func leaf(t column.Type) (name string, list bool) {
	if list = t.Kind == column.Array; list {
		t = *t.Element
	}
	if t.Element != nil || t.Kind == column.Struct {
		return nested, false
	}
	return t.String(), list
}

func (f feed) schemas() step {
	st := step{
		name: "schemas", about: "declared has the columns of hudigen.yaml, and present those that the database sent last.",
		columns: []string{"*"},
	}
	var entries []string
	for _, c := range f.W.Columns {
		name, list := leaf(c.Type)
		if list {
			name += "[]"
		}
		entries = append(entries, "\n  "+sqltext.Literal(strings.ToLower(c.Name))+", '"+name+"'")
	}
	present := "map_keys(cells)"
	if !f.Wrapped() {
		present = "filter(map_keys(cells), name -> left(name, 2) != '__' AND name NOT IN ('" + design.Stamp + "'" + f.streamerCells() + "))"
	}
	st.columns = append(st.columns, "map("+strings.Join(entries, ",")+") AS declared", "(SELECT max_by("+present+", sent) FROM changes) AS present")
	if f.described {
		name := "field"
		if f.W.Source.Format == q.AvroRegistry {
			name = "name"
		}
		st.columns = append(st.columns, "map_from_entries(transform(from_json(fields, 'array<string>'),\n  field -> (lower(get_json_object(field, '$."+name+"')), field))) AS field_of")
	}
	if f.keepsLast() {
		st.checks = []string{"age = 1"}
	}
	return st
}

// streamerCells lists, after a comma, what the streamer adds to a flat row that it has decoded.
func (f feed) streamerCells() string {
	if f.described || !f.Writer.Streamer() || !f.InKafkaOrder() {
		return ""
	}
	return ", '" + strings.Join(design.StreamerKafkaColumns, "', '") + "'"
}

// values says how each declared column has come: its kind is Debezium's logical type, and wire the plain one.
func (f feed) values() step {
	facts := `
  'field', field_of[name],
  'kind', regexp_extract(field_of[name], '"(io.debezium|org.apache.kafka.connect).(data|time).([A-Za-z]+)"', 3),
  'wire', regexp_extract(field_of[name], '("type":.?|"null",|"items":.?)"(bytes|double)"', 2),
  'list', field_of[name] LIKE '%"type":"array"%'`
	if !f.described { // the connector's mark vouches for the units
		wire := "regexp_extract(lower(fields), '[<,]' || name || ':(array<)?([a-z]+)', 2)"
		facts = `
  'field', '{}',
  'kind', CASE WHEN ` + wire + ` NOT IN ('int', 'bigint') THEN '' WHEN type LIKE 'date%' THEN 'Date'
    WHEN type LIKE 'timestamp%' THEN 'MicroTimestamp' WHEN type LIKE 'string%' THEN 'Number' ELSE '' END,
  'wire', replace(` + wire + `, 'binary', 'bytes'),
  'list', instr(lower(fields), name || ':array<') > 0`
	}
	return step{
		name: "described", about: "How each column has come: kind is Debezium's logical type, and wire the plain one.",
		columns: []string{"*", `transform_values(declared, (name, type) -> named_struct(
  'type', replace(type, '[]'),
  'values', IF(type LIKE '%[]', from_json(cells[name], 'array<string>'), array(cells[name])),` + facts + `)) AS columns`},
	}
}

// plainText turns the value v of the column c into the text that Spark casts from, and that the database would print.
const plainText = `coalesce(CASE
  WHEN c.kind = 'Date' AND abs(try_cast(v AS bigint)) > 2e9 OR c.kind LIKE '%Timestamp' AND abs(try_cast(v AS double)) > 9e18
    THEN IF(v LIKE '-%', '-infinity', 'infinity')
  WHEN c.kind = 'Date' THEN CAST(date_from_unix_date(try_cast(v AS int)) AS string)
  WHEN c.kind = 'Timestamp' THEN CAST(timestamp_millis(try_cast(v AS bigint)) AS string)
  WHEN c.kind = 'MicroTimestamp' THEN CAST(timestamp_micros(try_cast(v AS bigint)) AS string)
  WHEN c.kind LIKE 'Iso%' THEN rtrim('Z', v)
  WHEN c.kind IN ('Time', 'MicroTime') AND c.type = 'string' THEN aggregate(
    array(), abs(CAST(v AS bigint)) * IF(c.kind = 'Time', 1000, 1), (n, x) -> n, n -> IF(v LIKE '-%', '-', '') ||
    format_string('%02d', n DIV 3600000000) || substr(CAST(timestamp_micros(n) AS string), 14))
  WHEN c.kind = 'Bits' THEN aggregate(
    regexp_extract_all(hex(unbase64(v)), '..', 0), '', (bytes, byte) -> byte || bytes, bytes -> CASE c.type
      WHEN 'string' THEN lpad(conv('0' || bytes, 16, 2), LENGTH, '0')
      WHEN 'binary' THEN base64(unhex(right(repeat('0', 16) || bytes, CAST((LENGTH + 7) DIV 8 * 2 AS int))))
      ELSE conv('0' || bytes, 16, 10) END)
  WHEN c.kind LIKE '%Decimal' THEN aggregate(
    regexp_extract_all(hex(unbase64(coalesce(get_json_object(v, '$.value'), v))), '..', 0), CAST(NULL AS decimal(38)),
    (n, byte) -> CAST(coalesce(n, IF(byte < '8', 0, -1)) * 256 + CAST(conv(byte, 16, 10) AS int) AS decimal(38)),
    n -> IF(n < 0, '-', '') || rtrim('.', regexp_replace(
      lpad(abs(n), greatest(length(abs(n)), SCALE + 1), '0'), '(.{' || SCALE || '})$', '.$1')))
  END, v)`

func (f feed) texts() step {
	text := strings.NewReplacer(
		"LENGTH", "CAST("+parameter("c.field", "length")+" AS int)",
		"SCALE", "CAST("+parameter("v || c.field", "scale")+" AS int)",
	).Replace(plainText)
	return step{
		name: "texts", about: "Each value as plain text, in the unit that its schema names.",
		columns: []string{"*", "transform_values(columns, (name, c) -> transform(c.values, v -> " + text + ")) AS texts"},
	}
}

func parameter(in, name string) string {
	return "regexp_extract(" + in + `, '"` + name + `":"?([0-9]+)', 1)`
}

// problem is a condition that stops the job, and the SQL for what it then says.
type problem struct{ when, says string }

func firstOf(problems []problem) string {
	var text strings.Builder
	for _, p := range problems {
		text.WriteString("\n  WHEN " + p.when + "\n    THEN " + p.says)
	}
	return "CASE" + text.String() + "\n  END"
}

// about says something of the column that the SQL calls name.
func about(message string) string { return "name || " + sqltext.Literal(" "+message) }

func isPlaceholder(cell string) string {
	forms := make([]string, len(design.PlaceholderForms))
	for i, form := range design.PlaceholderForms {
		forms[i] = sqltext.Literal(form)
	}
	return cell + " IN (\n      " + strings.Join(forms, ",\n      ") + ")"
}

func (f feed) connectorProblems() []problem {
	switch {
	case f.W.Source.Connector == q.ExistingConnector:
		return nil
	case !f.described:
		return []problem{{"NOT keeps_nulls", sqltext.Literal(design.OtherConnector)}}
	}
	return []problem{{design.Stamp + " IS NULL", sqltext.Literal(design.OtherConnector + " " + design.OrExisting)}}
}

// columnProblems are those of the column c, whose name is name.
func (f feed) columnProblems() []problem {
	var problems []problem
	if f.W.Source.Envelope != q.DebeziumMySQL {
		problems = append(problems, problem{isPlaceholder("cells[name]"), about(design.PlaceholderIn)})
	}
	if f.described {
		problems = append(problems, problem{
			`NOT keeps_nulls AND c.field RLIKE '"optional":true|"null"'` + "\n" +
				`    AND get_json_object(c.field, '$.default') = IF(c.wire = 'bytes', get_json_object(c.field, '$.default'), cells[name])`,
			about(design.MayBeNull),
		}, problem{
			`c.kind RLIKE 'Nano|Structured|MicroDuration' OR c.wire = 'double' AND c.type LIKE 'decimal%'` + "\n" +
				`    OR c.kind = 'Decimal' AND lower(image) RLIKE '"' || name || '":[-0-9]'`,
			about(design.Inexact),
		})
	}
	if f.W.Source.Envelope != q.DebeziumPostgres {
		problems = append(problems, problem{"c.type = '" + design.UnsignedType + "' AND c.wire != 'bytes' AND cells[name] RLIKE '^-[0-9]+$'", about(design.Unsigned)})
	}
	return append(problems, problem{
		`c.kind = 'Number' OR c.kind = '' AND (c.wire = 'bytes') != (c.type = 'binary') OR c.wire = 'double' AND c.type = 'float'
    OR c.kind LIKE '%Timestamp' AND c.type = 'date' OR c.type RLIKE 'date|time' AND texts[name][0] RLIKE '^[0-9]+$'
    OR c.list AND c.kind RLIKE 'Time|Date|Decimal|Bits' AND declared[name] NOT LIKE '%[]'
    OR c.kind = 'Bits' AND CAST(` + parameter("c.field", "length") + ` AS int) > 64
    OR cells[name] IS NOT NULL AND (c.values IS NULL OR exists(texts[name], v -> v IS NOT NULL AND ` + f.unfit() + `))`,
		"name || ' does not fit ' || declared[name] || " + sqltext.Literal(". "+design.Unfit),
	})
}

// unfit gives the condition that the text v is no value of c's type, or would be rounded.
func (f feed) unfit() string {
	var cases []string
	for _, c := range f.W.Columns {
		name, list := leaf(c.Type)
		t := c.Type
		if list {
			t = *t.Element
		}
		when := "\n      WHEN '" + name + "' THEN try_cast(v AS " + name + ") IS NULL"
		if t.Kind == column.Decimal {
			when += fmt.Sprintf(" OR v RLIKE '[.][0-9]{%d}0*[1-9]'", t.Scale)
		}
		if name != nested && t.Kind != column.String && t.Kind != column.Binary && !slices.Contains(cases, when) {
			cases = append(cases, when)
		}
	}
	if cases == nil {
		return "false"
	}
	return "CASE c.type" + strings.Join(cases, "") + " ELSE false END"
}

// rowProblems are those of a change as a whole.
func (f feed) rowProblems() []problem {
	list := func(names string) string { return "array_join(" + names + ", ', ')" }
	unknown, missing := "array_except(present, map_keys(declared))", "array_except(map_keys(declared), present)"
	if !f.Wrapped() {
		missing = "filter(" + missing + ", name -> left(name, 2) != '__')"
	}
	problems := []problem{
		{"size(" + unknown + ") > 0", sqltext.Literal(design.UnknownColumns[0]) + " || " + list(unknown) + " || " + sqltext.Literal(design.UnknownColumns[1])},
		{"size(" + missing + ") > 0", sqltext.Literal(design.MissingColumns[0]) + " || " + list(missing) + " || " + sqltext.Literal(design.MissingColumns[1])},
	}
	if keyOnly := f.keyOnly(); keyOnly != "" {
		problems = append(problems, problem{"op = 'd' AND " + keyOnly, sqltext.Literal(design.KeyOnly)})
	}
	var moved []string
	if where := f.locatingCells("cells"); where != "" && f.Wrapped() {
		problems = append(problems, problem{"op = 'u' AND old_cells IS NULL", sqltext.Literal(design.KeyOnly)})
		moved = append(moved, "op = 'u' AND "+f.locatingCells("old_cells")+" != "+where)
	}
	if f.locatingCells("cells") != "" && f.keepsLast() {
		moved = append(moved, "moved")
	}
	if moved != nil {
		problems = append(problems, problem{strings.Join(moved, " OR "), sqltext.Literal(design.Moved)})
	}
	if key := f.SourceKey(); key != nil && f.Mirror() && f.Wrapped() {
		differs := "array(" + strings.Join(lookUp("old_cells", key), ", ") + ") != array(" + strings.Join(lookUp("cells", key), ", ") + ")"
		problems = append(problems, problem{"old_cells IS NOT NULL AND " + differs, sqltext.Literal(design.KeyChanged)})
	}
	return problems
}

// keyOnly gives the condition that all but the key is null, or what Debezium makes up for a required column; "" if that does no harm.
func (f feed) keyOnly() string {
	key := f.SourceKey()
	if !f.NeedsWholeDeletes() || len(key) == len(f.W.Columns) {
		return ""
	}
	isKey := ""
	for _, name := range key {
		isKey += "name = " + sqltext.Literal(strings.ToLower(name)) + " OR "
	}
	blank := "forall(map_keys(declared), name -> " + isKey + "cells[name] IS NULL\n" +
		"    OR cells[name] RLIKE " + sqltext.Literal(design.Blank) + " OR cells[name] <=> get_json_object(columns[name].field, '$.default'))"
	for _, name := range slices.Concat(f.LocatedBy(), f.OwnOrdering()) {
		// Without the schema, a default passes for a real value.
		if c, _ := column.Find(f.W.Columns, name); !f.described && design.IsTime(c.Type.Kind) {
			blank += " OR " + lookUp("cells", []string{name})[0] + " RLIKE " + sqltext.Literal(design.Blank)
		}
	}
	return "(" + blank + ")"
}

func (f feed) judged() step {
	problems := slices.Concat(f.rowProblems(), []problem{{"op = 'd'", "NULL"}}, f.connectorProblems())
	inColumns := "array_min(map_values(transform_values(columns, (name, c) -> " + firstOf(f.columnProblems()) + ")))"
	where := ""
	if f.InKafkaOrder() {
		where = " || ' (partition ' || kafka_partition || ', offset ' || kafka_offset || ')'"
	}
	return step{
		name: "judged", does: []string{"stops at a change that would leave the table unlike its source"},
		columns: []string{"*", sqltext.Literal(design.Stop("")) + " || " + strings.TrimSuffix(firstOf(problems), "END") + "ELSE " + inColumns + " END" + where + " AS problem"},
	}
}

func (f feed) typed() step {
	st := step{
		name: "typed", does: []string{"restores the declared types"},
		from: "(SELECT *, IF(problem IS NULL, texts, raise_error(problem)) AS plain FROM %s)",
	}
	for _, c := range f.W.Columns {
		values := lookUp("plain", []string{c.Name})[0]
		var value string
		switch name, list := leaf(c.Type); {
		case name == nested:
			value = fmt.Sprintf("from_json(%s[0], %s, map('mode', 'FAILFAST'))", values, sqltext.Literal(c.Type.String()))
		case name == string(column.Binary) && list:
			value = "transform(" + values + ", v -> unbase64(v))"
		case name == string(column.Binary):
			value = "unbase64(" + values + "[0])"
		case list:
			value = "try_cast(" + values + " AS " + c.Type.String() + ")"
		case name == string(column.String):
			value = values + "[0]"
		default:
			value = "try_cast(" + values + "[0] AS " + name + ")"
		}
		st.columns = append(st.columns, value+" AS "+sqltext.Name(c.Name))
	}
	st.columns = append(st.columns, f.feedColumns()...)
	return st
}
