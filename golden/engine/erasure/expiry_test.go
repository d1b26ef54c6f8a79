//go:build engine

package erasure

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// expiring is generate for a table of orders that are kept for two years.
func expiring(t *testing.T, sets ...string) *pipeline {
	t.Helper()
	return generate(t, slices.Concat([]string{
		"columns=id string not null, at timestamp, op string, version bigint not null", "table.personal=[]", "reads.patterns=[scan]",
		"records.keep={for: 2y, by: at}", "partition.by=[{column: at, grain: month}]",
	}, sets)...)
}

// orders selects rows, each written as id, time, op and version with spaces between.
func orders(rows ...string) string {
	var values []string
	for _, row := range rows {
		values = append(values, "('"+strings.Join(strings.Fields(row), "', '")+"')")
	}
	return "SELECT col1 id, try_cast(col2 AS timestamp) at, col3 op, bigint(col4) version FROM VALUES " + strings.Join(values, ", ")
}

func daysAgo(days int) string { return time.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }

// expire runs the job as of a day.
func (p *pipeline) expire(runDate string, flags ...string) (string, error) {
	p.t.Helper()
	job := p.Submission(p.t, bench.Env{"RUN_DATE": runDate}, append(flags, "--expire")...)
	return p.spark.Run(bench.Job{File: job.MainFile, Args: job.Arguments})
}

func (p *pipeline) expires(runDate string, flags ...string) string {
	p.t.Helper()
	output, err := p.expire(runDate, flags...)
	require.NoError(p.t, err)
	return output
}

