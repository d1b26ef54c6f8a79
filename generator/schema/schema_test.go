package schema

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

var update = flag.Bool("update", false, "write testdata/*.want")

// fixtures maps each file in testdata to its content.
func fixtures(t testing.TB) map[string][]byte {
	paths, err := filepath.Glob("testdata/[a-z]*")
	require.NoError(t, err)
	files := map[string][]byte{}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".want") }) {
		files[filepath.Base(path)], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	require.NotEmpty(t, files)
	return files
}

func openBytes(name string, data []byte) (*File, error) {
	tables, err := read(name, bytes.NewReader(data), int64(len(data)))
	return &File{path: name, tables: tables}, err
}

// describe gives all that a file says of each table on offer, and checks that the answers can hold it.
func describe(t testing.TB, name string, data []byte) string {
	file, err := openBytes(name, data)
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	var out strings.Builder
	for _, table := range file.Tables() {
		out.WriteString(strings.TrimSpace("== "+table) + "\n")
		s, err := file.Schema(table)
		if err != nil {
			fmt.Fprintln(&out, "error:", err)
			continue
		}
		var answers q.Answers
		require.NoError(t, answers.SetSchema(s))
		require.Equal(t, s.Columns, answers.Columns)
		for i := range s.Columns {
			fmt.Fprintln(&out, column.FormatList(s.Columns[i:i+1]))
		}
		for _, note := range s.Notes {
			fmt.Fprintln(&out, "note:", note)
		}
		for _, g := range s.Suggestions {
			fmt.Fprintf(&out, "suggestion: %s=%s\n", g.Key, g.Value)
		}
	}
	return out.String()
}

func TestForms(t *testing.T) {
	for name, data := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			got, path := describe(t, name, data), filepath.Join("testdata", name+".want")
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(want), got)
			assert.Equal(t, strings.ReplaceAll(got, name, "stdin"), describe(t, "stdin", data), "the content alone tells the form")
		})
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	for name, data := range fixtures(t) {
		if strings.HasSuffix(name, ".parquet") {
			continue
		}
		windows := strings.ReplaceAll(string(data), "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
		want := describe(t, name, data)
		for _, variant := range []string{"\ufeff" + windows, strings.TrimSpace(string(data))} {
			assert.Equal(t, want, describe(t, name, []byte(variant)), name)
		}
		warning := regexp.MustCompile(`note: This sample is in UTF-16\. .*\n`)
		for _, variant := range []string{little, big} {
			got := describe(t, name, []byte(variant))
			assert.Equal(t, want, warning.ReplaceAllString(got, ""), name)
			assert.Equal(t, strings.Contains(want, "inferred from"), warning.MatchString(got), "only a sample shows what the pipeline will meet: %s", name)
		}
	}
}

func columnsOf(t *testing.T, name, text string, stored ...column.Column) q.Schema {
	t.Helper()
	file, err := openBytes(name, []byte(text))
	require.NoError(t, err)
	s, err := file.Over("", q.Answers{Columns: stored})
	require.NoError(t, err)
	return s
}

func TestWhatTheFileDoesNotTellStays(t *testing.T) {
	stored, err := column.ParseList("id int not null comment 'Ours', price decimal(9,2), rare date, day bigint")
	require.NoError(t, err)
	sample := columnsOf(t, "s.csv", "id,price,rare,day\n1,2.5,,2026-01-02\n", stored...)
	assert.Equal(t, "id int not null comment 'Ours', price decimal(9,2), rare date, day date", column.FormatList(sample.Columns))
	ddl := columnsOf(t, "s.sql", "CREATE TABLE t (id bigint, price numeric)", stored...)
	assert.Equal(t, "id bigint comment 'Ours', price decimal(9,2)", column.FormatList(ddl.Columns))
	assert.Contains(t, ddl.Notes[0], "Taken as decimal(9,2), as the pipeline has it.")
}

func TestChoosingATable(t *testing.T) {
	file, err := openBytes("testdata/pg_dump.sql", fixtures(t)["pg_dump.sql"])
	require.NoError(t, err)
	for name, want := range map[string]string{
		"": "3 tables: public.customers, public.orders, audit.orders", "orders": "any of public.orders, audit.orders", "public.customer": "write public.customers",
	} {
		_, err := file.Schema(name)
		assert.ErrorContains(t, err, want)
	}
	s, err := file.Schema("Customers")
	require.NoError(t, err)
	assert.Equal(t, "public.customers", s.Table)
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"s", " \n", "it is empty"},
		{"s", "Dear all,\nthe schema follows\n", "no form that hudigen reads"},
		{"s", "\x00\x01\x02", "neither Parquet, Avro nor text"},
		{"s", "\x1f\x8b\x08", "compressed"},
		{"s", "PAR1 and no more", "has no footer"},
		{"s", "PAR1\xff\xff\x02\x00\x00\x00PAR1", "footer is damaged"},
		{"s", "Obj\x01\x02", "no schema in its header"},
		{"s.avsc", "{\"type\": \"record\",\n\"fields\": [}", "cannot be read as JSON"},
		{"s.avsc", `{"type":"record","name":"A","fields":[{"name":"a","type":"B"}]}`, "unknown type: B"},
		{"s.avsc", `{"type":"enum","name":"A"}`, "no schema of a record"},
		{"s.json", `{"$schema":"x","$ref":"#"}`, "round in a circle"},
		{"s.json", `{"$schema":"x","$ref":"other.json"}`, "not in this file"},
		{"s.jsonl", "{\"a\":1}\n{\"a\":oops}\n", "cannot be read as JSON"},
		{"s.jsonl", `{"":1,"first name":1}`, `"" cannot name a column`},
		{"s.proto", "message A { int32 = }", "no valid Protobuf"},
		{"s.sql", "SELECT 1;", "no CREATE TABLE"},
		{"s.sql", "CREATE TABLE t (a int,\nb text COMMENT 'open);", "quote that opens here"},
		{"s.sql", "CREATE TABLE t (a int, b decimal(9,2)", "never closed"},
		{"s.sql", "CREATE TABLE t (a int NOT NULL\n  b text)", "s.sql:2: a comma is missing before b"},
		{"s.sql", "CREATE TABLE t (a int, A int)", "ignore the case"},
		{"s.csv", "1,Ada\n2,Bo\n", "a value and no name"},
		{"s.csv", "a,b\n1,2\n3,4\n1,2,3\n", "this row has 3 values"},
	} {
		assert.Contains(t, describe(t, c.name, []byte(c.text)), c.want)
	}
}

// fuzz feeds one reader its fixtures, changed. Whatever it takes must be columns that an answers file can hold.
func fuzz(f *testing.F, extensions ...string) {
	for name, data := range fixtures(f) {
		if slices.Contains(extensions, filepath.Ext(name)) {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { describe(t, "s"+extensions[0], data) })
}

func FuzzSQL(f *testing.F)     { fuzz(f, ".sql", ".hql", ".txt") }
func FuzzJSON(f *testing.F)    { fuzz(f, ".json", ".avsc", ".jsonl") }
func FuzzProto(f *testing.F)   { fuzz(f, ".proto") }
func FuzzCSV(f *testing.F)     { fuzz(f, ".csv") }
func FuzzParquet(f *testing.F) { fuzz(f, ".parquet") }
