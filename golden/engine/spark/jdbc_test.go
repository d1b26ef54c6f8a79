//go:build engine

package spark

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const pulled = `
stage: prototype
storage: local
source: {kind: jdbc, name: accounts, cursor: changed}
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [id], ordering: []}
operations: {other_writers: []}
`

// newPull makes an empty source table with a cursor of this type, and a job that pulls from it.
func newPull(t *testing.T, postgres *bench.Postgres, cursor string, sets ...string) *job {
	t.Helper()
	postgres.SQL(t, "DROP TABLE IF EXISTS accounts; CREATE TABLE accounts (id bigint, amount int, changed "+cursor+")")
	secrets := filepath.Join(t.TempDir(), "secrets.properties")
	require.NoError(t, os.WriteFile(secrets, []byte("url="+postgres.URL+"?password="+postgres.Password+"\n"), 0o600))
	j := newJob(t, pulled, sets...)
	j.Env = j.Env.With(bench.Env{
		"JDBC_URL": postgres.URL, "JDBC_USER": postgres.User, "JDBC_DRIVER": "org.postgresql.Driver", "EXTRA_PROPERTIES_FILE": secrets,
	})
	return j
}

// code gives the generated job, in whichever language it is, and a function that replaces it.
func (j *job) code() (text string, replace func(string)) {
	file := "job/main.py"
	if _, err := os.Stat(j.Path(file)); err != nil {
		file = "job/src/main/scala/Main.scala"
	}
	return j.file(file), func(text string) {
		require.NoError(j.t, os.WriteFile(j.Path(file), []byte(text), 0o600))
		require.NoError(j.t, os.RemoveAll(j.Path("job/test.jar")))
	}
}

func (j *job) edit(from, to string) {
	j.t.Helper()
	text, replace := j.code()
	require.Contains(j.t, text, from)
	replace(strings.ReplaceAll(text, from, to))
}

// anHour is how a job's code spells its overlap.
func anHour(language string) string {
	if language == inScala {
		return "3600"
	}
	return "OVERLAP_SECONDS"
}

