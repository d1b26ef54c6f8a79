package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// dialect matters for the few types that differ: timestamp, float, real, bit, tinyint(1) and a decimal without a precision.
type dialect int

const (
	anySQL dialect = iota
	spark          // and Hive
	mysql
	postgres
	sqlServer
	oracle
)

// dialectOf goes by the table's options and types, and then by the file.
func (d *dump) dialectOf(t *sqlTable) dialect {
	if d.known != anySQL {
		return d.known
	}
	marks := slices.Clone(t.marks)
	for _, c := range t.columns {
		for _, word := range c.kind[:min(len(c.kind), 5)] {
			if word.Quote == 0 {
				marks = append(marks, strings.ToLower(word.Value()))
			}
		}
	}
	has := func(words string) bool {
		wanted := strings.Fields(words)
		return slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(wanted, mark) })
	}
	switch {
	case d.Dialect == sqltext.PostgreSQL:
		return postgres
	case (d.Dialect == sqltext.SQLServer || has("datetime2 datetimeoffset uniqueidentifier")) && !has("string using stored tblproperties"):
		return sqlServer
	case has("string stored partitioned tblproperties location struct map"):
		return spark
	case has("engine charset auto_increment unsigned datetime longtext mediumtext"):
		return mysql
	case has("serial bigserial jsonb timestamptz bytea uuid varying zone inherits"):
		return postgres
	case has("using"):
		return spark
	}
	return anySQL
}

// typer reads the types of one table.
type typer struct {
	*table
	dump    *dump
	dialect dialect
}

func (d *dump) read(t *table, source *sqlTable) {
	if source.fault != nil {
		t.err = source.fault
		return
	}
	t.description, t.key, t.ordering, t.partitions = source.comment, source.key, source.ordering, source.partitions
	if source.identity == "full" && !source.partitioned && source.partitions == nil {
		t.meets = map[string]string{"replica-identity": "The source's schema sets REPLICA IDENTITY FULL."}
	}
	t.columns = typer{t, d, d.dialectOf(source)}.columnsOf(source)
}

func (y typer) columnsOf(source *sqlTable) (fields []column.Column) {
	y.spend(len(source.key) + len(source.columns))
	inKey := map[*sqlColumn]bool{}
	for _, name := range source.key {
		inKey[source.column(strings.TrimSpace(name))] = true
	}
	for _, c := range source.columns {
		if !c.dropped {
			fields = append(fields, y.field(c.name, c.comment, func() (column.Type, bool) {
				rest := c.kind
				y.spend(len(rest))
				t := y.typeOf(&rest)
				y.checkEnd(rest)
				return t, c.notNull || inKey[c]
			}))
		}
	}
	return fields
}

// checkEnd catches a missing comma, which would otherwise lose the next column in silence.
func (y typer) checkEnd(rest sqltext.Tokens) {
	for ; len(rest) > 1 && y.err == nil; rest.Skip() {
		next, after := rest[0], strings.ToLower(rest[1].Value())
		if next.StartsLine && (rest[1].Quote == 0 || rest[1].Quote == '[') && (sqlKinds[after] != "" || after == "decimal") && !rest.Starts("default", "using", "collate", "references") {
			y.err = refuseAt(next.Line, fmt.Sprintf("a comma is missing before %.80s", next.Value()), "add it")
		}
	}
}

func (y typer) typeOf(s *sqltext.Tokens) column.Type {
	ahead := *s
	y.scalarName(&ahead)
	ahead.Group()
	ahead.Take("with time zone", "without time zone")
	dimensions := 0
	for ahead.Take("array") || ahead.Starts("[") {
		if dimensions++; ahead.Take("[") {
			_ = ahead.Take("]") || ahead.Pop().Value() != "" && ahead.Take("]")
		}
	}
	return y.dimensioned(s, dimensions)
}

// dimensioned reads a type that PostgreSQL's brackets may follow.
func (y typer) dimensioned(s *sqltext.Tokens, dimensions int) column.Type {
	if dimensions > 0 {
		return y.array(func() column.Type {
			t := y.dimensioned(s, dimensions-1)
			if t.Kind == column.TimestampNTZ {
				return y.instead(plain(column.Timestamp), "a timestamp with no zone, which Hudi cannot update within an array")
			}
			return t
		})
	}
	element := func() column.Type {
		t := y.typeOf(s)
		s.Take("not null")
		return t
	}
	var t column.Type
	switch {
	case s.Take("array <"):
		t = y.array(element)
	case s.Take("map <"):
		key := y.nested(element)
		s.Take(",")
		t = y.mapOf(key, element)
	case s.Take("struct <"):
		t = y.record(nil, func() []column.Column { return y.structFields(s) })
	case s.Take("uniontype <"):
		for more := true; more && y.err == nil; more = s.Take(",") {
			y.nested(element)
		}
		t = y.unknown("uniontype")
	default:
		return y.scalar(s)
	}
	if !s.Take(">") {
		y.fail(fmt.Sprintf("the type of %.80s lacks a closing >, or has %.40q before it", y.here(), s.Pop().Value()), "mend the statement")
	}
	return t
}

