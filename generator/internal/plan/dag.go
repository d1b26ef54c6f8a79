package plan

import (
	"fmt"
	"path"
	"slices"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// DAGPath is the Airflow DAG, within the pipeline's directory.
const DAGPath = DeployDir + "dag.py"

// DAG is what Airflow runs, and how often.
type DAG struct {
	Path                   string
	ID, Description, Owner string
	Platform               q.Platform
	// Staged means that its tasks send the requests beside it, and do not run the scripts.
	Staged bool
	Every  time.Duration
	// Cron replaces Every, if it is set. So does Once, for which nothing is scheduled.
	Cron string
	Once bool
	// Tasks run one after another.
	Tasks []Task
	// NeedsDate is true if a run without a date must fail.
	NeedsDate bool
	// ExpiryDays is set if rows expire only in the first run of every so many days. A task with no file then decides.
	ExpiryDays int
	// SyncsAfterExpiry means that the sync follows the expiry, and also runs when that fails or is not due.
	SyncsAfterExpiry bool
}

// Task runs one job.
type Task struct {
	Role Role
	// File is the job's request beside the DAG, or else its script.
	File string
	// Flag is for the script.
	Flag string
	// Dated marks a job that is given RUN_DATE. The streamer would refuse the argument.
	Dated bool
}

// schedule plans the DAG, or gives nil for a pipeline without one.
func (p *Pipeline) schedule() *DAG {
	d := p.Design
	if !d.OnAirflow() {
		return nil
	}
	dag := &DAG{
		Path: DAGPath, ID: d.FullName(), Description: d.Workload.Table.Description, Owner: d.Workload.Table.Owner, Platform: d.Workload.Runtime.Platform, Staged: p.Platform != nil,
		Every: d.Workload.Ingest.Every, Cron: d.Cron(), Once: d.RunsOnce(), NeedsDate: d.Transform.UsesRunDate() && !d.Continuous(),
	}
	if d.Continuous() {
		dag.Every = design.CommitsPerCompaction * d.Workload.Ingest.Every
		if p.Job(Sync) != nil && p.Job(Compact) == nil {
			dag.Every = d.SyncEvery()
		}
	}
	for _, job := range p.Routine() {
		if job.StaysUp {
			continue
		}
		task := Task{Role: job.Role, File: job.Path, Dated: job.Role == Write && (job.Request == nil || job.Program != Streamer)}
		if job.Request != nil {
			task.File = path.Base(job.Request.Path)
		}
		dag.Tasks = append(dag.Tasks, task)
	}
	dag.expireLast(p.Job(Expire), ExpiresEvery(d))
	dag.syncLast()
	return dag
}

// Dated reports whether any task is given RUN_DATE.
func (d *DAG) Dated() bool { return slices.ContainsFunc(d.Tasks, func(t Task) bool { return t.Dated }) }

// Flagged reports whether any task's script is given a flag.
func (d *DAG) Flagged() bool {
	return slices.ContainsFunc(d.Tasks, func(t Task) bool { return t.Flag != "" })
}

// Interval writes the cadence as the argument of Python's timedelta.
func (d *DAG) Interval() string {
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"days", design.Day}, {"hours", time.Hour}, {"minutes", time.Minute}} {
		if d.Every%unit.size == 0 {
			return fmt.Sprintf("%s=%d", unit.name, d.Every/unit.size)
		}
	}
	return fmt.Sprintf("seconds=%d", max(1, d.Every/time.Second))
}
