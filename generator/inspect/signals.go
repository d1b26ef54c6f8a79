package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

// State is how a revisit condition stands.
type State string

// The states, from the worst.
const (
	Crossed State = "crossed"
	Unknown State = "unknown"
	OK      State = "ok"
)

// Signal is a revisit condition of the decision record, as the table meets it.
type Signal struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	State State  `json:"state"`
	// Value is nil if it cannot be measured. Threshold is nil if the condition has no number.
	Value     *float64 `json:"value"`
	Threshold *float64 `json:"threshold"`
	Unit      string   `json:"unit,omitempty"`
	// Measured is the value in words, or why there is none. Condition and Try are the record's own words.
	Measured  string `json:"measured"`
	Condition string `json:"condition"`
	Try       string `json:"try"`
}

// The units of signals.
const (
	inSeconds = "seconds"
	inBytes   = "bytes"
	inPercent = "percent"
	inNumber  = "count"
)

func inWords(value float64, unit string) string {
	switch unit {
	case inSeconds:
		return about(seconds(value))
	case inBytes:
		return q.Bytes(value).String()
	case inPercent:
		return fmt.Sprint(rounded(value), "%")
	}
	return q.Count(value).String()
}

// over is crossed if the value is above the limit.
func over(value, limit float64, unit string) Signal {
	signal := Signal{State: OK, Value: &value, Threshold: &limit, Unit: unit, Measured: inWords(value, unit)}
	if value > limit {
		signal.State = Crossed
	}
	return signal
}

func unmeasured(limit float64, unit, why string) Signal {
	return Signal{State: Unknown, Threshold: &limit, Unit: unit, Measured: why}
}

// unless puts a crossed signal in another state, if there is such a reason.
func (s Signal) unless(applies bool, state State, why string) Signal {
	if applies && s.State == Crossed {
		s.State, s.Measured = state, s.Measured+", but "+why
	}
	return s
}

func limitSeconds[D ~int64](limit D) float64 { return time.Duration(limit).Seconds() }

// measures has one for each condition of blueprints/record that is not watched by hand.
var measures = map[string]func(*subject) Signal{
	"commit-time": func(s *subject) Signal { return s.percentile(s.recent(), took, limitSeconds(s.limits.CommitTime)) },
	"last-commit": (*subject).silence,
	"key-look-up": (*subject).keyLookUp,
	"bucket-file": func(s *subject) Signal {
		var largest int64
		for _, p := range s.Snapshot.Partitions {
			for _, g := range p.Groups {
				for _, file := range slices.Concat(rowFiles(g), g.Logs) {
					largest = max(largest, file.Bytes)
				}
			}
		}
		return over(float64(largest), float64(s.limits.BucketFile), inBytes)
	},
	"index-rows": (*subject).indexRows,
	"pending-compaction": func(s *subject) Signal {
		limit := limitSeconds(s.limits.PendingCompaction)
		if i := slices.IndexFunc(s.pending, compacts); i >= 0 {
			return over(max(0, math.Round(s.age(s.pending[i]).Seconds())), limit, inSeconds)
		}
		signal := over(0, limit, inSeconds)
		signal.Measured = "none"
		return signal
	},
	"log-files": func(s *subject) Signal {
		signal := over(cmp.Or(s.GroupLogFiles, &Spread{}).Max, float64(s.limits.LogFiles), inNumber)
		if *signal.Value == *signal.Threshold {
			signal.State = Crossed
		}
		return signal
	},
	"partitions": func(s *subject) Signal {
		return over(float64(s.files.Partitions), float64(s.limits.Partitions), inNumber)
	},
	"table-size":  func(s *subject) Signal { return over(float64(s.files.Bytes()), float64(s.limits.TableSize), inBytes) },
	"small-files": (*subject).smallShare,
	"timeline-entries": func(s *subject) Signal {
		return over(float64(s.Timeline.Files), float64(s.limits.TimelineEntries), inNumber)
	},
	"other-writers": func(s *subject) Signal {
		if s.keepsInstantOpen() {
			return unmeasured(0, inNumber, "this writer's own commits may overlap")
		}
		signal := over(float64(len(s.overlaps())), 0, inNumber)
		signal.Measured = counted(len(s.overlaps()), "overlapping commit")
		return signal
	},
	"lost-commits": func(s *subject) Signal {
		failed, commits := len(s.rollbacks(record.PercentileCommits)), min(len(s.commits), record.PercentileCommits)
		return over(100*float64(failed)/float64(max(1, failed+commits)), 100/float64(s.limits.CommitsPerLoss), inPercent).
			unless(true, Unknown, "those writes may have failed for any reason")
	},
}

