package shape

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// nested stands for the declared type of a column that is read as JSON, as it comes.
const nested = "nested"

// elementType gives the type of a column's values, and whether it has a list of them.
func elementType(t column.Type) (name string, list bool) {
	if list = t.Kind == column.Array; list {
		t = *t.Element
	}
	if t.Element != nil || t.Kind == column.Struct {
		return nested, false
	}
	return t.String(), list
}

// schemas has a row for each schema in the batch, so that none is read for every message.
func (f feed) schemas() step {
	var entries []string
	for _, c := range f.W.Columns {
		name, list := elementType(c.Type)
		if list {
			name += "[]"
		}
		entries = append(entries, "\n  "+sqltext.Literal(strings.ToLower(c.Name))+", '"+name+"'")
	}
	names, began := "map_keys(cells)", ""
	if !f.Wrapped() {
		names = "filter(map_keys(cells), name -> left(name, 2) != '__' AND name NOT IN ('" + design.Stamp + "'" + f.streamerCells() + "))"
	}
	st := step{
		name: "schemas", about: "A row for each schema. declared has the columns of hudigen.yaml, and present those that the database sent last.",
		columns: []string{"fields", "map(" + strings.Join(entries, ",") + ") AS declared", "max_by(names, sent) OVER batch AS present"},
	}
	if f.Sweeps() {
		st.columns, began = append(st.columns, "max(began) OVER batch AS last_began"), ", max(began) AS began"
	}
	st.from = "(SELECT fields, max_by(" + names + ", sent) AS names, max(sent) AS sent" + began + " FROM changes GROUP BY fields)" +
		"\nWINDOW batch AS (PARTITION BY isnull(fields))" // all rows; without PARTITION BY, Spark would warn in each batch
	if f.described {
		name := "field"
		if f.W.Source.Format == q.AvroRegistry {
			name = "name"
		}
		st.columns = append(st.columns, "map_from_entries(transform(from_json(fields, 'array<string>'),\n  field -> ("+f.cellName("get_json_object(field, '$."+name+"')")+", field))) AS field_of")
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
  'wire', IF(field_of[name] LIKE '%"fields":%', '', regexp_extract(field_of[name], '("type":.?|"null",|"items":.?)"(bytes|double)"', 2)),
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
  'many', type LIKE '%[]',` + facts + `)) AS facts`},
	}
}

// traits works out what holds for every value of a column.
func (f feed) traits() step {
	unknown, missing := "array_except(present, map_keys(declared))", "array_except(map_keys(declared), present)"
	if !f.Wrapped() {
		missing = "filter(" + missing + ", name -> left(name, 2) != '__')"
	}
	st := step{name: "traits", columns: []string{"fields", "declared", unknown + " AS unknown_columns", missing + " AS missing_columns", `transform_values(facts, (name, c) -> struct(
  c.type, c.many, c.kind, c.wire,
  get_json_object(c.field, '$.default') AS preset,
  c.field RLIKE '"optional":true|"null"' AS optional,
  CAST(regexp_extract(c.field, '"(length|scale)":"?([0-9]+)', 2) AS int) AS digits,
  c.kind RLIKE 'Nano|Structured|MicroDuration' OR c.wire = 'double' AND c.type LIKE 'decimal%' AS inexact,
  c.kind = 'Number' OR c.kind = '' AND (c.wire = 'bytes') != (c.type = 'binary') OR c.wire = 'double' AND c.type = 'float'
    OR c.kind LIKE '%Timestamp' AND c.type = 'date' OR c.list AND NOT c.many AND c.kind RLIKE 'Time|Date|Decimal|Bits' AS unlike)) AS columns`}}
	if f.Sweeps() {
		st.columns = slices.Insert(st.columns, 2, "last_began")
	}
	return st
}

// plainText turns the value v of the column c into the text that Spark casts from, and that the database would print.
const plainText = `coalesce(CASE
  WHEN c.kind = '' OR v IS NULL THEN v
  WHEN c.kind = 'Date' AND abs(try_cast(v AS bigint)) > 2e9 OR c.kind LIKE '%Timestamp' AND abs(try_cast(v AS double)) > 9e18
    THEN IF(v LIKE '-%', '-infinity', 'infinity')
  WHEN c.kind = 'Date' THEN CAST(date_from_unix_date(try_cast(v AS int)) AS string)
  WHEN c.kind = 'Timestamp' THEN CAST(timestamp_millis(try_cast(v AS bigint)) AS string)
  WHEN c.kind = 'MicroTimestamp' THEN CAST(timestamp_micros(try_cast(v AS bigint)) AS string)
  WHEN c.kind LIKE 'Iso%' THEN trim(TRAILING 'Z' FROM v)
  WHEN c.kind IN ('Time', 'MicroTime') AND c.type = 'string' THEN aggregate(
    array(), abs(CAST(v AS bigint)) * IF(c.kind = 'Time', 1000, 1), (n, x) -> n, n -> IF(v LIKE '-%', '-', '') ||
    format_string('%02d', n DIV 3600000000) || substr(CAST(timestamp_micros(n) AS string), 14))
  WHEN c.kind = 'Bits' THEN aggregate(
    regexp_extract_all(hex(unbase64(v)), '..', 0), '', (bytes, byte) -> byte || bytes, bytes -> CASE c.type
      WHEN 'string' THEN lpad(conv('0' || bytes, 16, 2), c.digits, '0')
      WHEN 'binary' THEN base64(unhex(right(repeat('0', 16) || bytes, CAST((c.digits + 7) DIV 8 * 2 AS int))))
      ELSE conv('0' || bytes, 16, 10) END)
  WHEN c.kind LIKE '%Decimal' THEN aggregate(
    regexp_extract_all(hex(unbase64(coalesce(get_json_object(v, '$.value'), v))), '..', 0), CAST(NULL AS decimal(38)),
    (n, byte) -> CAST(coalesce(n, IF(byte < '8', 0, -1)) * 256 + CAST(conv(byte, 16, 10) AS int) AS decimal(38)),
    n -> IF(n < 0, '-', '') || trim(TRAILING '.' FROM regexp_replace(
      lpad(abs(n), greatest(length(abs(n)), SCALE + 1), '0'), '(.{' || SCALE || '})$', '.$1')))
  END, v)`

func (f feed) texts() step {
	text := strings.ReplaceAll(plainText, "SCALE", "coalesce(c.digits, CAST(get_json_object(v, '$.scale') AS int))")
	st := step{
		name: "texts", about: "Each value as plain text, in the unit that its schema names.", from: "changes JOIN traits USING (fields)",
		columns: []string{"/*+ BROADCAST(traits) */ *", "transform_values(columns, (name, c) ->\n" +
			"  transform(IF(c.many, from_json(cells[name], 'array<string>'), array(cells[name])), v -> " + text + ")) AS texts"},
	}
	if f.InKafkaOrder() {
		st.from = "latest JOIN traits USING (fields)"
	}
	if f.keepsLast() {
		st.checks = []string{"age = 1"}
	}
	if f.Sweeps() {
		st.about += " A full snapshot sends each row again, so what came before it need not be judged."
		st.checks = append(st.checks, "(op = 'd' OR "+design.OrderColumn+" >= coalesce(last_began, 0))")
	}
	return st
}

func (f feed) typed() step {
	st := step{
		name: "typed", does: []string{"restores the declared types"},
		from: "(SELECT *, IF(problem IS NULL, texts, raise_error(problem)) AS plain FROM %s)",
	}
	for _, c := range f.W.Columns {
		values := lookUp("plain", []string{c.Name})[0]
		var value string
		switch name, list := elementType(c.Type); {
		case name == nested:
			value = fromJSON(f.Design, c, values+"[0]")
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
