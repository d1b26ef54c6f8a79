//go:build engine

package spark

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/golden/engine/bench"
)

// field is a column with the value that a write gives it. One with no type is absent.
type field struct{ name, kind, value string }

// evolving is the table before each change. Its rows have the ids 1 to 4, and only 3 is in the second partition.
var evolving = []field{
	{"id", "int not null", "n"}, {"region", "int", "IF(n = 3, 1, 0)"}, {"version", "int not null", "9"}, {"op", "string", "'I'"},
	{"small", "smallint", "1"}, {"count", "int", "16777217"}, {"score", "int", "9"}, {"total", "bigint", "5000000000"}, {"ratio", "float", "0.5"},
	{"price", "decimal(10,2)", "1.25"}, {"note", "string", "'old'"}, {"code", "string not null", "'a'"}, {"seen", "date", "'2026-01-02'"},
	{"place", "struct<x:int,y:int>", "struct(1, 2)"}, {"sizes", "array<int>", "array(1)"},
}

// evolution is one change, and what Hudi does with a write of row 1 that has it.
type evolution struct {
	// verdicts are what regen must say of it.
	verdicts []string
	// changes replace the columns of the same name; as gives one another name.
	changes []field
	as      [2]string
	// rows picks the ids to write, if not 1 alone.
	rows string
	// bySQL takes the Spark SQL writer, onRead repeats the case on merge-on-read, and compact reads that again once compacted.
	bySQL, onRead, compact bool
	// notOnWrite leaves copy-on-write out.
	notOnWrite bool
	options    bench.Options

	query string
	want  []string
	// writeFails and readFails are parts of the error, where there is one.
	writeFails, readFails string
}

// widerDuties updates row 1, and brings a late row 2.
var widerDuties = []field{
	{"id", "bigint not null", "n"}, {"region", "bigint", "0"}, {"version", "bigint not null", "IF(n = 1, 5000000000, 1)"}, {"note", "string", "'new'"},
}

