package bench

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	sqlComment   = regexp.MustCompile(`(?m)^\s*--.*$`)
	statementEnd = regexp.MustCompile(`(?m);$`)
)

// RunQueries runs every statement of a generated sql/queries.sql against the table at path.
func RunQueries(t *testing.T, spark *Probe, script, path string) {
	t.Helper()
	script = strings.ReplaceAll(sqlComment.ReplaceAllString(script, ""), "${TABLE_PATH}", path)
	statements := statementEnd.Split(strings.TrimSuffix(strings.TrimSpace(script), ";"), -1)
	require.Greater(t, len(statements), 1, "the script has too few statements")
	for _, statement := range statements {
		_, err := spark.SQL(statement)
		require.NoError(t, err, statement)
	}
}
