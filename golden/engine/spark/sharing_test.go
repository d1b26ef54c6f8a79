//go:build engine

package spark

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const anotherWriter = "operations.other_writers=[{name: backfill, does: upsert}]"

// writesBeside runs the pipeline through its script and, while that commit is open,
// writes from the shared session with conf/all-writers.properties alone.
func (j *job) writesBeside(lock bench.Options, region string) {
	t := j.t
	options := bench.ReadProperties(t, j.Path("conf/all-writers.properties"))
	for key, value := range lock {
		options[key] = value
	}
	j.write(accountRows("0, 'eu', 0, 'I', 1"))
	j.land("parquet", accountRows("0, 'eu', 1, 'U', 2", "-1, 'eu', 1, 'I', 1"))

	script := j.Start(t, "bin/submit.sh", nil)
	script.Until(t, "the script has begun its commit", func() bool { return len(bench.PendingActions(t, j.table)) > 0 })
	require.NoError(t, j.spark.WriteTable(j.table, options, accountRows("1, '"+region+"', 1, 'I', 1")))
	require.NoError(t, script.Wait())
	j.holds("id, amount", "-1 1", "0 1", "1 1")
}

func TestTwoWritersUnderAZooKeeperLock(t *testing.T) {
	zookeeper := bench.StartZooKeeper(t)
	lock := bench.Options{"hoodie.write.lock.zookeeper.url": zookeeper.Address}
	shared := func(t *testing.T, mode string, sets ...string) *job {
		j := newJob(t, accounts, append(sets, "operations.locks=zookeeper")...)
		require.Contains(t, j.file("conf/all-writers.properties"), "hoodie.write.concurrency.mode="+mode)
		j.Env["ZOOKEEPER_URL"] = zookeeper.Address
		return j
	}

	t.Run("optimistic", func(t *testing.T) {
		shared(t, "OPTIMISTIC", anotherWriter).writesBeside(lock, "us")
	})
	t.Run("non-blocking, in one file group", func(t *testing.T) {
		shared(t, "NON_BLOCKING", anotherWriter, mergeOnRead, "records.key_set=bounded", "partition.balanced=true", "size.projected=5GB").writesBeside(lock, "eu")
	})
	t.Run("the standalone compactor", func(t *testing.T) {
		j := shared(t, "OPTIMISTIC", "operations.experience=experienced", "size.projected=2TB")
		for version := 1; version <= 5; version++ {
			j.write(accountRows(fmt.Sprintf("1, 'eu', %d, 'U', %[1]d", version)))
		}
		require.Equal(t, []string{"compaction"}, bench.PendingActions(t, j.table), "the writer plans, and leaves the work")

		compactor := j.Start(t, "bin/compact.sh", nil)
		compactor.Until(t, "the compaction has begun", func() bool {
			begun, err := filepath.Glob(filepath.Join(j.table, ".hoodie", "timeline", "*.compaction.inflight"))
			require.NoError(t, err)
			return len(begun) > 0
		})
		j.write(accountRows("1, 'eu', 6, 'U', 6"))
		require.NoError(t, compactor.Wait())
		assert.Contains(t, bench.CompletedActions(t, j.table), "commit")
		assert.Contains(t, bench.TableProperties(t, j.table)["hoodie.table.metadata.partitions"], "record_index")
		j.holds("id, amount", "1 6")
	})
}

func TestFileSystemLock(t *testing.T) {
	j := newJob(t, accounts, anotherWriter)
	require.Contains(t, j.file("conf/hudi.properties"), "FileSystemBasedLockProvider")
	j.changesMerge(false)
}

func TestHiveSyncAndLock(t *testing.T) {
	metastore := bench.StartMetastore(t)
	j := newJob(t, accounts, mergeOnRead, anotherWriter, "operations.locks=hive", "reads.engines=[spark, hive]", "reads.oldest_hudi=1.2", "table.name=accounts", "table.database=crm",
		"source.transform=SELECT *, timestamp '2026-01-31 08:00:00' AS seen_at FROM <SRC>")
	j.spark = bench.StartSpark(t, bench.Hudi12, metastore.SparkConf()...)
	j.Env = j.Env.With(bench.Env{"HIVE_METASTORE_URIS": metastore.URI, "CATALOG_DATABASE": "staging"})
	j.changesMerge(false)

	for _, name := range []string{"accounts", "accounts_rt"} {
		rows, err := j.spark.SQL("SELECT id, amount, seen_at FROM staging." + name + " WHERE id < 3")
		require.NoError(t, err)
		assert.Equal(t, []string{"1 12 2026-01-31 08:00:00", "2 20 2026-01-31 08:00:00"}, lines(rows))
	}
	partitions, err := j.spark.SQL("SHOW PARTITIONS staging.accounts_ro")
	require.NoError(t, err)
	assert.Equal(t, []string{"region=af", "region=eu"}, lines(partitions))
}

func TestAWriterKilledInMidWrite(t *testing.T) {
	for name, style := range map[string]string{"datasource": "code", "structured-streaming": "stream"} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, accounts, appendOnly, "ingest.mode=continuous", "ingest.every=5s", "ingest.style="+style, "operations.small_files=ignore")
			j.write(accountRows("1, 'eu', 10, 'I', 1"))
			j.land("parquet", accountRows("2, 'eu', 20, 'I', 1", "3, 'us', 30, 'I', 1"))

			writer := j.Start(t, "bin/submit.sh", nil)
			writer.Until(t, "a commit is under way", func() bool { return len(bench.PendingActions(t, j.table)) > 0 })
			writer.Kill()
			require.NotEmpty(t, bench.PendingActions(t, j.table), "the kill came too late to prove anything")

			j.script = true
			j.write(accountRows("4, 'eu', 40, 'I', 1"))
			j.holds("id", "1", "2", "3", "4")
			assert.Empty(t, bench.PendingActions(t, j.table))
		})
	}
}
