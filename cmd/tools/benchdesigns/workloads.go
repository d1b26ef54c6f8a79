package main

import (
	"context"
	"fmt"
	"path/filepath"

	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/questionnaire"
)

// workload is a pattern of writes, which measure.py knows by its kind, and the answers that describe it.
type workload struct {
	name, kind, answers string
}

const common = `
name: bench
decided: 2030-01-01
stage: production
engine: spark
storage: local
source: {kind: dataframe}
ingest: {mode: scheduled, every: 1h}
size: {projected: 50GB}
reads: {engines: [spark]}
operations: {experience: some, other_writers: []}
`

const daily = "partition: {by: [{column: day, grain: day}], stable: true}\n"

var workloads = []workload{
	{"Uniform updates", "uniform", "partition: {by: []}\nrecords: {mutable: true, key: [id], ordering: [version], updates: uniform}"},
	{"Recent updates", "recent", daily + "records: {mutable: true, key: [id], ordering: [version], updates: recent}"},
	{"Small appends", "appends", daily + "records: {mutable: false, key: [id]}"},
}

// generate writes the workload's pipeline to dir/pipeline, and names its design.
func (w workload) generate(dir string) (string, error) {
	result, err := generator.Derive(questionnaire.Parse(w.name, []byte(common+w.answers)))
	if err != nil {
		return "", err
	}
	files, err := result.Render()
	if err != nil {
		return "", err
	}
	if err := workspace.Create(context.Background(), filepath.Join(dir, "pipeline"), files); err != nil {
		return "", err
	}
	return fmt.Sprintf("Ours: `%s`, `%s`", result.Design.TableType, result.Design.Operation), nil
}
