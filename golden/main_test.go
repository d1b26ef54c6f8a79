// Package golden_test drives the built hudigen command, as a user would.
package golden_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// epoch fixes the date on a decision record at 2026-01-15.
const epoch = "1768478400"

var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "hudigen-golden-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(binDir)
	os.Exit(code)
}

var build = sync.OnceValue(func() error {
	// go test keeps a result until a file that this process looked at changes, and it does not see the compiler look.
	for _, source := range []string{"cmd", "generator", "blueprints", "questionnaire", "go.mod"} {
		err := filepath.WalkDir(filepath.Join("..", source), func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binDir, "../cmd/hudigen").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// environment keeps a run away from the user's home, git settings and any repository above it.
func environment(t *testing.T, home string) []string {
	t.Helper()
	require.NoError(t, build())
	return []string{
		"PATH=" + binDir + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home,
		"SOURCE_DATE_EPOCH=" + epoch,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_CEILING_DIRECTORIES=" + filepath.Dir(home),
	}
}

// command prepares a run in dir, which is also its home.
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(binDir, "hudigen"), args...)
	cmd.Dir, cmd.Env = dir, environment(t, dir)
	return cmd
}

// hudigen returns the standard output of a run that must succeed with nothing to report.
func hudigen(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, dir, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	require.Empty(t, stderr.String())
	return string(stdout)
}
