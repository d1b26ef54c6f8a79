//go:build engine

package erasure

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const besideOthers = "operations.other_writers=[{name: support, does: delete}]"

// A gate is a place in a job's file where a batch has read which rows stay out, and has no instant yet.
// Its code makes the file %[1]q, and waits for %[2]q.
type gate struct{ file, before, code string }

const pythonGate = `open(%[1]q, "w").close(); [__import__("time").sleep(0.1) for _ in iter(Path(%[2]q).exists, True)]; `

var (
	inPython   = gate{"job/main.py", `rows.write.format("hudi").options(**options).mode("append")`, pythonGate}
	inBackfill = gate{"bin/lib/maintain.py", `rows.write.format("hudi").options(**options).mode("append")`, pythonGate}
	inSQL      = gate{"job/main.py", `rows.createOrReplaceTempView("prepared")`, pythonGate}
	inScala    = gate{"job/src/main/scala/Main.scala", `!rows.isEmpty) rows.write`, `{ new java.io.File(%[1]q).createNewFile(); while (!new java.io.File(%[2]q).exists) Thread.sleep(100); true } && `}
)

// outwaits holds a real batch at the gate. The removal must refuse while it stays there, and finish once it goes on.
// The batch goes on when the removal waits for anything, or else when that has ended.
func (p *pipeline) outwaits(g gate, start, removal []string) (output string) {
	t, dir := p.t, p.t.TempDir()
	held, opened := filepath.Join(dir, "held"), filepath.Join(dir, "opened")
	p.replace(g.file, g.before, fmt.Sprintf(g.code, held, opened)+g.before)
	writer := p.Start(t, "bin/submit.sh", nil, start...)
	writer.Until(t, "the batch is at the gate", func() bool { _, err := os.Stat(held); return err == nil })
	require.Empty(t, bench.PendingActions(t, p.table))

	undo := p.edit("PATIENCE_SECONDS = 600", "PATIENCE_SECONDS = 2")
	_, err := p.play(removal...)
	assert.ErrorContains(t, err, "is still under way") //nolint:testifylint // what the table holds afterwards says more
	undo()

	p.replace("bin/lib/maintain.py", "time.sleep(1)", fmt.Sprintf(`open(%q, "w").close(); time.sleep(1)`, opened))
	output = p.plays(removal...)
	require.NoError(t, os.WriteFile(opened, nil, 0o600))
	writer.Until(t, "the batch is in the table", func() bool { return len(p.read("SELECT id FROM t WHERE id = 'key-cy'")) > 0 })
	writer.Kill()
	return output
}

func (p *pipeline) replace(file, old, replacement string) {
	p.t.Helper()
	text, err := os.ReadFile(p.Path(file))
	require.NoError(p.t, err)
	require.Contains(p.t, string(text), old)
	require.NoError(p.t, os.WriteFile(p.Path(file), []byte(strings.ReplaceAll(string(text), old, replacement)), 0o600))
}

func erasureOutwaits(g gate, sets ...string) func(*testing.T) {
	return func(t *testing.T) {
		p := generate(t, append(sets, noDeletes, oneFolder, besideOthers)...)
		p.write(people(ann, bob))
		late, start := people("key-ann eu ann@example.com Smith U 2", "key-ann2 eu ann@example.com Smith I 1", cy), []string(nil)
		if g == inBackfill {
			start = []string{"--backfill", p.export(t.TempDir(), late)}
		} else {
			p.export(p.source, late)
		}
		assert.Contains(t, p.outwaits(g, start, p.by("email\nann@example.com\n")), "Nothing is left")
		p.holds("id", "key-bob", "key-cy")
		p.lacks("key-ann", "ann@example")
		lists, err := filepath.Glob(filepath.Join(p.table, ".hoodie/hudigen/erased/[0-9]*"))
		require.NoError(t, err)
		assert.Len(t, lists, 2, "the key that came with the batch is listed too")
	}
}

func TestErasingOutwaitsABatch(t *testing.T) {
	erasureOutwaits(inPython, "ingest.mode=continuous", "ingest.every=2s")(t)
}

const sharedDatabase = `
stage: prototype
storage: local
source: {kind: files, format: parquet, envelope: dms}
ingest: {mode: scheduled, every: 1h}
operations: {other_writers: [{name: support, does: delete}]}
tables:
  people: {source: {table: public.people}, columns: "id string not null, email string", records: {key: [id]}, table: {personal: [email]}}
  shops: {source: {table: public.shops}, columns: "id bigint not null", records: {key: [id]}}
`

func TestRemovalsOutwaitFurtherBatches(t *testing.T) {
	t.Run("Scala", erasureOutwaits(inScala, "ingest.language=scala", "ingest.mode=continuous", "ingest.every=2s"))
	t.Run("scheduled Scala", erasureOutwaits(inScala, "ingest.language=scala"))
	t.Run("SQL", erasureOutwaits(inSQL, "ingest.style=sql"))
	t.Run("a backfill", erasureOutwaits(inBackfill))
	t.Run("a database", func(t *testing.T) {
		p := &pipeline{Pipeline: bench.Generate(t, "shop", sharedDatabase), t: t, spark: bench.Spark(t, bench.Hudi12), source: t.TempDir()}
		lake := bench.NewTablePath(t)
		p.table, p.Env = filepath.Join(lake, "people"), bench.Env{"TABLE_PATH": lake, "SOURCE_PATH": p.source, "CHECKPOINT_PATH": bench.NewTablePath(t)}
		send := func(rows ...string) {
			p.export(filepath.Join(p.source, "public/people"),
				"SELECT 'U' Op, id, email, '2026-03-01 10:00:00.000000' dms_commit_time, string(version) dms_change_seq FROM ("+people(rows...)+")")
		}
		send(ann, bob)
		p.run()
		send("key-ann eu ann@example.com Smith U 2", cy)
		p.outwaits(inPython, nil, p.by("id\nkey-ann\n", "--table", "people"))
		p.holds("id", "key-bob", "key-cy")
		p.lacks("key-ann", "ann@example")
	})
	t.Run("an expiry that finds no old row at first", func(t *testing.T) {
		p := expiring(t, noDeletes, "ingest.mode=continuous", "ingest.every=2s")
		p.write(orders("key-recent " + daysAgo(1) + " I 1"))
		p.export(p.source, orders("key-old 2019-06-01 I 1", "key-cy "+daysAgo(1)+" I 1"))
		assert.Contains(t, p.outwaits(inPython, nil, []string{"--expire"}), "Expired 1 rows")
		p.holds("id", "key-cy", "key-recent")
		p.lacks("key-old")

		killed, long := filepath.Join(p.table, ".hudigen-batch-killed"), time.Now().Add(-3*time.Minute)
		require.NoError(t, os.WriteFile(killed, nil, 0o600))
		require.NoError(t, os.Chtimes(killed, long, long))
		assert.NotContains(t, p.expires(""), "history")
		assert.NoFileExists(t, killed)
	})
}
