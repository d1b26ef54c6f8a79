//go:build engine

package spark

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// Each run is a process of its own, with the table and the checkpoint on the server.
func TestTheLeaseOnAnObjectStore(t *testing.T) {
	s3 := bench.StartS3(t)
	reader := bench.StartSpark(t, bench.Hudi12, s3.Conf...)
	for _, language := range []string{"python", "scala"} {
		t.Run(language, func(t *testing.T) {
			j := newJob(t, accounts, "ingest.language="+language, "storage=s3", "ingest.mode=continuous", "ingest.every=5s")
			table := s3.URI + "/" + language
			j.Env = j.Env.With(s3.Env(t)).With(bench.Env{"TABLE_PATH": table, "CHECKPOINT_PATH": table + "-checkpoint"})
			leases := func() []string { return s3.Glob(t, language+"/.hudigen-writer-*") }
			timeline := func(pattern string) int { return len(s3.Glob(t, language+"/.hoodie/timeline/"+pattern)) }

			j.land("parquet", accountRows("1, 'eu', 10, 'I', 1"))
			first := j.Start(t, "bin/submit.sh", nil)
			first.Until(t, "it holds the lease", func() bool { return len(leases()) > 0 })
			held := leases()

			second := j.Start(t, "bin/submit.sh", nil, "--once")
			require.Error(t, second.Wait())
			assert.Contains(t, second.Output(), "Another run is writing to TABLE_PATH")
			assert.Equal(t, held, leases(), "a refused run leaves nothing behind")

			first.Until(t, "it has committed", func() bool { return timeline("*.commit") == 1 })
			j.land("parquet", accountRows("1, 'eu', 11, 'U', 2", "2, 'us', 20, 'I', 1"))
			first.Until(t, "another commit is under way", func() bool { return timeline("*.commit.requested") == 2 })
			first.Kill()
			require.Equal(t, 1, timeline("*.commit"), "the kill came too late to prove anything")
			require.Equal(t, held, leases())

			j.land("parquet", accountRows("3, 'eu', 30, 'I', 1"))
			j.Submit(t, nil, "--once")
			assert.Empty(t, leases())
			assert.Equal(t, timeline("*.commit"), timeline("*.commit.requested"), "the crashed write is rolled back")
			rows, err := reader.ReadTable(table, nil, "SELECT id, amount FROM t")
			require.NoError(t, err)
			assert.Equal(t, []string{"1 11", "2 20", "3 30"}, rows.Lines())
		})
	}
}
