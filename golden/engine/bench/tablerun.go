package bench

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

// TableRun gives the DataSource options that equal a streamer pipeline's properties and flags, with
// its lock, catalog and metrics made local. Rows for Probe.WriteTable must have the table's columns
// already, since the options hold no transformer.
func (p *Pipeline) TableRun(t *testing.T) Options {
	t.Helper()
	// The script runs unchanged, on a Spark that only lists its arguments.
	home := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(home, "bin"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(home, "bin", "spark-submit"), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\"\n"), 0o755))
	env := Env{}
	for _, required := range regexp.MustCompile(`(?m)^(\w+)=$`).FindAllStringSubmatch(readFile(t, p.Path("env.example")), -1) {
		env[required[1]] = "unused"
	}
	env = env.With(Env{"RUN_DATE": "2030-01-31", "SPARK_HOME": home, "HUDI_JARS": "provided"})
	args := strings.Split(strings.TrimSpace(p.Submit(t, env)), "\n")

	first := slices.Index(args, hudi.FlagTable)
	require.Positive(t, first, "the pipeline's writer is not the streamer")
	run, err := hudi.NewTableRun(args[first:], func(uri string) (string, error) {
		text, err := os.ReadFile(strings.TrimPrefix(uri, "file://"))
		return string(text), err
	})
	require.NoError(t, err)
	options, _ := hudi.Localise(run.Options.In(q.Release(p.Release(t))))
	return Options(options)
}
