package inspect

import (
	"slices"
	"strconv"
	"time"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/live"
)

// subject is a table under inspection.
type subject struct {
	*live.Table
	Measures
	now        time.Time
	pipeline   *Pipeline // nil if there is none
	conditions []record.Condition
	limits     record.Limits
	files      Snapshot
	rowBytes   float64 // 0 if unknown

	// commits are the writers' completed instants, and timed those of them whose end is known.
	commits, timed, pending []*live.Instant
}

func newSubject(t *live.Table, now time.Time, p *Pipeline) *subject {
	s := &subject{Table: t, now: now, pipeline: p, limits: record.Usual}
	if p != nil {
		s.conditions, s.limits = record.Revisit(p.Design)
	}
	s.commits = pick(t.Timeline, func(i *live.Instant) bool {
		return i.State == live.Completed && i.Action.Ingests() && !i.Began.IsZero()
	})
	s.pending = pick(t.Timeline, func(i *live.Instant) bool { return i.State != live.Completed })
	s.timed = slices.DeleteFunc(slices.Clone(s.commits), func(i *live.Instant) bool { return !i.Ended.After(i.Began) })
	s.measure()
	return s
}

func pick(timeline live.Timeline, wanted func(*live.Instant) bool) (picked []*live.Instant) {
	for i := range timeline.Instants {
		if wanted(&timeline.Instants[i]) {
			picked = append(picked, &timeline.Instants[i])
		}
	}
	return picked
}

// clockSlack allows for a store's clock, which is not the writer's and may count whole seconds.
const clockSlack = 5 * time.Second

// after gives the instants that began after a moment.
func after(instants []*live.Instant, moment time.Time) []*live.Instant {
	if i := slices.IndexFunc(instants, func(i *live.Instant) bool { return i.Began.After(moment) }); i >= 0 {
		return instants[i:]
	}
	return nil
}

// since gives the instants that are later on the timeline than an id.
func since(instants []*live.Instant, id string) []*live.Instant {
	if i := slices.IndexFunc(instants, func(i *live.Instant) bool { return i.ID > id }); i >= 0 {
		return instants[i:]
	}
	return nil
}

func latest[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// lastID gives the id of the latest instant, or "".
func lastID(instants []*live.Instant) string {
	if len(instants) == 0 {
		return ""
	}
	return instants[len(instants)-1].ID
}

func completed(action live.Action) func(*live.Instant) bool {
	return func(i *live.Instant) bool { return i.State == live.Completed && i.Action == action }
}

// age gives the time since an instant began.
func (s *subject) age(i *live.Instant) time.Duration {
	if i.Began.IsZero() {
		return s.now.Sub(i.Modified)
	}
	return s.now.Sub(i.Began)
}

// The least age at which a pending instant counts as stuck.
const (
	// overtakenAfter is for a write that a later one has passed.
	overtakenAfter = time.Hour
	// stuckAfter leaves room for a backfill, and unknownAfter for a first load or an unknown schedule.
	stuckAfter   = 6 * time.Hour
	unknownAfter = design.Day
	// heartbeatLapse is five times what Hudi allows.
	heartbeatLapse = 10 * time.Minute
	// slowestRuns is how many times its slowest commit a write may take.
	slowestRuns = 3
)

// stuck reports whether a pending instant has shown no life for longer than any run of this table takes.
func (s *subject) stuck(i *live.Instant) bool {
	patience := unknownAfter
	switch {
	case s.overtaken(i):
		patience = overtakenAfter
	case s.pipeline != nil && len(s.commits) > 0:
		patience = max(stuckAfter, s.pipeline.Design.Workload.Ingest.Every)
	}
	if s.CommitSeconds != nil {
		patience = max(patience, slowestRuns*seconds(s.CommitSeconds.Max))
	}
	alive := func(traces []live.Trace, within time.Duration) bool {
		return slices.ContainsFunc(traces, func(t live.Trace) bool { return t.Instant == i.ID && s.now.Sub(t.Modified) < within })
	}
	return s.age(i) > patience && !alive(s.Writers.Heartbeats, heartbeatLapse) && !alive(s.Writers.Markers, overtakenAfter)
}

func (s *subject) overtaken(i *live.Instant) bool {
	return i.Action.Ingests() && lastID(s.commits) > i.ID
}

// due leaves out the instants since the oldest that is still at work, for which Hudi rightly holds its upkeep back.
func (s *subject) due(instants []*live.Instant) []*live.Instant {
	if i := slices.IndexFunc(s.pending, func(i *live.Instant) bool { return !s.stuck(i) }); i >= 0 {
		return instants[:len(instants)-len(since(instants, s.pending[i].ID))]
	}
	return instants
}

// setting gives the writer's value under the first of these keys that it sets.
func (s *subject) setting(keys ...string) string {
	for _, key := range keys {
		if s.pipeline != nil && s.pipeline.Settings[key] != "" {
			return s.pipeline.Settings[key]
		}
	}
	return ""
}

func (s *subject) number(usual int64, keys ...string) int64 {
	if n, err := strconv.ParseInt(s.setting(keys...), 10, 64); err == nil && n > 0 {
		return n
	}
	return usual
}

// has reports whether hoodie.properties lists a partition of the metadata table as ready.
func (s *subject) has(index string) bool {
	return slices.Contains(config.List(s.Properties[hudi.TableOwnIndexes]), index)
}

// keepsInstantOpen reports whether the writer may begin an instant before it has rows for it, or before the last has ended, as Flink does.
func (s *subject) keepsInstantOpen() bool {
	return s.pipeline == nil || s.pipeline.Design.Writer.FlinkJob()
}
