package schema

import (
	"example.com/hudigen/questionnaire/column"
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
