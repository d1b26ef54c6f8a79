package flinkplan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

const base = `
name: orders
stage: prototype
engine: flink
source: {kind: kafka, format: json, name: orders}
columns:
  - {name: id, type: bigint, nullable: false}
  - {name: version, type: bigint}
  - {name: placed_on, type: date}
  - {name: placed_at, type: timestamp}
  - {name: region, type: string}
ingest: {mode: continuous, every: 2m}
records: {mutable: true, key: id, ordering: version}
operations: {other_writers: []}
`

const (
	appendOnly = "records.mutable=false"
	byRegion   = "partition.by=[{column: region, values: 5}]"
	stable     = "partition.stable=true"
	byFeed     = "records.ordering=_event_order"
	sqlPath    = "job/pipeline.sql"
)

// derive designs the base pipeline with further KEY=VALUE answers.
func derive(t *testing.T, answers ...string) (*generator.Result, error) {
	t.Helper()
	a, err := q.Parse("answers.yaml", []byte(base))
	require.NoError(t, err)
	for _, answer := range answers {
		key, value, _ := strings.Cut(answer, "=")
		require.NoError(t, a.Set(q.Key(key), value))
	}
	return generator.Derive(a, nil)
}

// render gives a pipeline's files by their paths, or why it has none.
func render(t *testing.T, answers ...string) (map[string]string, error) {
	t.Helper()
	result, err := derive(t, answers...)
	if err != nil {
		return nil, err
	}
	files, err := result.Render()
	texts := map[string]string{}
	for _, f := range files {
		texts[f.Path] = string(f.Data)
	}
	return texts, err
}

func files(t *testing.T, answers ...string) map[string]string {
	t.Helper()
	texts, err := render(t, answers...)
	require.NoError(t, err)
	return texts
}
