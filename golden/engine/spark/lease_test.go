//go:build engine

package spark

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func (j *job) leases() []string {
	files, err := filepath.Glob(filepath.Join(j.table, ".hudigen-writer-*"))
	require.NoError(j.t, err)
	return files
}

// The first run has a process of its own, and the second is in the shared session. TestAWriterKilledInMidWrite has the crash.
func TestRunsDoNotOverlap(t *testing.T) {
	const taken = "Another run is writing to TABLE_PATH"
	inEachLanguage(t, "continuous", func(t *testing.T, language string) {
		j := newJob(t, accounts, language, "ingest.mode=continuous", "ingest.every=5s")
		j.land("parquet", accountRows("1, 'eu', 10, 'I', 1"))
		first := j.Start(t, "bin/submit.sh", nil)
		first.Until(t, "it holds the lease", func() bool { return len(j.leases()) > 0 })
		held := j.leases()

		require.ErrorContains(t, j.attempt(), taken)
		_, err := j.spark.Run(bench.Job{File: j.Path("bin/lib/maintain.py"), Env: j.Env.With(bench.Env{"TASK": "backfill", "LOAD_PATH": j.source})})
		require.ErrorContains(t, err, taken)
		assert.Equal(t, held, j.leases(), "a refused run leaves nothing behind")

		first.Until(t, "it has committed", func() bool { return len(bench.CompletedActions(t, j.table)) > 0 })
		assert.Empty(t, j.read(bench.Options{"hoodie.metadata.enable": "false"}, "SELECT id FROM t WHERE region > 'zz'"), "a reader takes the lease for no partition")
		require.NoError(t, os.Remove(held[0])) // as a run does that takes it for crashed
		require.Error(t, first.Wait())
		assert.Contains(t, first.Output(), "lost its lease")

		j.write(accountRows("2, 'eu', 20, 'I', 1"))
		j.holds("id", "1", "2")
		assert.Empty(t, j.leases())
	})
}
