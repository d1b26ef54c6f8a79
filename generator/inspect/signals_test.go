package inspect

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

func TestEachThresholdIsTheOneThatTheRecordPrints(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range 600 {
		answers := w.Random(random)
		d := design.Derive(answers)
		if w.Validate(answers) != nil || !d.AtLeast(q.Prototype) {
			continue
		}
		conditions, _ := record.Revisit(d)
		for _, c := range conditions {
			assert.Equal(t, c.ByHand == "", measures[c.ID] != nil, c.ID)
		}
		for _, commits := range []int{0, 1, 8} {
			r := sceneOf(d, commits).report()
			require.Equal(t, Healthy, r.Grade(), "a young table has %+v %+v\n%s", r.Findings, r.In(Crossed), answers.Marshal())
			assert.Len(t, r.Signals, len(conditions))
			for _, s := range r.Signals {
				if s.Threshold == nil {
					continue
				}
				seen[s.ID] = true
				printed := inWords(*s.Threshold, s.Unit)
				switch {
				case s.Unit == inSeconds:
					printed = q.FormatDuration(seconds(*s.Threshold).Round(time.Millisecond))
				case s.ID == "lost-commits":
					printed = fmt.Sprint("1 in ", 100 / *s.Threshold)
				case *s.Threshold == 0:
					printed = "any"
				}
				assert.Contains(t, s.Condition, printed, s.ID)
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(measures)), slices.Collect(maps.Keys(seen)))
}

func slow(count int, by time.Duration) func(*scene) {
	return func(s *scene) {
		s.Each(func(n int, commit *live.Instant) {
			if n >= len(s.Timeline.Instants)-count {
				commit.Started, commit.Ended = commit.Began.Add(by), commit.Began.Add(by)
			}
		})
	}
}

func logs(count int) func(*scene) {
	return func(s *scene) { s.Snapshot.Partitions[0].Groups[0].Logs = make([]live.DataFile, count) }
}

func partitions(count int) func(*scene) {
	return func(s *scene) {
		for n := range count {
			s.Files(fmt.Sprint(n), 1, 1)
		}
	}
}

func wait(time time.Duration) func(*scene) { return func(s *scene) { s.later(time) } }

func pending(action live.Action, age time.Duration) func(*scene) {
	return func(s *scene) { s.Add(action, age, 0) }
}

func files(count int, size q.Bytes) func(*scene) {
	return func(s *scene) { s.Files("", count, int64(size)) }
}

func all(steps ...func(*scene)) func(*scene) {
	return func(s *scene) {
		for _, step := range steps {
			step(s)
		}
	}
}

func TestEachConditionIsCrossedAndStopsShort(t *testing.T) {
	const (
		indexed  = w.Dimension + "; size.projected=300GB; size.records_projected=10M"
		weekdays = w.Dimension + "; ingest.at=0 9-17 * * 1-5"
	)
	entries := func(n int) func(*scene) { return func(s *scene) { s.Timeline.Files = n } }
	rollback := func(ago time.Duration) func(*scene) { return func(s *scene) { s.Add(live.Rollback, ago, time.Second) } }
	hudisSize := func(s *scene) {
		s.Metadata.Snapshot.Partitions = []live.Partition{{Path: "record_index", Groups: make([]live.FileGroup, 10)}}
	}
	crossed := map[string]bool{}
	for n, c := range []struct {
		id, design string
		commits    int
		then       func(*scene)
		want       State
	}{
		{"commit-time", w.Dimension, 40, slow(3, 61*time.Minute), Crossed},
		{"commit-time", w.Dimension, 40, slow(2, 61*time.Minute), OK},
		{"commit-time", w.Dimension, 40, slow(40, time.Hour), OK},
		{"commit-time", w.Dimension, 1, slow(1, day), Unknown},
		{"commit-time", flink, 40, slow(40, 61*time.Second), Unknown},
		{"key-look-up", w.Dimension, 40, slow(3, 31*time.Minute), Crossed},
		{"key-look-up", w.Dimension, 40, slow(3, 30*time.Minute), OK},
		{"last-commit", w.Dimension, 5, wait(3*time.Hour + time.Second), Crossed},
		{"last-commit", w.Dimension, 5, wait(3 * time.Hour), OK},
		{"last-commit", w.Dimension, 0, wait(day), Unknown},
		{"last-commit", w.Dimension, 5, all(wait(4*time.Hour), pending(live.Commit, 3*time.Hour)), Unknown},
		{"last-commit", w.Dimension, 5, all(wait(8*time.Hour), pending(live.Commit, 7*time.Hour)), Crossed},
		{"last-commit", w.Dimension, 5, all(wait(4*time.Hour), rollback(2*time.Minute), pending(live.Commit, time.Minute)), Crossed},
		{"last-commit", weekdays, 5, wait(64 * time.Hour), OK},
		{"last-commit", weekdays, 5, wait(67 * time.Hour), Crossed},
		{"bucket-file", w.Dimension + w.Bucketed, 5, files(1, 4*q.GB+1), Crossed},
		{"bucket-file", w.Dimension + w.Bucketed, 5, files(2, 4*q.GB), OK},
		{"index-rows", indexed, 5, files(1, 830_000_100), Crossed},
		{"index-rows", indexed, 5, files(1, 830_000_000), OK},
		{"index-rows", indexed + "; -size.records_projected", 5, all(hudisSize, files(10, 830_000_100)), Crossed},
		{"index-rows", indexed + "; -size.records_projected", 5, all(hudisSize, files(10, 830_000_000)), OK},
		{"pending-compaction", merged, 5, pending(live.Compaction, 31*time.Minute), Crossed},
		{"pending-compaction", merged, 5, pending(live.Compaction, 30*time.Minute), OK},
		{"log-files", merged, 5, logs(20), Crossed},
		{"log-files", merged, 5, logs(19), OK},
		{"partitions", w.Dimension + w.Daily, 5, partitions(10_001), Crossed},
		{"partitions", w.Dimension + w.Daily, 5, partitions(10_000), OK},
		{"table-size", w.Dimension, 5, files(501, q.GB), Crossed},
		{"table-size", w.Dimension, 5, files(500, q.GB), OK},
		{"small-files", w.Events, 5, files(101, q.KB), Crossed},
		{"small-files", w.Events, 5, files(100, q.KB), OK},
		{"small-files", w.Events, 5, files(1000, 90*q.MB), OK},
		{"small-files", w.Events + w.Daily, 5, partitions(1000), OK},
		{"timeline-entries", w.Events, 5, entries(5001), Crossed},
		{"timeline-entries", w.Events, 5, entries(5000), OK},
		{"other-writers", w.Dimension, 5, slow(2, 61*time.Minute), Crossed},
		{"other-writers", merged, 5, func(s *scene) { s.Add(live.Compaction, 3*time.Hour, 2*time.Hour) }, OK},
		{"other-writers", flink, 5, slow(5, 2*time.Minute), Unknown},
		{"lost-commits", w.Dimension + w.Shared, 40, all(rollback(time.Hour), rollback(day)), OK},
		{"lost-commits", w.Dimension + w.Shared, 40, all(rollback(time.Hour), rollback(2*time.Hour), rollback(day)), Unknown},
	} {
		s := newScene(t, c.design, c.commits)
		c.then(s)
		signal := s.signal(t, c.id)
		assert.Equal(t, c.want, signal.State, "case %d, %s: %s against %s", n, c.id, signal.Measured, signal.Condition)
		crossed[c.id] = true
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(measures)), slices.Collect(maps.Keys(crossed)))
}

func TestATableThatIsWrittenOnceIsNeverLate(t *testing.T) {
	s := newScene(t, w.Dimension+"; ingest.at=once", 1)
	s.later(400 * day)
	assert.Equal(t, Healthy, s.report().Grade())
}
