// Package inspect measures a live table, and holds it to its pipeline's record and lock. The time is an argument.
//
// The package serves the hudigen command and is not a stable API.
package inspect

import (
	"slices"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

// Pipeline is what a table's pipeline promises.
type Pipeline struct {
	Design *design.Design
	// Settings are the writer's, and Lock is the one-way decisions as the lock has them.
	Settings map[string]string
	Lock     design.OneWay
	// Script is the command that starts the pipeline's job.
	Script string
}

// Report is all that is said of one table. Its JSON names are promised.
type Report struct {
	Path     string    `json:"path"`
	Name     string    `json:"name"`
	Type     string    `json:"type"`
	Version  int       `json:"version"`
	JudgedAt time.Time `json:"judged_at"`
	Timeline Timeline  `json:"timeline"`
	Snapshot Snapshot  `json:"snapshot"`
	Measures Measures  `json:"measures"`
	// Signals are the revisit conditions, of which a table with no pipeline has none. Both lists have the worst first.
	Signals  []Signal  `json:"signals"`
	Findings []Finding `json:"findings"`
	// Workload holds the answers that the table shows, and Update brings the pipeline's own up to date.
	Workload []Answer `json:"workload"`
	Update   *Update  `json:"update,omitempty"`
	// Adopt is the command that makes a pipeline for a table that has none.
	Adopt string `json:"adopt,omitempty"`

	plots []plot
}

// Timeline counts the active timeline.
type Timeline struct {
	Completed int       `json:"completed"`
	Files     int       `json:"files"`
	Pending   []Pending `json:"pending"`
}

// Pending is an instant that has not ended.
type Pending struct {
	Instant string      `json:"instant"`
	Action  live.Action `json:"action"`
	State   live.State  `json:"state"`
}

// Snapshot counts the files that a query reads.
type Snapshot struct {
	Partitions int   `json:"partitions"`
	FileGroups int   `json:"file_groups"`
	BaseFiles  int   `json:"base_files"`
	BaseBytes  int64 `json:"base_bytes"`
	LogFiles   int   `json:"log_files"`
	LogBytes   int64 `json:"log_bytes"`
}

// Bytes is the table's size.
func (s Snapshot) Bytes() q.Bytes { return q.Bytes(s.BaseBytes + s.LogBytes) }

// Table inspects a table as of now. With no pipeline, the writer's settings count as unknown.
func Table(t *live.Table, now time.Time, p *Pipeline) *Report {
	s := newSubject(t, now, p)
	r := &Report{
		Path: t.Path, Name: t.Name, Type: t.Type, Version: t.Version, JudgedAt: now.UTC().Truncate(time.Second),
		Timeline: Timeline{Completed: len(t.Timeline.Instants) - len(s.pending), Files: t.Timeline.Files, Pending: []Pending{}},
		Snapshot: s.files, Measures: s.Measures, Signals: s.signals(), Findings: s.findings(), Workload: s.workload(), plots: s.plots(),
	}
	if p == nil {
		r.Adopt = adoption(t.Name, "pipeline", t.Path)
	}
	for _, i := range s.pending {
		r.Timeline.Pending = append(r.Timeline.Pending, Pending{i.ID, i.Action, i.State})
	}
	return r
}

// Unreadable is the report on a table that cannot be opened.
func Unreadable(path, problem string, now time.Time) *Report {
	return &Report{
		Path: path, JudgedAt: now.UTC().Truncate(time.Second), Timeline: Timeline{Pending: []Pending{}}, Signals: []Signal{}, Workload: []Answer{},
		Findings: []Finding{{
			tableUnreadable.ID, tableUnreadable.Severity, "The table cannot be read: " + problem + ".",
			"Restore a damaged .hoodie/hoodie.properties from a backup. A table of another version needs Hudi's own tools.", "",
		}},
	}
}

// Grade is how badly a table stands.
type Grade int

// The grades, from the best.
const (
	Healthy Grade = iota
	Noted
	Warned
	// Failing means an error finding or a crossed condition.
	Failing
)

// Grade gives the worst that was found.
func (r *Report) Grade() Grade {
	switch {
	case len(r.In(Crossed)) > 0:
		return Failing
	case len(r.Findings) == 0:
		return Healthy
	}
	return gradeOf(r.Findings[0].Severity)
}

func gradeOf(severity q.Severity) Grade {
	return map[q.Severity]Grade{q.Error: Failing, q.Warning: Warned, q.Note: Noted}[severity]
}

// In gives the signals that are in a state.
func (r *Report) In(state State) []Signal {
	return slices.DeleteFunc(slices.Clone(r.Signals), func(s Signal) bool { return s.State != state })
}
