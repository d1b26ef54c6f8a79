//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatIsNoPlainFile(t *testing.T) {
	pipe, loop := filepath.Join(t.TempDir(), "схема 表"), filepath.Join(t.TempDir(), "loop")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	require.NoError(t, os.Symlink(loop, loop))
	_, err := Schema(pipe)
	assert.ErrorContains(t, err, "схема 表: it is a pipe that nothing writes to")
	_, err = Schema(loop)
	assert.ErrorContains(t, err, "too many levels of symbolic links")
}
