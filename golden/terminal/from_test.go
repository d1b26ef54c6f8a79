//go:build unix

package terminal_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAdoptionAsksOnlyForWhatTheTableDoesNotShow(t *testing.T) {
	stored := filepath.Join(t.TempDir(), "hoodie.properties")
	require.NoError(t, os.WriteFile(stored, []byte(
		"hoodie.table.name=orders\nhoodie.table.type=MERGE_ON_READ\nhoodie.table.version=9\nhoodie.table.recordkey.fields=id\nhoodie.table.ordering.fields=at\n"), 0o644))
	w := newDesk(t).open("new", "orders", "--from", stored, "--dry-run", "--set", "stage=prototype", "--set", "source={kind: files, format: parquet}",
		"--set", "ingest={mode: scheduled, every: 1h}", "--set", "operations.other_writers=[]", "--set", "accept.adoption-unconfirmed=It has no buckets.")
	w.answer("Do rows change", "yes")
	w.exits(0)
	w.shows("settings carried")
}
