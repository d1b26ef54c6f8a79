package scan

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/questionnaire/plaintext"
)

// fuzzForm seeds a parser with the files of testdata that are in its language. No other file is within its reach.
func fuzzForm(f *testing.F, kind form) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(f, err)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		require.NoError(f, err)
		for _, file := range archive.Files {
			if formOf(file.Name) == kind {
				f.Add(file.Data)
				f.Add(bytes.ReplaceAll(file.Data, []byte("  "), []byte(noBreak+" ")))
			}
		}
	}
	name := filepath.Join(f.TempDir(), "input")
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newReading(&tree{disk: realFiles{}}, name)
		r.opened = maxOpened
		text, _ := plainSpaces(kind, plaintext.Text(data))
		r.whole(kind, source{text: text, at: config.Place{File: name, Line: 1}})
		for _, job := range r.jobs {
			require.NotEmpty(t, job.Role)
			for _, s := range job.Settings {
				require.Equal(t, name, s.At.File, s.Key)
				require.Positive(t, s.At.Line, s.Key)
			}
		}
	})
}

func FuzzProperties(f *testing.F) { fuzzForm(f, propertiesForm) }
func FuzzShell(f *testing.F)      { fuzzForm(f, shellForm) }
func FuzzSQL(f *testing.F)        { fuzzForm(f, sqlForm) }
func FuzzPython(f *testing.F)     { fuzzForm(f, pythonForm) }
func FuzzScala(f *testing.F)      { fuzzForm(f, scalaForm) }
func FuzzJava(f *testing.F)       { fuzzForm(f, javaForm) }
func FuzzConnector(f *testing.F)  { fuzzForm(f, jsonForm) }
func FuzzNotebook(f *testing.F)   { fuzzForm(f, notebookForm) }
