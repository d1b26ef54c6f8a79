package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTimeline(t *testing.T) {
	layouts := map[string][]string{
		".hoodie": {
			"hoodie.properties", "10.commit.requested", "10.inflight", "10.commit",
			"20.compaction.requested", "20.compaction.inflight", "20.commit", "30.clean", "30.clean.requested",
			"40.commit.requested", "40.inflight",
		},
		".hoodie/timeline": {
			".10_11.commit.crc", "10.commit.requested", "10.inflight", "10_11.commit",
			"20.compaction.requested", "20.compaction.inflight", "20_21.commit", "30_31.clean", "30.clean.requested",
			"40.commit.requested", "40.inflight",
		},
	}
	for dir, files := range layouts {
		table := t.TempDir()
		assert.Empty(t, CompletedActions(t, table), dir)
		require.NoError(t, os.MkdirAll(filepath.Join(table, dir), 0o755))
		for _, file := range files {
			writeFile(t, filepath.Join(table, dir, file), "")
		}
		assert.Equal(t, []string{"commit", "commit", "clean"}, CompletedActions(t, table), dir)
		assert.Equal(t, []string{"commit"}, PendingActions(t, table), dir)
	}
}