var evolutions = map[string]evolution{
	"wider and new columns": {
		verdicts: []string{"added", "widened", "now not null"}, onRead: true, compact: true,
		changes: []field{
			{"small", "float", "1.5"}, {"count", "double", "0.5"}, {"score", "bigint", "5000000000"}, {"ratio", "double", "0.1"},
			{"price", "decimal(24,4)", "1.2345"}, {"note", "string not null", "'new'"}, {"tier", "string", "'gold'"},
		},
		query: "SELECT id, small, count, score, ratio, price, note, tier FROM t",
		want:  []string{"1 1.5 0.5 5000000000 0.1 1.2345 new gold", "2 1.0 1.6777217E7 9 0.5 1.2500 old NULL", "3 1.0 1.6777217E7 9 0.5 1.2500 old NULL"},
	},
	"a wider key, ordering and partition": {
		verdicts: []string{"widened"}, rows: "1, 2", changes: widerDuties,
		query: "SELECT id, region, version, note FROM t", want: []string{"1 0 5000000000 new", "2 0 9 old", "3 1 9 old"},
	},
	"a wider ordering over logs": {
		verdicts: []string{"widened", "retyped ordering"}, rows: "1, 2", changes: widerDuties, onRead: true, notOnWrite: true,
		query: "SELECT id, region, version, note FROM t", readFails: "Long cannot be cast to class java.lang.Integer",
	},
	"a new field and another order": {
		verdicts: []string{"added", "reordered"}, onRead: true, changes: []field{{"place", "struct<y:int,x:int,z:string>", "struct(20, 10, 'z')"}},
		query: "SELECT id, place.x, place.y, place.z FROM t", want: []string{"1 10 20 z", "2 1 2 NULL", "3 1 2 NULL"},
	},
	"a null in a required column": {verdicts: []string{"nullable, but stored as not null"}, changes: []field{{"code", "string", "NULL"}}, writeFails: "non-nullable"},
	"that null, by the way out": {
		verdicts: []string{"nullable, but stored as not null"}, changes: []field{{"code", "string", "NULL"}},
		options: bench.Options{"hoodie.write.set.null.for.missing.columns": "false"},
		query:   "SELECT id, code FROM t", want: []string{"1 NULL", "2 a", "3 a"},
	},
	"a new and a nullable column by SQL": {
		verdicts: []string{"added", "now nullable"}, changes: []field{{"code", "string", "NULL"}, {"tier", "string", "'gold'"}}, bySQL: true,
		query: "SELECT id, code, tier FROM t", want: []string{"1 NULL gold", "2 a NULL", "3 a NULL"},
	},
	"columns that go and come": {
		verdicts: []string{"dropped", "renamed", "added as not null"}, onRead: true, as: [2]string{"note", "remark"},
		changes: []field{{"seen", "", ""}, {"place", "struct<x:int>", "struct(1)"}, {"tier", "int not null", "7"}},
		query:   "SELECT id, seen, place.y, note, remark, tier FROM t",
		want:    []string{"1 NULL NULL NULL old 7", "2 2026-01-02 2 old NULL NULL", "3 2026-01-02 2 old NULL NULL"},
	},
	"types that Hudi bends": {
		verdicts: []string{"narrowed", "rounded", "turned to text"}, onRead: true,
		changes: []field{{"total", "int", "1"}, {"count", "float", "1"}, {"score", "string", "10"}},
		query:   "SELECT typeof(max(total)), max(total), bigint(max(count)), max(score) FROM t", want: []string{"bigint 5000000000 16777216 9"},
	},
	"another case":  {verdicts: []string{"renamed in case"}, as: [2]string{"note", "Note"}, writeFails: "already exists"},
	"fewer places":  {verdicts: []string{"narrowed"}, changes: []field{{"price", "decimal(10,1)", "1"}}, writeFails: "incompatible type"},
	"date to time":  {verdicts: []string{"incompatible"}, changes: []field{{"seen", "timestamp", "'2026-01-02'"}}, writeFails: "Schema"},
	"int to number": {verdicts: []string{"incompatible"}, changes: []field{{"score", "decimal(12,2)", "1"}}, writeFails: "Schema"},
	"text to number": {
		verdicts: []string{"incompatible"}, changes: []field{{"note", "int", "1"}},
		query: "SELECT DISTINCT typeof(note) FROM t", want: []string{"string"},
	},
	"a wider element": {
		verdicts: []string{"retyped within"}, changes: []field{{"sizes", "array<bigint>", "array(2)"}}, onRead: true,
		query: "SELECT sizes FROM t", readFails: "cannot be read in vectorized mode",
	},
	"a key as a double": {
		verdicts: []string{"retyped key or partition"}, changes: []field{{"id", "double not null", "n"}},
		query: "SELECT count(*) FROM t WHERE id = 1", want: []string{"2"},
	},
	"a partition as a double": {
		verdicts: []string{"retyped key or partition"}, changes: []field{{"region", "double", "0"}},
		query: "SELECT count(*) FROM t WHERE id = 1", want: []string{"2"},
	},
	"an ordering as text": {verdicts: []string{"retyped ordering"}, changes: []field{{"version", "string not null", "10"}}, writeFails: "ClassCastException"},
	"a wider column by SQL": {
		verdicts: []string{"retyped under Spark SQL"}, changes: []field{{"score", "bigint", "5000000000"}}, bySQL: true, writeFails: "OVERFLOW",
	},
}

func (e evolution) fields() []field {
	fields := slices.Clone(evolving)
	for _, change := range slices.Concat([]field{{"version", "int not null", "20"}}, e.changes) {
		if at := slices.IndexFunc(fields, func(f field) bool { return f.name == change.name }); at >= 0 {
			fields[at] = change
		} else {
			fields = slices.Insert(fields, 0, change)
		}
	}
	for i := range fields {
		if fields[i].name == e.as[0] {
			fields[i].name = e.as[1]
		}
	}
	return slices.DeleteFunc(fields, func(f field) bool { return f.kind == "" })
}

func declared(fields []field) string {
	var texts []string
	for _, f := range fields {
		texts = append(texts, f.name+" "+f.kind)
	}
	return "columns=" + fmt.Sprintf("%q", strings.Join(texts, ", "))
}

// selected gives rows whose nullability is as declared, which rows from a file would lose.
func selected(fields []field, ids string) string {
	var items []string
	for _, f := range fields {
		kind, notNull := strings.CutSuffix(f.kind, " not null")
		item := fmt.Sprintf("CAST(%s AS %s)", f.value, kind)
		if !notNull {
			item = "IF(n < 0, NULL, " + item + ")"
		}
		items = append(items, item+" AS "+f.name)
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT explode(array(%s)) n)", strings.Join(items, ", "), ids)
}

