// Package proof keeps the tables of docs/proof.md true.
package proof

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// refused is the level of a combination that is not generated.
const refused = "no"

// cell is one claim of the manual: a source, lock or catalog under a writer.
type cell struct{ row, column string }

var codeSpan = regexp.MustCompile("`([^`]+)`")

// claims reads each table row whose first cell holds code, such as `kafka` `json` or lock `hive`.
func claims(t *testing.T) map[cell]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/proof.md")
	require.NoError(t, err)

	levels := map[cell]string{}
	var header []string
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		switch {
		case cells[0] == "Source" || cells[0] == "Lock or catalog":
			header = cells
		case !strings.HasPrefix(line, "|"):
			header = nil
		case header != nil && codeSpan.MatchString(cells[0]):
			require.Len(t, cells, len(header), line)
			for i, level := range cells[1:] {
				levels[cell{strings.ReplaceAll(cells[0], "`", ""), header[i+1]}] = level
			}
		}
	}
	require.NotEmpty(t, levels)
	return levels
}
