//go:build streamer && !engine

package mirror

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const writer = "streamer"

// writerAnswers keep deleted rows, by which alone the streamer withstands a message that is sent again.
var writerAnswers = []string{"records.deletes=soft"}

// generate gives a pipeline whose lock names the streamer, as a stored one's does. A new mirror is refused it.
func generate(t *testing.T, name, answers string, flags ...string) *bench.Pipeline {
	t.Helper()
	p := bench.Generate(t, name, answers, flags...)
	lock, err := os.ReadFile(p.Path("hudigen.lock"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(p.Path("hudigen.lock"), bytes.Replace(lock, []byte("writer: datasource"), []byte("writer: streamer-once"), 1), 0o644))
	p.Regen(t)
	require.NoFileExists(t, p.Path("job/main.py"))
	return p
}

type engine struct{ confluent string }

func startEngine(t *testing.T) engine { return engine{bench.ConfluentStandIn(t)} }

func (e engine) env(t *testing.T) bench.Env {
	return bench.Env{
		"HUDI_JARS": bench.GivenHudiJars(t).String(), "EXTRA_JARS": e.confluent,
		// Much of so short a run is loading classes.
		"SPARK_SUBMIT_ARGS": bench.SparkArgs("spark.driver.defaultJavaOptions=-Xverify:none"),
	}
}

func (engine) path(t *testing.T) string { return bench.NewTablePath(t) }

func (m *mirror) attempt() (string, error) { return m.byScript() }

func (m *mirror) stayUp() (kill func()) { return m.Start(m.t, "bin/submit.sh", nil).Kill }

func (m *mirror) resume() (string, error) { return m.byScript() }

func (s *stack) ownCases() map[string]func(*testing.T) {
	return map[string]func(*testing.T){"orders-cdc": s.ordersCDC, "upgrade": func(t *testing.T) {
		round := func(m *mirror) {
			output, err := m.attempt()
			require.NoError(t, err, output)
		}
		s.upgrade(t, "../../released/second/orders", bench.Env{"HIVE_METASTORE_URIS": bench.StartMetastore(t).URI}, round, round)
	}}
}
