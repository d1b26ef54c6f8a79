package tables

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/live"
)

// account is a table as testdata/history.py has it from Hudi's own classes.
type account struct {
	Files, Instants []string
	Writes          map[string]string
	Metadata        *account
}

func parseAccount(t *testing.T, text []byte) (hudis account) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &hudis))
	slices.Sort(hudis.Files)
	return hudis
}

func filesOf(snapshot live.Snapshot) []string {
	files := []string{}
	for _, partition := range snapshot.Partitions {
		for _, group := range partition.Groups {
			members := slices.Clone(group.Logs)
			if group.Base != nil {
				members = append(members, *group.Base)
			}
			for _, file := range members {
				files = append(files, fmt.Sprint(partition.Path, " ", group.ID, " ", file.Name, " ", file.Bytes))
			}
		}
	}
	slices.Sort(files)
	return files
}

// assertAgrees holds a table, and its metadata table, to Hudi's account of them.
func assertAgrees(t *testing.T, hudis account, table *live.Table) {
	t.Helper()
	agree := func(hudis account, timeline live.Timeline, snapshot live.Snapshot) {
		var instants []string
		writes := map[string]string{}
		for _, one := range timeline.Instants {
			// Hudi names an instant by its furthest file.
			var renamed live.Action
			if one.State == live.Completed {
				renamed = map[live.Action]live.Action{live.Compaction: live.Commit, live.Clustering: live.ReplaceCommit, live.LogCompaction: live.DeltaCommit}[one.Action]
			} else if one.Action == live.Clustering && table.Version == 6 {
				renamed = live.ReplaceCommit
			}
			instants = append(instants, fmt.Sprint(one.ID, " ", cmp.Or(renamed, one.Action), " ", one.State))
			if w := one.Write; w != nil {
				writes[one.ID] = fmt.Sprintf("%s bytes=%d rows=%d updates=%d deletes=%d files=%d", w.Operation, w.Bytes, w.Rows, w.Updates, w.Deletes, w.BaseFiles+w.LogFiles)
			}
		}
		assert.ElementsMatch(t, hudis.Files, filesOf(snapshot))
		assert.ElementsMatch(t, hudis.Instants, instants)
		assert.Equal(t, hudis.Writes, writes)
		assert.Empty(t, timeline.Damaged)
		assert.Empty(t, snapshot.Lost)
	}
	require.NotEmpty(t, hudis.Files)
	agree(hudis, table.Timeline, table.Snapshot)
	require.Equal(t, hudis.Metadata != nil, table.Metadata != nil)
	if table.Metadata != nil {
		agree(*hudis.Metadata, table.Metadata.Timeline, table.Metadata.Snapshot)
	}
}
