package plan

import (
	"path"
	"slices"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
)

// Expire removes the rows that are older than records.keep allows. It is a task of the loader's program.
const Expire Role = "expire"

const expireFlag = "--expire"

var expirerJob = jobKind{needed: (*design.Design).Expires, build: buildExpirer}

// buildExpirer gives the job no RUN_DATE, since a request outlives its day. It then counts from today.
func buildExpirer(p *Pipeline) *Job {
	s := p.Job(Load).Script
	s.Name = p.Design.FullName() + " expiry"
	s.Bound = slices.DeleteFunc(slices.Clone(s.Bound), func(a Argument) bool {
		return a.Flag == "--"+env.LoadPath.Name || a.Flag == "--"+chosenTable.Name
	})
	s.Bound = append(s.Bound, flag("--TASK", string(Expire)))
	if p.Design.SetsAside() {
		s.Variables = slices.Clone(s.Variables)
		s.Variables.Add(p.Design.SetAsidePathVariable())
		s.Bound = append(s.Bound, passed(p.Design.SetAsidePathVariable()))
	}
	return &Job{Role: Expire, Script: s, Files: p.Job(Load).Files, OnDemand: true, Listing: Listing{Command: SubmitPath + " " + expireFlag, Does: "remove old rows for good; --dry-run shows which"}}
}

// ExpiresEvery is how often the job for these tables is to run, or 0 if all keep their rows for good.
func ExpiresEvery(tables ...*design.Design) (every time.Duration) {
	for _, d := range tables {
		if d.Expires() && (every == 0 || d.ExpiresEvery() < every) {
			every = d.ExpiresEvery()
		}
	}
	return every
}

// expireLast adds the job behind the DAG's other tasks, so that it never meets them. In a DAG that runs more often, it waits until it is due.
func (d *DAG) expireLast(job *Job, every time.Duration) {
	if job == nil {
		return
	}
	if len(d.Tasks) == 0 {
		d.Every = every
	} else if d.Every < every && !d.Once {
		d.ExpiryDays = int(every / design.Day)
		d.Tasks = append(d.Tasks, Task{Role: "expiry_due"})
	}
	task := Task{Role: Expire, File: SubmitPath, Flag: expireFlag}
	if job.Request != nil {
		task = Task{Role: Expire, File: path.Base(job.Request.Path)}
	}
	d.Tasks = append(d.Tasks, task)
}
