package column

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/questionnaire/suggest"
)

// The limits of one table are far past real schemas.
const (
	// MaxColumns keeps the stored answers file within its own limits.
	MaxColumns = 25_000
	// MaxFields counts the columns and all that is nested in them.
	MaxFields = 100_000
	// MaxDepth is short of trouble for the stack.
	MaxDepth = 50

	maxName      = 1000
	maxPrecision = 38 // Spark's limit
)

// kinds maps each spelling of a type to its kind. Synonyms that mean different
// things in different databases, such as int8 and number, are left out.
var kinds = map[string]Kind{
	"boolean": Boolean, "bool": Boolean,
	"tinyint": TinyInt, "byte": TinyInt,
	"smallint": SmallInt, "short": SmallInt,
	"int": Int, "integer": Int, "int32": Int,
	"bigint": BigInt, "long": BigInt, "int64": BigInt,
	"float": Float, "real": Float,
	"double": Double, "float64": Double,
	"decimal": Decimal, "dec": Decimal, "numeric": Decimal,
	"string": String, "varchar": String, "char": String, "character": String, "text": String, "uuid": String,
	"binary": Binary, "bytes": Binary, "bytea": Binary, "varbinary": Binary,
	"date":      Date,
	"timestamp": Timestamp, "timestamp_ltz": Timestamp, "timestamptz": Timestamp,
	"timestamp_ntz": TimestampNTZ,
	"array":         Array, "map": Map, "struct": Struct,
}

// ParseType reads one Spark SQL type, in any case and with the usual synonyms.
func ParseType(text string) (Type, error) { return new(Types).Parse(text) }

// Types reads the types of one table, and holds them to MaxFields together.
type Types struct {
	// Titles is as in Seen.
	Titles bool
	fields int
}

// Parse is ParseType.
func (all *Types) Parse(text string) (Type, error) {
	s := scanner{rest: text, fields: all.fields, titles: all.Titles}
	s.skip()
	t, err := s.dataType(0)
	if all.fields = s.fields; err != nil {
		return Type{}, err
	}
	if s.rest != "" {
		return Type{}, s.unexpected("the end of the type")
	}
	return t, nil
}

// ParseList reads columns written as `name type [not null] [comment '...']`,
// with commas, semicolons or line ends between them.
func ParseList(text string) ([]Column, error) { return parseList(scanner{rest: text}) }

// ParseSourceList is ParseList for a source's columns, which may have any names.
func ParseSourceList(text string) ([]Column, error) {
	return parseList(scanner{rest: text, titles: true})
}

func parseList(s scanner) ([]Column, error) {
	s.skip()
	bracketed := s.mark("(")
	var columns []Column
	seen := Seen{Titles: s.titles}
	for s.rest != "" && (!bracketed || s.rest[0] != ')') {
		c, err := s.column(&seen, 0)
		if err != nil {
			return nil, err
		}
		if columns = append(columns, c); len(columns) > MaxColumns {
			return nil, fmt.Errorf("the list has more than %d columns", MaxColumns)
		}
		if !s.mark(",") && !s.mark(";") && !s.newline && s.rest != "" && (!bracketed || s.rest[0] != ')') {
			return nil, s.unexpected("a comma after the column " + c.Name)
		}
	}
	if bracketed {
		if err := s.expect(")"); err != nil {
			return nil, err
		}
		if s.mark(";"); s.rest != "" {
			return nil, s.unexpected("the end of the list")
		}
	}
	if len(columns) == 0 {
		return nil, errors.New("no column is listed")
	}
	return columns, nil
}

func (s *scanner) column(seen *Seen, depth int) (c Column, err error) {
	if s.atQuote("`\"[") {
		if c.Name, err = s.quoted(); err != nil {
			return c, err
		}
	} else if c.Name = s.word(); c.Name == "" {
		return c, s.unexpected("a column name")
	}
	if err := seen.Add(c.Name); err != nil {
		return c, err
	}
	s.mark(":")
	if c.Type, err = s.dataType(depth); err == nil {
		err = s.attributes(&c)
	}
	if err != nil && depth == 0 {
		err = fmt.Errorf("column %s: %w", c.Name, err)
	}
	return c, err
}

