//go:build flink && !engine && !streamer

package mirror

import (
	"crypto/rand"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const writer = "flink"

var writerAnswers = []string{"engine=flink", "ingest={mode: continuous, every: 3s}", "reads.engines=[spark]"}

var generate = bench.Generate

type engine struct {
	flink *bench.Flink
	// dir outlives the cluster, on which a cancelled job may still finish a commit.
	dir string
}

func startEngine(t *testing.T) engine {
	return engine{dir: t.TempDir(), flink: bench.StartFlink(t, slices.Concat(bench.GivenHudiJars(t), bench.FlinkKafkaJars(t))...)}
}

func (e engine) env(*testing.T) bench.Env {
	return e.flink.Env.With(bench.Env{"HUDI_JARS": "provided"})
}

func (e engine) path(*testing.T) string { return filepath.Join(e.dir, rand.Text()) }

// attempt writes the whole topic to a new table, since a job that ends leaves nothing to restore.
func (m *mirror) attempt() (string, error) {
	m.Env["TABLE_PATH"] = m.engine.path(m.t)
	return m.byScript()
}

func (m *mirror) submit(args ...string) (id string) {
	output := m.Submit(m.t, nil, args...)
	match := regexp.MustCompile(`as the job (\w+)`).FindStringSubmatch(output)
	require.NotNil(m.t, match, output)
	return match[1]
}

func (m *mirror) stayUp() (kill func()) {
	id := m.submit()
	return func() { m.engine.flink.Cancel(m.t, id) }
}

// resume restores the last checkpoint. A stream commits even when it is idle, and has read the topic after a few.
func (m *mirror) resume() (string, error) {
	checkpoints, err := filepath.Glob(filepath.Join(m.Env["CHECKPOINT_PATH"], "*", "chk-*", "_metadata"))
	require.NoError(m.t, err)
	require.Len(m.t, checkpoints, 1)
	id, before := m.submit("--restore", filepath.Dir(checkpoints[0])), m.commits()
	m.engine.flink.Until(m.t, "default."+m.name, "some commits", func() bool { return m.commits() > before+4 })
	m.engine.flink.Cancel(m.t, id)
	return "", nil
}

func (s *stack) ownCases() map[string]func(*testing.T) {
	return map[string]func(*testing.T){"upgrade": func(t *testing.T) {
		s.upgrade(t, "testdata/released/flink/orders", nil, func(m *mirror) {
			stop := m.stayUp()
			s.engine.flink.Until(t, "default.orders", "some commits", func() bool { return m.commits() > 2 })
			stop()
		}, func(m *mirror) {
			_, err := m.resume()
			require.NoError(t, err)
		})
	}}
}