func (s *subject) signals() []Signal {
	signals := []Signal{}
	for _, c := range s.conditions {
		signal := Signal{State: Unknown, Measured: "the table's files do not show it"}
		if c.ByHand == "" {
			signal = measures[c.ID](s)
		}
		signal.ID, signal.Name, signal.Condition, signal.Try = c.ID, c.Signal, c.Threshold, strings.TrimSuffix(c.Try, ".")+"."
		signals = append(signals, signal)
	}
	order := []State{Crossed, Unknown, OK}
	slices.SortStableFunc(signals, func(a, b Signal) int { return slices.Index(order, a.State) - slices.Index(order, b.State) })
	return signals
}

// fewestSlow is how many slow commits cross a p95 over its full window. A first load alone crosses none.
const fewestSlow = record.PercentileCommits/20 + 1

// percentile holds the p95 of a time to a limit.
func (s *subject) percentile(commits []*live.Instant, of func(*live.Instant) float64, limit float64) Signal {
	if len(commits) == 0 {
		return unmeasured(limit, inSeconds, "no commit shows its time")
	}
	var times []float64
	slow := 0
	for _, commit := range commits {
		if times = append(times, of(commit)); of(commit) > limit {
			slow++
		}
	}
	return over(spread(times).P95, limit, inSeconds).unless(slow < fewestSlow, Unknown, "too few commits have been made to tell").
		unless(s.keepsInstantOpen(), Unknown, "this writer's instants stay open until a checkpoint has rows")
}

// keyLookUp is the time until an upsert is in flight, since Hudi first reads the batch and finds each key's file.
func (s *subject) keyLookUp() Signal {
	limit := limitSeconds(s.limits.KeyLookUp)
	if s.keepsInstantOpen() {
		return unmeasured(limit, inSeconds, "this writer's instants do not show it")
	}
	commits := slices.DeleteFunc(slices.Clone(s.recent()), func(i *live.Instant) bool { return i.Started.IsZero() })
	return s.percentile(commits, func(i *live.Instant) float64 { return max(0, i.Started.Sub(i.Began).Round(time.Millisecond).Seconds()) }, limit)
}

func (s *subject) silence() Signal {
	limit := limitSeconds(s.limits.Silence)
	if len(s.commits) == 0 {
		return unmeasured(limit, inSeconds, "there is no commit yet")
	}
	// After a rollback, the write in flight may be one more try of many.
	working := len(since(pick(s.Timeline, completed(live.Rollback)), lastID(s.commits))) == 0 &&
		slices.ContainsFunc(since(s.pending, lastID(s.commits)), func(i *live.Instant) bool {
			return i.Action.Writes() && (i.Action.Ingests() || i.State == live.Inflight) && !s.stuck(i)
		})
	return over(max(0, math.Round(s.now.Sub(s.LastCommit).Seconds())), limit, inSeconds).unless(working && !s.keepsInstantOpen(), Unknown, "a write is in flight")
}

func (s *subject) indexRows() Signal {
	perPartition := s.pipeline.Design.Index == design.RecordIndex
	limit := float64(s.limits.IndexRows)
	if limit == 0 { // Hudi chose the size
		groups := len(s.Metadata.RecordIndex())
		if groups == 0 {
			return Signal{State: Unknown, Measured: "the table has no record index"}
		}
		if perPartition {
			groups = max(1, groups/max(1, s.files.Partitions))
		}
		limit = float64(s.limits.IndexRowsEach) * float64(groups)
	}
	if s.Rows == nil {
		return unmeasured(limit, inNumber, "no commit on the timeline counts a file's rows")
	}
	rows := *s.Rows
	if perPartition {
		rows = 0
		for _, p := range s.Snapshot.Partitions {
			rows = max(rows, s.rowsIn(p))
		}
	}
	return over(float64(rows), limit, inNumber)
}

func (s *subject) smallShare() Signal {
	return over(rounded(100*float64(s.SmallFiles)/float64(max(1, s.files.BaseFiles))), float64(s.limits.SmallPercent), inPercent).
		unless(q.Count(s.SmallFiles) < s.limits.SmallFiles, OK, "only "+counted(s.SmallFiles, "file"))
}

// overlaps gives each recent commit that began before an earlier one had ended, after that one.
func (s *subject) overlaps() (pairs [][2]*live.Instant) {
	var open *live.Instant
	for _, commit := range s.recent() {
		began := commit.Began
		if commit.CompletionID == "" {
			began = began.Add(clockSlack)
		}
		if open != nil && began.Before(open.Ended) {
			pairs = append(pairs, [2]*live.Instant{open, commit})
		}
		if open == nil || commit.Ended.After(open.Ended) {
			open = commit
		}
	}
	return pairs
}

// rollbacks gives those that came during the latest commits, or after them.
func (s *subject) rollbacks(commits int) []*live.Instant {
	return since(pick(s.Timeline, completed(live.Rollback)), lastID(s.commits[:max(0, len(s.commits)-commits)]))
}