func (y typer) structFields(s *sqltext.Tokens) (fields []column.Column) {
	for more := !s.Starts(">"); more && y.err == nil; more = s.Take(",") {
		name := s.Pop().Value()
		s.Take(":")
		c := y.field(name, "", func() (column.Type, bool) { return y.typeOf(s), s.Take("not null") })
		if s.Take("comment") {
			c.Comment = tidy(s.Pop().Value())
		}
		fields = append(fields, c)
	}
	return fields
}

func (y typer) scalarName(s *sqltext.Tokens) string {
	s.Take("national")
	name := bare(y.dump.path(s))
	if name == "double" {
		s.Take("precision")
	} else if s.Take("varying") && name == "bit" {
		return "varbit"
	}
	return name
}

var sqlKinds = map[string]column.Kind{
	"boolean": column.Boolean, "bool": column.Boolean, "tinyint": column.TinyInt, "byte": column.TinyInt,
	"smallint": column.SmallInt, "short": column.SmallInt, "int2": column.SmallInt, "smallserial": column.SmallInt, "serial2": column.SmallInt,
	"int": column.Int, "integer": column.Int, "int4": column.Int, "mediumint": column.Int, "serial": column.Int, "serial4": column.Int, "year": column.Int,
	"bigint": column.BigInt, "long": column.BigInt, "int8": column.BigInt, "bigserial": column.BigInt, "serial8": column.BigInt, "oid": column.BigInt,
	"float4": column.Float, "real": column.Float, "float": column.Float, "float8": column.Double, "double": column.Double,
	"string": column.String, "varchar": column.String, "nvarchar": column.String, "char": column.String, "nchar": column.String, "character": column.String,
	"bpchar": column.String, "text": column.String, "tinytext": column.String, "mediumtext": column.String, "longtext": column.String, "citext": column.String,
	"uuid": column.String, "enum": column.String,
	"binary": column.Binary, "varbinary": column.Binary, "bytea": column.Binary,
	"blob": column.Binary, "tinyblob": column.Binary, "mediumblob": column.Binary, "longblob": column.Binary,
	"date": column.Date, "timestamp": column.Timestamp, "timestamptz": column.Timestamp, "timestamp_ltz": column.Timestamp,
	"timestamp_ntz": column.TimestampNTZ, "datetime": column.TimestampNTZ,
}

// floatBits is the most bits of precision that a float(n) of four bytes has.
const floatBits = 24

func (y typer) scalar(s *sqltext.Tokens) column.Type {
	ahead := *s
	name := y.scalarName(s)
	if path := y.dump.path(&ahead); len(path) > 1 { // so it may share its bare name with another, or with one of SQL's
		if own, ok := y.dump.types[strings.Join(path, ".")]; ok {
			return y.defined(own)
		}
	}
	var size []int
	arguments, _ := s.Group()
	for _, argument := range arguments.Split() {
		text := argument.Pop().Value() + argument.Pop().Value() // a scale may have a sign
		if n, err := strconv.Atoi(text); err == nil {
			size = append(size, n)
		}
	}
	zoned, local := s.Take("with time zone", "with local time zone"), s.Take("without time zone")
	unsigned := s.Take("unsigned", "zerofill") || name == "serial" && y.dialect == mysql
	if y.dialect == sqlServer {
		if t, own := y.serverType(name, size); own {
			return t
		}
	}
	if y.dialect == oracle {
		if t, own := y.oracleType(name, size, arguments.Starts("*"), zoned); own {
			return t
		}
	}
	switch kind, one := sqlKinds[name], slices.Equal(size, []int{1}); {
	case name == "decimal", name == "numeric", name == "dec":
		return y.sqlDecimal(name, size)
	case name == "timestamp" && (local || y.dialect == postgres && !zoned):
		return plain(column.TimestampNTZ)
	case name == "bit" && (one || size == nil):
		return plain(column.Boolean)
	case name == "bit" && y.dialect == mysql:
		return y.unlike(column.Binary, name)
	case name == "tinyint" && one:
		return y.instead(plain(column.Boolean), "tinyint(1), which JDBC reads as a boolean, and Debezium as a number")
	case name == "float" && (len(size) == 1 && size[0] > floatBits || size == nil && (y.dialect == postgres || y.dialect == anySQL)), name == "real" && y.dialect == mysql:
		return plain(column.Double)
	case unsigned && (kind == column.BigInt || name == "serial"):
		return y.unsigned64()
	case unsigned && name != "mediumint" && widerThan[kind] != "":
		return plain(widerThan[kind])
	case kind != "":
		return plain(kind)
	}
	if own, ok := y.dump.types[name]; ok {
		return y.defined(own)
	}
	return y.unknown(name)
}

// widerThan gives the kind that holds an unsigned number.
var widerThan = map[column.Kind]column.Kind{column.TinyInt: column.SmallInt, column.SmallInt: column.Int, column.Int: column.BigInt}

func (y typer) sqlDecimal(name string, size []int) column.Type {
	switch {
	case size != nil:
		return y.decimal(size[0], append(size, 0)[1])
	case y.dialect == spark, y.dialect == mysql:
		return y.decimal(10, 0)
	}
	return y.anyDecimal(name)
}

// defined reads a type that the file itself defines.
func (y typer) defined(own userType) column.Type {
	if own.composite != nil {
		return y.record(own.composite, func() []column.Column { return y.columnsOf(own.composite) })
	}
	y.spend(len(own.base))
	return y.nested(func() column.Type { return y.typeOf(&own.base) })
}
