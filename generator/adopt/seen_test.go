package adopt_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/config"
	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// seen adopts a table by its own files alone. Its schema is as textSchema reads one.
func seen(t *testing.T, given string, change func(*w.History)) (*generator.Adoption, q.Answers) {
	t.Helper()
	h := w.Commits(w.Design(t, w.Dimension), 30, time.Hour)
	for day := range 12 {
		h.Files(fmt.Sprintf("region=r%d/dt=2030-01-%02d", day%3, day+1), 1, int64(q.GB))
	}
	h.Each(func(n int, commit *live.Instant) {
		commit.Write.Schema = fmt.Sprintf(`"fields",id,seq,region,dt,added%d`, n)
		commit.Write.Updates, commit.Write.Partitions = 50, []live.PartitionWrite{{Path: "region=r2/dt=2030-01-12", Counts: live.Counts{Updates: 50}}}
	})
	change(h)
	stored := job(config.Table, "h.table.name=t h.table.version=9 h.table.recordkey.fields=id h.table.ordering.fields=seq h.table.partition.fields=region,dt h.table.create.schema=x,id")
	stored.Path.Text = "gs://lake/t"
	schema := func(text string) ([]column.Column, []string, error) {
		columns, _, _ := textSchema(text)
		return columns[1:], nil, nil
	}
	adoption, err := generator.Infer(config.Scan{Jobs: []config.Job{stored}}, w.Answers(t, given), schema, func(string) (*live.Table, error) { return h.Table, nil })
	require.NoError(t, err)
	return adoption, adoption.Answers()
}

const unseeable = "name=p; stage=prototype; source.kind=files; source.format=parquet; ingest.mode=scheduled; operations.other_writers=[]"

func TestATableShowsItsOwnWorkload(t *testing.T) {
	_, answers := seen(t, unseeable, func(*w.History) {})
	assert.Equal(t, []string{"id", "seq", "region", "dt", "added29"}, column.Names(answers.Columns))
	assert.Equal(t, []q.Level{{Column: "region", Values: 3}, {Column: "dt", Grain: q.Daily}}, answers.Partition.By.Levels)
	for key, want := range map[q.Key]string{
		q.KeyStorage: "gcs", q.KeyIngestEvery: "1h", q.KeySizeNow: "12GB", q.KeySizeProjected: "24GB", q.KeySizeRecordsNow: "130M",
		q.KeyRecordsMutable: "true", q.KeyRecordsUpdates: "recent",
	} {
		assert.Equal(t, want, answers.Text(key), key)
	}

	_, answers = seen(t, unseeable+"; ingest.every=1d; records.mutable=false", func(*w.History) {})
	assert.Equal(t, "1d", answers.Text(q.KeyIngestEvery))
	assert.False(t, answers.Has(q.KeyRecordsUpdates))
}

func TestATableShowsHowItIsWritten(t *testing.T) {
	for operation, want := range map[string][2]string{
		"BULK_INSERT": {"false", ""}, "INSERT_OVERWRITE": {"", "partitions"}, "INSERT_OVERWRITE_TABLE": {"", "snapshot"}, "UNKNOWN": {"", ""},
	} {
		_, answers := seen(t, unseeable, func(h *w.History) {
			h.Each(func(_ int, commit *live.Instant) { commit.Write.Operation = operation })
		})
		for i, key := range []q.Key{q.KeyRecordsMutable, q.KeySourceDelivers} {
			if assert.Equal(t, want[i] != "", answers.Has(key), "%s of %s", key, operation) && want[i] != "" {
				assert.Equal(t, want[i], answers.Text(key))
			}
		}
	}
}

func TestOnlyFilesThatShowNoBucketsSettleThatDoubt(t *testing.T) {
	for blocked, changes := range map[bool][]func(*w.History){
		false: {func(*w.History) {}},
		true: {
			func(h *w.History) { h.HashedBuckets = true },
			func(h *w.History) { h.Snapshot.Partitions[0].Groups[0].ID = "00000003-9f1e" },
			func(h *w.History) { h.Snapshot.Partitions = nil },
		},
	} {
		for _, change := range changes {
			adoption, answers := seen(t, unseeable+"; partition.by=[{column: region, values: 3}, {column: dt, grain: day}]; partition.stable=true", change)
			result, err := adoption.Derive(answers, nil)
			require.NoError(t, err)
			assert.Equal(t, blocked, result.Blocked(), "%+v", result.Findings)
		}
	}
}
