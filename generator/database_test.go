package generator_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const shop = `name: shop
stage: prototype
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop}
ingest: {mode: scheduled, every: 15m}
operations: {other_writers: [], experience: experienced}
tables:
  orders: {source.table: public.orders, columns: "id bigint not null, day date", records.key: [id]}
  items: {source.table: public.items, columns: "id bigint not null, day date", records.key: [id]}
  audit: {source.table: public.audit, columns: at timestamp}
`

func shopWith(t *testing.T, sets ...string) q.Answers {
	t.Helper()
	answers, err := q.Parse("a.yaml", []byte(shop))
	require.NoError(t, err)
	for _, set := range sets {
		require.NoError(t, answers.Apply(set))
	}
	return answers
}

func shopDesign(t *testing.T, sets ...string) *generator.Result {
	t.Helper()
	result, err := generator.Derive(shopWith(t, sets...), nil)
	require.NoError(t, err)
	return result
}

func TestATableOfADatabaseIsDesignedAsItWouldBeAlone(t *testing.T) {
	alone, _, _ := strings.Cut(shop, "tables:")
	for _, size := range []string{"1GB", "300GB", "4TB"} {
		answers, err := q.Parse("", []byte(alone+"table.name: orders\ncolumns: id bigint not null, day date\nrecords: {mutable: true, key: [id]}\nsize.projected: "+size))
		require.NoError(t, err)
		require.NoError(t, answers.Set(q.KeyOperationsExperience, "some"))
		want, err := generator.Derive(answers, nil)
		require.NoError(t, err)
		got := shopDesign(t, "operations.experience=some", "tables.orders.size.projected="+size).Tables[0]
		assert.Equal(t, want.Properties, got.Properties, size)
	}
}

func TestTheJobOfADatabaseDoesItsOwnUpkeep(t *testing.T) {
	assert.EqualValues(t, "inline", shopDesign(t).Tables[0].Design.Compaction)
	log := shopDesign(t, "ingest.mode=continuous", "ingest.every=30s", "engine=undecided").Tables[2].Design
	assert.EqualValues(t, "spark event", string(log.Engine)+" "+string(log.Archetype))
}

func TestWhatADatabaseCannotHaveIsSaidOnce(t *testing.T) {
	for set, want := range map[string]string{
		"engine=flink":                            "engine: flink is not possible here: only a generated Spark job writes a whole database",
		"source.start=latest":                     "source.start: latest is not possible here",
		"ingest.language=scala":                   "ingest.language: scala is not possible here",
		"source.envelope=debezium-flat":           "source.envelope: debezium-flat is not possible here",
		"ingest.every=null":                       "a.yaml: ingest.every: this answer is required",
		"records.key=[id]":                        "records.key: the tables of a database cannot share this answer. Fix: give it for a table, as in tables.orders.records.key",
		"tables.ordrs.size.now=1GB":               "tables.ordrs: this table has no source.table and no columns. Fix: write tables.orders",
		"tables.items.source.table=public.orders": "tables.items.source.table: orders follows public.orders already",
		"tables.items.source.table=":              "a.yaml:8: tables.items.source.table: this answer is required",
		"tables.items.overrides.compaction={value: standalone, reason: r}": "tables.items.overrides.compaction: the job of a whole database compacts inline",
		"tables.more={source.table: public_orders.x, columns: a int}":      "",
	} {
		_, err := generator.Derive(shopWith(t, set), nil)
		if want == "" {
			assert.NoError(t, err, set)
		} else if assert.ErrorContains(t, err, want, set) {
			assert.Len(t, q.AsProblems(err), 1, set)
		}
	}
}

func TestTwoTablesCannotMeetInKafkaOrTheCatalog(t *testing.T) {
	_, err := generator.Derive(shopWith(t, "tables.items.source.table=public.a b", "tables.audit.source.table=public.a_b"), nil)
	assert.ErrorContains(t, err, "Kafka cannot tell the topic of public.a_b from that of public.a b")
	view := "tables.orders_rt={source.table: public.orders_rt, columns: a int}"
	_, err = generator.Derive(shopWith(t, view, "reads.catalogs=[hive]"), nil)
	assert.ErrorContains(t, err, "the catalog also lists the merge-on-read table orders under this name")
	shopDesign(t, view)
}