// evolvingJob has rows of the first columns. On merge-on-read its logs hold an update and a delete, of those columns too.
func evolvingJob(t *testing.T, sets ...string) (*job, bench.Options) {
	j := newJob(t, accounts, append(sets, declared(evolving))...)
	options := bench.ReadProperties(t, j.Path("conf/hudi.properties"))
	options["hoodie.metadata.enable"] = "false" // it halves the time, and holds no rows
	if slices.Contains(sets, "ingest.style=sql") {
		j.write(selected(evolving, "1, 2, 3"))
		return j, options
	}
	require.NoError(t, j.spark.WriteTable(j.table, options, selected(evolving, "1, 2, 3, 4")))
	deleting := evolution{changes: []field{{"op", "string", "IF(n = 4, 'D', 'U')"}, {"version", "int not null", "9"}}}
	require.NoError(t, j.spark.WriteTable(j.table, options, selected(deleting.fields(), "2, 4")))
	return j, options
}

// TestColumnVerdicts holds what regen says of each change to the columns against what Hudi does with it.
func TestColumnVerdicts(t *testing.T) {
	const byFrame = "source.kind=dataframe"
	shown := map[string]bool{}
	for kind, sets := range map[string][]string{"copy-on-write": {byFrame}, "merge-on-read": {byFrame, mergeOnRead}, "sql": {"ingest.style=sql"}} {
		t.Run(kind, func(t *testing.T) {
			j, options := evolvingJob(t, sets...)
			for _, name := range slices.Sorted(maps.Keys(evolutions)) {
				if e := evolutions[name]; e.bySQL == (kind == "sql") && (e.onRead || kind != "merge-on-read") && (!e.notOnWrite || kind != "copy-on-write") {
					t.Run(name, func(t *testing.T) {
						for _, verdict := range e.judged(t, j) {
							shown[verdict] = true
						}
						e.tried(t, *j, maps.Clone(options), e.compact && kind == "merge-on-read")
					})
				}
			}
		})
	}
	for _, v := range change.Verdicts() {
		assert.True(t, shown[v.Name], "no case shows the verdict %q", v.Name)
	}
}

// judged checks that regen gives the case's verdicts and no others, and refuses it if one is breaking.
func (e evolution) judged(t *testing.T, j *job) (given []string) {
	output, err := exec.Command(bench.Hudigen(t), "regen", j.Dir, "--dry-run", "--set", declared(e.fields())).CombinedOutput()
	said, breaks := strings.Join(strings.Fields(string(output)), " "), false
	for _, v := range change.Verdicts() {
		if strings.Contains(said, "safe, "+v.Name+": ") || strings.Contains(said, "breaking, "+v.Name+": ") {
			given, breaks = append(given, v.Name), breaks || v.Breaks()
		}
	}
	assert.ElementsMatch(t, e.verdicts, given, "%s", output)
	assert.Equal(t, breaks, err != nil, "%s", output)
	return given
}

// tried makes the change on a copy of the job's table.
func (e evolution) tried(t *testing.T, j job, options bench.Options, compact bool) {
	rows := selected(e.fields(), cmp.Or(e.rows, "1"))
	maps.Copy(options, e.options)
	var err error
	if j.t = t; e.bySQL {
		j.land("parquet", rows)
		err = j.attempt()
	} else {
		original := j.table
		j.table = bench.NewTablePath(t)
		require.NoError(t, os.CopyFS(j.table, os.DirFS(original)))
		err = j.spark.WriteTable(j.table, options, rows)
	}
	if e.writeFails != "" {
		assert.ErrorContains(t, err, e.writeFails)
		return
	}
	require.NoError(t, err)
	if e.readFails != "" {
		// Hudi leaves the vectorised reader off in a session that has merged logs.
		_, err := j.spark.SQL("RESET spark.sql.parquet.enableVectorizedReader")
		require.NoError(t, err)
		_, err = j.spark.ReadTable(j.table, nil, e.query)
		assert.ErrorContains(t, err, e.readFails)
		return
	}
	assert.Equal(t, e.want, j.read(nil, e.query))
	if compact {
		options["hoodie.compact.inline"], options["hoodie.compact.inline.max.delta.commits"] = "true", "1"
		require.NoError(t, j.spark.WriteTable(j.table, options, rows))
		assert.Contains(t, bench.CompletedActions(t, j.table), "commit")
		assert.Equal(t, e.want, j.read(nil, e.query), "once compacted")
	}
}
