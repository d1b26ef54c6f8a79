package flinkplan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// Since names the variable that holds the time from which messages must have the declared columns.
func (feed) Since() string { return env.ColumnsSince.Name }

// flatFields is how many fields the generated connector adds to a flat row.
const flatFields = 6

// Width is how many fields a message's row has when it has all the declared columns.
func (f feed) Width() int {
	if f.Wrapped() {
		return len(f.Columns())
	}
	return len(f.Columns()) + flatFields
}

// firstField searches the list of the message's fields, where each is JSON and ends in a semicolon, and gives the pattern's group.
func firstField(pattern string) string {
	return "REGEXP_EXTRACT(`_fields`, " + sqltext.FlinkLiteral(pattern) + ", 1)"
}

// firstSentAs gives the first of the named fields whose schema matches wire.
func firstSentAs(wire, names string) string {
	return firstField(wire + `[^;]*"field":"(` + names + `)"[}];`)
}

// UnknownField gives the first field that is not declared.
func (f feed) UnknownField() string {
	known := cmp.Or(strings.Join(column.Names(f.Columns()), "|"), "-") // which is no column's name
	if !f.Wrapped() {
		known += "|__[a-z_]+|" + f.Stamp()
	}
	return firstField(`"field":"(?!(?:` + known + `)")([^"]+)"[}];`)
}

// InexactField gives the first field whose form loses digits or months.
func (feed) InexactField() string {
	return firstSentAs(`(?:time[.](?:Nano|Structured|Iso|MicroDuration|Timestamp"|Time")|Decimal")`, `[^"]+`)
}

// mistypings has the forms that Flink cannot turn into a declared type.
var mistypings = []struct {
	wire     string
	declared []column.Kind
}{
	{`(?:time[.](?:Date|Micro)|"bytes")`, []column.Kind{column.String}},
	{`time[.]Micro`, []column.Kind{column.Date}},
	{`time[.](?:Date|MicroTime")`, []column.Kind{column.Timestamp, column.TimestampNTZ}},
	{`"type":"double"`, []column.Kind{column.Float, column.Decimal}},
	{`(?:"length":"(?:9|[0-9]{2,})"|"type":"string")`, []column.Kind{column.Binary}},
}

// MistypedFields gives, for each such form that a column could have, the first field that has it.
func (f feed) MistypedFields() (found []string) {
	for _, wrong := range mistypings {
		var names []string
		for _, c := range f.Columns() {
			if slices.Contains(wrong.declared, shape.Leaf(c.Type).Kind) {
				names = append(names, c.Name)
			}
		}
		if names != nil {
			found = append(found, firstSentAs(wrong.wire, strings.Join(names, "|")))
		}
	}
	return found
}

// BesideKey gives the declared columns that are no part of the key.
func (f feed) BesideKey() []column.Column {
	return slices.DeleteFunc(slices.Clone(f.Columns()), func(c column.Column) bool { return slices.Contains(f.Merge.Key, c.Name) })
}

func asText(value string) string { return "CAST(" + value + " AS STRING)" }

func inYears(micros string) string {
	return micros + " BETWEEN -62135596800000000 AND 253402300799999999"
}

func isoText(value string) string { return "REGEXP(" + asText(value) + ", '^[0-9]{4}-')" }

// Fits gives the condition that a value is one of its declared type, and would not be rounded; "" if every value is.
func (f feed) Fits(c column.Column) string {
	name, t := sqltext.Name(c.Name), shape.Leaf(c.Type)
	number := "TRY_CAST(" + name + " AS BIGINT)"
	casts := "TRY_CAST(" + name + " AS " + typeOf(c.Type, false) + ") IS NOT NULL"
	lacks := func(pattern string) string { return " AND NOT REGEXP(" + asText(name) + ", '" + pattern + "')" }
	switch t.Kind {
	case column.Date:
		return number + " BETWEEN -719162 AND 2932896"
	case column.Timestamp, column.TimestampNTZ:
		return inYears(number) + " OR " + isoText(name)
	case column.Decimal:
		pattern := fmt.Sprintf("[.][0-9]{%d}0*[1-9]|(?<![.0-9])[1-9][0-9]{%d}", t.Scale, t.Precision-t.Scale)
		if t.String() == f.UnsignedType() && !f.Postgres() {
			pattern += "|-"
		}
		return casts + lacks(pattern)
	case column.TinyInt, column.SmallInt, column.Int, column.BigInt:
		if f.JSON() {
			return casts + lacks("[.]")
		}
	case column.Boolean, column.Float, column.Double:
		if f.JSON() {
			return casts
		}
	}
	return ""
}

// KeyOnly gives the condition that what a delete needs is null, or made up by Debezium; "" if that does no harm.
func (f feed) KeyOnly() string {
	if !f.NeedsWholeDeletes() {
		return ""
	}
	var all, times []string
	needed := f.NeededTimes()
	for _, c := range f.Workload.Columns {
		name := sqltext.Name(c.Name)
		blank := "(" + name + " IS NULL OR REGEXP(" + asText(name) + ", " + sqltext.FlinkLiteral(sqltemplate.Text("blank", nil)) + "))"
		if !slices.Contains(f.Merge.Key, c.Name) {
			all = append(all, blank)
		}
		// Without the schema's defaults, which pass for real values.
		if slices.Contains(needed, c.Name) {
			times = append(times, blank)
		}
	}
	if all == nil {
		return ""
	}
	return "(" + strings.Join(append([]string{strings.Join(all, "\n    AND ")}, times...), "\n    OR ") + ")"
}

// checkPartitions is shape.CheckPartitions for Flink; "" if there is nothing to check.
func checkPartitions(d *design.Design) string {
	var cases string
	matches := func(text, pattern string) string {
		return "REGEXP(" + text + ", " + sqltext.FlinkLiteral(pattern) + ")"
	}
	for _, odd := range shape.OddValues(d, matches) {
		cases += "\n  WHEN " + odd.When + "\n    THEN " + sqltext.FlinkLiteral(odd.Stop+" ")
	}
	if cases == "" {
		return ""
	}
	if d.Merge.RemovesRows() {
		cases = "\n  WHEN " + marked(d) + "\n    THEN ''" + cases
	}
	return "CAST(CASE" + cases + "\n  ELSE '' END || '0' AS BIGINT) = 0"
}
