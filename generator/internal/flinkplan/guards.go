package flinkplan

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// problem gives the SQL for why a change must stop the job; that is null if it need not.
func (f feed) problem() string {
	var text strings.Builder
	add := func(when, says string) { text.WriteString("\n  WHEN " + when + "\n    THEN " + says) }
	add("`_op` IS NULL", literal(design.NoChange))
	if f.Wrapped() {
		add("`_op` = 't'", literal(design.Truncated))
	}
	if f.SeesSnapshots() {
		add("`_anew`", literal(design.NewSnapshot))
	}
	add("NOT `_marked`", literal(design.OtherConnector))
	if f.described() {
		f.schemaProblems(add)
	}
	if keyOnly := f.keyOnly(); keyOnly != "" {
		add("`_op` = 'd' AND "+keyOnly, literal(design.KeyOnly))
	}
	if f.Wrapped() && f.Mirror() {
		add("`_rekeyed`", literal(design.KeyChanged))
		if f.located() != nil {
			add("`_bare`", literal(design.KeyOnly))
			add("`_moved`", literal(design.Moved))
		}
	}
	add("`_op` = 'd'", "CAST(NULL AS STRING)")
	for _, p := range []struct {
		when func(column.Column) string
		says string
	}{{f.placeholder, design.PlaceholderIn}, {f.unfit, "does not fit its type. " + design.Unfit}} {
		var cases string
		for _, c := range f.W.Columns {
			if when := p.when(c); when != "" {
				cases += "\n    WHEN " + when + " THEN " + literal(c.Name)
			}
		}
		if cases != "" {
			add("CASE"+cases+" END IS NOT NULL", "CASE"+cases+" END || "+literal(" "+p.says))
		}
	}
	return "CASE" + text.String() + "\n  END"
}

// schemaProblems are those that show in the list of the message's fields, where each is JSON and ends in a semicolon.
func (f feed) schemaProblems(add func(when, says string)) {
	first := func(pattern string) string { return "REGEXP_EXTRACT(`_fields`, " + literal(pattern) + ", 1)" }
	field := func(names string) string { return `[^;]*"field":"(` + names + `)"[}];` }
	named := func(keep func(column.Kind) bool) string {
		names := []string{"-"} // no column's name
		for _, c := range f.W.Columns {
			if keep(leaf(c.Type).Kind) {
				names = append(names, c.Name)
			}
		}
		return strings.Join(names[min(1, len(names)-1):], "|")
	}
	among := func(kinds ...column.Kind) func(column.Kind) bool {
		return func(kind column.Kind) bool { return slices.Contains(kinds, kind) }
	}
	known, width := named(func(column.Kind) bool { return true }), len(f.W.Columns)
	if !f.Wrapped() {
		known, width = known+"|__[a-z_]+|"+design.Stamp, width+flatFields
	}
	// A job that is restored after a column was declared reads again some changes from before the database had it.
	current := "`_sent` >= CAST('${" + env.ColumnsSince.Name + "}' AS BIGINT) AND "
	since := " Then set " + env.ColumnsSince.Name + " to the time that follows."
	unknown := first(`"field":"(?!(?:` + known + `)")([^"]+)"[}];`)
	add(current+unknown+" IS NOT NULL", literal(design.UnknownColumns[0])+" || "+unknown+" || "+literal(design.UnknownColumns[1]+since))
	add(fmt.Sprintf("%s`_width` < %d", current, width), literal(design.MissingColumns[0]+"one that the message's schema lacks"+design.MissingColumns[1]))

	inexact := first(`(?:time[.](?:Nano|Structured|Iso|MicroDuration|Timestamp"|Time")|Decimal")` + field(`[^"]+`))
	add(inexact+" IS NOT NULL", inexact+" || "+literal(" "+design.Inexact+" For BIGINT UNSIGNED, declare "+design.UnsignedType+"."))
	for _, wrong := range []struct {
		wire     string
		declared func(column.Kind) bool
	}{
		{`(?:time[.](?:Date|Micro)|"bytes")`, among(column.String)},
		{`time[.]Micro`, among(column.Date)},
		{`time[.](?:Date|MicroTime")`, among(column.Timestamp, column.TimestampNTZ)},
		{`"type":"double"`, among(column.Float, column.Decimal)},
		{`(?:"length":"(?:9|[0-9]{2,})"|"type":"string")`, among(column.Binary)},
	} {
		if names := named(wrong.declared); names != "-" {
			found := first(wrong.wire + field(names))
			add(found+" IS NOT NULL", found+" || "+literal(" comes in a form that Flink cannot turn into its type. Declare a time of day as bigint, and bytes as binary; or write with Spark."))
		}
	}
}

