//go:build engine

package spark

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestAHardDeleteHolds(t *testing.T) {
	inEachLanguage(t, "against late rows", func(t *testing.T, language string) {
		j := newJob(t, accounts, language)
		// The list is merged from its second file on.
		if language == inScala {
			j.edit("small.size >= 50", "small.size >= 2")
		} else {
			j.edit("MERGE_FILES = 50", "MERGE_FILES = 2")
		}
		j.write(accountRows("1, 'eu', 10, 'I', 10", "2, 'eu', 20, 'I', 10", "3, 'eu', 30, 'D', 10", "4, 'eu', 40, 'I', 10"))
		j.write(accountRows("1, 'eu', 10, 'D', 11", "2, 'eu', 20, 'D', 10", "4, 'eu', 40, 'D', 11"))
		j.write(accountRows("1, 'eu', 10, 'I', 9", "2, 'eu', 20, 'I', 10", "3, 'eu', 30, 'I', 9", "4, 'eu', 41, 'I', 12", "1, 'us', 90, 'I', 1"))
		j.holds("id, region, amount", "1 us 90", "4 eu 41")
		lists, err := filepath.Glob(filepath.Join(j.table, ".hoodie/hudigen/deleted/*/part-*"))
		require.NoError(t, err)
		assert.Len(t, lists, 1)

		j.Regen(t, "--force", "--set", rowsMove) // which changes the index
		require.NoError(t, os.RemoveAll(j.Path("job/test.jar")))
		j.write(accountRows("2, 'us', 20, 'I', 9"))
		j.holds("id", "1", "4")

		j.land("parquet", accountRows("2, 'eu', 22, 'I', 10"))
		require.ErrorContains(t, j.attempt(), "may be an old version or a new one")
		if language != inScala {
			j.Regen(t, "--set", "records.late_by=0")
			j.run()
			j.holds("id, amount", "1 90", "2 22", "4 41")
		}
	})
	t.Run("against a backfill, but not past a rollback", func(t *testing.T) {
		j := newJob(t, accounts, "ingest.style=sql", mergeOnRead, rowsMove)
		j.plays("--load", j.export(existing))
		j.write(accountRows("1, 'eu', 11, 'D', 6"))
		j.plays("--backfill", j.export(accountRows("1, 'eu', 11, 'U', 6", "3, 'us', 30, 'I', 5", "9, 'eu', 90, 'I', 1")))
		j.holds("id", "2", "9")

		instant := regexp.MustCompile(`Savepoint (\d+)`).FindStringSubmatch(j.plays("--savepoint", ""))
		require.NotNil(t, instant)
		j.plays("--backfill", j.export(accountRows("2, 'us', 20, 'D', 99")))
		j.plays("--rollback", instant[1])
		j.write(accountRows("1, 'eu', 10, 'I', 5", "2, 'us', 21, 'U', 7"))
		j.holds("id, amount", "2 21", "9 90")
	})
}

func TestAnotherWritersDeleteHolds(t *testing.T) {
	for language, sets := range map[string][]string{"python": {mergeOnRead}, "scala": {inScala}} {
		t.Run(language, func(t *testing.T) {
			j := newJob(t, accounts, append(sets, "operations.other_writers=[{name: erasure, does: delete}]", override("lock", "filesystem"))...)
			options := bench.ReadProperties(t, j.Path("conf/hudi.properties"))
			options["hoodie.datasource.write.operation"] = "delete"
			erase := func(row string) { require.NoError(t, j.spark.WriteTable(j.table, options, accountRows(row))) }
			j.write(accountRows("1, 'eu', 10, 'I', 5", "2, 'eu', 20, 'I', 5", "3, 'eu', 30, 'I', 5"))
			erase("1, 'eu', 10, 'I', 5")
			j.write(accountRows("1, 'eu', 10, 'I', 5", "2, 'eu', 21, 'U', 6"))
			j.holds("id, amount", "2 21", "3 30")
			if language == "scala" {
				return
			}

			// The second commit's cleaning takes the state that the first one changed.
			options["hoodie.clean.commits.retained"], options["hoodie.compact.inline.max.delta.commits"] = "1", "1"
			erase("2, 'eu', 21, 'U', 6")
			erase("3, 'eu', 30, 'I', 5")
			j.land("parquet", accountRows("1, 'eu', 9, 'I', 4", "2, 'eu', 20, 'I', 5", "3, 'eu', 31, 'U', 6"))
			require.ErrorContains(t, j.attempt(), "history no longer shows which")
			j.plays("--backfill", j.export(accountRows("2, 'eu', 21, 'D', 6", "3, 'eu', 30, 'D', 5")))
			j.run()
			j.holds("id, amount", "3 31")
		})
	}
}

