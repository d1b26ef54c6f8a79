//go:build engine

package spark

import (
	"testing"

	"example.com/hudigen/golden/engine/bench"
)

// oddNames has columns that Hudi cannot hold, two of which come to the same name.
const oddNames = `
stage: prototype
storage: local
source: {kind: files, format: json}
columns:
  - {name: Order ID, type: bigint, nullable: false}
  - {name: "@timestamp", type: timestamp}
  - {name: user-agent, type: string}
  - {name: user_agent, type: string}
  - {name: "a.b ` + "`c`" + ` \"d\" 'e' \\ ${RUN_DATE}", type: string}
  - {name: 2023, type: "array<struct<prénom: string, geo: map<string, struct<zip-code: int>>>>"}
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [Order_ID], ordering: [timestamp]}
operations: {other_writers: []}
`

const (
	oddRow = `{"Order ID": 1, "@timestamp": "2026-03-01T10:00:00Z", "user-agent": "dash", "user_agent": "bar", "a.b ` + "`c`" +
		` \"d\" 'e' \\ ${RUN_DATE}": "marks", "2023": [{"prénom": "Zoé", "geo": {"home": {"zip-code": 7}}}]}`
	oddColumns = "Order_ID, timestamp, user_agent_2, user_agent, a_b_c_d_e_RUN_DATE, _2023[0].prenom, _2023[0].geo['home'].zip_code"
	oddValues  = "1 2026-03-01 10:00:00 dash bar marks Zoé 7"
)

func TestAnyColumnName(t *testing.T) {
	inEachLanguage(t, "json", func(t *testing.T, language string) {
		j := newJob(t, oddNames, language)
		j.landText("a.json", oddRow)
		j.run()
		j.holds(oddColumns, oddValues)
	})
	t.Run("kafka", func(t *testing.T) {
		j := newTopic(t, bench.StartKafka(t), oddNames, "source.kind=kafka", "source.bad_records=set-aside")
		j.Env["SET_ASIDE_PATH"] = t.TempDir()
		j.send(oddRow, `{"Order_ID": 2}`)
		j.holds(oddColumns, oddValues)
		j.setAside(`{"Order_ID": 2}`)
	})
	t.Run("a snapshot", func(t *testing.T) {
		j := newJob(t, oddNames, "source.delivers=snapshot")
		j.landText("a.json", oddRow)
		j.run()
		j.holds(oddColumns, oddValues)
	})
	t.Run("parquet in sql", func(t *testing.T) {
		j := newJob(t, oddNames, "source.format=parquet", "ingest.style=sql", "source.headers.a_b_c_d_e_RUN_DATE=a.b `c` \"d\" 'e'")
		const rest = "timestamp'2026-03-01 10:00:00' `@timestamp`, 'bar' user_agent, 'dash' `USER-AGENT`, 'marks' `a.b ``c`` \"d\" 'e'`, " +
			"array(named_struct('prénom', 'Zoé', 'geo', map('home', named_struct('zip-code', 7)))) `2023`"
		j.write("SELECT 1L `Order ID`, " + rest)
		j.holds(oddColumns, oddValues)
	})
	t.Run("a load, and a column added upstream", func(t *testing.T) {
		j := newJob(t, oddNames, "source.format=parquet", "columns=s struct<a-b: int, c: int>, [Order ID] bigint not null, @timestamp int")
		j.plays("--load", j.export("SELECT 1L `Order ID`, 1 `@timestamp`, named_struct('a-b', 1, 'c', 2) s"))
		j.write("SELECT 2L `Order ID`, 1 `@timestamp`, named_struct('c', 4, 'a-b', 3) s, 'new' added")
		j.holds("Order_ID, s.a_b, s.c, added", "1 1 2 NULL", "2 3 4 new")
	})
	t.Run("dms", func(t *testing.T) {
		j := newJob(t, oddNames, "source.format=parquet", "source.envelope=dms", feedsOrder, "columns=prénom string, [Order ID] bigint not null")
		j.write(`SELECT *, '2026-03-01 10:00:00.000000' dms_commit_time FROM VALUES ('I', 1L, 'Zoé', '01'), ('I', 2L, 'Léa', '02'), ('D', 2L, NULL, '03')
			AS v(Op, ` + "`Order ID`, `prénom`" + `, dms_change_seq)`)
		j.holds("Order_ID, prenom", "1 Zoé")
	})
	t.Run("a dataframe as a stream", func(t *testing.T) {
		j := newJob(t, oddNames, "source={kind: dataframe}", "ingest={mode: continuous, every: 1m, style: stream}", "columns=@timestamp int, [Order ID] bigint not null")
		j.write("SELECT 1L `Order ID`, 2 `@timestamp`")
		j.holds("Order_ID, timestamp", "1 2")
	})
	t.Run("csv", func(t *testing.T) {
		j := newJob(t, oddNames, "source.format=csv", "records={mutable: true, key: [region], ordering: []}", "columns=region string not null, 2023 int, 2024 struct<a-b: int not null>")
		j.landText("a.csv", "region,2024,2023\neu,\"{\"\"a-b\"\":2}\",1\n")
		j.run()
		j.holds("region, _2023, _2024.a_b", "eu 1 2")
	})

	postgres := bench.StartPostgres(t)
	pull := func(t *testing.T, sets ...string) {
		const table = `CREATE TABLE accounts ("Order ID" bigint NOT NULL, """prénom""" text, "last.changed ` + "`at`" + `" timestamptz);`
		j := newPull(t, postgres, "int", append(sets, "records.key=[Order_ID]", "source.cursor=last_changed_at",
			"source.headers={Order_ID: Order ID, prenom: '\"prénom\"', last_changed_at: last.changed `at`}")...)
		postgres.SQL(t, "DROP TABLE accounts; "+table+"INSERT INTO accounts VALUES (1, 'Zoé', '2026-01-01 12:00Z')")
		j.run()
		postgres.SQL(t, "INSERT INTO accounts VALUES (2, 'Léa', '2026-01-02 12:00Z'), (3, 'too old', '2025-01-01 12:00Z')")
		j.run()
		j.holds("Order_ID, prenom", "1 Zoé", "2 Léa")
	}
	inEachLanguage(t, "jdbc", func(t *testing.T, language string) { pull(t, language) })
	t.Run("jdbc appends", func(t *testing.T) { pull(t, appendOnly) })
}
