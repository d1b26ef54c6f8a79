package schema

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/questionnaire/column"
)

// doubling gives Avro records of which each holds the one before twice.
func doubling(levels int) string {
	text := `[{"type":"record","name":"R0","fields":[{"name":"a","type":"int"}]}`
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf(`,{"type":"record","name":"R%d","fields":[{"name":"a","type":"R%d"},{"name":"b","type":"R%[2]d"}]}`, i, i-1)
	}
	return text + "]"
}

// chain repeats a text for each of 1 to n, with that number for $1 and the one before for $0.
func chain(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		text.WriteString(strings.NewReplacer("$1", fmt.Sprint(i), "$0", fmt.Sprint(i-1)).Replace(format))
	}
	return text.String()
}

func parquetFile(footer string) string {
	return parquetMagic + footer + string(binary.LittleEndian.AppendUint32(nil, uint32(len(footer)))) + parquetMagic
}

// Without its limit, each of these would take hours, or all the memory or stack.
func TestLimits(t *testing.T) {
	const often, wide = "name each other so often", "more than 25000 columns, or 50000"
	many := strings.Repeat
	for _, c := range []struct{ name, text, want string }{
		{"doubling.avsc", doubling(35), wide},
		{"deep.json", many(`{"a":`, 5000), "nested more than 200"},
		{"values.json", `{"a":[` + many("1,", mostValues) + "1]}", "more than 250000 values"},
		{"wide.jsonl", "{" + many(`"a":1,`, mostFields) + `"a":1}`, wide},
		{"nested.jsonl", "{" + chain(6, `"s$1":{`+chain(20_000, `"c$1":1,`)+`"id":1},`) + `"id":1}`, wide},
		{"keys.jsonl", chain(mostKeys+1, `{"m":{"k$1":1}}`+"\n"), wide},
		{"wide.avsc", `{"type":"record","fields": [` + many("{},", mostFields) + "{}]}", wide},
		{"all-of.json", `{"properties":{"a":{"$ref":"#/$defs/d18"}},"$defs":{` + chain(18, `"d$1":{"allOf":[`+many(`{"$ref":"#/$defs/d$0"},`, 4)+`{}]},`) + `"d0":{}}}`, often},
		{"enum.json", `{"$ref":"#/$defs/d30","$defs":{` + chain(30, `"d$1":{"properties":{"a":{"$ref":"#/$defs/d$0"},"b":{"$ref":"#/$defs/d$0"}}},`) + `"d0":{"enum":[` + many("1,", 999) + "1]}}}", often},
		{"long.jsonl", `{"a":"` + many("a", int(sampled)), "first row is longer than 4MB"},
		{"long.csv", many("a", int(sampled)), "first row is longer than 4MB"},
		{"wide.csv", many("\"\n\",", mostFields+1), wide},
		{"deep.proto", many("message A { option x = '}';", 5000), "nested more than 200"},
		{"signs.proto", "option x = " + many("-", 100_000), "more than 5000 words"},
		{"comments.proto", "message M0 { int32 a = 1; }" + chain(30, "message M$1 {\n//"+many("x", 10_000)+"\nM$0 a = 1; M$0 b = 2; }"), "comments come to more than 8MB"},
		{"deep.sql", "CREATE TABLE t (a " + many("array<", 60) + "int" + many(">", 60) + ")", "nested more than 40"},
		{"domains.sql", chain(18, "CREATE DOMAIN d$1 AS uniontype<d$0,d$0,d$0,d$0>;") + "CREATE TABLE t (a d18);", often},
		{"wide.sql", "CREATE TABLE t (" + chain(column.MaxColumns, "c$1 int,") + "id int)", wide},
		{"words.sql", "CREATE TABLE t " + many("(", mostWords), "more than 500000 words"},
		{"tables.sql", many("CREATE TABLE t (a int);", mostTables+1), "more than 25000 tables"},
		{"comment.sql", "CREATE TABLE t (a int COMMENT '" + many("x", int(mostText)) + "')", "words, or 8MB"},
		{"dump.sql", many("\nCREATE TABLE t (a int);", mostTables+1), "more than 25000 tables"},
		{"added.sql", "CREATE TABLE t (id int); CREATE TABLE u (id int);" + chain(column.MaxColumns, "ALTER TABLE u ADD c$1 int;"), wide},
		{"large.avsc", "{" + many(" ", int(largestJSON)) + "}", "larger than 8MB"},
		{"header.csv", chain(column.MaxColumns, "c$1,") + "id\n", wide},
		{"large.sql", "SELECT 1;" + many(" ", int(largest)), "larger than 32MB"},
		{"structs.parquet", parquetFile("\x3c" + many("\x1c", 1<<20)), "footer is damaged"},
		{"wide.parquet", parquetFile("\x29\xfc\x80\x80\x10" + many("\x00", 1<<18)), wide},
	} {
		assert.Contains(t, describe(t, c.name, []byte(c.text)), c.want, c.name)
	}
}

