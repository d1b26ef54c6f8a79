//go:build engine || xtable

package readers

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// typed gives bench.Accounts the columns of rows.
const typed = `columns="id bigint not null, region string, amount int, op string, version bigint not null, ` +
	`price decimal(20,4), seen timestamp, due date, tags array<string>"`

// rows adds values that a wrong type would round, shift or lose.
func rows(accounts string) string {
	return "SELECT *, 1234567890123456.7891BD price, timestamp '2026-03-01 23:59:59.123Z' seen, date '1969-12-31' due, array('a', 'ü') tags FROM (" + accounts + ")"
}

func generate(t *testing.T, name string, sets ...string) *bench.Pipeline {
	t.Helper()
	flags := []string{"--set", typed}
	for _, set := range sets {
		flags = append(flags, "--set", set)
	}
	return bench.Generate(t, name, bench.Accounts, flags...)
}

// write lands one file and runs the job.
func write(t *testing.T, spark *bench.Probe, p *bench.Pipeline, accounts string) {
	t.Helper()
	_, err := spark.WriteFile(p.Env["SOURCE_PATH"], "parquet", nil, rows(accounts))
	require.NoError(t, err)
	_, err = p.RunJob(t, spark)
	require.NoError(t, err)
}

func file(t *testing.T, p *bench.Pipeline, path string) string {
	t.Helper()
	data, err := os.ReadFile(p.Path(path))
	require.NoError(t, err)
	return string(data)
}
