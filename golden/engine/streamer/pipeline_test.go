//go:build streamer

// Package streamer runs the generated scripts, unchanged, on the streamer that
// HUDI_JARS names, and reads the rows back.
package streamer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// undeclared is a mutable table fed by Parquet files. Each test changes what it is about with --set.
const undeclared = `
stage: prototype
engine: spark
source: {kind: files, format: parquet}
ingest: {mode: scheduled, every: 1h, style: config}
records: {mutable: true, key: [id], ordering: [version]}
operations: {other_writers: []}
`

// accounts is undeclared with its columns.
const accounts = undeclared + `columns:
  - {name: id, type: bigint, nullable: false}
  - {name: amount, type: int}
  - {name: version, type: bigint, nullable: false}
`

// Answers that several tests set.
const (
	local       = "storage=local"
	noCatalog   = "reads.catalogs=[]"
	sparkReads  = "reads.engines=[spark]"
	mergeOnRead = "operations.experience=some"
	quickRounds = "ingest.every=2s"
)

func override(name, value string) string {
	return fmt.Sprintf("overrides.%s={value: %q, reason: under test}", name, value)
}

// pipeline is a generated pipeline with a place for its table and its source's files.
type pipeline struct {
	*bench.Pipeline
	t             *testing.T
	table, source string
}

func generate(t *testing.T, name, answers string, sets ...string) *pipeline {
	t.Helper()
	var flags []string
	for _, set := range sets {
		flags = append(flags, "--set", set)
	}
	p := &pipeline{Pipeline: bench.Generate(t, name, answers, flags...), t: t, table: bench.NewTablePath(t), source: t.TempDir()}
	p.Env = bench.Env{
		"HUDI_JARS": bench.GivenHudiJars(t).String(), "TABLE_PATH": p.table, "SOURCE_PATH": p.source,
		// Much of so short a run is loading classes.
		"SPARK_SUBMIT_ARGS": bench.SparkArgs("spark.driver.defaultJavaOptions=-Xverify:none"),
	}
	return p
}

func (p *pipeline) spark() *bench.Probe {
	return bench.Spark(p.t, bench.Hudi12)
}

// run runs one round.
func (p *pipeline) run() {
	p.t.Helper()
	p.Submit(p.t, nil, "--once")
}

// refuses asserts that a job fails, and says why.
func (p *pipeline) refuses(job *bench.Process, complaint string) {
	p.t.Helper()
	require.ErrorContains(p.t, job.Wait(), "exit status")
	assert.True(p.t, strings.Contains(job.Output(), complaint), "the job does not say %q", complaint)
}

// completed counts the table's completed actions of one kind.
func (p *pipeline) completed(action string) int {
	return len(slices.DeleteFunc(bench.CompletedActions(p.t, p.table), func(other string) bool { return other != action }))
}

// land adds a query's result to the source as a Parquet file, and returns its path.
func (p *pipeline) land(query string) string {
	p.t.Helper()
	path, err := p.spark().WriteFile(p.source, "parquet", nil, query)
	require.NoError(p.t, err)
	return path
}

// landText adds a file of lines to the source, and returns its path.
func (p *pipeline) landText(name string, lines ...string) string {
	p.t.Helper()
	path := filepath.Join(p.source, name)
	require.NoError(p.t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}

// extraProperties sets EXTRA_PROPERTIES_FILE to a file of these lines.
func (p *pipeline) extraProperties(lines ...string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "extra.properties")
	require.NoError(p.t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	p.Env["EXTRA_PROPERTIES_FILE"] = path
}

// values selects rows, each given as its values with commas, under the names of the columns.
func values(columns string, rows ...string) string {
	return "SELECT * FROM VALUES (" + strings.Join(rows, "), (") + ") AS v(" + columns + ")"
}

// read gives a query's rows, sorted, each as its values with spaces between.
func (p *pipeline) read(options bench.Options, query string) []string {
	p.t.Helper()
	rows, err := p.spark().ReadTable(p.table, options, query)
	require.NoError(p.t, err)
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = strings.Join(row, " ")
	}
	slices.Sort(texts)
	return texts
}

func (p *pipeline) holds(columns string, want ...string) {
	p.t.Helper()
	assert.Equal(p.t, want, p.read(nil, "SELECT "+columns+" FROM t"))
}

// holdsCompacted is holds for a reader that sees no log files.
func (p *pipeline) holdsCompacted(columns string, want ...string) {
	p.t.Helper()
	assert.Equal(p.t, want, p.read(bench.Options{"hoodie.datasource.query.type": "read_optimized"}, "SELECT "+columns+" FROM t"))
}
