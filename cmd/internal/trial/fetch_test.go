//go:build unix

package trial

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fetchBy gets one download, which a script makes in the directory $1, and gives its path.
func fetchBy(ctx context.Context, script string) (path string, err error) {
	err = fetch(ctx, Progress{Step: func(string) {}, Output: io.Discard}, []download{{
		name: "part", proof: "file", use: func(found string) { path = found },
		command: func(ctx context.Context, dir, _ string) (*exec.Cmd, error) {
			return family(ctx, "sh", "-c", script, "sh", dir), nil
		},
	}})
	return path, err
}

func emptyCache(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	return home
}

func TestAnInterruptedDownloadIsNotTakenForWhole(t *testing.T) {
	begun := filepath.Join(emptyCache(t), "begun")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		assert.Eventually(t, func() bool { _, err := os.Stat(begun); return err == nil }, time.Minute, 5*time.Millisecond)
	}()
	_, err := fetchBy(ctx, `echo half >"$1/file"; touch "$HOME/begun"; sleep 600`)
	require.Error(t, err)

	path, err := fetchBy(t.Context(), `echo whole >>"$1/file"`)
	require.NoError(t, err)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "whole\n", string(text))
}

func TestTwoAtOnceDownloadOnce(t *testing.T) {
	home := emptyCache(t)
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			path, err := fetchBy(t.Context(), `echo once >>"$HOME/count"; sleep 0.2; touch "$1/file"`)
			assert.NoError(t, err)
			assert.FileExists(t, path)
		})
	}
	both.Wait()
	count, err := os.ReadFile(filepath.Join(home, "count"))
	require.NoError(t, err)
	assert.Equal(t, "once\n", string(count))
}
