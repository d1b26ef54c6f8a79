//go:build engine

package spark

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// play runs the playbook's command with that flag. Unless j.script is set, what the script would submit runs in the shared session.
func (j *job) play(flag, value string) (string, error) {
	j.t.Helper()
	args := j.Playbook(j.t, flag, value)
	if j.script {
		process := j.Start(j.t, "bin/submit.sh", nil, args...)
		err := process.Wait()
		return process.Output(), err
	}
	described := j.Submission(j.t, nil, args...)
	return j.spark.Run(bench.Job{File: described.MainFile, Args: described.Arguments})
}

func (j *job) plays(flag, value string) string {
	j.t.Helper()
	output, err := j.play(flag, value)
	require.NoError(j.t, err)
	return output
}

func (j *job) export(query string) string {
	j.t.Helper()
	dir := j.t.TempDir()
	_, err := j.spark.WriteFile(dir, "parquet", nil, query)
	require.NoError(j.t, err)
	return dir
}

// existing has an older version of 1, and 3 is deleted.
var existing = accountRows("1, 'eu', 11, 'U', 6", "1, 'eu', 10, 'I', 5", "2, 'us', 20, 'I', 5", "3, 'eu', 30, 'I', 5", "3, 'eu', 30, 'D', 6")

func (j *job) loadsAndGoesOn() {
	j.t.Helper()
	j.plays("--load", j.export(existing))
	j.holds("id, amount", "1 11", "2 20")
	j.write(accountRows("1, 'eu', 10, 'I', 5", "2, 'us', 21, 'U', 7", "4, 'eu', 40, 'I', 7"))
	j.holds("id, amount", "1 11", "2 21", "4 40")
}

func (j *job) backfillsAndRollsBack() {
	j.t.Helper()
	j.plays("--backfill", j.export(accountRows("2, 'us', 19, 'I', 1", "9, 'eu', 90, 'I', 1")))
	kept := []string{"1 11", "2 21", "4 40", "9 90"}
	j.holds("id, amount", kept...)

	instant := regexp.MustCompile(`Savepoint (\d+)`).FindStringSubmatch(j.plays("--savepoint", ""))
	require.NotNil(j.t, instant)
	j.write(accountRows("1, 'eu', 11, 'D', 8", "5, 'eu', 50, 'I', 8"))
	later := []string{"2 21", "4 40", "5 50", "9 90"}
	j.holds("id, amount", later...)
	j.plays("--rollback", instant[1])
	j.holds("id, amount", kept...)
	j.plays("--drop-savepoint", instant[1])
	j.run() // The checkpoint went back too, so the last file is read again.
	j.holds("id, amount", later...)
}

func TestPlaybookLoadsBackfillsAndRollsBack(t *testing.T) {
	j := newJob(t, accounts, mergeOnRead, rowsMove, "size.projected=500GB")
	j.loadsAndGoesOn()
	_, err := j.play("--load", j.source)
	require.ErrorContains(t, err, "has commits")
	_, err = j.play("--backfill", j.export("SELECT 1L id, 'eu' region, 'U' op, 9L version"))
	require.ErrorContains(t, err, "The data lacks amount, which would be null")
	j.backfillsAndRollsBack()
	assert.Contains(t, bench.TableProperties(t, j.table)["hoodie.table.metadata.partitions"], "record_index")
}

func TestALoadStoresNoRowTwice(t *testing.T) {
	const clicks = `
stage: prototype
engine: spark
source: {kind: files, format: parquet}
columns: [{name: id, type: bigint}, {name: at, type: timestamp}, {name: tags, type: 'map<string,int>'}]
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: false}
partition: {by: [{column: arrived, grain: day, from: arrival}]}
operations: {other_writers: []}
`
	rows := func(ids string) string {
		return "SELECT id, timestamp'2026-01-31 08:00:00.000001' at, map('a', 1) tags FROM (SELECT explode(array(" + ids + ")) id)"
	}
	j := newJob(t, clicks)
	export := j.export("SELECT *, '2020-01-01' arrived FROM (" + rows("1L, 2L, 2L, 2L, 3L") + ")")
	j.land("parquet", rows("2L, 2L, 3L, 4L"))
	_, err := j.play("--load", export)
	require.ErrorContains(t, err, "would store the same rows twice")
	j.run()
	assert.Contains(t, j.plays("--load", export), "The table lacks 2 of the data's 5 rows.")
	assert.Contains(t, j.plays("--backfill", export), "The table lacks 0 of the data's 5 rows.")
	j.write(rows("5L"))
	j.holds("id", "1", "2", "2", "2", "3", "4", "5")

	first := newJob(t, clicks, "records.key=[id]", "partition.by=[{column: day, grain: day, from: at}]")
	first.plays("--load", export) // its source has no file yet
	first.plays("--load", export)
	first.plays("--backfill", j.export("SELECT id, timestamp'2026-01-31 09:00:00' at FROM range(3, 5) UNION ALL SELECT 1, timestamp'2026-02-01 09:00:00'"))
	first.holds("id", "1", "1", "2", "3", "4")

	instant := regexp.MustCompile(`Savepoint (\d+)`).FindStringSubmatch(first.plays("--savepoint", ""))
	require.NotNil(t, instant)
	first.write(rows("5L"))
	first.plays("--rollback", instant[1])
	first.run() // from a checkpoint that is as it was before the first run
	first.holds("id", "1", "1", "2", "3", "4", "5")
}

func TestLoadThenEachWriter(t *testing.T) {
	for name, sets := range map[string][]string{
		"spark-sql": writers["spark-sql"],
		"bucket":    append([]string{mergeOnRead, override("index", "BUCKET")}, writers["structured-streaming"]...),
	} {
		t.Run(name, func(t *testing.T) { newJob(t, accounts, sets...).loadsAndGoesOn() })
	}
}

func TestLoadMovesATableToANewDesign(t *testing.T) {
	const readings = `
stage: prototype
engine: spark
source: {kind: files, format: parquet}
columns: [{name: id, type: bigint}, {name: at, type: timestamp}, {name: a, type: int}, {name: b, type: int}, {name: version, type: bigint}]
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: true, key: [id, at], ordering: [version], partial: true}
partition: {by: [{column: day, grain: day, from: at}], stable: true}
operations: {other_writers: []}
`
	j := newJob(t, readings)
	text := func(lines string) string {
		path := filepath.Join(t.TempDir(), "export.csv")
		save(t, path, lines)
		return path
	}
	for lines, complaint := range map[string]string{
		"id,a\n1,1\n": "The data lacks version, at|The data lacks at, version",
		"id,at,version\nx,2026-01-31 08:00:00,1\n": "id holds a value that is not of the type bigint",
	} {
		_, err := j.play("--load", text(lines))
		if assert.Error(t, err) {
			assert.Regexp(t, complaint, err.Error())
		}
	}
	j.plays("--load", text("id,at,a,b,version\n1,2026-01-31 08:00:00,1,2,1\n1,2026-01-31 08:00:00,,3,2\n"))
	j.holds("id, day, a, b", "1 2026-01-31 1 3")
	j.write("SELECT 1L id, timestamp'2026-01-31 08:00:00' at, 7 a, int(NULL) b, 3L version")
	j.holds("id, day, a, b", "1 2026-01-31 7 3")

	moved := newJob(t, readings, "partition.by=[{column: day, grain: month, from: at}]")
	moved.script = true
	moved.plays("--load", j.table)
	moved.holds("id, day, a, b", "1 2026-01 7 3")
}
