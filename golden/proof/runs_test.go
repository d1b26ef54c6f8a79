//go:build proof

package proof

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/golden/engine/bench"
	q "example.com/hudigen/questionnaire"
)

// target names the make target whose runs can prove a column.
func target(column string) string {
	switch column {
	case "Streamer":
		return "test-streamer"
	case "Flink":
		return "test-flink"
	}
	return "test-engine"
}

// cells gives the claims that a run of these answers bears out.
func cells(t *testing.T, file string) []cell {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	answers, err := q.Parse(file, text)
	require.NoError(t, err)
	lock, err := os.ReadFile(file + ".lock")
	require.NoError(t, err)
	result, err := generator.Open(answers, nil, lock)
	require.NoError(t, err)

	language := map[bool]string{false: "Python", true: "Scala"}[answers.Ingest.Language == q.Scala]
	column := map[string]string{
		"streamer-once": "Streamer", "streamer-continuous": "Streamer", "flink-sql": "Flink", "spark-sql": "Spark SQL",
		"datasource": "DataSource, " + language, "structured-streaming": "Streaming, " + language,
	}[result.Design.Writer.Name]

	source := []string{string(answers.Source.Kind)}
	if answers.Source.Kind == q.Kafka || answers.Source.Kind == q.Files {
		source = append(source, string(answers.Source.Format))
	}
	if envelope := answers.Source.Envelope; envelope != "" && envelope != q.NoEnvelope {
		source = append(source, string(envelope))
	}
	proven := []cell{{strings.Join(source, " "), column}}

	if target(column) == "test-engine" {
		column = "Generated Spark job"
	}
	proven = append(proven, cell{"lock " + string(result.Design.Lock), column})
	for _, catalog := range result.Design.Catalogs {
		proven = append(proven, cell{"catalog " + string(catalog), column})
	}
	return proven
}

// TestTheManualSaysWhatHasRun follows a whole make target, whose passing tests left their answers in HUDIGEN_PROOFS.
func TestTheManualSaysWhatHasRun(t *testing.T) {
	dir := os.Getenv("HUDIGEN_PROOFS")
	reached := map[cell]string{}
	for _, way := range []bench.Way{bench.InSession, bench.ByScript} {
		files, err := filepath.Glob(filepath.Join(dir, string(way)+"-*.yaml"))
		require.NoError(t, err)
		for _, file := range files {
			for _, c := range cells(t, file) {
				reached[c] = string(way)
			}
		}
	}
	require.NotEmpty(t, reached, "no test left its answers in %q", dir)

	for c, level := range claims(t) {
		if target(c.column) != filepath.Base(dir) {
			continue
		}
		claimed := strings.TrimSuffix(level, "†") // which marks a pre-release build
		if level == refused || level == "Checked" {
			claimed = ""
		}
		assert.Equal(t, reached[c], claimed, "%s under %s is given as %q", c.row, c.column, level)
	}
}
