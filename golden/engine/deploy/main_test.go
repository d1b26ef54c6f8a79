//go:build engine

package deploy_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// awkward must reach the job as it is, through the shell, JSON and Jinja. Its end is that of a template's file name.
const awkward = `{{ 7 * 7 }} {% if %} "it's" $HOME ${X} \ é.json`

// base is a scheduled Python job; the flags below change it.
const base = `
stage: prototype
table: {database: shop, name: orders}
source: {kind: files, format: parquet}
columns:
  - {name: id, type: bigint, nullable: false}
  - {name: dt, type: string, nullable: false}
  - {name: seq, type: bigint, nullable: false}
ingest: {mode: scheduled, every: 90m, style: code}
records: {mutable: true, key: [id], ordering: [seq]}
operations: {other_writers: []}
`

var (
	standalone = []string{"overrides.table_type={value: MERGE_ON_READ, reason: r}", "overrides.compaction={value: standalone, reason: r}"}
	byDay      = []string{"source.transform=SELECT *, '${RUN_DATE}' AS loaded FROM <SRC>"}
	kafka      = []string{"source.kind=kafka", "source.format=json", "source.name=orders", "ingest.mode=continuous"}
	onAirflow  = []string{"runtime.scheduler=airflow"}
)

// platforms gives each platform a release that it ships and a storage that it has.
var platforms = map[string][]string{
	"emr":            {"runtime.hudi=1.0.2", "storage=s3"},
	"emr-serverless": {"runtime.hudi=1.0.2", "storage=s3"},
	"glue":           {"runtime.hudi=1.0.2", "storage=s3"},
	"dataproc":       {"runtime.hudi=0.15.0", "storage=gcs"},
	"kubernetes":     {"runtime.hudi=1.2.0", "storage=s3"},
}

func generate(t *testing.T, platform string, changes ...[]string) *bench.Pipeline {
	t.Helper()
	flags := []string{"--set", "runtime.platform=" + platform}
	for _, change := range append(changes, platforms[platform]) {
		for _, answer := range change {
			flags = append(flags, "--set", answer)
		}
	}
	return bench.Generate(t, "orders", base, flags...)
}

// examples fills in env.example as its reader would: each required value is its example. There is no Spark here.
func examples(t *testing.T, p *bench.Pipeline) bench.Env {
	t.Helper()
	env, example := bench.Env{}, ""
	for line := range strings.Lines(read(t, p.Path("env.example"))) {
		line = strings.TrimSpace(line)
		if name, required := strings.CutSuffix(line, "="); required && line[0] != '#' && name != "SPARK_HOME" && name != "SPARK_MASTER" {
			env[name] = example
		}
		example = strings.TrimPrefix(line, "# For example: ")
	}
	_, uri, _ := strings.Cut(read(t, p.Path("README.md")), "export PIPELINE_URI=")
	env["PIPELINE_URI"], _, _ = strings.Cut(uri, "\n")
	return env
}

func startStaging(t *testing.T, p *bench.Pipeline, env bench.Env, args ...string) (string, *bench.Process) {
	t.Helper()
	dir := t.TempDir()
	return dir, bench.Offline(t, t.TempDir(), examples(t, p).With(env), p.Path("bin/submit.sh"), append([]string{"--stage", dir}, args...)...)
}

// stage gives the staged directory.
func stage(t *testing.T, p *bench.Pipeline, env bench.Env, args ...string) string {
	t.Helper()
	dir, process := startStaging(t, p, env, args...)
	require.NoError(t, process.Wait())
	return dir
}

// ask runs one of this package's Python programs on a question, and decodes its answer.
func ask(t *testing.T, program string, question, answer any) {
	t.Helper()
	home := t.TempDir()
	in, out := filepath.Join(home, "in.json"), filepath.Join(home, "out.json")
	require.NoError(t, os.WriteFile(in, []byte(encode(t, question)), 0o644))
	program, err := filepath.Abs(program)
	require.NoError(t, err)
	require.NoError(t, bench.Offline(t, home, nil, bench.AirflowTool(t, "python"), program, in, out).Wait())
	require.NoError(t, json.Unmarshal([]byte(read(t, out)), answer))
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

// compact gives JSON text in the one form that encode has.
func compact(t *testing.T, text string) string {
	t.Helper()
	var value any
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return encode(t, value)
}
