package golden_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// onTerminal returns all that a run shows on a terminal of the given width.
func onTerminal(t *testing.T, width uint16, env []string, args ...string) string {
	t.Helper()
	cmd := command(t, t.TempDir(), args...)
	cmd.Env = append(cmd.Env, env...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: width})
	require.NoError(t, err)
	defer func() { _ = terminal.Close() }()
	shown, _ := io.ReadAll(terminal) // Linux reports the end as an error
	_ = cmd.Wait()
	return string(shown)
}

func TestColourIsOnlyForTerminalsThatWantIt(t *testing.T) {
	for _, args := range [][]string{{"design", answersOf(t, "orders-cdc")}, {"desing"}} {
		assert.Contains(t, onTerminal(t, 80, []string{"TERM=xterm"}, args...), "\x1b[1")
		for _, env := range [][]string{{"TERM=xterm", "NO_COLOR=1"}, {"TERM=dumb"}} { //nolint:misspell // the variable's name
			shown := onTerminal(t, 80, env, args...)
			assert.Contains(t, strings.ToLower(shown), "design")
			assert.NotContains(t, shown, "\x1b", env)
		}
	}
}

func TestTextFitsANarrowTerminal(t *testing.T) {
	for _, args := range [][]string{{"design", answersOf(t, "orders-cdc")}, {"new", "orders"}} {
		lines := strings.Split(onTerminal(t, 50, []string{"TERM=dumb"}, args...), "\r\n")
		assert.Greater(t, len(lines), 3)
		for _, line := range lines {
			if strings.Contains(strings.TrimSpace(line), " ") { // a long path stays whole
				assert.LessOrEqual(t, len(line), 50, line)
			}
		}
	}
}

func TestASignalEndsAWaitForInput(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			dir := t.TempDir()
			pipe := filepath.Join(dir, "answers.yaml")
			require.NoError(t, syscall.Mkfifo(pipe, 0o600))
			var stderr strings.Builder
			cmd := command(t, dir, "new", "orders", "--no-git", "--answers", pipe)
			cmd.Stderr = &stderr
			require.NoError(t, cmd.Start())
			writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once the command is reading
			require.NoError(t, err)
			defer func() { _ = writer.Close() }()

			require.NoError(t, cmd.Process.Signal(signal))
			require.Error(t, cmd.Wait())
			assert.Equal(t, 130, cmd.ProcessState.ExitCode())
			assert.Equal(t, "stopped: nothing was written.\n", stderr.String())
			assert.NoDirExists(t, filepath.Join(dir, "orders"))
		})
	}
}
