package generator_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/inspect"
	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

func inspected(t *testing.T, h *w.History, history ...string) *inspect.Report {
	t.Helper()
	return through(t, history...).Inspect(h.Table, h.Now, generator.Whereabouts{Dir: "our lake/things"})
}

func TestTheUpdateBringsTheAnswersUpToDate(t *testing.T) {
	h := w.Commits(w.Design(t, w.Dimension), 110, 15*time.Minute)
	h.Files("", 120, int64(q.GB))
	update := inspected(t, h, w.Dimension, w.Dimension).Update
	require.NotNil(t, update)
	const sets = "size.projected=240GB; size.now=120GB; size.records_projected=2.6B; size.records_now=1.3B; ingest.every=15m"
	assert.Equal(t, "hudigen regen 'our lake/things' --set "+strings.ReplaceAll(sets, "; ", " --set "), update.Command)

	regenerated := through(t, w.Dimension, sets)
	require.NotEmpty(t, regenerated.Changes())
	assert.False(t, regenerated.MovesPins())
	for i, c := range regenerated.Changes() {
		assert.Contains(t, update.Changes[i], c.Name+" goes from "+c.From+" to "+c.To)
	}
	assert.Nil(t, inspected(t, h, w.Dimension, sets, sets).Update)
}

func TestTheUpdateLeavesWhatWouldMoveAOneWayDecision(t *testing.T) {
	const daily = w.Dimension + w.MergeOnRead + "; ingest.every=1d; size.projected=2TB; size.records_projected=1B; records.updates=recent"
	h := w.Commits(w.Design(t, daily), 3, 24*time.Hour)
	h.Files("", 10, 1000)
	h.Each(func(_ int, commit *live.Instant) { commit.Write.Updates, commit.Write.BaseFiles = 500, 10 })
	r := inspected(t, h, daily, daily)
	assert.Nil(t, r.Update)
	assert.Contains(t, r.Workload, inspect.Answer{
		Key: q.KeyRecordsUpdates, Stated: "recent", Measured: "uniform", Stale: true,
		Held: "it moves the table type from COPY_ON_WRITE to MERGE_ON_READ, which is a one-way decision",
	})
}