func TestNestedFieldsAreCountedByTableBeforeParsing(t *testing.T) {
	table := `{"properties":{` + chain(20_000, `"c$1":{},`) + `"id":{}}}`
	three := `{"a":` + table + `,"b":` + table + `,"c":` + table + "}"
	assert.ErrorIs(t, measure(`{"properties":`+three+"}"), errTooManyFields)
	assert.NoError(t, measure(`{"$defs":`+three+"}"))
}

func TestALongSampleIsReadFromItsHead(t *testing.T) {
	long := strings.Repeat("x", 1000)
	rows := int(sampled)/len(long) + 100
	for name, text := range map[string]string{
		"s.csv":   "id,text\n" + strings.Repeat("1,"+long+"\n", rows),
		"s.jsonl": strings.Repeat(`{"id": 1, "text": "`+long+"\"}\n", rows),
		"s.json":  "[" + strings.Repeat(`{"id": 1, "text": "`+long+"\"},\n", rows) + "{}]",
	} {
		assert.Equal(t, "id bigint, text string", column.FormatList(columnsOf(t, name, text).Columns), name)
	}
}

func TestASampleOfEverNewKeysIsReadFromItsHead(t *testing.T) {
	text := chain(mostKeys, `{"id":1,"m":{"$1":1}}`+"\n") + `{"late":1}`
	assert.Equal(t, "id bigint, m map<string,bigint>", column.FormatList(columnsOf(t, "s.jsonl", text).Columns))
}

// wide gives a table of n columns in each form.
func wide(n int) map[string]string {
	each := func(format, between string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i+1)
		}
		return strings.Join(items, between)
	}
	elements := []format.SchemaElement{{Name: "root", NumChildren: thrift.New(int32(n))}}
	for name := range strings.SplitSeq(each("c%d", ","), ",") {
		elements = append(elements, format.SchemaElement{Name: name, Type: thrift.New(format.Int64)})
	}
	data, _ := thrift.Marshal(new(thrift.CompactProtocol), footer{Schema: elements}) // a fault shows when it is read
	return map[string]string{
		"part.parquet": parquetFile(string(data)),
		"avro.avsc":    `{"type":"record","name":"R","fields":[` + each(`{"name":"c%d","type":["null","long"]}`, ",") + "]}",
		"spark.json":   `{"type":"struct","fields":[` + each(`{"name":"c%d","type":"long"}`, ",") + "]}",
		"schema.json":  `{"type":"object","properties":{` + each(`"c%d":{"type":"integer"}`, ",") + "}}",
		"m.proto":      "message M {" + each("int64 c%d = %[1]d;", "\n") + "}",
		"dump.sql":     "CREATE TABLE t (" + each("c%d jsonb", ",\n") + ");\n" + each("COMMENT ON COLUMN t.c%d IS 'x';", "\n"),
		"sample.csv":   each("c%d", ",") + "\n" + each("%d", ","),
		"rows.jsonl":   "{" + each(`"c%d":1`, ",") + "}",
	}
}

func TestTenThousandColumns(t *testing.T) {
	for name, text := range wide(10_000) {
		assert.Len(t, columnsOf(t, name, text).Columns, 10_000, name)
	}
}

func BenchmarkWideTables(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for name, text := range wide(n) {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					file, err := openBytes(name, []byte(text))
					require.NoError(b, err)
					_, err = file.Schema("")
					require.NoError(b, err)
				}
			})
		}
	}
}