func TestASharedAnswerIsIgnoredOnlyIfNoTableHasUseForIt(t *testing.T) {
	assert.Empty(t, shopDesign(t, "records.late_by=1d").Ignored, "the log has none")
	ignored := shopDesign(t, "source.separator=tab", "tables.audit.records.late_by=1d").Ignored
	require.Len(t, ignored, 2)
	assert.Equal(t, []q.Key{q.KeySourceSeparator, "tables.audit.records.late_by"}, []q.Key{ignored[0].Key, ignored[1].Key})
}

func TestAFindingOfManyTablesIsSaidAndAcceptedOnce(t *testing.T) {
	large := []string{"size.projected=300GB"}
	open := shopDesign(t, large...).Open()
	require.Len(t, open, 1)
	assert.Equal(t, []string{"orders", "items"}, open[0].Tables)
	assert.Empty(t, shopDesign(t, append(large, "accept."+open[0].ID+"=Known.")...).Open())
	assert.Equal(t, []string{"items"}, shopDesign(t, append(large, "tables.orders.accept."+open[0].ID+"=Known.")...).Open()[0].Tables)
}

func TestMeasurementsStandInForSizes(t *testing.T) {
	for sets, want := range map[string]string{
		"tables.orders.measured={rows: 100M, size: 50GB}":                                  "100GB",
		"tables.orders.measured={rows: 100M, size: 50GB, inserts: 400K, deletes: 35K}":     "250GB",
		"tables.orders.measured={rows: 100M, size: 50GB, inserts: 100M}":                   "500GB",
		"tables.orders.measured={rows: 3, size: 8KB, inserts: 9};size.projected=9TB":       "1GB",
		"tables.orders.measured={size: 50GB};stage=prototype":                              "100GB",
		"tables.orders.measured={rows: 100M, size: 50GB};tables.orders.size.projected=2TB": "2TB",
	} {
		assert.Equal(t, want, shopDesign(t, strings.Split(sets, ";")...).Rows()[1][5], sets)
	}
}

func TestATinyOrUnchangingTableIsCopyOnWrite(t *testing.T) {
	for measured, want := range map[string]string{
		"{rows: 90, size: 8KB}":                            "COPY_ON_WRITE",
		"{rows: 5M, size: 2GB, inserts: 900, updates: 0}":  "COPY_ON_WRITE",
		"{rows: 5M, size: 2GB, inserts: 900, updates: 10}": "MERGE_ON_READ",
		"{rows: 5M, size: 2GB}":                            "MERGE_ON_READ",
		"{rows: 5B, size: 2TB, inserts: 9000, updates: 0}": "MERGE_ON_READ",
	} {
		assert.EqualValues(t, want, shopDesign(t, "tables.orders.measured="+measured).Tables[0].Design.TableType, measured)
	}
}

func TestEachTableKeepsItsOwnPins(t *testing.T) {
	lock := lockOf(t, shopDesign(t, "tables.orders.size={projected: 300GB, records_projected: 1B}"))
	open := func(sets ...string) *generator.Result {
		result, err := generator.Open(shopWith(t, sets...), nil, lock)
		require.NoError(t, err)
		return result
	}
	grown := open("tables.orders.measured={rows: 9B, size: 4TB}")
	assert.False(t, grown.MovesPins(), "an estimate moves no pin")
	assert.False(t, open("tables.items.measured={rows: 9, size: 8KB}", "ingest.every=30m").MovesPins(), "nor with another answer beside it")
	assert.EqualValues(t, 96, grown.Tables[0].Design.IndexFileGroups)

	moved := open("overrides.table_type={value: COPY_ON_WRITE, reason: r}").Changes()[0]
	assert.Equal(t, "table type of orders and items", moved.Subject())
	renamed := open("tables.items=null", `tables.lines={source.table: public.items, columns: "id bigint not null, day date", records.key: [id]}`)
	assert.Equal(t, []string{"table name: items to lines"}, oneWay(renamed))

	_, err := generator.Open(shopWith(t), nil, lockOf(t, designed(t, indexed)))
	assert.ErrorContains(t, err, "the pipeline has one table, and cannot become a database's")
	_, err = generator.Open(shopWith(t), nil, []byte(strings.Replace(string(lock), "table_type: COPY_ON_WRITE", "table_type: x", 1)))
	assert.ErrorContains(t, err, `it is damaged: for the table "audit", one_way has no right value for table_type`)
}

