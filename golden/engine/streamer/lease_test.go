//go:build streamer

package streamer

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func (p *pipeline) leases() []string {
	files, err := filepath.Glob(filepath.Join(p.table, ".hudigen-writer-*"))
	require.NoError(p.t, err)
	return files
}

func TestStreamersDoNotOverlap(t *testing.T) {
	const taken = "Another run is writing to TABLE_PATH"
	p := generate(t, "views", accounts, "source={kind: kafka, format: json}", "records={mutable: false}", "ingest.mode=continuous", quickRounds).
		reading(bench.StartKafka(t), "views")
	p.send([]byte(`{"id": 1, "version": 1}`))

	first := p.Start(t, "bin/submit.sh", nil)
	first.Until(t, "it holds the lease", func() bool { return len(p.leases()) > 0 })
	held := p.leases()
	p.refuses(p.Start(t, "bin/submit.sh", nil, "--once"), taken)
	p.refuses(p.Start(t, "bin/submit.sh", nil, "--backfill", p.source), taken)
	assert.Equal(t, held, p.leases(), "a refused run leaves nothing behind")
	first.Until(t, "it has committed", func() bool { return len(bench.CompletedActions(t, p.table)) > 0 })

	first.Kill()
	require.Error(t, first.Wait())
	require.Equal(t, held, p.leases())
	p.send([]byte(`{"id": 2, "version": 1}`))
	p.run()
	p.holds("id", "1", "2")
	assert.Empty(t, p.leases())

	stalled := p.Start(t, "bin/submit.sh", nil)
	p.send([]byte(`{"id": 3, "version": 1}`))
	before := len(bench.CompletedActions(t, p.table))
	stalled.Until(t, "it has committed", func() bool { return len(bench.CompletedActions(t, p.table)) > before })
	require.NoError(t, os.Remove(p.leases()[0])) // as a run does that takes it for crashed
	p.refuses(stalled, "lost its lease")
}

func TestAStreamerThatCannotStartLeavesNoTable(t *testing.T) {
	p := generate(t, "views", accounts, "source={kind: kafka, format: json}", "records={mutable: false}")
	p.Env = p.Env.With(bench.Env{"KAFKA_BOOTSTRAP_SERVERS": "127.0.0.1:1", "SOURCE_NAME": "views", "HUDI_JARS": bench.HudiJars(t, bench.Hudi12).String()})
	p.refuses(p.Start(t, "bin/submit.sh", nil), "cannot find Hudi's streamer")
	left, err := os.ReadDir(p.table)
	require.NoError(t, err)
	assert.Empty(t, left)
}