func TestJDBC(t *testing.T) {
	postgres := bench.StartPostgres(t)

	inEachLanguage(t, "appends", func(t *testing.T, language string) {
		j := newPull(t, postgres, "timestamptz", language, appendOnly)
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 10, '2026-01-01 00:00:00.000001Z'), (2, 20, '2026-01-01 00:00:00.000002Z')")
		j.run()
		postgres.SQL(t, "UPDATE accounts SET amount = 11, changed = '2026-01-01 00:00:00.000003Z' WHERE id = 1")
		j.run()
		j.run()
		j.holds("id, amount", "1 10", "1 11", "2 20")

		// A tie, a twin of a stored row, a late commit, a null and a wrong clock.
		postgres.SQL(t, "INSERT INTO accounts SELECT 3, 30, max(changed) FROM accounts; INSERT INTO accounts SELECT * FROM accounts WHERE id = 2;"+
			"INSERT INTO accounts VALUES (4, 40, '2025-12-31 23:30Z'), (5, 50, NULL), (6, 60, '2999-01-01 00:00Z')")
		j.run()
		postgres.SQL(t, "INSERT INTO accounts VALUES (7, 70, '2026-01-01 00:10Z'); UPDATE accounts SET changed = '2026-01-01 00:05Z' WHERE id = 5")
		j.run()
		j.holds("id, amount", "1 10", "1 11", "2 20", "2 20", "3 30", "4 40", "5 50", "6 60", "7 70")
	})
	inEachLanguage(t, "appends rows that come out differently each time", func(t *testing.T, language string) {
		j := newPull(t, postgres, "bigint", language, appendOnly, "records.key=[]", "source.transform=SELECT *, current_timestamp() AS loaded FROM <SRC>")
		for _, rows := range []string{"(1, 0, 2), (2, 0, 2)", "(3, 0, 2), (4, 0, 1), (5, 0, 3)"} {
			postgres.SQL(t, "INSERT INTO accounts VALUES "+rows)
			j.run()
		}
		j.holds("id", "1", "2", "3", "4", "5")
		postgres.SQL(t, "UPDATE accounts SET amount = 1; INSERT INTO accounts VALUES (6, 0, 3)")
		require.ErrorContains(t, j.attempt(), "cannot tell which are new")
		j.plays("--backfill", j.export("SELECT 6L id, 1 amount, 3L changed, current_timestamp() loaded"))
		postgres.SQL(t, "UPDATE accounts SET amount = 1")
		j.run()
		j.holds("id", "1", "2", "3", "4", "5", "6")
	})
	t.Run("appends by a key when the team's code shifts the cursor", func(t *testing.T) {
		j := newPull(t, postgres, "timestamptz", appendOnly, "records.key=[id]")
		save(t, j.Path("job/logic.py"), strings.Replace(j.file("job/logic.py"), "return rows", `return rows.selectExpr("id", "amount", "changed - INTERVAL 5 HOURS AS changed")`, 1))
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 0, '2026-01-01 12:00Z')")
		j.run()
		postgres.SQL(t, "UPDATE accounts SET amount = 1; INSERT INTO accounts VALUES (2, 0, '2026-01-01 12:00Z'), (3, 0, '2026-01-01 13:00Z')")
		j.run()
		j.holds("id", "1", "2", "3")
	})
	inEachLanguage(t, "appends nothing again when another writer joins", func(t *testing.T, language string) {
		j := newPull(t, postgres, "bigint", language, appendOnly)
		for i, others := range []string{"[]", "[{name: more, does: insert}]", "[]"} {
			j.Regen(t, "--set", "operations.other_writers="+others)
			require.NoError(t, os.RemoveAll(j.Path("job/test.jar")))
			postgres.SQL(t, fmt.Sprintf("INSERT INTO accounts VALUES (%d, 0, %[1]d)", i))
			j.run()
		}
		j.holds("id", "0", "1", "2")
	})

	// The row that is too old to be a late commit shows that the overlap has an end.
	late := func(cursor, now, behind, tooOld string, sets ...string) func(*testing.T, string) {
		return func(t *testing.T, language string) {
			j := newPull(t, postgres, cursor, append([]string{language}, sets...)...)
			j.run()
			postgres.SQL(t, fmt.Sprintf("INSERT INTO accounts VALUES (1, 10, '%s')", now))
			j.run()
			postgres.SQL(t, fmt.Sprintf("UPDATE accounts SET amount = 11; INSERT INTO accounts VALUES (2, 20, '%s'), (3, 30, '%s'), (4, 40, NULL), (5, 50, '%s')", now, behind, tooOld))
			j.run()
			j.holds("id, amount", "1 11", "2 20", "3 30", "4 40")
			commits := bench.CompletedActions(t, j.table)
			j.run()
			assert.Equal(t, commits, bench.CompletedActions(t, j.table), "an idle source makes no commit")
		}
	}
	inEachLanguage(t, "late", late("timestamptz", "2026-01-01 12:00Z", "2026-01-01 11:00Z", "2026-01-01 10:59Z"))
	t.Run("late by a date in sql", func(t *testing.T) {
		const columns = "columns=[{name: id, type: bigint, nullable: false}, {name: amount, type: int}, {name: changed, type: date}]"
		late("date", "2026-01-03", "2026-01-02", "2026-01-01", columns)(t, "ingest.style=sql")
	})

	inEachLanguage(t, "a time in the future", func(t *testing.T, language string) {
		j := newPull(t, postgres, "timestamp", language)
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 10, '2999-01-01')")
		j.run()
		for _, id := range []string{"2", "3"} {
			postgres.SQL(t, "INSERT INTO accounts VALUES ("+id+", 0, now() AT TIME ZONE 'America/New_York')")
			j.run()
		}
		j.holds("id", "1", "2", "3")
	})

	inEachLanguage(t, "versions of one key", func(t *testing.T, language string) {
		j := newPull(t, postgres, "timestamptz", language)
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 12, '2026-01-01 12:30Z'), (2, 21, '2026-01-01 12:00Z'), (2, 22, '2026-01-01 12:30Z')")
		j.run()
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 11, '2026-01-01 12:00Z')")
		j.run()
		j.holds("id, amount", "1 12", "2 22")
	})

	inEachLanguage(t, "a sequence", func(t *testing.T, language string) {
		j := newPull(t, postgres, "bigint", language)
		add := func(id, changed int) {
			postgres.SQL(t, fmt.Sprintf("INSERT INTO accounts VALUES (%d, 0, %d)", id, changed))
			j.run()
		}
		add(1, 100)
		add(2, 9)
		add(3, 8)
		j.edit(">= "+anHour(language), ">= 0") // from here on, each run comes an hour after the last
		add(4, 7)
		add(5, 200)
		add(6, 100)
		add(7, 199)
		j.holds("id", "1", "2", "3", "4", "5", "6")
	})

	// Earlier releases stored a bare cursor under the source's name.
	inEachLanguage(t, "a cursor without an overlap", func(t *testing.T, language string) {
		j := newPull(t, postgres, "bigint", language)
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 10, 1), (2, 20, 2)")
		options := bench.ReadProperties(t, j.Path("conf/hudi.properties"))
		options["hoodie.datasource.write.commitmeta.key.prefix"], options["hoodie.hudigen.place"] = "hoodie.hudigen.", `{"accounts": "2"}`
		require.NoError(t, j.spark.WriteTable(j.table, options, "SELECT id, int(10 * id) amount, id changed FROM range(1, 3)"))
		postgres.SQL(t, "UPDATE accounts SET amount = 0; INSERT INTO accounts VALUES (3, 30, 3)")
		j.run()
		j.holds("id, amount", "1 10", "2 0", "3 30")
	})

	inEachLanguage(t, "continuous", func(t *testing.T, language string) {
		j := newPull(t, postgres, "timestamp", language, "ingest.mode=continuous", "ingest.every=1s")
		j.edit("looked >= "+anHour(language), "looked >= 8")
		postgres.SQL(t, "INSERT INTO accounts VALUES (1, 10, '2026-01-01 12:00')")
		running := j.Start(t, "bin/submit.sh", bench.Env{"TZ": "America/New_York"})
		has := func(n int) func() bool {
			return func() bool {
				return len(bench.CompletedActions(t, j.table)) > 0 && len(j.read(nil, "SELECT id FROM t")) == n
			}
		}
		running.Until(t, "the first row", has(1))
		postgres.SQL(t, "INSERT INTO accounts VALUES (2, 20, '2026-01-01 15:00'), (3, 30, '2026-01-01 11:30')")
		running.Until(t, "the new row and the late one", has(3))
		running.Kill()
		j.holds("id, changed", "1 2026-01-01 12:00:00", "2 2026-01-01 15:00:00", "3 2026-01-01 11:30:00")
	})
}
