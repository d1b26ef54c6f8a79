package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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

func instantsOf(timeline live.Timeline, version int) (instants []string) {
	for _, one := range timeline.Instants {
		// Hudi names an instant by its furthest file.
		var renamed live.Action
		if one.State == live.Completed {
			renamed = map[live.Action]live.Action{live.Compaction: live.Commit, live.Clustering: live.ReplaceCommit, live.LogCompaction: live.DeltaCommit}[one.Action]
		} else if one.Action == live.Clustering && version == 6 {
			renamed = live.ReplaceCommit
		}
		instants = append(instants, fmt.Sprint(one.ID, " ", cmp.Or(renamed, one.Action), " ", one.State))
	}
	slices.Sort(instants)
	return instants
}

// assertAgrees holds a table, and its metadata table, to Hudi's account of them.
func assertAgrees(t *testing.T, hudis account, table *live.Table) {
	t.Helper()
	agree := func(hudis account, timeline live.Timeline, snapshot live.Snapshot) {
		writes := map[string]string{}
		for _, one := range timeline.Instants {
			if w := one.Write; w != nil {
				writes[one.ID] = fmt.Sprintf("%s bytes=%d rows=%d updates=%d deletes=%d files=%d", w.Operation, w.Bytes, w.Rows, w.Updates, w.Deletes, w.BaseFiles+w.LogFiles)
			}
		}
		assert.ElementsMatch(t, hudis.Files, filesOf(snapshot))
		assert.ElementsMatch(t, hudis.Instants, instantsOf(timeline, table.Version))
		assert.Equal(t, hudis.Writes, writes)
	}
	require.NotEmpty(t, hudis.Files)
	assertWhole(t, table)
	agree(hudis, table.Timeline, table.Snapshot)
	require.Equal(t, hudis.Metadata != nil, table.Metadata != nil)
	if table.Metadata != nil {
		agree(*hudis.Metadata, table.Metadata.Timeline, table.Metadata.Snapshot)
	}
}

// assertWhole wants no damage and no loss.
func assertWhole(t *testing.T, table *live.Table) {
	t.Helper()
	assert.Empty(t, table.Timeline.Damaged)
	assert.Empty(t, table.Snapshot.Lost)
	if table.Metadata != nil {
		assert.Empty(t, table.Metadata.Timeline.Damaged)
		assert.Empty(t, table.Metadata.Snapshot.Lost)
	}
}

// settledFiles joins the files that only a commit changes. At version 6, Hudi's view has a log from its first byte on.
func settledFiles(files []string, version int) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(files), func(file string) bool { return version == 6 && strings.Contains(file, ".log.") }), "\n")
}