// Hudi's own partition TTL would do the opposite.
func TestAPartitionExpiresByItsDateAndNotItsCommit(t *testing.T) {
	p := expiring(t, "records.keep={for: 14d, by: at}", "partition.by=[{column: at, grain: day}]")
	p.export(p.source, orders("key-recent "+daysAgo(7)+" I 1"))
	clock, err := filepath.Glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
	require.NoError(t, err)
	require.NotEmpty(t, clock, "install libfaketime")
	p.Submit(t, bench.Env{"LD_PRELOAD": clock[0], "FAKETIME": "-30d", "FAKETIME_DONT_FAKE_MONOTONIC": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0"})
	p.write(orders("key-old 2019-06-01 I 1"))
	written := bench.CompletedInstants(t, p.table)
	require.Less(t, written[0], strings.ReplaceAll(daysAgo(28), "-", ""))
	require.Greater(t, written[len(written)-1], strings.ReplaceAll(daysAgo(2), "-", ""))
	require.NotEmpty(t, bench.Holding(t, p.table, "key-old"))

	output := p.Submit(t, nil, p.Playbook(t, "--expire", "")...)
	assert.Contains(t, output, "at_day=2019-06-01: the whole partition, 1 rows")
	p.holds("id", "key-recent")
	p.lacks("key-old")
	assert.NoDirExists(t, filepath.Join(p.table, "at_day=2019-06-01"))
}

func TestNoFileHoldsAnExpiredRow(t *testing.T) { expiresWithoutTrace(t, bench.Hudi12, "MERGE_ON_READ") }

func TestExpiringOnOtherReleases(t *testing.T) {
	t.Run("copy-on-write", func(t *testing.T) { expiresWithoutTrace(t, bench.Hudi12, "COPY_ON_WRITE") })
	for _, release := range []bench.Release{bench.Hudi102, bench.Hudi015} {
		for _, tableType := range []string{"COPY_ON_WRITE", "MERGE_ON_READ"} {
			t.Run(string(release)+tableType, func(t *testing.T) { expiresWithoutTrace(t, release, tableType) })
		}
	}
}

func expiresWithoutTrace(t *testing.T, release bench.Release, tableType string) {
	p := expiring(t, "runtime.hudi="+string(release), override("table_type", tableType), "partition.stable=false", "table.personal=[op]",
		override("index", "GLOBAL_RECORD_LEVEL_INDEX"), override("index_file_groups", "2"), "records.keep={for: 25mo, by: at}")
	// From 2026-03-31 that goes back to the last of February. Each time is given in the zone that would mislead.
	const runDate = "2026-03-31"
	p.write(orders("key-old 2019-06-01 zzpersonal 1", "key-before 2024-02-29T01:59:59+02:00 I 1", "key-after 2024-02-28T19:00:00-05:00 I 1",
		"key-undated none I 1", "key-moved 2025-01-01 I 1", "key-deleted 2025-01-01 I 1"))
	p.write(orders("key-before 2024-02-29T01:59:59+02:00 U 2", "key-after 2024-02-28T19:00:00-05:00 U 2"))
	require.Contains(t, strings.Join(bench.Holding(t, p.table, "key-old"), "\n"), "metadata/record_index/")
	require.NotEmpty(t, bench.Holding(t, p.table, "zzpersonal"))
	assert.Empty(t, bench.Holding(t, filepath.Join(p.table, ".hoodie"), "zzpersonal"), "statistics hold a personal value")
	const others = "SELECT _hoodie_commit_time, id, at, op, version FROM t WHERE id NOT IN ('key-old', 'key-before')"
	before, files := p.read(others), p.files()

	shown := p.expires(runDate, "--dry-run")
	for _, line := range []string{"Of 6 in", "2 have a date in at before 2024-02-29", "1 have no date", "at_month=2019-06: the whole partition", "at_month=2024-02: 1 of 2 rows", "time travel"} {
		assert.Contains(t, shown, line)
	}
	require.Equal(t, files, p.files())

	p.expires(runDate)
	assert.Equal(t, before, p.read(others))
	p.lacks("key-old", "key-before", "zzpersonal")

	// Late rows; an update that dates a row back; a new row that is dated back at once; a delete with a made-up date; a new life for an old key.
	p.write(orders("key-late 2019-06-01 I 1", "key-before 2024-02-28 U 3", "key-moved 2020-01-01 U 2", "key-brief 2025-01-01 I 1", "key-brief 2020-01-01 U 2",
		"key-deleted 1970-01-01 D 2", "key-old 2025-06-01 U 2"))
	p.holds("id, year(at)", "key-after 2024", "key-brief 2020", "key-moved 2020", "key-old 2025", "key-undated NULL")
	p.lacks("key-late", "key-before")
	p.expires(runDate)
	p.holds("id", "key-after", "key-old", "key-undated")
	p.lacks("key-moved", "key-brief")
}

func TestExpiryStopsWithNothingChanged(t *testing.T) {
	p := expiring(t, oneFolder)
	refuses := func(runDate, complaint string) {
		t.Helper()
		files := p.files()
		_, err := p.expire(runDate)
		require.ErrorContains(t, err, complaint)
		require.Equal(t, files, p.files())
	}
	p.write(orders("key-old 2019-06-01 I 1"))
	refuses("", "That is every row")
	p.write(orders("key-recent " + daysAgo(1) + " I 1"))
	refuses(daysAgo(-2), "Rows would expire before their time")
	refuses("2026-02-30", "RUN_DATE must be a date")
	refuses("0226-02-01", "It is the day of the run")
	p.plays("--savepoint")
	refuses("", "--drop-savepoint")
	p.plays("--drop-savepoint", slices.Max(bench.CompletedInstants(t, p.table)[:2]))

	undo := p.edit("    purge(spark, settings, options)\n    left =", "    sys.exit('crashed')\n    left =")
	_, err := p.expire("")
	require.ErrorContains(t, err, "crashed")
	require.NotEmpty(t, bench.Holding(t, p.table, "key-old"))
	undo()
	p.expires("")
	p.lacks("key-old")
	instants := bench.CompletedInstants(t, p.table)
	assert.NotContains(t, p.expires(""), "time travel")
	assert.Equal(t, instants, bench.CompletedInstants(t, p.table), "with nothing to remove, the history stays")

	export := p.export(t.TempDir(), orders("key-old 2019-06-01 I 1", "key-missed "+daysAgo(9)+" I 1"))
	assert.Contains(t, p.plays("--backfill", export), "1 rows are of a period that has expired")
	p.holds("id", "key-missed", "key-recent")
	p.Regen(t, "--set", "records.keep={for: 50y, by: at}")
	p.plays("--backfill", export)
	p.holds("id", "key-missed", "key-old", "key-recent")
}

func TestEachWriterKeepsExpiredRowsOut(t *testing.T) {
	for name, sets := range map[string][]string{
		"scala":  {"ingest.language=scala", "partition.stable=false"},
		"sql":    {"ingest.style=sql", oneFolder},
		"stream": {"ingest.style=stream", "ingest.mode=continuous", noDeletes, withLogs, oneFolder},
	} {
		t.Run(name, func(t *testing.T) {
			p := expiring(t, sets...)
			p.write(orders("key-old 2019-06-01 I 1", "key-moved "+daysAgo(1)+" I 1", "key-recent "+daysAgo(1)+" I 1"))
			p.expires("")
			p.write(orders("key-old 2019-06-01 U 2", "key-moved 2020-01-01 U 2", "key-new "+daysAgo(1)+" I 1"))
			p.holds("id, version", "key-moved 2", "key-new 1", "key-recent 1")
			p.lacks("key-old")
		})
	}
}

func TestTextDatesExpireFromATableWithNoKey(t *testing.T) {
	p := expiring(t, "columns=note string, dt string, region string", "records={mutable: false, key: [], keep: {for: 90d, by: dt}}", "partition.by=[{column: region, values: 5}]")
	const rows = "SELECT col1 note, col2 dt, col3 region FROM VALUES "
	p.write(rows + "('bygone', '2019-06-01', 'a/b'), ('bygone', '2019-06-01 10:00:00', '*'), ('bygone', '2019-06-01T10:00:00Z', 'eu'), " +
		"('recent', '" + daysAgo(90) + "', 'eu'), ('odd', '1999', 'eu'), ('blank', '', 'eu')")
	_, err := p.expire("")
	require.ErrorContains(t, err, "In 1 rows dt is no date like 2026-03-31")
	p.write(rows + "('bygone', '" + daysAgo(91) + "', 'eu'), ('new', '" + daysAgo(0) + "', 'us')")
	p.holds("note", "blank", "new", "odd", "recent")
	p.lacks("bygone")
}

func TestARepeatedKeyHoldsBackOnlyItsPartition(t *testing.T) {
	p := expiring(t, appendOnly, "ingest.mode=continuous", "partition.by=[{column: op, values: 5}]")
	p.write(orders("key-old 2019-06-01 A 1", "key-recent "+daysAgo(1)+" A 1", "key-twice 2019-06-01 B 1", "key-twice "+daysAgo(1)+" B 2"))
	for _, flags := range [][]string{{"--dry-run"}, nil} {
		_, err := p.expire("", flags...)
		require.ErrorContains(t, err, "1 old rows stay")
	}
	p.holds("id, version", "key-recent 1", "key-twice 1", "key-twice 2")
	p.lacks("key-old")
}

func TestARebuiltTableKeepsExpiredRowsOut(t *testing.T) {
	p := expiring(t)
	p.write(orders("key-old 2019-06-01 I 1", "key-recent "+daysAgo(1)+" I 1"))
	p.expires("")
	former := p.table
	p.table = bench.NewTablePath(t)
	p.Env["TABLE_PATH"], p.Env["CHECKPOINT_PATH"] = p.table, bench.NewTablePath(t)
	p.plays("--load", former)
	p.run() // which reads the whole source again
	p.holds("id", "key-recent")
}

func TestADerivedTableDoesNotComputeExpiredRowsAgain(t *testing.T) {
	upstream := expiring(t, "name=upstream", "records.keep={for: 50y, by: at}", oneFolder)
	upstream.write(orders("key-old 2019-06-01 I 1", "key-recent "+daysAgo(1)+" I 1"))
	p := expiring(t, "source={kind: hudi, name: default.upstream, missing_rows: delete}", noDeletes, oneFolder)
	p.Env["SOURCE_PATH"] = upstream.table
	p.run()
	p.holds("id", "key-old", "key-recent")
	p.expires("")
	p.run()
	p.holds("id", "key-recent")
	p.lacks("key-old")
}

func TestAPipelineThatIsBehindReadsOnPastAnExpiry(t *testing.T) {
	for name, sets := range map[string][]string{"files": {oneFolder}, "logs": {withLogs}} {
		t.Run(name, func(t *testing.T) {
			upstream := expiring(t, append(sets, "name=upstream", "properties={hoodie.parquet.small.file.limit: '104857600'}")...)
			p := expiring(t, "source={kind: hudi, name: default.upstream, missing_rows: keep}", "records.keep={for: 50y, by: at}", noDeletes, oneFolder)
			p.Env["SOURCE_PATH"] = upstream.table
			upstream.write(orders("key-old 2019-06-01 I 1", "key-recent "+daysAgo(1)+" I 1"))
			p.run()
			upstream.write(orders("key-recent "+daysAgo(1)+" U 2", "key-new "+daysAgo(1)+" I 1"))
			upstream.expires("")
			p.run()
			p.holds("id, version", "key-new 1", "key-old 1", "key-recent 2")
		})
	}
}

func TestRowsExpireBesideAWriterThatStaysUp(t *testing.T) {
	for name, sets := range map[string][]string{"lock": nil, "lease": {override("concurrency", "SINGLE_WRITER")}} {
		t.Run(name, func(t *testing.T) {
			p := expiring(t, append(sets, "ingest.mode=continuous", "ingest.every=2s", withLogs)...)
			p.export(p.source, orders("key-old 2019-06-01 I 1", "key-recent "+daysAgo(1)+" I 1"))
			writer := p.Start(t, "bin/submit.sh", nil)
			writer.Until(t, "the first commit", func() bool { return len(bench.CompletedInstants(t, p.table)) > 0 })
			assert.Contains(t, p.expires("", "--dry-run"), "the whole partition")
			_, err := p.expire("")
			if sets != nil {
				require.ErrorContains(t, err, "Another run is writing")
				p.holds("id", "key-old", "key-recent")
				return
			}
			require.NoError(t, err)
			p.export(p.source, orders("key-old 2019-06-01 U 2", "key-recent "+daysAgo(1)+" U 2"))
			writer.Until(t, "the update", func() bool { return slices.Contains(p.read("SELECT version FROM t"), "2") })
			p.holds("id, version", "key-recent 2")
			p.lacks("key-old")
		})
	}
}

func TestReplayedMessagesExpire(t *testing.T) {
	p := expiring(t, "source={kind: kafka, format: json, bad_records: set-aside}", noDeletes)
	aside := t.TempDir()
	p.Env = p.Env.With(bench.Env{"SOURCE_NAME": "orders", "SET_ASIDE_PATH": aside})
	kafka := bench.StartKafka(t)
	kafka.CreateTopic(t, "orders", 1)
	p.Env["KAFKA_BOOTSTRAP_SERVERS"] = kafka.Servers
	kafka.ProduceText(t, "orders", `{"id": "key-good", "at": "`+daysAgo(1)+`", "version": 1}`, "bad and old", "bad and new")
	p.run()
	// The job has written these lines. The first is dated back, and both are replayed, which sets them aside again.
	kept, err := filepath.Glob(filepath.Join(aside, "waiting/*/*.json"))
	require.NoError(t, err)
	require.Len(t, kept, 1)
	text, err := os.ReadFile(kept[0])
	require.NoError(t, err)
	text = regexp.MustCompile(`("offset":1,"timestamp":)\d+`).ReplaceAll(text, []byte("${1}1559347200000"))
	require.NoError(t, os.RemoveAll(filepath.Join(aside, "waiting")))
	require.NoError(t, os.Mkdir(filepath.Join(aside, "replay"), 0o750))
	require.NoError(t, os.WriteFile(filepath.Join(aside, "replay/mended.json"), text, 0o600))
	p.run()

	assert.Contains(t, p.expires("", "--dry-run"), "to remove: 1")
	require.Len(t, bench.Holding(t, aside, "bad and old"), 2)
	assert.Contains(t, p.expires(""), "that still wait: 1.")
	assert.Empty(t, bench.Holding(t, filepath.Join(aside, "replayed"), "bad and old"))
	assert.Len(t, bench.Holding(t, aside, "bad and old"), 1)
	assert.Len(t, bench.Holding(t, aside, "bad and new"), 2)
}

const expiringDatabase = `
stage: prototype
source: {kind: files, format: parquet, envelope: dms}
ingest: {mode: scheduled, every: 1h}
operations: {other_writers: []}
tables:
  orders: {source: {table: public.orders}, columns: "id bigint not null, day date", records: {key: [id], keep: {for: 2y, by: day}}}
  audit: {source: {table: public.audit}, columns: "id bigint not null, day date", records: {keep: {for: 30d, by: day}}}
  shops: {source: {table: public.shops}, columns: "id bigint not null, day date", records: {key: [id]}}
  unused: {source: {table: public.unused}, columns: "id bigint not null, day date", records: {key: [id], keep: {for: 2y, by: day}}}
`

func TestADatabasesTablesExpireEachByItsOwnAnswer(t *testing.T) {
	p := &pipeline{Pipeline: bench.Generate(t, "shop", expiringDatabase), t: t, spark: bench.Spark(t, bench.Hudi12), source: t.TempDir()}
	lake := bench.NewTablePath(t)
	p.Env = bench.Env{"TABLE_PATH": lake, "SOURCE_PATH": p.source, "CHECKPOINT_PATH": bench.NewTablePath(t)}
	round := func(sequence string) {
		for _, table := range []string{"orders", "audit", "shops"} {
			p.export(filepath.Join(p.source, "public", table), "SELECT 'I' Op, bigint(col1) id, date_sub(current_date(), col1) day, "+
				"'2026-03-01 10:00:00.000000' dms_commit_time, '"+sequence+"' dms_change_seq FROM VALUES (1), (100), (1000)")
		}
		p.run()
	}
	holds := func(table string, want ...string) {
		t.Helper()
		p.table = filepath.Join(lake, table)
		p.holds("id", want...)
	}
	round("01")
	_, err := p.expire("", "--table", "shops")
	require.ErrorContains(t, err, "shops has no records.keep")
	p.expires("", "--table", "audit")
	holds("orders", "1", "100", "1000")
	p.expires("")
	round("02")
	holds("orders", "1", "100")
	holds("audit", "1", "1")
	holds("shops", "1", "100", "1000")
	_, err = os.Stat(filepath.Join(lake, "unused", ".hoodie"))
	assert.ErrorIs(t, err, os.ErrNotExist)
}
