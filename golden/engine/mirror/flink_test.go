//go:build flink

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

type flink struct {
	flink *bench.Flink
	// dir outlives the cluster, on which a cancelled job may still finish a commit.
	dir string
}

func init() {
	writer = "flink"
	writerAnswers = []string{"engine=flink", "ingest={mode: continuous, every: 3s}", "reads.engines=[spark]"}
	startEngine = func(t *testing.T) engine {
		return flink{dir: t.TempDir(), flink: bench.StartFlink(t, slices.Concat(bench.GivenHudiJars(t), bench.FlinkKafkaJars(t))...)}
	}
}

func (e flink) env(*testing.T) bench.Env {
	return e.flink.Env.With(bench.Env{"HUDI_JARS": "provided"})
}

func (flink) takeOver(*testing.T, *bench.Pipeline) {}

func (e flink) path(*testing.T) string { return filepath.Join(e.dir, rand.Text()) }

// attempt writes the whole topic to a new table, since a job that ends leaves nothing to restore.
func (e flink) attempt(m *mirror) (string, error) {
	m.Env["TABLE_PATH"] = m.engine.path(m.t)
	return m.byScript()
}

func (flink) submit(m *mirror, args ...string) (id string) {
	output := m.Submit(m.t, nil, args...)
	match := regexp.MustCompile(`as the job (\w+)`).FindStringSubmatch(output)
	require.NotNil(m.t, match, output)
	return match[1]
}

func (e flink) stayUp(m *mirror) (kill func()) {
	id := e.submit(m)
	return func() { e.flink.Cancel(m.t, id) }
}

// resume restores the last checkpoint. A stream commits even when it is idle, and has read the topic after a few.
func (e flink) resume(m *mirror) (string, error) {
	checkpoints, err := filepath.Glob(filepath.Join(m.Env["CHECKPOINT_PATH"], "*", "chk-*", "_metadata"))
	require.NoError(m.t, err)
	require.Len(m.t, checkpoints, 1)
	id, before := e.submit(m, "--restore", filepath.Dir(checkpoints[0])), m.commits()
	e.flink.Until(m.t, "default."+m.name, "some commits", func() bool { return m.commits() > before+4 })
	e.flink.Cancel(m.t, id)
	return "", nil
}

func (e flink) ownCases(s *stack) map[string]func(*testing.T) {
	return map[string]func(*testing.T){"orders-cdc": s.ordersCDC, "upgrade": func(t *testing.T) {
		s.upgrade(t, "testdata/released/flink/orders", nil, func(m *mirror) {
			stop := e.stayUp(m)
			e.flink.Until(t, "default.orders", "some commits", func() bool { return m.commits() > 2 })
			stop()
		}, func(m *mirror) {
			_, err := e.resume(m)
			require.NoError(t, err)
		})
	}}
}
