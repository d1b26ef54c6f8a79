//go:build engine

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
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
	answers, err := os.ReadFile(filepath.Join("..", "..", "cases", "students", "answers.yaml"))
	require.NoError(t, err)
	assert.FileExists(t, Generate(t, "students", string(answers)).Path("bin/submit.sh"))
}
