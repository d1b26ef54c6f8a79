package questionnaire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const twoTables = `source: {name: shop}
reads: {lookback: 2d}
accept: {a: Shared.}
tables:
  # The large one.
  orders:
    source: {table: public.Order Lines}  # as the database has it
    columns: |
      id bigint not null,
      total decimal(12,2) comment 'a, b'
    records.key: [id]
    accept: {b: Own.}

  audit:
    source:
      table: public.audit
    columns:
      - {name: at, type: timestamp}  # UTC
    reads: {lookback: 7d}
`

func TestATableExpandsToOrdinaryAnswers(t *testing.T) {
	a := parsed(t, twoTables)
	orders, audit := a.Expand(a.Tables[0]), a.Expand(a.Tables[1])
	texts := func(a Answers) string {
		return fmt.Sprint([]string{a.Text(KeyTableName), a.Text(KeySourceName), a.Text(KeyRecordsMutable), a.Text(KeyReadsLookback), a.Text(KeyAccept)})
	}
	assert.Equal(t, "[orders shop.public.Order_Lines true 2d {a: Shared., b: Own.}]", texts(orders))
	assert.Equal(t, "[audit shop.public.audit false 7d {a: Shared.}]", texts(audit))
	assert.Empty(t, a.Changed(parsed(t, string(a.Marshal()))))
	assert.Empty(t, a.Changed(parsed(t, strings.Replace(twoTables, "    reads: {lookback: 7d}\n", "tables.audit.reads.lookback: 7d\n", 1))))
}

func TestFaultsAmongTables(t *testing.T) {
	for text, want := range map[string]string{
		"tables: ['public.*']":                "a.yaml:1: tables: expected a map. Fix: write each table's name, with its answers under it; patterns go in source.tables.",
		"tables:\n  a: {stag: x}":             "a.yaml:2: tables.a.stag: unknown key. Fix: write stage.",
		"tables:\n  public.a: {notes: x}":     `a.yaml:2: tables.public.a: "public.a" is not an identifier`,
		"tables:\n  a: {notes: x}\n  A: {}":   "a.yaml:3: tables.A: two tables would be stored as a, the first on line 2",
		"tables:\n  a: {notes: x}\n  a: {}":   "a.yaml:3: tables.a: two tables would be stored as a",
		"tables:\n  a:\n    tables: {b: {}}":  "a.yaml:3: tables.a.tables: ",
		"tables:\n" + manyTables(MaxTables+1): "there are more than 2000 tables",
	} {
		_, err := Parse("a.yaml", []byte(text))
		assert.ErrorContains(t, err, want)
	}
	assert.Len(t, parsed(t, "tables:\n"+manyTables(MaxTables)).Tables, MaxTables)
	a := parsed(t, twoTables)
	assert.ErrorContains(t, a.Apply("tables.audit.storage=s3"), "tables.audit.storage: all the tables of a pipeline share this answer")
	assert.ErrorContains(t, a.Apply("tables.audi=null"), "there is no such table. Fix: write tables.audit")
	assert.ErrorContains(t, a.AddTable("Audit", a.Tables[0].Own), "public.audit and public.Order Lines would both be stored as audit")
	assert.Empty(t, a.Changed(parsed(t, twoTables)))
}

func manyTables(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("  t%d: {}\n", i)
	}
	return text
}

func TestTablesChangeInPlace(t *testing.T) {
	flow := "tables: {orders: {source.table: public.a, columns: id int}, audit: {source.table: public.b, columns: id int, reads.lookback: 1d}}\n"
	for _, sets := range [][]string{
		{"tables.orders.size.projected=2TB", "tables.audit.reads.lookback=null", "reads.lookback=3d"},
		{"tables.orders.columns=id bigint not null, comment string comment ' it\\'s\\n# here '", "tables.audit.columns=at timestamp, actor string"},
		{"tables.orders=null", "tables.on={source.table: public.on, columns: a int}", "tables.more={source.table: public.more, columns: 'a int, b int'}"},
		{"tables.orders=null", "tables.audit=null", "tables.other={source.table: public.other, columns: a int}"},
	} {
		for _, stored := range []string{twoTables, strings.ReplaceAll(twoTables, "\n", "\r\n"), flow} {
			before := parsed(t, stored)
			after, replayed := before.Clone(), before.Clone()
			for _, set := range sets {
				require.NoError(t, after.Apply(set))
			}
			updated, err := after.Update("a.yaml", []byte(stored))
			require.NoError(t, err, sets)
			assert.Empty(t, after.Changed(parsed(t, string(updated))))
			if stored != flow && len(after.Tables) == len(before.Tables) {
				for _, comment := range []string{"# The large one.", "# as the database has it", "type: timestamp}  # UTC"} {
					assert.Contains(t, string(updated), comment)
				}
			}
			for _, set := range after.Sets(before) {
				require.NoError(t, replayed.Apply(set))
			}
			assert.Empty(t, after.Changed(replayed), sets)
		}
	}
}

func TestFollowingASource(t *testing.T) {
	const stored = "columns: a int\nmeasured: {date: 2026-01-01, rows: 5}\nsource.gone: true\n"
	source := parsed(t, "columns: a int, b int\nrecords.key: [b, a]\nmeasured: {date: 2026-02-01, rows: 9}\nsource.replica_identity: full")
	for own, want := range map[string]string{
		"":                    "[columns source.gone records.key]",
		"records.key: [a, b]": "[columns source.gone]",
		"records.key: [a]\nsource.primary_key: [a, b]": "[columns source.gone]",
		"records.key: [a]\nsource.primary_key: []":     "[columns source.gone source.primary_key]",
	} {
		a := parsed(t, stored+own)
		a.Follow(source, false)
		assert.ElementsMatch(t, strings.Fields(strings.Trim(want, "[]")), strings.Fields(strings.Trim(fmt.Sprint(a.Changed(parsed(t, stored+own))), "[]")), own)
		a.Follow(source, true)
		assert.Equal(t, "9 full", a.Text(KeyMeasuredRows)+" "+a.Text(KeySourceReplicaIdentity))
	}
}
