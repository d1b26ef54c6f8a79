//go:build engine

package trial_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// tryTables gives the report of each table that was tried, by its name.
func tryTables(t *testing.T, p *bench.Pipeline, flags ...string) (reports map[string]report, exit int) {
	t.Helper()
	cmd := command(t, p, t.TempDir(), nil)
	cmd.Args, cmd.Stderr = append(cmd.Args, flags...), t.Output()
	output, _ := cmd.Output() // the exit code is returned
	var document struct {
		Tables []struct {
			Table string
			report
		}
	}
	require.NoError(t, json.Unmarshal(output, &document))
	reports = map[string]report{}
	for _, table := range document.Tables {
		reports[table.Table] = table.report
	}
	return reports, cmd.ProcessState.ExitCode()
}

func database(t *testing.T, name string) *bench.Pipeline {
	t.Helper()
	answers, err := os.ReadFile("../../cases/" + name + "/answers.yaml")
	require.NoError(t, err)
	return bench.Generate(t, name, string(answers), "--set", "runtime={platform: submit, hudi: 1.2.0}")
}

func TestTryRunsADatabasesJob(t *testing.T) {
	p := database(t, "shop-database")
	edit(t, p, "job/logic.py", "    return rows", `    assert settings["PIPELINE_TABLE"] != "orders" or "PIPELINE_JOB" not in settings, "the job's own turn"`+"\n    return rows")
	reports, exit := tryTables(t, p)
	assert.Equal(t, 1, exit)
	require.Len(t, reports, 3, "one of each kind")
	assert.Contains(t, reports["shop.orders"].Claims[0].Reason, "the job's own turn")
	assert.Contains(t, reports["shop.order_notes"].with("passed"), "one-row-a-key", "%+v", reports["shop.order_notes"])
	for _, table := range []string{"shop.order_notes", "shop.audit_log"} {
		assert.NotEmpty(t, reports[table].with("passed"), table)
		assert.Empty(t, reports[table].with("failed"), "%+v", reports[table])
	}
}

func TestTryReadsTheFoldersOfDMS(t *testing.T) {
	reports, exit := tryTables(t, database(t, "dms-database"), "--tables", "pay*")
	assert.Zero(t, exit)
	require.Len(t, reports, 1)
	assert.Equal(t, "run", reports["billing.payments"].Level)
	assert.Contains(t, reports["billing.payments"].with("passed"), "one-row-a-key", "%+v", reports)
}
