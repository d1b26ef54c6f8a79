package schema

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	q "example.com/hudigen/questionnaire"
)

const pgDump = "-- PostgreSQL database dump\n"

func chosen(t *testing.T, dump string, stored q.Answers, tables []string, skips ...string) (Database, error) {
	t.Helper()
	entries, err := readSQL(dump)
	require.NoError(t, err)
	return (&File{path: "shop.sql", tables: entries}).Database(Choice{Tables: tables, SkipTables: skips, Fresh: slices.Concat(tables, skips)}, stored)
}

func sources(db Database) map[string]string {
	names := map[string]string{}
	for _, t := range db.Tables {
		names[t.Name] = t.Own.Source.Table
	}
	return names
}

func TestPatternsAndNames(t *testing.T) {
	const dump = pgDump + `CREATE TABLE orders (id int); CREATE TABLE public.orders_tmp (id int); CREATE TABLE billing.orders (id int);
		CREATE TABLE billing."UserRoles" (id int); CREATE TABLE "a/b [1]" (id int); CREATE TABLE hudigen.signals (id int); CREATE TABLE hudigen_x_signals (id int);`
	db, err := chosen(t, dump, q.Answers{}, []string{"*"}, "*_tmp", "*_old")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"orders": "public.orders", "billing_orders": "billing.orders", "user_roles": "billing.UserRoles", "a_b_1": "public.a/b [1]"}, sources(db))
	assert.Equal(t, q.DebeziumPostgres, db.Feed)
	assert.Contains(t, db.Notes[0], "'*_old' matches no table")

	db, err = chosen(t, dump, q.Answers{}, []string{"billing.*", q.Exactly("a/b [1]")}, "User*")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"orders": "billing.orders", "a_b_1": "public.a/b [1]"}, sources(db))

	db, err = chosen(t, dump, q.Answers{Tables: db.Tables}, []string{"orders"})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"orders": "billing.orders", "public_orders": "public.orders"}, sources(db), "a stored table keeps its name")

	for pattern, says := range map[string]string{"pubilc.*": "write 'public.*'", "userroles": "write UserRoles", "[a": "is not a pattern", "hudigen*": "leave no table", "": "matches none"} {
		_, err = chosen(t, dump, q.Answers{}, []string{pattern})
		assert.ErrorContains(t, err, says)
	}
}

func TestTwoTablesOfOneName(t *testing.T) {
	const dump = pgDump + `CREATE TABLE "Users" (a int); CREATE TABLE users (b int); ALTER TABLE "Users" ADD PRIMARY KEY (a); ALTER TABLE users ADD PRIMARY KEY (b);`
	_, err := chosen(t, dump, q.Answers{}, []string{"*"})
	require.ErrorContains(t, err, "--set 'tables.users_2.source.table=public.users'")

	var named q.Answers
	require.NoError(t, named.Apply("tables.users_2.source.table=public.users"))
	db, err := chosen(t, dump, named, []string{"*"})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"users": "public.Users", "users_2": "public.users"}, sources(db))
	assert.Equal(t, []string{"a"}, db.Tables[0].Own.Records.Key)
}

func TestWhereADumpsTablesAre(t *testing.T) {
	const table = "CREATE TABLE `t` (id int) ENGINE=InnoDB;"
	for opening, want := range map[string]string{"--\n-- Host: localhost    Database: sales\n": "sales.t", "USE crm;": "crm.t", "": "shop.t"} {
		db, err := chosen(t, opening+table, q.Answers{Name: "shop"}, []string{"*"})
		require.NoError(t, err)
		assert.Equal(t, want, sources(db)["t"])
		assert.Equal(t, q.DebeziumMySQL, db.Feed)
		assert.Len(t, db.Notes, map[bool]int{true: 2, false: 1}[opening == ""], "a guess is said")
	}
}

func TestOnlyMySQLHidesACascade(t *testing.T) {
	const tables = `CREATE TABLE a (p int, CONSTRAINT k FOREIGN KEY (p) REFERENCES c (id) ON DELETE CASCADE) ENGINE=InnoDB;
		CREATE TABLE b (p int) ENGINE=InnoDB; ALTER TABLE b ADD FOREIGN KEY (p) REFERENCES c (id) ON DELETE RESTRICT ON UPDATE SET NULL;
		CREATE TABLE "заказы" (p int, at timestamp ON UPDATE CURRENT_TIMESTAMP, FOREIGN KEY (p) REFERENCES c (id) ON DELETE NO ACTION) ENGINE=InnoDB;`
	for opening, want := range map[string][]bool{"USE shop;": {true, true, false}, pgDump: {false, false, false}} {
		db, err := chosen(t, opening+tables, q.Answers{}, []string{"*"})
		require.NoError(t, err)
		for i, table := range db.Tables {
			assert.Equal(t, want[i], table.Own.Source.Cascades, table.Name)
		}
		assert.Regexp(t, "^table_[0-9a-f]{6}$", db.Tables[2].Name)
	}
}

func TestALastingChoiceNeedsAProof(t *testing.T) {
	count := func(n int64) *int64 { return &n }
	read := func(r Relation, counted time.Duration) q.Answers {
		r.Home, r.Name, r.Columns = "public", "t", []Attribute{{Name: "id", Type: "bigint"}, {Name: "at", Type: "timestamp with time zone"}}
		f, err := FromCatalogue("db", Catalogue{Feed: q.DebeziumPostgres, Date: "2026-01-01", Counted: counted, Tables: []Relation{r}})
		require.NoError(t, err)
		db, err := f.Database(Choice{Tables: []string{"*"}}, q.Answers{})
		require.NoError(t, err)
		return db.Tables[0].Own
	}
	large, byTime := Figures{Bytes: count(1 << 40)}, "RANGE (at)"
	assert.Equal(t, q.Partition{By: q.Scheme{Levels: []q.Level{{Column: "at", Grain: q.Monthly}}}, Stable: true},
		read(Relation{Key: []string{"id", "at"}, PartitionBy: byTime, Figures: large}, 0).Partition)
	assert.Empty(t, read(Relation{Key: []string{"id"}, PartitionBy: byTime, Figures: large}, 0).Partition.By.Levels, "the column may change")
	assert.Empty(t, read(Relation{Key: []string{"id", "at"}, PartitionBy: byTime, Figures: Figures{Bytes: count(1 << 20)}}, 0).Partition.By.Levels)

	settled := Relation{Key: []string{"id"}, Figures: Figures{Rows: count(1e6), Inserts: count(300), Updates: count(9e4), Deletes: count(1)}}
	month := read(settled, 30*day)
	assert.Equal(t, q.Measured{Date: "2026-01-01", Rows: 1e6, Inserts: 10, Updates: 3000, Deletes: 1}, month.Measured)
	assert.Equal(t, q.Bounded, month.Records.KeySet)
	assert.Empty(t, read(settled, 2*day).Records.KeySet)
	assert.EqualValues(t, 300, read(settled, time.Minute).Measured.Inserts)
	assert.False(t, read(settled, 0).Has(q.KeyMeasuredInserts))
	settled.Figures.Inserts = count(3e5)
	assert.Empty(t, read(settled, 30*day).Records.KeySet)
}
