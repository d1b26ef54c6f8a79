//go:build engine || streamer || flink

package mirror

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMirrors(t *testing.T) {
	s := startStack(t)
	cases := map[string]func(*testing.T){
		"values/large": s.largeValues, "values/postgres": s.postgresTypes, "values/mysql": s.mysqlTypes, "values/unfit": s.unfitValues,
		"columns/generated": s.generatedColumn, "columns/changed": s.changedColumns,
		"rows/keys-alone": s.deletesByKey, "rows/local-index": s.localIndex, "rows/truncate": s.truncate,
		"order/open-transaction": s.openTransaction, "order/sent-again": s.sentAgain, "order/failover": s.failover, "order/lost-place": s.lostPlace,
		"connector/defaults": s.connectorOnDefaults, "connector/flat": s.flat,
		"workload/postgres": func(t *testing.T) { s.workload(t, s.shop) }, "workload/mysql": func(t *testing.T) { s.workload(t, s.mysql) },
	}
	maps.Copy(cases, s.engine.ownCases(s))
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, cases[name])
	}
}

// large is text that PostgreSQL stores outside its row.
const large = "(SELECT string_agg(md5(g::text), '') FROM generate_series(1, 200) g)"

func (s *stack) largeValues(t *testing.T) {
	m := s.table(t, s.shop, "articles", "(id int PRIMARY KEY, n int, body text, bin bytea, nums int[])").unprepared()
	m.sql("INSERT INTO @ SELECT 1, 1, " + large + ", " + large + "::bytea, array_agg(hashtext(g::text)) FROM generate_series(1, 2000) g")
	m.start().sql("UPDATE @ SET n = 2")
	m.stops("holds Debezium's placeholder", "REPLICA IDENTITY FULL")

	m.prepare().sql("UPDATE @ SET n = 3")
	if m.Env["CHECKPOINT_PATH"] = s.engine.path(t); writer == "flink" {
		m.rebuild()
	}
	m.sql("UPDATE @ SET id = 2")
	m.holds("id, n, length(body), length(bin), size(nums)", "2 3 6400 6400 2000")
}

// rebuild follows the playbook's steps of that name.
func (m *mirror) rebuild() {
	m.connect.Reset(m.t, m.connector.Name)
	m.kafka.DeleteTopic(m.t, m.topic)
	m.Env["TABLE_PATH"], m.Env["CHECKPOINT_PATH"] = m.engine.path(m.t), m.engine.path(m.t)
	m.start()
}

func (s *stack) postgresTypes(t *testing.T) {
	columns, values := "", ""
	shown, want := "", ""
	if writer != "flink" { // which stops at these, or is refused
		columns, values = ", p point, t time, b8 bit(8), ds date[], tss timestamp[]", `, '(1,2)', '10:11:12.5', B'00100101', '{1971-06-15}', '{"1971-06-15 08:00:00"}'`
		shown, want = ", get_json_object(p, '$.y'), t, b8, ds, tss", " 2.0 10:11:12.5 00100101 [1971-06-15] [1971-06-15 08:00:00]"
	}
	m := s.table(t, s.shop, "kinds", `(id bytea, day date, early timestamp, late timestamp(3), zoned timestamptz, span interval, note text DEFAULT 'x'`+columns+`,
		PRIMARY KEY (id, day)) PARTITION BY RANGE (day)`, "partition.by=[]", "records.key=[day]")
	m.sql("CREATE TABLE @_all PARTITION OF @ DEFAULT")
	insert := func(day string) {
		m.sql(`INSERT INTO @ VALUES ('\x80', '` + day + `', '1971-06-15 08:00:00.000001', '9999-12-31 23:59:59.999', '0001-01-01 02:00:00+02', '1 month', NULL` + values + ")")
	}
	insert("0001-01-01")
	m.prepare().start()
	insert("1890-01-01")
	m.run()
	m.sql("UPDATE @ SET note = note")
	const rest = " 80 1971-06-15 08:00:00.000001 9999-12-31 23:59:59.999 0001-01-01 00:00:00 P0Y1M0DT0H0M0S NULL"
	m.holds("day, hex(id), early, late, zoned, span, note"+shown, "0001-01-01"+rest+want, "1890-01-01"+rest+want)
}

