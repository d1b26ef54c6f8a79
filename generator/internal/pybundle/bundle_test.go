package pybundle_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/pybundle"
)

const start = "\n\nif __name__ == \"__main__\":\n    main()\n"

// bundle takes pairs of a module's name and its source. The first is the entry, which must define main.
func bundle(constants string, modules ...string) (string, error) {
	files := fstest.MapFS{}
	modules[1] += start
	for i := 0; i < len(modules); i += 2 {
		files[modules[i]+".py"] = &fstest.MapFile{Data: []byte(modules[i+1])}
	}
	return (&pybundle.Library{Files: files}).Bundle(modules[0], constants)
}

func TestAJobHoldsOnlyWhatItReaches(t *testing.T) {
	text, err := bundle("UNUSED = 1\n# What it says.\nWORDS = [\n    \"spare\",\n]\nNAME = \"a\"\n",
		"entry", `"""Not the job's docstring."""

import sys
from pathlib import Path

from helpers import greet, spare


def main():
    greet(sys.argv).spare("spare {spare}")  # spare
`, "helpers", `import contextlib
import urllib.error
import urllib.parse
from typing import Any, Final

from pyspark.sql import Column, DataFrame, Row
from pyspark.sql import functions as F

from constants import (
    NAME,
    UNUSED,
    WORDS,
)


def spare():
    return Final, UNUSED, urllib.error.HTTPError


# Above it.
@contextlib.contextmanager
def greet(to: Any) -> DataFrame | Column:
    """Takes no Row."""
    yield F.lit(urllib.parse.quote(f"spare {f'{NAME}' if WORDS else ''}"))
`)
	require.NoError(t, err)
	assert.Equal(t, `from __future__ import annotations

import contextlib
import sys
import urllib.parse
from typing import Any

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

# What it says.
WORDS = [
    "spare",
]
NAME = "a"


# Above it.
@contextlib.contextmanager
def greet(to: Any) -> DataFrame | Column:
    """Takes no Row."""
    yield F.lit(urllib.parse.quote(f"spare {f'{NAME}' if WORDS else ''}"))


def main():
    greet(sys.argv).spare("spare {spare}")  # spare
`+start, text)
}

func TestATestOfConstantsIsSettled(t *testing.T) {
	const constants = "YES = True\nNO = False\nEMPTY: list[str] = []\nFULL = [\n    1,\n]\nKIND = \"a\"\n"
	for condition, holds := range map[string]bool{
		"YES": true, "NO": false, "EMPTY": false, "FULL": true, "not NO": true, `KIND == "a"`: true, `KIND == "b"`: false,
		"YES and NO": false, "NO or YES": true, "YES or YES and NO": true, "YES and not EMPTY": true,
	} {
		text, err := bundle(constants, "entry", "def main():\n    if "+condition+":\n        one()\n    else:\n        other()\n")
		require.NoError(t, err)
		assert.Contains(t, text, "def main():\n    "+map[bool]string{true: "one", false: "other"}[holds]+"()\n\n", condition)
	}
}

func TestBranchesChooseImportsAndNest(t *testing.T) {
	text, err := bundle("KIND = \"b\"\nYES = True\nNO = False\n", "entry", `from constants import KIND, NO, YES

if KIND == "a":
    from a import read
elif KIND == "b":
    from b import read
else:
    from c import read


def main():
    if NO:
        never()
    if YES:  # dropped
        if read():
            if NO:
                never()
            elif YES:
                first()

                second()
        else:
            third()
`, "b", "def read():\n    return 2\n")
	require.NoError(t, err)
	_, code, _ := strings.Cut(text, "\n\n\n")
	assert.Equal(t, `def read():
    return 2


def main():
    if read():
        first()

        second()
    else:
        third()
`+start, code)
}

func TestAMistakeInAModuleIsNamed(t *testing.T) {
	for message, entry := range map[string]string{
		"constants has no ABSENT":          "def main():\n    if ABSENT:\n        pass\n",
		"constants has no UNSET":           "from constants import UNSET\ndef main():\n    return UNSET\n",
		"other has no absent":              "from other import absent\ndef main():\n    absent()\n",
		"both entry and other define main": "from other import call\ndef main():\n    call()\n",
		`"elif ready():" follows a test`:   "def main():\n    if YES:\n        pass\n    elif ready():\n        pass\n",
	} {
		_, err := bundle("YES = True\n", "entry", entry, "other", "def call():\n    main()\ndef main():\n    pass\n")
		assert.ErrorContains(t, err, message)
	}
}
