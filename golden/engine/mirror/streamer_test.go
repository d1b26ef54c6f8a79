//go:build streamer

package mirror

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// takeOver has the lock name the streamer, as a stored pipeline's does. A new mirror is refused it.
func (streamer) takeOver(t *testing.T, p *bench.Pipeline) {
	t.Helper()
	lock, err := os.ReadFile(p.Path("hudigen.lock"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(p.Path("hudigen.lock"), bytes.Replace(lock, []byte("writer: datasource"), []byte("writer: streamer-once"), 1), 0o644))
	p.Regen(t)
	require.NoFileExists(t, p.Path("job/main.py"))
}

type streamer struct{ confluent string }

func init() {
	writer = "streamer"
	// Only by keeping deleted rows does the streamer withstand a message that is sent again.
	writerAnswers = []string{"records.deletes=soft"}
	startEngine = func(t *testing.T) engine { return streamer{bench.ConfluentStandIn(t)} }
}

func (e streamer) env(t *testing.T) bench.Env {
	return bench.Env{
		"HUDI_JARS": bench.GivenHudiJars(t).String(), "EXTRA_JARS": e.confluent,
		// Much of so short a run is loading classes.
		"SPARK_SUBMIT_ARGS": bench.SparkArgs("spark.driver.defaultJavaOptions=-Xverify:none"),
	}
}

func (streamer) path(t *testing.T) string { return bench.NewTablePath(t) }

func (streamer) attempt(m *mirror) (string, error) { return m.byScript() }

func (streamer) stayUp(m *mirror) (kill func()) { return m.Start(m.t, "bin/submit.sh", nil).Kill }

func (streamer) resume(m *mirror) (string, error) { return m.byScript() }

func (e streamer) ownCases(s *stack) map[string]func(*testing.T) {
	return map[string]func(*testing.T){"orders-cdc": s.ordersCDC, "upgrade": func(t *testing.T) {
		round := func(m *mirror) {
			output, err := e.attempt(m)
			require.NoError(t, err, output)
		}
		s.upgrade(t, "../../released/second/orders", bench.Env{"HIVE_METASTORE_URIS": bench.StartMetastore(t).URI}, round, round)
	}}
}
