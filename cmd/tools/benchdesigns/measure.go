package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/questionnaire"
)

//go:embed measure.py
var driver []byte

// cycle is how many commits it takes Hudi to compact.
const cycle = 5

// plan is what measure.py is to do.
type plan struct {
	Name string `json:"name"`
	// Kind is uniform, recent or appends.
	Kind string `json:"kind"`
	// Rows is the size of the load, and Batches that of each round. The table is read after each of the first Reads.
	Rows    int   `json:"rows"`
	Batches []int `json:"batches"`
	Reads   int   `json:"reads"`
	// NoteHashes widens a row: each adds about 10 stored bytes.
	NoteHashes int    `json:"note_hashes"`
	Jar        string `json:"jar"`
	// Options are those of a plain write. Without them the generated job writes.
	Options      map[string]string `json:"options"`
	SourceFormat string            `json:"source_format,omitempty"`
	// Cluster is a master for bin/submit.sh. Without one the job joins a session that stays up.
	Cluster string `json:"cluster,omitempty"`
}

// measurement is what measure.py found for one table.
type measurement struct {
	Load float64 `json:"load"`
	// Stored is the bytes of the load's data files.
	Stored float64 `json:"stored"`
	// Rounds has the bytes that each wrote, and the seconds for write, full, lookup, filter and incremental.
	Rounds []map[string]float64 `json:"rounds"`
	// Answers has a checksum of what each read gave.
	Answers []string `json:"answers"`
}

func mean(rounds []map[string]float64, cost string) (sum float64) {
	for _, round := range rounds {
		sum += round[cost]
	}
	return sum / float64(len(rounds))
}

// bench is the engines' cache, and a directory for one workload.
type bench struct{ cache, dir string }

const common = `
name: bench
decided: 2030-01-01
stage: production
engine: spark
storage: local
ingest: {mode: scheduled, every: 1h}
operations: {experience: some, other_writers: []}
`

const (
	fromCode      = "source: {kind: dataframe}\n"
	daily         = "partition: {by: [{column: day, grain: day}], stable: true}\n"
	unpartitioned = "partition: {by: []}\n"
	uniform       = "records: {mutable: true, key: [id], ordering: [version], updates: uniform}\n"
	appended      = "records: {mutable: false, key: [id]}\n"
)

// generate writes the pipeline for these further answers.
func (b bench) generate(answers string) (*generator.Result, error) {
	result, err := generator.Derive(questionnaire.Parse("bench", []byte(common+answers)))
	if err != nil {
		return nil, err
	}
	files, err := result.Render()
	if err != nil {
		return nil, fmt.Errorf("%w: %v", err, result.Findings)
	}
	return result, workspace.Create(context.Background(), filepath.Join(b.dir, "pipeline"), files)
}

// measure gives each table a JVM of its own, so that none warms it for another.
func (b bench) measure(p plan) (measurement, error) {
	var m measurement
	script := filepath.Join(b.dir, "measure.py")
	if err := os.WriteFile(script, driver, 0o600); err != nil {
		return m, err
	}
	python := filepath.Join(b.cache, "venv", "bin", "python")
	p.Jar = filepath.Join(b.cache, "jars", "hudi-spark3.5-bundle_2.12-1.2.0.jar")
	given, err := json.Marshal(p)
	if err != nil {
		return m, err
	}
	command := exec.Command(python, script, string(given))
	command.Dir = b.dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.dir, "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "PYSPARK_PYTHON=" + python}
	if output, err := command.CombinedOutput(); err != nil {
		return m, fmt.Errorf("%w\n%s", err, output[max(0, len(output)-4000):])
	}
	data, err := os.ReadFile(filepath.Join(b.dir, p.Name+".json"))
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	fmt.Fprintf(os.Stderr, "%s, %s: a load of %.0f bytes in %.1f s, then %v\n", p.Kind, p.Name, m.Stored, m.Load, m.Rounds)
	return m, err
}
