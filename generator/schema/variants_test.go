package schema

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/questionnaire/column"
)

// variant is a file, and a part of the one note that it must give beside that on inferred types, or "" for none.
type variant struct{ file, text, note string }

func assertVariants(t *testing.T, columns string, variants []variant) {
	t.Helper()
	for _, v := range variants {
		s := columnsOf(t, v.file, v.text)
		assert.Equal(t, columns, column.FormatList(s.Columns), v.text)
		if len(s.Notes) > 0 && strings.HasPrefix(s.Notes[0], "The types are inferred") {
			s.Notes = s.Notes[1:]
		}
		if v.note == "" {
			assert.Empty(t, s.Notes, v.text)
		} else {
			assert.Contains(t, strings.Join(s.Notes, "\n"), v.note, v.text)
		}
	}
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	assertVariants(t, "id bigint, name string, day date", []variant{
		{"s.csv", "id, name, day\n\n1,\"a, \"\"b\"\"\n,,\n\",2026-1-2\n2,,\n", ""},
		{"s.csv", "id,name,day,,,,\n1,a,2026-01-02,,,,\n", ""},
		{"s.csv", "id;name;day\n1;a, b;2026-01-02\n2;c, d;2026-01-03\n", ""},
		{"s.csv", "id\tname\tday\n1\t\t2026-01-02\n2\tc\t2026-01-03\n", ""},
		{"s.csv", "id|name|day\n1|a|2026-01-02\n", ""},
		{"s.csv", "\n,,\nid,name,day\n\n1,a,2026-01-02\n,,\n", "has rows of separators alone"},
		{"s.csv", "Sales, by day\n\nid,name,day\n1,a,2026-01-02\n", "has a title above its header"},
		{"s.csv", "Sales;;\nMade on;2026-02-01;\nid;name;day\n1;a;2026-01-02\n", "has a title"},
		{"s.csv", "sep=;\nid;name;day\n1;a;2026-01-02\n", "has a title"},
		{"s.csv", " id , name , day \n 1 , \"a, b\", 2026-01-02 \n", "has spaces before a quote"},
		{"s.csv", "id,name,day\n1,a,2026-01-02\nid,name,day\n2,b,2026-01-03\n", "repeats its header"},
		{"s.csv", "id,name,day\n1,Andr\xe9,2026-01-02\n", "has bytes that are not UTF-8"},
	})
}

func TestValuesAsPeopleSpellThem(t *testing.T) {
	assertVariants(t, "n double, at timestamp, ok boolean", []variant{
		{"s.csv", "n,at,ok\n.5,2026-01-02 8:00,YES\nNaN,2026-1-2T08:00:00+01:00,no\n1e+100,2026-01-02,True\n", ""},
		{"s.csv", "n;at;ok\n1.234;2026-01-02 08:00;yes\n12;;\n", "n: the point in 1.234 is taken as a decimal one"},
		{"s.jsonl", `{"n": NaN, "at": "2026-01-02 08:00", "ok": true}` + "\n" + `{"n": -Infinity}`, ""},
		{"s.json", "[\n" + `{"n": 1.5, "at": "2026-01-02 08:00", "ok": true}` + "\n]", "is a list over several lines"},
		{"s.json", `{"n": 1.5,` + "\n" + `"at": "2026-01-02 08:00", "ok": true}`, "has a row over several lines"},
		{"s.jsonl", `{"n": "x", "n": 1.5, "at": "2026-01-02 08:00", "ok": true}`, `Line 1 repeats the key "n"`},
	})
	assertVariants(t, "n string", []variant{{"s.csv", "n\n1\nTotal\n", `some values read as bigint, but not "Total"`}})
}

func TestSchemasAsPeopleTypeThem(t *testing.T) {
	assertVariants(t, "id bigint not null, price decimal(9,2)", []variant{
		{"s.json", `{"type": "RECORD", "name": "R", "fields": [{"name": "id", "type": " Long"},
			{"name": "price", "type": ["NULL", {"type": "bytes", "logicalType": "Decimal", "precision": "9", "scale": "2"}]}]}`, ""},
		{"s.json", `{"type": "Struct ", "fields": [{"name": "id", "type": "LONG", "nullable": "no"}, {"name": "price", "type": "DECIMAL(9, 2)"}]}`, ""},
		{"s.json", `{"fields": [{"name": "id", "type": "int", "nullable": false,
			"type": "long"}, {"name": "price", "type": "decimal(9,2)"}]}`, `Line 2 repeats the key "type"`},
		{"s.sql", "Orders, as of May\n\n  Create Table t (\n\tid\u00a0BIGINT not NULL , price Numeric ( 9 , 2 ) )", ""},
	})
	assertVariants(t, "id bigint not null, day date", []variant{
		{"s.json", `{"type": "Object", "required": ["id", "day"], "properties": {"id": {"type": "INTEGER"}, "day": {"type": "string", "format": "Date", "nullable": "yes"}}}`, ""},
	})
	assertVariants(t, "a struct<n:int not null> not null", []variant{
		{"s.avsc", `[{"type": "record", "name": "String", "fields": [{"name": "n", "type": "int"}]}, {"type": "record", "name": "R", "fields": [{"name": "a", "type": "String"}]}]`, ""},
	})
}

func TestAnAddressInSingleQuotesStartsNoComment(t *testing.T) {
	s := columnsOf(t, "s.proto", "option (home) = 'http://host';\nmessage M {"+chain(2000, "int32 c$1 = $1;")+"}")
	assert.Len(t, s.Columns, 2000)
}

func TestATableCopiedFromSQLServerKeepsItsOwnDialect(t *testing.T) {
	assertVariants(t, "at timestamp comment 'Was a datetime2 in dbo.orders'", []variant{
		{"s.sql", "CREATE TABLE orders (at timestamp COMMENT 'Was a datetime2 in dbo.orders')", ""},
		{"s.sql", "CREATE TABLE dbo.orders (at timestamp COMMENT 'Was a datetime2 in dbo.orders') USING hudi", ""},
	})
}

func TestARowMayUseTheWordsOfJSONSchema(t *testing.T) {
	assertVariants(t, "type string, properties struct<colour:string>", []variant{{"s.json", `{"type": "object", "properties": {"colour": "red"}}`, ""}})
	row := `{"type": "object", "properties": {"door": {"type": "oak"}}}` + "\n"
	assertVariants(t, "type string, properties struct<door:struct<type:string>>", []variant{{"s.json", row + row, ""}})
}
