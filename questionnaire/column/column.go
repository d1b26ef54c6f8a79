// Package column describes a table's columns in Spark SQL's types.
//
// The package serves the hudigen command and is not a stable API.
package column

import (
	"fmt"
	"strings"
)

// Column is a column of a table, or a field of a struct.
type Column struct {
	Name    string
	Type    Type
	NotNull bool
	Comment string
}

// Kind is a Spark SQL type without its parameters.
type Kind string

// The kinds, by their canonical names.
const (
	Boolean      Kind = "boolean"
	TinyInt      Kind = "tinyint"
	SmallInt     Kind = "smallint"
	Int          Kind = "int"
	BigInt       Kind = "bigint"
	Float        Kind = "float"
	Double       Kind = "double"
	Decimal      Kind = "decimal"
	String       Kind = "string"
	Binary       Kind = "binary"
	Date         Kind = "date"
	Timestamp    Kind = "timestamp"
	TimestampNTZ Kind = "timestamp_ntz"
	Array        Kind = "array"
	Map          Kind = "map"
	Struct       Kind = "struct"
)

// Type is a Spark SQL type.
type Type struct {
	Kind             Kind
	Precision, Scale int      // of a decimal
	Element          *Type    // an array's element or a map's value; a map's key is always a string
	Fields           []Column // of a struct
}

// String gives the type in canonical Spark SQL, which ParseType reads back.
func (t Type) String() string {
	switch t.Kind {
	case Decimal:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	case Array:
		return "array<" + t.Element.String() + ">"
	case Map:
		return "map<string," + t.Element.String() + ">"
	case Struct:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = f.spelt(":")
		}
		return "struct<" + strings.Join(fields, ",") + ">"
	default:
		return string(t.Kind)
	}
}

var escaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\t", `\t`)

// FormatList writes columns on one line, as ParseList reads them.
func FormatList(columns []Column) string { return format(columns, ", ") }

// FormatLines is FormatList with a line for each column.
func FormatLines(columns []Column) string { return format(columns, ",\n") + "\n" }

func format(columns []Column, separator string) string {
	texts := make([]string, len(columns))
	for i, c := range columns {
		texts[i] = c.spelt(" ")
	}
	return strings.Join(texts, separator)
}

func (c Column) spelt(separator string) string {
	text := c.Name
	if !isAvroName(text) {
		text = "`" + strings.ReplaceAll(text, "`", "``") + "`"
	}
	text += separator + c.Type.String()
	if c.NotNull {
		text += " not null"
	}
	if c.Comment != "" {
		text += " comment '" + escaper.Replace(c.Comment) + "'"
	}
	return text
}

// Names lists the columns' names in order.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// Find returns the column of exactly that name.
func Find(columns []Column, name string) (Column, bool) {
	for _, c := range columns {
		if c.Name == name {
			return c, true
		}
	}
	return Column{}, false
}

// Clone copies columns, nested types included.
func Clone(columns []Column) []Column {
	if columns == nil {
		return nil
	}
	copied := make([]Column, len(columns))
	for i, c := range columns {
		c.Type = c.Type.clone()
		copied[i] = c
	}
	return copied
}

func (t Type) clone() Type {
	if t.Element != nil {
		element := t.Element.clone()
		t.Element = &element
	}
	t.Fields = Clone(t.Fields)
	return t
}

func isAvroName(name string) bool {
	for i, r := range name {
		if letter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'; !letter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return name != ""
}

// CheckName refuses a name that Hudi cannot hold.
func CheckName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("%.80q cannot name a column: it is longer than %d characters", name, maxName)
	}
	if !isAvroName(name) {
		return fmt.Errorf("%.80q cannot name a column: Hudi stores Avro names, which hold only A-Z, a-z, 0-9 and _ and do not start with a digit", name)
	}
	return nil
}

// Seen collects the names of one table or struct. The zero value is empty.
type Seen struct {
	// Titles means that the names are a source's, which need not be valid.
	Titles bool
	names  map[string]string
}

// Add refuses a name that Hudi cannot hold, or that repeats an earlier one.
func (s *Seen) Add(name string) error {
	check := CheckName
	if s.Titles {
		check = checkTitle
	}
	if err := check(name); err != nil {
		return err
	}
	lower := strings.ToLower(name)
	switch earlier, ok := s.names[lower]; {
	case ok && earlier == name:
		return fmt.Errorf("the column %q is listed twice", name)
	case ok:
		return fmt.Errorf("%q repeats %q: Spark and Hive ignore the case of column names", name, earlier)
	}
	if s.names == nil {
		s.names = map[string]string{}
	}
	s.names[lower] = name
	return nil
}
