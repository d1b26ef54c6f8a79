package schema

import (
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// The marks, in the opening of a file, of a script for SQL Server, and of names in square brackets, which SQLite has too.
const (
	serverMarks  = `(?im)^[ \t]*go[ \t]*$|create\s+table\s+\S*\bdbo\]?\.`
	bracketMarks = `(?i)create\s+table\s+(if\s+not\s+exists\s+)?[\w.]*(\s*\(\s*)?\[`
)

// serverKinds holds the types that SQL Server alone has, or means otherwise.
var serverKinds = map[string]column.Kind{
	"tinyint": column.SmallInt, "ntext": column.String, "uniqueidentifier": column.String, "sysname": column.String,
	"datetime2": column.TimestampNTZ, "smalldatetime": column.TimestampNTZ, "datetimeoffset": column.Timestamp,
	"image": column.Binary, "rowversion": column.Binary,
}

// serverType reports false for a type that SQL Server shares with the others.
func (y typer) serverType(name string, size []int) (column.Type, bool) {
	switch {
	case name == "timestamp":
		return y.instead(plain(column.Binary), "timestamp, which in SQL Server is a row's version and no time"), true
	case name == "money":
		return y.decimal(19, 4), true
	case name == "smallmoney":
		return y.decimal(10, 4), true
	case (name == "decimal" || name == "numeric") && size == nil:
		return y.decimal(18, 0), true
	case name == "float" && size == nil:
		return plain(column.Double), true
	}
	return plain(serverKinds[name]), serverKinds[name] != ""
}

// endsBatch knows GO, alone on its line.
func (l *lexer) endsBatch(t token) bool {
	if !l.server || !t.is("go") || !l.startsLine(t) {
		return false
	}
	after, _, _ := strings.Cut(l.text[l.at:], "\n")
	return strings.TrimSpace(after) == ""
}
