//go:build engine

package catalogue

import (
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
	q "example.com/hudigen/questionnaire"
)

func TestMain(m *testing.M) { bench.Main(m) }

// secret is the reader's password. It has what a URL must escape.
const secret = "s3cr3t/p@ss"

var shared = []string{
	"--set", "stage=prototype", "--set", "source.format=json", "--set", "ingest.mode=scheduled", "--set", "ingest.every=15m", "--set", "operations.other_writers=[]",
}

func urlOf(db bench.Database, scheme, user, name string) string {
	return scheme + "://" + user + "@" + net.JoinHostPort(db.Address()) + "/" + name
}

// outcome is what `hudigen new shop` did in an empty repository.
type outcome struct {
	t           *testing.T
	dir, output string
	status      int
	run         func(program string, args ...string) (output string, status int)
}

// try runs it.
func try(t *testing.T, env []string, args ...string) outcome {
	t.Helper()
	o := outcome{t: t, dir: t.TempDir()}
	o.run = func(program string, args ...string) (string, int) {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = o.dir, append([]string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "SOURCE_DATE_EPOCH=1767225600",
			"GIT_AUTHOR_NAME=Ada", "GIT_AUTHOR_EMAIL=ada@example.com", "GIT_COMMITTER_NAME=Ada", "GIT_COMMITTER_EMAIL=ada@example.com",
		}, env...)
		output, _ := cmd.CombinedOutput()
		require.NotNil(t, cmd.ProcessState, program)
		return string(output), cmd.ProcessState.ExitCode()
	}
	o.run("git", "init", "--initial-branch=main")
	o.run("git", "commit", "--allow-empty", "-m", "Start")
	return o.then(append(append([]string{"new", "shop"}, shared...), args...)...)
}

// then runs a command of hudigen's, and checks that the password is in nothing that it printed, wrote or committed.
func (o outcome) then(args ...string) outcome {
	o.t.Helper()
	output, status := o.run(bench.Hudigen(o.t), args...)
	o.output, o.status = strings.Join(strings.Fields(output), " "), status
	o.run("git", "add", "--all")
	staged, _ := o.run("git", "diff", "--cached")
	history, _ := o.run("git", "log", "--all", "--patch")
	require.Contains(o.t, history, "Start")
	assert.NotContains(o.t, output+staged+history, secret[:6])
	return o
}

func (o outcome) answers() q.Answers {
	o.t.Helper()
	require.Zero(o.t, o.status, o.output)
	answers, err := q.Parse("hudigen.yaml", []byte(read(o.t, filepath.Join(o.dir, "shop", "hudigen.yaml"))))
	require.NoError(o.t, err)
	return answers
}

func (o outcome) refused(status int, says ...string) {
	o.t.Helper()
	assert.Equal(o.t, status, o.status, o.output)
	for _, words := range append(says, "Fix: ") {
		assert.Contains(o.t, o.output, words)
	}
	_, err := os.Stat(filepath.Join(o.dir, "shop"))
	assert.ErrorIs(o.t, err, fs.ErrNotExist)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// sameAsDump checks that a database and its dump give the same answers, but for what only the live one can tell.
func sameAsDump(t *testing.T, live q.Answers, dump string, patterns ...string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shop.sql")
	require.NoError(t, os.WriteFile(path, []byte(dump), 0o644))
	dumped := try(t, nil, append([]string{"--schema", path}, patterns...)...).answers()
	require.Len(t, dumped.Tables, len(live.Tables))
	assert.Equal(t, dumped.Source, live.Source)
	for _, table := range dumped.Tables {
		own := own(t, live, table.Name)
		for _, key := range q.Keys() {
			if !strings.HasPrefix(string(key), "measured.") && !strings.HasPrefix(string(key), "partition.") {
				assert.Equal(t, table.Own.Text(key), own.Text(key), table.Key(key))
			}
		}
	}
}

func own(t *testing.T, a q.Answers, name string) q.Answers {
	t.Helper()
	table := a.TableNamed(name)
	require.NotNil(t, table, name)
	return table.Own
}

func names(a q.Answers) (all []string) {
	for _, table := range a.Tables {
		all = append(all, table.Name)
	}
	return all
}
