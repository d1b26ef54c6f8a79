//go:build streamer

package streamer

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestAnotherHudiTableWithSoftDeletesAndATransform(t *testing.T) {
	p := generate(t, "accounts", undeclared, "source={kind: hudi, missing_rows: keep}", "records.deletes=soft", "records.delete_when={column: op, equals: D}",
		"source.transform=SELECT id, concat_ws(',', amount, '${RUN_DATE}') AS note, op, seen_at, version FROM <SRC>",
		"partition={by: [{column: month, grain: month, from: seen_at}], stable: true}")
	upstream := bench.NewTablePath(t)
	p.Env["SOURCE_PATH"] = upstream
	write := func(day string, rows ...string) {
		query := "SELECT *, timestamp '2026-01-31 23:30:00-02:00' seen_at FROM (" + values("id, amount, op, version", rows...) + ")"
		require.NoError(t, p.spark().WriteTable(upstream, bench.Options{
			"hoodie.table.name": "upstream", "hoodie.datasource.write.recordkey.field": "id", "hoodie.metadata.enable": "false",
		}, query))
		p.Env["RUN_DATE"] = day
		p.run()
	}
	write("2026-02-01", "1L, 10, 'I', 1L", "2L, 20, 'I', 1L")
	write("2026-02-02", "2L, 21, 'D', 2L")
	p.holds("id, note, op, _hoodie_partition_path", "1 10,2026-02-01 I month=2026-02", "2 21,2026-02-02 D month=2026-02")
}

func fromPostgres(t *testing.T, sets ...string) (*pipeline, *bench.Postgres) {
	t.Helper()
	db := bench.StartPostgres(t)
	db.SQL(t, "CREATE TABLE accounts (id bigint, amount int, version timestamp); INSERT INTO accounts VALUES (1, 10, '2026-01-01 08:00'), (2, 20, '2026-01-01 08:00')")
	p := generate(t, "accounts", undeclared, sets...)
	p.extraProperties("hoodie.streamer.jdbc.password=" + db.Password + "\nhoodie.streamer.jdbc.url=" + db.URL + "?password=" + db.Password)
	p.Env = p.Env.With(bench.Env{"JDBC_URL": db.URL + "_replaced", "JDBC_USER": db.User, "JDBC_DRIVER": "org.postgresql.Driver", "EXTRA_JARS": bench.SourceJars(t).String()})
	return p, db
}

func TestJDBCCursorOnAMachineWestOfUTC(t *testing.T) {
	p, db := fromPostgres(t, "source={kind: jdbc, name: accounts, cursor: version}")
	p.Env["TZ"] = "America/New_York"
	p.run()

	db.SQL(t, "UPDATE accounts SET amount = 21, version = '2026-01-01 08:01' WHERE id = 2")
	log := p.Submit(t, bench.Env{"SPARK_CONF_DIR": t.TempDir()}) // where Spark logs as it does by default
	p.holds("id, amount, version", "1 10 2026-01-01 08:00:00", "2 21 2026-01-01 08:01:00")
	assert.True(t, strings.Contains(log, "hoodie.streamer.jdbc.password"), "the streamer no longer logs its settings")
	assert.False(t, strings.Contains(log, db.Password), "the log holds the password")
}

func TestJDBCSnapshots(t *testing.T) {
	p, db := fromPostgres(t, "source={kind: jdbc, name: accounts, delivers: snapshot}")
	p.run()
	db.SQL(t, "DELETE FROM accounts WHERE id = 1")
	p.run()
	p.holds("id, amount", "2 20")
}

// The first job needs SQS, so the test writes its table, with its settings.
// The files are on local disk: a bucket with no name makes their URIs.
func TestSecondJobOfS3Events(t *testing.T) {
	p := generate(t, "accounts", accounts, "source={kind: s3-events, format: json}", "records={mutable: false}")
	p.extraProperties("hoodie.streamer.source.s3incr.fs.prefix=file")
	events := bench.NewTablePath(t)
	p.Env["EVENTS_TABLE_PATH"] = events
	settings := bench.ReadProperties(t, p.Path("conf/events.properties"))
	settings["hoodie.table.name"], settings["hoodie.metadata.enable"] = "events", "false"

	for id := 1; id <= 2; id++ {
		path := p.landText(fmt.Sprintf("%d.json", id), fmt.Sprintf(`{"id": %d, "version": 1}`, id))
		file, err := os.Stat(path)
		require.NoError(t, err)
		require.NoError(t, p.spark().WriteTable(events, settings, fmt.Sprintf(
			"SELECT 'ObjectCreated:Put' eventName, struct(struct('' AS name) AS bucket, struct('%s' AS key, %dL AS size) AS object) s3", strings.TrimPrefix(path, "/"), file.Size())))
		p.run()
	}
	p.holds("id", "1", "2")
}
