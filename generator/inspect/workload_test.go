package inspect

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

func TestTheWorkloadBesideTheAnswers(t *testing.T) {
	s := newScene(t, w.Dimension+"; size.now=15GB; size.records_projected=5B; records.bytes=400", 0)
	s.History = w.Commits(s.pipeline.Design, 120, 14*time.Minute)
	s.Files("", 20, int64(q.GB))
	s.Each(func(_ int, commit *live.Instant) { commit.Write.Inserts, commit.Write.Deletes = 15_000, 1000 })

	// 14,000 rows of 100 bytes in 14 minutes are 1.58 billion, or 147GB, in three years.
	assert.Equal(t, []Answer{
		{Key: q.KeySizeProjected, Stated: "50GB", Measured: "170GB", Stale: true},
		{Key: q.KeySizeNow, Stated: "15GB", Measured: "20GB"},
		{Key: q.KeySizeRecordsProjected, Stated: "5B", Measured: "1.8B"},
		{Key: q.KeySizeRecordsNow, Measured: "210M", Stale: true},
		{Key: q.KeyRecordsBytes, Stated: "400", Measured: "101", Stale: true},
		{Key: q.KeyIngestEvery, Stated: "1h", Measured: "15m", Stale: true},
	}, s.report().Workload)
}

func TestAYoungTableProjectsNothing(t *testing.T) {
	for _, a := range newScene(t, w.Dimension, 20).report().Workload {
		assert.False(t, a.Stale, a.Key)
		assert.NotEqual(t, q.KeySizeProjected, a.Key)
	}
}

func TestWhereUpdatesLand(t *testing.T) {
	for _, c := range []struct {
		path    string
		updated []int
		want    q.Updates
	}{
		{"day=2030-01-%02d", []int{19, 20}, q.Recent},
		{"2030/1/%d", []int{17, 20}, q.Recent},
		{"region=eu/day=203001%02d", []int{18}, q.Recent},
		{"day=2030-01-%02d", []int{1, 9, 20}, q.Uniform},
		{"day=2030-01-%02d", []int{1, 19, 20}, ""},
		{"shop=%d", []int{19, 20}, ""},
		{"shop=%d", []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, q.Uniform},
	} {
		s := newScene(t, w.Dimension+w.Daily, 5)
		for n := range 20 {
			s.Files(fmt.Sprintf(c.path, n+1), 1, 1000)
		}
		s.Each(func(_ int, commit *live.Instant) {
			for _, n := range c.updated {
				counts := live.Counts{BaseFiles: 1, Updates: 50}
				commit.Write.Add(counts)
				commit.Write.Partitions = append(commit.Write.Partitions, live.PartitionWrite{Path: fmt.Sprintf(c.path, n), Counts: counts})
			}
		})
		assert.Equal(t, c.want, s.report().Measures.UpdatesLand, "%s at %v", c.path, c.updated)
	}
}
