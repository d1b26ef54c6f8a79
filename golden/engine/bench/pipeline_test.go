//go:build engine

package bench

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScriptsGetACleanEnvironment(t *testing.T) {
	t.Setenv("AWS_PROFILE", "production")
	pipeline := scripted(t, `echo "${AWS_PROFILE:-none} $SPARK_MASTER $A $B $1"; exit "${STATUS:-0}"`)
	pipeline.Env = Env{"A": "pipeline", "B": "pipeline"}
	assert.Equal(t, "none local[2] pipeline run --once\n", pipeline.Submit(t, Env{"B": "run"}, "--once"))

	var exit *exec.ExitError
	require.ErrorAs(t, pipeline.Start(t, "bin/submit.sh", Env{"STATUS": "3"}).Wait(), &exit)
	assert.Equal(t, 3, exit.ExitCode())
}

func TestKillEndsChildrenToo(t *testing.T) {
	process := scripted(t, `while :; do echo tick; sleep 0.02; done & wait`).Start(t, "bin/submit.sh", nil)
	process.Until(t, "a tick", func() bool { return strings.Contains(process.Output(), "tick") })
	process.Kill()
	require.ErrorContains(t, process.Wait(), "killed")

	time.Sleep(100 * time.Millisecond)
	last := process.Output()
	time.Sleep(200 * time.Millisecond)
	assert.Equal(t, last, process.Output())
}

func TestGenerateWritesAPipeline(t *testing.T) {
	pipeline := Generate(t, "people", `version: 1
stage: prototype
source:
  kind: files
  format: parquet
columns:
  - {name: id, type: int, nullable: false}
  - {name: revision, type: bigint, nullable: false}
ingest:
  mode: scheduled
  every: hourly
records:
  mutable: true
  key: [id]
  ordering: [revision]
operations:
  other_writers: []
`)
	assert.FileExists(t, pipeline.Path("bin/submit.sh"))
}