func (s *stack) mysqlTypes(t *testing.T) {
	key, shown, first, second := "binary(16)", "right(hex(id), 2)", "x'80000000000000000000000000000080'", "x'80000000000000000000000000000081'"
	huge := "18446744073709551615"
	if writer == "flink" { // which makes no key of bytes, and stops at the upper half
		key, shown, first, second, huge = "int", "id", "80", "81", "9223372036854775807"
	}
	m := s.table(t, s.mysql, "kinds", "(id "+key+" PRIMARY KEY, ok boolean, huge bigint unsigned, f float, early datetime, note varchar(5) DEFAULT 'x')")
	m.sql("INSERT INTO @ VALUES (" + first + ", true, " + huge + ", 1.2345678, '0001-01-01', NULL)")
	m.prepare().start().sql("INSERT INTO @ SELECT " + second + ", false, huge, f, early, note FROM @")
	m.run()
	m.sql("UPDATE @ SET note = 'y' WHERE NOT ok")
	rest := " " + huge + " 1.2345678 0001-01-01 00:00:00 "
	m.holds(shown+", ok, huge, f, early, note", "80 true"+rest+"NULL", "81 false"+rest+"y")
	if writer == "flink" {
		m.sql("UPDATE @ SET huge = 18446744073709551615")
		m.stops("huge does not fit")
	}
}

func (s *stack) unfitValues(t *testing.T) {
	for name, c := range map[string]struct{ kind, change string }{
		"wider":    {"numeric(12,2)", "ALTER TABLE @ ALTER v TYPE numeric(14,4); INSERT INTO @ VALUES (1, 1.2345)"},
		"infinite": {"timestamptz", "INSERT INTO @ VALUES (1, 'infinity')"},
		"endless":  {"timestamp", "INSERT INTO @ VALUES (1, '-infinity')"},
	} {
		t.Run(name, func(t *testing.T) {
			m := s.table(t, s.shop, name, "(id int PRIMARY KEY, v "+c.kind+")").prepare().start()
			m.sql(c.change)
			m.stops("v does not fit", "Declare a type")
		})
	}
}

func (s *stack) generatedColumn(t *testing.T) {
	m := s.table(t, s.shop, "totals", "(id int PRIMARY KEY, total int GENERATED ALWAYS AS (id * 2) STORED)").prepare().start()
	m.sql("INSERT INTO @ VALUES (1)")
	m.stops("The source does not send", "compute it in source.transform")
}

func (s *stack) changedColumns(t *testing.T) {
	m := s.table(t, s.shop, "people", "(id int PRIMARY KEY, CustomerName text)")
	m.sql("INSERT INTO @ VALUES (1, 'Ann'), (2, 'Bo')")
	name := "CustomerName"
	if m.prepare().start(); writer == "flink" { // which minds the case
		m.stops("columns that hudigen.yaml lacks: customername")
		name = "customername"
		m.Regen(t, "--set", "columns=[{name: id, type: int, nullable: false}, {name: customername, type: string}]", "--allow-rewrite", "no table yet")
	}
	m.holds("id, "+name, "1 Ann", "2 Bo")

	m.sql("ALTER TABLE @ ADD city text DEFAULT 'Oslo'; UPDATE @ SET city = 'Rome' WHERE id = 1")
	m.stops("columns that hudigen.yaml lacks: city", "take an incremental snapshot")
	m.Regen(t, "--set", "columns=[{name: id, type: int, nullable: false}, {name: "+name+", type: string}, {name: city, type: string}]")
	m.Env["COLUMNS_SINCE"] = fmt.Sprint(m.change(`"Rome"`).TsUs)
	m.snapshot()
	m.holds("id, "+name+", city", "1 Ann Rome", "2 Bo Oslo")

	m.sql("ALTER TABLE @ RENAME city TO town; UPDATE @ SET town = 'Bern'")
	m.stops("columns that hudigen.yaml lacks: town")
}

const (
	orderColumns = "(id int PRIMARY KEY, status text NOT NULL, day date NOT NULL)"
	byDay        = "partition={by: [{column: day, grain: day}], stable: true}"
)

func (s *stack) deletesByKey(t *testing.T) {
	m := s.table(t, s.shop, "keyed", strings.Replace(orderColumns, ")", ", updated_at timestamptz NOT NULL DEFAULT now())", 1), byDay).unprepared()
	m.sql("INSERT INTO @ SELECT g, 'first', '2026-03-01' FROM generate_series(1, 7) g")
	m.start().run()
	m.sql(`DELETE FROM @ WHERE id = 1;
		UPDATE @ SET id = 12 WHERE id = 2;
		UPDATE @ SET day = '2026-03-02' WHERE id = 3;
		DELETE FROM @ WHERE id = 4; INSERT INTO @ VALUES (4, 'again', '2026-03-03');
		BEGIN; UPDATE @ SET status = 'a' WHERE id = 5; UPDATE @ SET status = 'b' WHERE id = 5; COMMIT;
		UPDATE @ SET status = 'earlier', updated_at = now() WHERE id = 6; UPDATE @ SET status = 'later', updated_at = now() - interval '1 s' WHERE id = 6`)
	if writer == "streamer" { // whose soft deletes would blank the row
		m.stops("REPLICA IDENTITY FULL")
		return
	}
	m.holds("id, status, right(_hoodie_partition_path, 2)", "12 first 01", "3 first 02", "4 again 03", "5 b 01", "6 later 01", "7 first 01")
}

