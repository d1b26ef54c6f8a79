//go:build streamer && !engine

package mirror

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const writer = "streamer"

var writerAnswers = []string{"ingest.style=config", "records.deletes=soft"}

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
