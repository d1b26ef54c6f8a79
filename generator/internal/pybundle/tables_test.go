package pybundle_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/pybundle"
)

func forTables(entry string, tables ...string) (string, [][]pybundle.Constant, error) {
	files := fstest.MapFS{
		"constants.pyi": {Data: []byte("\nKEYED: bool  # or a log\nKEY: list[str]\nSORTS: bool\nUNUSED: int\n")},
		"entry.py":      {Data: []byte("from constants import KEY, KEYED, NEVER, SORTS\n\n\n" + entry + start)},
	}
	return (&pybundle.Library{Files: files}).BundleForTables("entry", "NEVER = False\n", tables)
}

func TestTablesShareTheCodeAndStateWhatDiffers(t *testing.T) {
	job, own, err := forTables(`def main():
    if NEVER:
        never()
    elif KEYED:
        if SORTS:
            sort(KEY)
        else:
            never()
    elif not KEYED:
        append()
    else:
        never()
`, "KEYED = True\nKEY = [\n    \"a\",\n]\nSORTS = True\nUNUSED = 1\n", "KEYED = True\nKEY = [\"b\"]\nSORTS = True\nUNUSED = 2\n", "KEYED = False\n")
	require.NoError(t, err)
	assert.Contains(t, job, "turn.\nKEYED: bool = True\nKEY: list[str] = []\n")
	assert.Contains(t, job, "def main():\n    if KEYED:\n        sort(KEY)\n    else:\n        append()\n\n")
	assert.Equal(t, [][]pybundle.Constant{{{Name: "KEY", Value: "[\n    \"a\",\n]"}}, {{Name: "KEY", Value: `["b"]`}}, {{Name: "KEYED", Value: "False"}}}, own)
}

func TestTablesCannotChooseOtherDefinitions(t *testing.T) {
	_, _, err := forTables("if KEYED:\n    from a import main\nelse:\n    from b import main\n", "KEYED = True\n", "KEYED = False\n")
	assert.ErrorContains(t, err, `differ in "if KEYED:"`)
}
