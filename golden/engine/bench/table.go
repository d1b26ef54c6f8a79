package bench

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/magiconair/properties"
	"github.com/stretchr/testify/require"
)

// instantFile matches REQUESTED[_COMPLETED][.ACTION][.STATE]. An inflight commit has no action.
var instantFile = regexp.MustCompile(`^(\d+)(?:_\d+)?(?:\.([a-z]+))??(?:\.(requested|inflight))?$`)

// NewTablePath is a path for a table. It does not exist yet, since the streamer takes even an empty
// directory for a table, and fails.
func NewTablePath(t *testing.T) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "table")
}

// ReadProperties reads a Java properties file, leaving ${...} as it is.
func ReadProperties(t *testing.T, file string) Options {
	t.Helper()
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	loaded, err := loader.LoadFile(file)
	require.NoError(t, err)
	return loaded.Map()
}

// TableProperties is what a table says of itself in hoodie.properties.
func TableProperties(t *testing.T, table string) Options {
	t.Helper()
	return ReadProperties(t, filepath.Join(table, ".hoodie", "hoodie.properties"))
}

// CompletedActions lists the active timeline's completed actions in the order in which they began;
// none if the table does not exist yet. A compaction completes as commit, a clustering as replacecommit.
func CompletedActions(t *testing.T, table string) []string {
	t.Helper()
	var actions []string
	for _, instant := range timeline(t, table) {
		if instant.completed {
			actions = append(actions, instant.action)
		}
	}
	return actions
}

// CompletedInstants gives the instants at which those actions began.
func CompletedInstants(t *testing.T, table string) []string {
	t.Helper()
	var instants []string
	for _, instant := range timeline(t, table) {
		if instant.completed {
			instants = append(instants, instant.requested)
		}
	}
	return instants
}

// PendingActions lists the actions that were requested and have not completed.
func PendingActions(t *testing.T, table string) []string {
	t.Helper()
	var actions []string
	for _, instant := range timeline(t, table) {
		if !instant.completed {
			actions = append(actions, instant.action)
		}
	}
	return actions
}

type instant struct {
	requested, action string
	completed         bool
}

func timeline(t *testing.T, table string) []instant {
	t.Helper()
	files, err := os.ReadDir(filepath.Join(table, ".hoodie", "timeline"))
	if errors.Is(err, fs.ErrNotExist) {
		files, err = os.ReadDir(filepath.Join(table, ".hoodie")) // Before table version 8.
	}
	if !errors.Is(err, fs.ErrNotExist) {
		require.NoError(t, err)
	}

	// ReadDir sorts by name, so the files of an instant are neighbours.
	var instants []instant
	for _, file := range files {
		match := instantFile.FindStringSubmatch(file.Name())
		if match == nil || match[2] == "" {
			continue
		}
		next := instant{requested: match[1], action: match[2], completed: match[3] == ""}
		switch last := len(instants) - 1; {
		case last < 0 || instants[last].requested != next.requested:
			instants = append(instants, next)
		case next.completed:
			instants[last] = next
		}
	}
	return instants
}