func TestOneKeyInTwoPartitionsStopsTheJob(t *testing.T) {
	j := newJob(t, accounts, override("index", "RECORD_LEVEL_INDEX"))
	j.write(accountRows("1, 'eu', 10, 'I', 1", "1, 'eu', 11, 'U', 2"))
	j.land("parquet", accountRows("1, 'eu', 12, 'U', 3", "1, 'us', 90, 'I', 1"))
	require.ErrorContains(t, j.attempt(), "One key is in two partitions")
	_, err := j.play("--backfill", j.export(accountRows("2, 'eu', 20, 'I', 1", "2, 'us', 90, 'I', 1")))
	require.ErrorContains(t, err, "One key is in two partitions")
	j.holds("id, region, amount", "1 eu 11")
}

func TestTwoDeliveriesStopTheJob(t *testing.T) {
	for name, sets := range map[string][]string{
		"by key in python":       {"records.key=[id]", "source.format=parquet", "source.transform=SELECT id, region, amount + 1 AS amount FROM <SRC>"},
		"by whole rows in scala": {"records.key=[]", "source.format=csv", inScala, "source.files=several"},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, accounts, append(sets, "source.delivers=snapshot", "reads.patterns=[scan]")...)
			deliver := func(rows ...string) {
				_, err := j.spark.WriteFile(j.source, sets[1][len("source.format="):], map[string]string{"header": "true"}, accountRows(rows...))
				require.NoError(t, err)
			}
			deliver("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1")
			deliver("3, 'eu', 30, 'I', 1")
			j.run()
			deliver("1, 'eu', 10, 'I', "+map[bool]string{true: "1", false: "2"}[slices.Contains(sets, inScala)], "2, 'eu', 21, 'I', 2", "4, 'eu', 40, 'I', 2")
			require.ErrorContains(t, j.attempt(), "two deliveries of the same rows")
			j.holds("id", "1", "2", "3")

			j.clearSource()
			deliver("5, 'eu', 50, 'I', 1", "6, 'eu', 60, 'I', 1", "7, 'eu', 70, 'I', 1")
			if !slices.Contains(sets, inScala) {
				deliver("7, 'eu', 71, 'I', 2", "8, 'eu', 80, 'I', 2", "9, 'eu', 90, 'I', 2")
				require.ErrorContains(t, j.attempt(), "two deliveries of the same rows", "one key is enough")
				j.clearSource()
				deliver("5, 'eu', 50, 'I', 1")
			}
			j.ageSource()
			deliver("8, 'eu', 80, 'I', 2")
			require.ErrorContains(t, j.attempt(), "Over half of ingest.every passed before")
			j.holds("id", "1", "2", "3")
		})
	}
	t.Run("that share no row and land together", func(t *testing.T) {
		j := newJob(t, accounts, "records.key=[]", "source.delivers=partitions", "reads.patterns=[scan]")
		_, err := j.spark.WriteFile(j.source, "parquet", nil, accountRows("1, 'eu', 10, 'I', 1"))
		require.NoError(t, err)
		j.write(accountRows("2, 'us', 20, 'I', 1"))
		j.land("parquet", accountRows("3, 'eu', 30, 'I', 1"))
		require.ErrorContains(t, j.attempt(), "set source.files to several")
		j.holds("id", "1", "2")

		j.clearSource()
		_, err = j.spark.SQL("INSERT OVERWRITE DIRECTORY '" + j.source + "' USING parquet SELECT /*+ REPARTITION(3, id) */ id, 'eu' region, 1 amount, 'I' op, 1L version FROM range(4, 8)")
		require.NoError(t, err)
		parts, _ := filepath.Glob(filepath.Join(j.source, "*.parquet"))
		require.Greater(t, len(parts), 1)
		j.run()
		j.holds("id", "2", "4", "5", "6", "7")
	})
	t.Run("of one partition", func(t *testing.T) {
		j := newJob(t, accounts, "records.key=[]", "source.delivers=partitions", "reads.patterns=[scan]", "source.files=several")
		j.land("parquet", accountRows("1, 'eu', 10, 'I', 1"))
		j.ageSource()
		j.write(accountRows("2, 'us', 20, 'I', 1"))
		j.land("parquet", accountRows("3, 'eu', 30, 'I', 1"))
		require.ErrorContains(t, j.attempt(), "Over half of ingest.every passed before")
		j.holds("id", "1", "2")
	})
}

func (j *job) clearSource() {
	require.NoError(j.t, os.RemoveAll(j.source))
	require.NoError(j.t, os.Mkdir(j.source, 0o750))
}

// ageSource makes the files that have landed a day older.
func (j *job) ageSource() {
	files, err := filepath.Glob(filepath.Join(j.source, "*"))
	require.NoError(j.t, err)
	for _, file := range files {
		require.NoError(j.t, os.Chtimes(file, time.Time{}, time.Now().Add(-24*time.Hour)))
	}
}
