//go:build flink

package flink

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const ids = "columns: [{name: id, type: int}]\nrecords: {mutable: false}\n"

// jobsDoNotOverlap has the first job on a cluster of its own, which crashes. The table is reached through Hadoop,
// as one on an object store is, by a scheme that only EXTRA_PROPERTIES_FILE explains.
func (l lake) jobsDoNotOverlap(t *testing.T) {
	first := l
	first.flink = bench.StartFlink(t, slices.Concat(bench.GivenHudiJars(t), bench.FlinkKafkaJars(t))...)
	p := first.generate(t, "clicks", ids+"source: {kind: kafka, format: json}")
	extra := filepath.Join(t.TempDir(), "extra.properties")
	require.NoError(t, os.WriteFile(extra, []byte("hadoop.fs.viewfs.mounttable.lake.link./all=file://"+l.dir), 0o600))
	here := bench.Env{"TABLE_PATH": "viewfs://lake/all/clicks/table", "EXTRA_PROPERTIES_FILE": extra}
	elsewhere := here.With(l.flink.Env)
	refused := func(env bench.Env, says string) string {
		job := p.Start(t, "bin/submit.sh", env, "--fresh")
		require.Error(t, job.Wait())
		require.Contains(t, job.Output(), says)
		return job.Output()
	}

	l.kafka.ProduceText(t, "clicks", `{"id": 1}`)
	p.Submit(t, here)
	first.expect(t, p, "SELECT id FROM t", bench.Rows{{"1"}})
	refused(here, "is writing to TABLE_PATH")
	refused(elsewhere, "may be writing to TABLE_PATH")

	first.flink.Kill()
	claim := regexp.MustCompile(`remove (\S+) from`).FindStringSubmatch(refused(elsewhere, "from another cluster"))[1]
	require.NoError(t, os.Remove(filepath.Join(p.Env["TABLE_PATH"], claim)))
	time.Sleep(70 * time.Second) // a crash can leave the connector's own file lock, which lapses after a minute
	checkpoints, err := filepath.Glob(filepath.Join(p.Env["CHECKPOINT_PATH"], "*", "chk-*", "_metadata"))
	require.NoError(t, err)
	l.kafka.ProduceText(t, "clicks", `{"id": 2}`)
	l.submitIn(t, p, elsewhere, "--restore", filepath.Dir(checkpoints[len(checkpoints)-1]))
	l.expect(t, p, "SELECT id FROM t ORDER BY id", bench.Rows{{"1"}, {"2"}})

	claims, err := filepath.Glob(filepath.Join(p.Env["TABLE_PATH"], ".hudigen-job-*"))
	require.NoError(t, err)
	assert.Len(t, claims, 1)
}

func (l lake) startsAtTheEnd(t *testing.T) {
	p := l.generate(t, "taps", ids+"source: {kind: kafka, format: json, start: latest}")
	l.kafka.ProduceText(t, "taps", `{"id": 1}`)
	l.submit(t, p)
	l.kafka.ProduceText(t, "taps", `{"id": 2}`)
	l.expect(t, p, "SELECT id FROM t", bench.Rows{{"2"}})
}