// randomDatabase takes the shared answers from one random workload, and each table's own from another.
func randomDatabase(t *testing.T, random *rand.Rand) q.Answers {
	t.Helper()
	answers := workloadtest.Random(random)
	for _, key := range q.Keys() {
		if q.ScopeOf(key) == q.OfOneTable || strings.HasPrefix(string(key), "source.") || slices.Contains([]q.Key{q.KeyIngestStyle, q.KeyIngestLanguage, q.KeyRecordsOrdering, q.KeyRecordsDeleteWhen}, key) {
			answers.Clear(key)
		}
	}
	source := []string{"kafka, format: json, envelope: debezium-postgres", "kafka, format: avro-registry, envelope: debezium-mysql, name: db", "files, format: parquet, envelope: dms"}
	require.NoError(t, errors.Join(answers.Set("source", "{kind: "+source[random.IntN(len(source))]+"}"), answers.Set(q.KeyEngine, "spark")))
	for i := range 3 {
		own := workloadtest.RandomOverridden(random)
		for _, key := range q.Keys() {
			kept := key == q.KeyColumns || q.ScopeOf(key) != q.Shared && key != q.KeyTableName && key != q.KeyRecordsOrdering && (key == q.KeyRecordsKey || random.IntN(4) == 0)
			if !kept || q.ScopeOf(key) == q.Either && strings.HasPrefix(string(key), "source.") {
				own.Clear(key)
			}
		}
		require.NoError(t, errors.Join(own.Set(q.KeySourceTable, fmt.Sprint("db.t", i)), answers.AddTable(fmt.Sprint("t", i), own)))
		if result, err := generator.Derive(answers, nil); err != nil || result.Blocked() || len(result.Unsupported) > 0 {
			answers.Clear(q.KeyTables.Entry(fmt.Sprint("t", i)))
		}
	}
	return answers
}

func TestRandomDatabasesAreStoredWholeAndRenderTheSameAgain(t *testing.T) {
	const databases = 40
	for n, random := 0, rand.New(rand.NewPCG(16, 1)); n < databases; {
		answers := randomDatabase(t, random)
		if len(answers.Tables) < 2 || answers.Stage == q.Exploring {
			continue
		}
		n++
		made, err := generator.Derive(answers, nil)
		require.NoError(t, err)
		files, err := made.Render()
		require.NoError(t, err, "%s", answers.Marshal())
		stored, err := q.Parse(generator.AnswersPath, answers.Marshal())
		require.NoError(t, err)
		again, err := generator.Open(stored, nil, lockOf(t, made))
		require.NoError(t, err)
		require.Empty(t, again.Changes(), "%s", answers.Marshal())
		same, err := again.Render()
		require.NoError(t, err)
		require.Equal(t, files, same)
		for _, f := range files {
			assert.NotContains(t, string(f.Data), "<no value>", f.Path)
		}
		assert.Contains(t, generator.Review([]generator.Proposal{{Dir: "db", After: made}}, nil).Body, "| "+answers.Tables[1].Name+" | ")
	}
}

func TestTablesThatTakeTurnsCanFallBehindTogether(t *testing.T) {
	behind := func(tables int) bool {
		answers := shopWith(t, "ingest.mode=continuous", "ingest.every=2m", "size.projected=100MB", "size.daily_rows=100000")
		for i := range tables {
			own, err := q.Parse("", fmt.Appendf(nil, "{source: {table: public.t%d}, columns: id bigint not null, records: {mutable: true, key: [id]}}", i))
			require.NoError(t, err)
			require.NoError(t, answers.AddTable(fmt.Sprint("t", i), own))
		}
		result, err := generator.Derive(answers, nil)
		require.NoError(t, err)
		return slices.ContainsFunc(result.Open(), func(f q.Finding) bool { return f.ID == "cannot-keep-up" })
	}
	assert.False(t, behind(1))
	assert.True(t, behind(100))
}
