package shape

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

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
			"NOT keeps_nulls AND c.optional AND c.preset = IF(c.wire = 'bytes', c.preset, cells[name])",
			about(design.MayBeNull),
		}, problem{
			`c.inexact OR c.kind = 'Decimal' AND lower(image) RLIKE '"' || ` + f.keyPattern() + ` || '":[-0-9]'`,
			about(design.Inexact),
		})
	}
	if f.W.Source.Envelope != q.DebeziumPostgres {
		problems = append(problems, problem{"c.type = '" + design.UnsignedType + "' AND c.wire != 'bytes' AND cells[name] RLIKE '^-[0-9]+$'", about(design.Unsigned)})
	}
	return append(problems, problem{
		`c.unlike OR c.kind = 'Bits' AND c.digits > 64 OR c.kind = '' AND c.type RLIKE '^(date|time)' AND texts[name][0] RLIKE '^[0-9]+$'
    OR cells[name] IS NOT NULL AND (texts[name] IS NULL OR exists(texts[name], v -> v IS NOT NULL AND ` + f.unfit() + `))`,
		"name || ' does not fit ' || declared[name] || " + sqltext.Literal(". "+design.Unfit),
	})
}

// unfit gives the condition that the text v is no value of c's type, or would be rounded.
func (f feed) unfit() string {
	var cases []string
	for _, c := range f.W.Columns {
		name, list := elementType(c.Type)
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
	const unknown, missing = "unknown_columns", "missing_columns"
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
		"    OR cells[name] RLIKE " + sqltext.Literal(design.Blank) + " OR cells[name] <=> columns[name].preset)"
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
	inColumns := "array_min(zip_with(map_keys(columns), map_values(columns), (name, c) -> " + firstOf(f.columnProblems()) + "))"
	where := ""
	if f.InKafkaOrder() {
		where = " || ' (partition ' || kafka_partition || ', offset ' || kafka_offset || ')'"
	}
	return step{
		name: "judged", does: []string{"stops at a change that would leave the table unlike its source"},
		columns: []string{"*", sqltext.Literal(design.Stop("")) + " || " + strings.TrimSuffix(firstOf(problems), "END") + "ELSE " + inColumns + " END" + where + " AS problem"},
	}
}
