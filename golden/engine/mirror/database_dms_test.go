//go:build engine

package mirror

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const dmsAnswers = `
stage: prototype
source: {kind: files, envelope: dms}
ingest: {mode: scheduled, every: 1h}
operations: {other_writers: []}
`

const dmsSchema = `
CREATE TABLE public.accounts (id bigint PRIMARY KEY, amount integer, body jsonb);
CREATE TABLE billing."Old Rates" ("Rate ID" bigint PRIMARY KEY, amount integer);
CREATE TABLE public.audit (id bigint, amount integer);
CREATE TABLE public.unused (id bigint PRIMARY KEY);
`

func folders(t *testing.T, format string) *database {
	t.Helper()
	schema := filepath.Join(t.TempDir(), "schema.sql")
	require.NoError(t, os.WriteFile(schema, []byte(dmsSchema), 0o600))
	p := bench.Generate(t, "shop", dmsAnswers, "--schema", schema, "--tables", "*", "--set", "source.format="+format)
	p.Env = bench.Env{"TABLE_PATH": bench.NewTablePath(t), "CHECKPOINT_PATH": bench.NewTablePath(t), "SOURCE_PATH": t.TempDir()}
	return &database{mirror: &mirror{Pipeline: p, t: t}}
}

// TestTheFoldersOfDMS has files as AWS's documentation describes them. No DMS task wrote them.
func TestTheFoldersOfDMS(t *testing.T) {
	const loaded, changed = "'2026-03-01 10:00:00.500000' dms_commit_time, '' dms_change_seq", "'2026-03-01 10:05:00.000000' dms_commit_time"
	t.Run("parquet", func(t *testing.T) {
		d := folders(t, "parquet")
		land := func(folder, query string) string {
			file, err := bench.Spark(t, bench.Hudi12).WriteFile(filepath.Join(d.Env["SOURCE_PATH"], folder), "parquet", nil, query)
			require.NoError(t, err)
			return file
		}
		land("public/accounts", "SELECT id, 10 amount, '{}' body, "+loaded+" FROM range(1, 4)")
		land("public/audit", "SELECT 1L id, 1 amount, "+loaded)
		export := land("../export", "SELECT 7L `Rate ID`, 70 amount")
		output, err := d.job("bin/lib/maintain.py", "--PIPELINE_TABLE", "old_rates", "--LOAD_PATH", export)
		require.NoError(t, err, output)
		land("billing/Old Rates", "SELECT 1L `Rate ID`, 10 amount, "+loaded)

		// A driver that has only the staged directory.
		staged := filepath.Join(t.TempDir(), "staged")
		d.Submit(t, bench.Env{"PIPELINE_URI": staged}, "--stage", staged)
		alone := filepath.Join(t.TempDir(), "main.py")
		require.NoError(t, os.Rename(filepath.Join(staged, "job/main.py"), alone))
		output, err = bench.Spark(t, bench.Hudi12).Run(bench.Job{File: alone, Args: []string{"--PIPELINE_URI", "file://" + staged}, Env: d.Env})
		require.NoError(t, err, output)
		assert.ElementsMatch(t, []string{"1 10", "7 70"}, d.one("old_rates").read("rate_id, amount"))

		land("public/accounts/2026/03/01", "SELECT *, "+changed+` FROM VALUES ('D', 2L, NULL, NULL, NULL, '01'),
			('U', 1L, 12, '{}', 'new', '03'), ('U', 1L, 11, '{}', NULL, '02') AS v(Op, id, amount, body, added, dms_change_seq)`)
		land("public/audit", "SELECT 'D' Op, 1L id, 1 amount, '04' dms_change_seq, "+changed)
		unordered := land("billing/Old Rates", "SELECT 'U' Op, 1L `Rate ID`, 11 amount")
		output, err = d.job("job/main.py")
		require.ErrorContains(t, err, "1 of 4 tables failed, and keep their places in the source: old_rates.")
		assert.Contains(t, output, "Table old_rates failed. Nothing was written: A row lacks dms_commit_time")
		assert.ElementsMatch(t, []string{"1 12 new", "3 10 NULL"}, d.one("accounts").read("id, amount, added"))
		assert.ElementsMatch(t, []string{"NULL 1", "D 1"}, d.one("audit").read("Op, id"))

		require.NoError(t, os.Rename(land("../mended", "SELECT 'U' Op, 1L `Rate ID`, 11 amount, '05' dms_change_seq, "+changed), unordered))
		output, err = d.job("job/main.py")
		require.NoError(t, err, output)
		assert.Equal(t, []string{"Table old_rates: reading"}, turns.FindAllString(output, -1))
		assert.ElementsMatch(t, []string{"1 11", "7 70"}, d.one("old_rates").read("rate_id, amount"))
	})
	t.Run("csv", func(t *testing.T) {
		d := folders(t, "csv")
		land := func(file, text string) {
			file = filepath.Join(d.Env["SOURCE_PATH"], "public", file)
			require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
			require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		}
		land("audit/LOAD00000001.csv", "Op,dms_commit_time,id,amount,dms_change_seq\nI,2026-03-01 10:00:00.000000,1,1,\n")
		land("accounts/LOAD00000001.csv", "Op,dms_commit_time,id,amount,body,added,dms_change_seq\nI,2026-03-01 10:00:00.000000,1,10,{},5,\n")
		output, err := d.job("job/main.py")
		require.ErrorContains(t, err, "1 of 4 tables failed")
		assert.Contains(t, output, "has columns that hudigen.yaml lacks: added.")
		assert.Equal(t, []string{"I 1"}, d.one("audit").read("Op, id"))
	})
}