func (s *stack) localIndex(t *testing.T) {
	const index = "overrides.index={value: BUCKET, reason: under test}"
	for name, c := range map[string]struct{ change, says string }{
		"bare":  {"ALTER TABLE @ REPLICA IDENTITY DEFAULT; DELETE FROM @", "REPLICA IDENTITY FULL"},
		"moved": {"UPDATE @ SET day = '2026-03-02'", "changed its partition"},
	} {
		t.Run(name, func(t *testing.T) {
			m := s.table(t, s.shop, name, orderColumns, byDay, index)
			m.sql("INSERT INTO @ VALUES (1, 'first', '2026-03-01')")
			m.prepare().start().sql(c.change)
			m.stops(c.says)
		})
	}
}

func (s *stack) truncate(t *testing.T) {
	m := s.table(t, s.mysql, "emptied", "(id int PRIMARY KEY, v text)")
	m.sql("INSERT INTO @ VALUES (1, 'before')")
	m.prepare().start().sql("TRUNCATE @; INSERT INTO @ VALUES (2, 'after')")
	m.stops("was truncated", "Rebuilding the table")
	m.rebuild()
	m.holds("id, v", "2 after")
}

func (s *stack) connectorOnDefaults(t *testing.T) {
	m := s.table(t, s.shop, "plain", "(id int PRIMARY KEY, price numeric(12,2), free numeric, early timestamp(3), t time, note text DEFAULT 'x', span interval)")
	m.sql("INSERT INTO @ VALUES (1, -1234.56, 0.005, '1971-06-15 08:00:00.001', '10:11:12', 'own'), (2, 0, 0, NULL, NULL, 'own')")
	m.unprepared().onDefaults().start()
	m.stops("lacks the settings of conf/debezium.properties")
	if writer == "flink" { // which is refused another connector
		return
	}
	m.Regen(t, "--set", "source.connector=existing")
	m.sql("DELETE FROM @ WHERE id = 2; ALTER TABLE @ DROP span; UPDATE @ SET price = price")
	m.Regen(t, "--set", "columns=[{name: id, type: int, nullable: false}, {name: price, type: 'decimal(12,2)'}, {name: free, type: string}, "+
		"{name: early, type: timestamp_ntz}, {name: t, type: string}, {name: note, type: string}]", "--allow-rewrite", "no table yet")
	m.Env["CHECKPOINT_PATH"] = s.engine.path(t)
	m.holds("id, price, free, early, t, note", "1 -1234.56 0.005 1971-06-15 08:00:00.001 10:11:12 own")
	m.sql("UPDATE @ SET note = NULL")
	m.stops("note holds its default", "replace.null.with.default=false")
}

func (s *stack) flat(t *testing.T) {
	wrapped := s.table(t, s.shop, "flattened", "(id int PRIMARY KEY, day date NOT NULL, early timestamp, note text DEFAULT 'x')", byDay).prepare()
	m := wrapped.another(t, "source.envelope=debezium-flat")
	settings := bench.ReadProperties(t, m.Path("conf/debezium.properties"))
	require.Contains(t, settings["transforms"], "unwrap")
	maps.Copy(m.connector.Config, settings)
	m.sql("INSERT INTO @ SELECT g, '2026-03-01', '1971-06-15', NULL FROM generate_series(1, 3) g")
	m.start().run()
	m.sql("DELETE FROM @ WHERE id = 1; UPDATE @ SET note = 'a' WHERE id = 2; UPDATE @ SET note = 'b' WHERE id = 2")
	m.holds("id, early, note", "2 1971-06-15 00:00:00 b", "3 1971-06-15 00:00:00 NULL")
	assert.False(t, strings.Contains(string(m.messages()[0].Value), `"after"`), "the messages are flat")
	m.losePlace("DELETE FROM @ WHERE id = 2; INSERT INTO @ (id, day) VALUES (4, '2026-03-01')")
	m.stops("another full snapshot", "Rebuilding the table")
}
