//go:build engine

package deploy_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

var readByIceberg = []string{"reads.engines=[iceberg]"}

func TestTheSyncHasARequestAndATaskOnEachPlatform(t *testing.T) {
	var requests []request
	var files []string
	for platform := range platforms {
		dir := stage(t, generate(t, platform, onAirflow, readByIceberg, expires), nil) // without XTABLE_JAR
		assert.FileExists(t, filepath.Join(dir, "bin/lib/sync.py"))
		assert.FileExists(t, filepath.Join(dir, "conf/xtable.yaml"))
		staged, err := filepath.Glob(filepath.Join(dir, "deploy", "*-sync.json"))
		require.NoError(t, err)
		require.Len(t, staged, 1, platform)
		body := read(t, staged[0])
		assert.Contains(t, body, "/bin/lib/sync.py")
		if platform == "emr" {
			body = send(t, `aws emr add-steps --cluster-id j-1 --steps "file://$staged/deploy/`+filepath.Base(staged[0])+`"`, dir)
		}
		requests, files = append(requests, request{Platform: platform, Body: json.RawMessage(compact(t, body))}), append(files, filepath.Join(dir, "deploy/dag.py"))
	}
	files = append(files, generate(t, "submit", onAirflow, kafka, readByIceberg).Path("deploy/dag.py"))

	var complaints []string
	ask(t, "models.py", requests, &complaints)
	assert.Equal(t, make([]string, len(requests)), complaints)
	var dags []loadedDAG
	ask(t, "dags.py", files, &dags)
	require.Len(t, dags, len(files))
	for _, dag := range dags[:len(platforms)] {
		require.Len(t, dag.Tasks, 5, dag.Error)
		assert.Equal(t, []string{"expire"}, dag.Tasks[3].After)
		assert.Regexp(t, "sync", string(dag.Tasks[3].Fields))
	}
	beside := dags[len(platforms)] // a writer that stays up
	require.Len(t, beside.Tasks, 1, beside.Error)
	assert.EqualValues(t, 90*60, beside.Seconds)
}

// The scripts are stand-ins here, which note how they were called.
func TestAirflowSyncsLastWhetherOrNotRowsExpire(t *testing.T) {
	p, home := generate(t, "submit", onAirflow, readByIceberg, expires), t.TempDir()
	calls := filepath.Join(home, "calls")
	for script, name := range map[string]string{"bin/submit.sh": "${1:-write}", "bin/sync.sh": "sync"} {
		require.NoError(t, os.WriteFile(p.Path(script), []byte("#!/bin/sh\necho \""+name+"\" >>"+calls+"\n"), 0o700))
	}
	require.NoError(t, os.Mkdir(filepath.Join(home, "dags"), 0o755))
	require.NoError(t, os.Symlink(p.Path("deploy/dag.py"), filepath.Join(home, "dags", "orders.py")))
	airflow := bench.AirflowTool(t, "airflow")
	require.NoError(t, bench.Offline(t, home, nil, airflow, "db", "migrate").Wait())
	for _, day := range []string{"2026-01-29", "2026-01-31"} {
		require.NoError(t, bench.Offline(t, home, nil, airflow, "dags", "test", "shop.orders", day+"T12:00:00").Wait())
	}
	assert.Equal(t, "write\n--expire\nsync\nwrite\nsync\n", read(t, calls))

	// An expiry may fail after it has removed XTable's metadata.
	require.NoError(t, os.WriteFile(p.Path("bin/submit.sh"), []byte("#!/bin/sh\n[ \"$1\" != --expire ]\n"), 0o700))
	require.NoError(t, os.Remove(calls))
	require.Error(t, bench.Offline(t, home, nil, airflow, "dags", "test", "shop.orders", "2026-03-31T12:00:00").Wait())
	assert.Equal(t, "sync\n", read(t, calls))
}
