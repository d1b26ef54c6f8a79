//go:build engine || flink

package flink

import (
	"path/filepath"
	"testing"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// rig is the servers that one test's pipelines share.
type rig struct {
	flink *bench.Flink
	kafka *bench.Kafka
	jars  bench.Jars
	// dir outlives the cluster, on which a cancelled job may still finish a commit.
	dir string
}

const common = `
stage: prototype
engine: flink
ingest: {mode: continuous, every: 3s}
operations: {other_writers: [], small_files: ignore}
`

// inParallel runs the cases side by side on the one cluster, since each spends much of its time waiting.
func inParallel(t *testing.T, cases map[string]func(*testing.T)) {
	t.Helper()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// generate makes a pipeline, and a topic of its name.
func (r rig) generate(t *testing.T, name, answers string, flags ...string) *bench.Pipeline {
	t.Helper()
	r.kafka.CreateTopic(t, name, 1)
	p := bench.Generate(t, name, common+answers, flags...)
	p.Env = r.flink.Env.With(bench.Env{
		"HUDI_JARS":               r.jars.String(),
		"KAFKA_BOOTSTRAP_SERVERS": r.kafka.Servers,
		"SOURCE_NAME":             name,
		"TABLE_PATH":              filepath.Join(r.dir, name, "table"),
		"CHECKPOINT_PATH":         filepath.Join(r.dir, name, "checkpoints"),
	})
	return p
}
