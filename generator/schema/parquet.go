package schema

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"

	"example.com/hudigen/questionnaire/column"
)

func readParquet(path string, file io.ReaderAt, size int64) ([]entry, error) {
	f, err := readFooter(file, size)
	if err != nil {
		return nil, err
	}
	return only(func(t *table) {
		t.columns = t.parquetGroup(t.parquetTree(&f.Schema, 0)).Fields
		seen := map[string]bool{}
		for _, pair := range f.Metadata {
			if slices.Contains([]string{"org.apache.spark.sql.parquet.row.metadata", "parquet.avro.schema", "avro.schema"}, pair.Key) && !seen[pair.Key] && t.err == nil {
				seen[pair.Key] = true
				t.commentsFrom(pair.Value)
			}
		}
		t.partitionsIn(path)
	}), nil
}

// commentsFrom takes the comments, which Parquet has no place for, from the schema that the writer left beside its own.
func (t *table) commentsFrom(text string) {
	if entries, err := readJSON(text); err == nil {
		var theirs table
		entries[0].read(&theirs)
		t.keepFields(t.columns, theirs.columns, "", func(string, column.Type, column.Type) bool { return false })
	}
}

// partitionsIn reads the directories NAME=VALUE around a file. Their columns are usually not in it.
func (t *table) partitionsIn(path string) {
	var absent []column.Column
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		name, value, ok := strings.Cut(filepath.Base(dir), "=")
		if !ok || column.CheckName(name) != nil {
			break
		}
		if t.partitions = slices.Insert(t.partitions, 0, name); t.named([]string{name}) == nil {
			kind := kindOfText(value)
			if kind == column.BigInt && len(value) < 10 {
				kind = column.Int // as Spark reads a path
			} else if kind != column.Date && kind != column.BigInt {
				kind = column.String
			}
			absent = slices.Insert(absent, 0, column.Column{Name: name, Type: plain(kind)})
		}
	}
	if t.columns = append(t.columns, absent...); absent != nil {
		t.note("%s: not in the file but in its path, so the type is inferred from one value.", listed(column.Names(absent)))
	}
}

// element is a node of the schema, which the footer lists depth first.
type element struct {
	*format.SchemaElement
	children []element
}

func (t *table) parquetTree(rest *[]format.SchemaElement, depth int) element {
	if len(*rest) == 0 || depth > 3*deepest {
		t.fail("its Parquet schema is damaged, or nested too deep", "name another file of the same table")
		return element{SchemaElement: &format.SchemaElement{}}
	}
	e := element{SchemaElement: &(*rest)[0]}
	*rest = (*rest)[1:]
	for i := int32(0); i < e.NumChildren.V && t.err == nil; i++ {
		e.children = append(e.children, t.parquetTree(rest, depth+1))
	}
	return e
}

func (t *table) parquetGroup(e element) column.Type {
	return t.record(nil, func() []column.Column {
		return fieldsOf(t, e.children, func(child element) column.Column {
			return t.field(child.Name, "", func() (column.Type, bool) {
				return t.parquetField(child), child.RepetitionType.V == format.Required
			})
		})
	})
}

func (t *table) parquetField(e element) column.Type {
	if e.RepetitionType.V == format.Repeated {
		return t.array(func() column.Type { return t.parquetType(e) })
	}
	return t.parquetType(e)
}

func (t *table) parquetType(e element) column.Type {
	name := annotation(e.SchemaElement)
	switch {
	case name == "LIST" && len(e.children) == 1:
		item := e.children[0]
		// Older writers leave out the middle level, and mark it by these names.
		if len(item.children) == 1 && item.Name != "array" && item.Name != e.Name+"_tuple" {
			return t.array(func() column.Type { return t.parquetField(item.children[0]) })
		}
		return t.array(func() column.Type { return t.parquetType(item) })
	case name == "MAP" && len(e.children) == 1 && len(e.children[0].children) == 2:
		pair := e.children[0].children
		return t.mapOf(t.parquetField(pair[0]), func() column.Type { return t.parquetField(pair[1]) })
	case !e.Type.Valid && name == "":
		return t.parquetGroup(e)
	case !e.Type.Valid:
		return t.unknown(name)
	}
	return t.parquetScalar(e.SchemaElement, name)
}

func (t *table) parquetScalar(e *format.SchemaElement, name string) column.Type {
	stored, known := map[format.Type]column.Kind{
		format.Boolean: column.Boolean, format.Int32: column.Int, format.Int64: column.BigInt, format.Int96: column.Timestamp,
		format.Float: column.Float, format.Double: column.Double, format.ByteArray: column.Binary, format.FixedLenByteArray: column.Binary,
	}[e.Type.V]
	switch decimal, typed := e.LogicalType.Value.(*format.DecimalType); {
	case !known:
		return t.unknown(fmt.Sprintf("Parquet's type %d", e.Type.V))
	case typed:
		return t.decimal(int(decimal.Precision), int(decimal.Scale))
	case name == "DECIMAL":
		return t.decimal(int(e.Precision.V), int(e.Scale.V))
	case name == "UINT_64":
		return t.unsigned64()
	case name == "":
		return plain(stored)
	case parquetKinds[name] != "":
		return plain(parquetKinds[name])
	}
	return t.unlike(stored, name)
}

var parquetKinds = map[string]column.Kind{
	"STRING": column.String, "ENUM": column.String, "JSON": column.String, "DATE": column.Date,
	"INT_8": column.TinyInt, "INT_16": column.SmallInt, "INT_32": column.Int, "INT_64": column.BigInt,
	"UINT_8": column.SmallInt, "UINT_16": column.Int, "UINT_32": column.BigInt,
	"TIMESTAMP_MILLIS": column.Timestamp, "TIMESTAMP_MICROS": column.Timestamp,
	"LOCAL_TIMESTAMP_MILLIS": column.TimestampNTZ, "LOCAL_TIMESTAMP_MICROS": column.TimestampNTZ,
}

// convertedTypes names the older annotations, in the order of their numbers.
var convertedTypes = []string{
	"STRING", "MAP", "MAP", "LIST", "ENUM", "DECIMAL", "DATE", "TIME_MILLIS", "TIME_MICROS", "TIMESTAMP_MILLIS", "TIMESTAMP_MICROS",
	"UINT_8", "UINT_16", "UINT_32", "UINT_64", "INT_8", "INT_16", "INT_32", "INT_64", "JSON", "BSON", "INTERVAL",
}

// annotation gives one name to what a logical type, or else a converted type, says of an element.
func annotation(e *format.SchemaElement) string {
	switch logical := e.LogicalType.Value.(type) {
	case nil:
	case *format.TimestampType:
		return map[bool]string{false: "LOCAL_"}[logical.IsAdjustedToUTC] + fmt.Sprint("TIMESTAMP_", logical.Unit.Value)
	case *format.IntType:
		return map[bool]string{false: "U"}[logical.IsSigned] + fmt.Sprint("INT_", logical.BitWidth)
	case *format.TimeType:
		return fmt.Sprint("TIME_", logical.Unit.Value)
	default:
		return logical.String()
	}
	if at := int(e.ConvertedType.V); e.ConvertedType.Valid && at >= 0 && at < len(convertedTypes) {
		return convertedTypes[at]
	}
	return ""
}
