//go:build engine

package deploy_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

type loadedDAG struct {
	Error, ID, Description, Interval string
	Seconds                          float64
	AtOnce                           int
	Tasks                            []struct {
		ID, Operator, Owner string
		After               []string
		AtOnce              int
		Fields              json.RawMessage
	}
}

func TestAirflowLoadsAndRendersEachDAG(t *testing.T) {
	const passed = `"--RUN_DATE","2026-01-31"`
	source := "s3://landing/" + awkward
	people := []string{"table.owner=" + encode(t, awkward), "table.description=" + encode(t, awkward+"\n\"\"\"")}
	cases := []struct{ platform, operator, date, compactor string }{
		{"submit", "BashOperator", `"RUN_DATE":"2026-01-31"`, "/bin/compact.sh"},
		{"emr", "EmrAddStepsOperator", passed, "/job/compact.py"},
		{"emr-serverless", "EmrServerlessStartJobOperator", passed, "/job/compact.py"},
		{"glue", "GlueJobOperator", `"--RUN_DATE":"2026-01-31"`, "shop-orders-compact"},
		{"dataproc", "DataprocSubmitJobOperator", passed, "/job/compact.py"},
		{"kubernetes", "SparkKubernetesOperator", passed, "/job/compact.py"},
	}
	typed := t.TempDir()
	var files []string
	for _, c := range cases {
		p := generate(t, c.platform, onAirflow, standalone, byDay, people)
		dir := filepath.Join(t.TempDir(), "{{ 7 * 7 }}")
		if c.platform == "submit" {
			require.NoError(t, os.Rename(p.Dir, dir))
		} else {
			dir = stage(t, p, bench.Env{"SOURCE_PATH": source, "RUN_DATE": "1999-01-01"})
		}
		file := filepath.Join(dir, "deploy", "dag.py")
		files = append(files, file)
		require.NoError(t, os.WriteFile(filepath.Join(typed, strings.ReplaceAll(c.platform, "-", "_")+"_dag.py"), []byte(read(t, file)), 0o644))
	}
	for name, set := range map[string]string{"monthly": "ingest.at=02:30", "once": "ingest.at=once"} {
		p := generate(t, "submit", onAirflow, []string{"ingest.every=monthly", set})
		require.NoError(t, os.WriteFile(filepath.Join(typed, name+"_dag.py"), []byte(read(t, p.Path("deploy/dag.py"))), 0o644))
	}
	trips := bench.Generate(t, "trips", bench.Example(t, "trips"))
	files = append(files, filepath.Join(stage(t, trips, nil), "deploy", "dag.py"), trips.Path("deploy/dag.py"),
		filepath.Join(typed, "monthly_dag.py"), filepath.Join(typed, "once_dag.py"))

	mypy := bench.Offline(t, t.TempDir(), nil, bench.Mypy(t), "--strict", "--python-executable", bench.AirflowTool(t, "python"),
		"--cache-dir", filepath.Join(bench.AirflowTool(t, ".."), "mypy-cache"), typed)
	var dags []loadedDAG
	ask(t, "dags.py", files, &dags)
	require.Len(t, dags, len(files))

	for i, c := range cases {
		t.Run(c.platform, func(t *testing.T) {
			dag := dags[i]
			require.Empty(t, dag.Error)
			assert.Equal(t, "shop.orders", dag.ID)
			assert.Equal(t, awkward+"\n\"\"\"", dag.Description)
			assert.EqualValues(t, 90*60, dag.Seconds)
			assert.Equal(t, 1, dag.AtOnce)
			require.Len(t, dag.Tasks, 2)
			for _, task := range dag.Tasks {
				assert.Equal(t, c.operator, task.Operator)
				assert.Equal(t, awkward, task.Owner)
				assert.Equal(t, 1, task.AtOnce)
			}
			write := compact(t, string(dag.Tasks[0].Fields))
			assert.Contains(t, write, c.date)
			assert.NotContains(t, write, "1999", "the day of staging is no run's")
			assert.NotContains(t, strings.ReplaceAll(write, "${X}", ""), "${")
			switch c.platform {
			case "submit":
				assert.Contains(t, write, "/{{ 7 * 7 }}/bin/submit.sh")
			case "glue": // whose other arguments are the job's own
				assert.Contains(t, write, `"job_name":"shop-orders"`)
			default:
				assert.Contains(t, write, encode(t, source))
			}
			assert.Equal(t, []string{"write"}, dag.Tasks[1].After)
			assert.Contains(t, string(dag.Tasks[1].Fields), c.compactor)
		})
	}
	staged, unstaged := dags[len(cases)], dags[len(cases)+1]
	require.Empty(t, staged.Error)
	assert.EqualValues(t, 3600, staged.Seconds)
	assert.Contains(t, compact(t, string(staged.Tasks[0].Fields)), `"--RUN_DATE":"2026-01-31"`)
	assert.Contains(t, unstaged.Error, "still has its blanks")
	monthly, once := dags[len(cases)+2], dags[len(cases)+3]
	assert.Empty(t, monthly.Error+once.Error)
	assert.Equal(t, "01 02:30 to 01 02:30", monthly.Interval)
	assert.Empty(t, once.Interval)
	assert.NoError(t, mypy.Wait())
}

func TestAirflowRunsAPipelineToACommit(t *testing.T) {
	daily := strings.Replace(base, "records: {mutable: true, key: [id], ordering: [seq]}", "partition: {by: [{column: dt, grain: day}]}", 1)
	p := bench.Generate(t, "orders", daily, "--set", onAirflow[0], "--set", "source.transform=SELECT * FROM <SRC> WHERE dt = '${RUN_DATE}'",
		"--set", "source.format=json", "--set", "source.delivers=partitions")
	home, source, table := t.TempDir(), t.TempDir(), bench.NewTablePath(t)
	rows := `{"id": 1, "dt": "2026-01-30", "seq": 1}` + "\n" + `{"id": 2, "dt": "2026-01-31", "seq": 1}` + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(source, "rows.json"), []byte(rows), 0o644))
	require.NoError(t, os.WriteFile(p.Path("env"), []byte("TABLE_PATH="+table+"\nSOURCE_PATH="+source+"\n"), 0o644))
	require.NoError(t, os.Mkdir(filepath.Join(home, "dags"), 0o755))
	require.NoError(t, os.Symlink(p.Path("deploy/dag.py"), filepath.Join(home, "dags", "orders.py")))

	airflow := bench.AirflowTool(t, "airflow")
	require.NoError(t, bench.Offline(t, home, nil, airflow, "db", "migrate").Wait())
	require.NoError(t, bench.Offline(t, home, p.Worker(t), airflow, "dags", "test", "shop.orders", "2026-01-31").Wait())
	p.Ran(t, bench.ByScript)

	assert.Equal(t, []string{"replacecommit"}, bench.CompletedActions(t, table))
	written, err := filepath.Glob(filepath.Join(table, "*", "*.parquet"))
	require.NoError(t, err)
	require.Len(t, written, 1)
	assert.Equal(t, "dt=2026-01-31", filepath.Base(filepath.Dir(written[0])), "the run's day, and no other")
}
