package schema

import (
	"example.com/hudigen/questionnaire/column"
)

// oracleMarks is a type that only Oracle has, and nearly each of its scripts.
const oracleMarks = `(?i)\sn?varchar2\s*\(`

// oracleKinds holds the types that Oracle alone has, or means otherwise. Its DATE has a time of day.
var oracleKinds = map[string]column.Kind{
	"varchar2": column.String, "nvarchar2": column.String, "clob": column.String, "nclob": column.String, "raw": column.Binary,
	"binary_float": column.Float, "binary_double": column.Double, "date": column.TimestampNTZ,
}

// The most digits that always fit an int and a bigint.
const intDigits, bigintDigits = 9, 18

// oracleType reports false for a type that Oracle shares with the others. starred is for NUMBER(*, SCALE).
func (y typer) oracleType(name string, size []int, starred, zoned bool) (column.Type, bool) {
	if starred && size != nil {
		size = append([]int{maxPrecision}, size...)
	}
	whole := len(size) == 1 || len(size) == 2 && size[1] == 0
	switch {
	case name == "timestamp" && !zoned:
		return plain(column.TimestampNTZ), true
	case name == "integer", name == "int", name == "smallint":
		return y.decimal(maxPrecision, 0), true
	case name == "float", name == "real", name == "double", name == "number" && size == nil:
		return y.anyDecimal(name), true
	case name != "number":
		return plain(oracleKinds[name]), oracleKinds[name] != ""
	case whole && size[0] <= intDigits:
		return plain(column.Int), true
	case whole && size[0] <= bigintDigits:
		return plain(column.BigInt), true
	}
	return y.sqlDecimal(name, size), true
}
