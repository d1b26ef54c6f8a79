package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/questionnaire"
)

// Example is the text of a built-in answers file, for Generate.
func Example(t *testing.T, name string) string {
	t.Helper()
	text, err := questionnaire.Example(name)
	require.NoError(t, err)
	return string(text)
}