// flatFields is how many fields the generated connector adds to a flat row.
const flatFields = 6

func leaf(t column.Type) column.Type {
	if t.Kind == column.Array {
		return *t.Element
	}
	return t
}

func asText(value string) string { return "CAST(" + value + " AS STRING)" }

func (f feed) placeholder(c column.Column) string {
	name := sqltext.Name(c.Name)
	switch kind := c.Type.Kind; {
	case f.W.Source.Envelope == q.DebeziumMySQL, slices.Contains(f.Merge.Key, c.Name):
	case kind == column.String, kind == column.Binary:
		return "REGEXP(" + asText(name) + ", " + literal(`^(..)?(`+design.PlaceholderText+`(":"|"]|$)|5,95,100,101,98,101,122,105,117,109,95,|`+design.PlaceholderUUID+`"]$)`) + ")"
	case kind == column.Array:
		return "REGEXP(" + asText(name) + ", " + literal(`^.(`+design.PlaceholderText+`|95, 95, 100, 101, 98, 101, 122, 105, 117, 109, 95,.*|`+design.PlaceholderUUID+`).$`) + ")"
	}
	return ""
}

func (f feed) unfit(c column.Column) string {
	name := sqltext.Name(c.Name)
	if fits := f.fits(c); fits != "" {
		return name + " IS NOT NULL AND (" + fits + ") IS NOT TRUE"
	}
	return ""
}

func inYears(micros string) string {
	return micros + " BETWEEN -62135596800000000 AND 253402300799999999"
}

func isoText(value string) string { return "REGEXP(" + asText(value) + ", '^[0-9]{4}-')" }

// fits gives the condition that a value is one of its declared type, and would not be rounded; "" if every value is.
func (f feed) fits(c column.Column) string {
	name, t := sqltext.Name(c.Name), leaf(c.Type)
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
		if t.String() == design.UnsignedType && f.W.Source.Envelope != q.DebeziumPostgres {
			pattern += "|-"
		}
		return casts + lacks(pattern)
	case column.TinyInt, column.SmallInt, column.Int, column.BigInt:
		if f.described() {
			return casts + lacks("[.]")
		}
	case column.Boolean, column.Float, column.Double:
		if f.described() {
			return casts
		}
	}
	return ""
}

// keyOnly gives the condition that what a delete needs is null, or made up by Debezium; "" if that does no harm.
func (f feed) keyOnly() string {
	if !f.NeedsWholeDeletes() {
		return ""
	}
	var all, times []string
	for _, c := range f.W.Columns {
		name := sqltext.Name(c.Name)
		blank := "(" + name + " IS NULL OR REGEXP(" + asText(name) + ", " + literal(design.Blank) + "))"
		if !slices.Contains(f.Merge.Key, c.Name) {
			all = append(all, blank)
		}
		// Without the schema's defaults, which pass for real values.
		if design.IsTime(c.Type.Kind) && slices.Contains(slices.Concat(f.LocatedBy(), f.OwnOrdering()), c.Name) {
			times = append(times, blank)
		}
	}
	if all == nil {
		return ""
	}
	return "(" + strings.Join(append([]string{strings.Join(all, "\n    AND ")}, times...), "\n    OR ") + ")"
}