func (s *scanner) attributes(c *Column) (err error) {
	for err == nil {
		ahead := *s
		switch {
		case s.keywords("not", "null"), s.keywords("primary", "key"):
			c.NotNull = true
		case !s.newline && s.keywords("null"):
		case ahead.keywords("comment") && ahead.atQuote(`'"`): // else the next column is called comment
			*s = ahead
			c.Comment, err = s.quoted()
		default:
			return nil
		}
	}
	return err
}

func (s *scanner) dataType(depth int) (Type, error) {
	if depth > MaxDepth {
		return Type{}, fmt.Errorf("the type is nested more than %d deep", MaxDepth)
	}
	if s.fields++; s.fields > MaxFields {
		return Type{}, fmt.Errorf("the table has more than %d columns and nested fields", MaxFields)
	}
	word := s.word()
	if word == "" {
		return Type{}, s.unexpected("a type")
	}
	kind, ok := kinds[strings.ToLower(word)]
	if !ok {
		if near := suggest.Nearest(word, slices.Sorted(maps.Keys(kinds))); near != "" {
			return Type{}, fmt.Errorf("%.40q is not a Spark SQL type (the nearest is %s)", word, near)
		}
		return Type{}, fmt.Errorf("%.40q is not a Spark SQL type such as string, bigint, date or timestamp", word)
	}
	t := Type{Kind: kind}
	var err error
	switch kind {
	case Decimal:
		return s.decimal()
	case Array, Map, Struct:
		return s.nested(kind, depth+1)
	case Double:
		s.keywords("precision")
	case String, Binary, TinyInt, SmallInt, Int, BigInt:
		s.keywords("varying")
		_, err = s.numbers(1) // a length or display width, which Hudi does not store
	case Timestamp:
		_, err = s.numbers(1)
		if !s.keywords("with", "time", "zone") && s.keywords("without", "time", "zone") {
			t.Kind = TimestampNTZ
		}
	}
	return t, err
}

// numbers reads an optional bracketed list of at most limit numbers.
func (s *scanner) numbers(limit int) ([]int, error) {
	if !s.mark("(") {
		return nil, nil
	}
	var numbers []int
	for {
		before := *s
		n, err := strconv.Atoi(s.word())
		if err != nil || n < 0 {
			return nil, before.unexpected("a number")
		}
		if numbers = append(numbers, n); len(numbers) == limit || !s.mark(",") {
			return numbers, s.expect(")")
		}
	}
}

func (s *scanner) decimal() (Type, error) {
	numbers, err := s.numbers(2)
	if err != nil {
		return Type{}, err
	}
	size := [2]int{10, 0} // Spark's default
	copy(size[:], numbers)
	t := Type{Kind: Decimal, Precision: size[0], Scale: size[1]}
	if t.Precision < 1 || t.Precision > maxPrecision || t.Scale > t.Precision {
		return Type{}, fmt.Errorf("%s is out of range: the precision is 1 to %d, and the scale is at most the precision", t, maxPrecision)
	}
	return t, nil
}

func (s *scanner) nested(kind Kind, depth int) (Type, error) {
	t := Type{Kind: kind}
	if err := s.expect("<"); err != nil {
		return t, err
	}
	if kind == Struct {
		seen := Seen{Titles: s.titles}
		for more := true; more; more = s.mark(",") {
			field, err := s.column(&seen, depth)
			if err != nil {
				return t, err
			}
			t.Fields = append(t.Fields, field)
		}
		return t, s.expect(">")
	}
	if kind == Map {
		key, err := s.dataType(depth)
		if err != nil {
			return t, err
		}
		if key.Kind != String {
			return t, fmt.Errorf("a map's key must be string, not %s, because Hudi stores Avro maps", key)
		}
		if err := s.expect(","); err != nil {
			return t, err
		}
	}
	element, err := s.dataType(depth)
	if err != nil {
		return t, err
	}
	t.Element = &element
	return t, s.expect(">")
}
