package plan

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/launch"
)

// Role is what a job does for the pipeline. It also names the job's request and its task in the DAG.
type Role string

// The roles.
const (
	Events  Role = "events"
	Write   Role = "write"
	Compact Role = "compact"
	Load    Role = "load"
	Verify  Role = "verify"
)

// Job is one program that the pipeline starts.
type Job struct {
	Role Role
	launch.Script
	// OnDemand marks a job that a person starts when there is a need, and that is no part of a routine run.
	OnDemand bool
	// StaysUp marks a job that never ends, and that should be started again if it fails.
	StaysUp bool
	// Request is nil unless a platform runs the job.
	Request *Request
}

func (p *Pipeline) addJobs() {
	d := p.Design
	if d.FromEvents() {
		p.Jobs = append(p.Jobs, &Job{Role: Events, Script: launch.Events(d), StaysUp: d.Continuous()})
	}
	p.Jobs = append(p.Jobs, &Job{Role: Write, Script: launch.Writer(d, p.Settings), StaysUp: d.Continuous()})
	if d.Compaction == design.Standalone && d.Writer != design.FlinkSQL {
		p.Jobs = append(p.Jobs, &Job{Role: Compact, Script: launch.Compactor(d, p.Settings.Shared())})
	}
	if s, ok := launch.Loader(d, p.Settings); ok {
		p.Jobs = append(p.Jobs, &Job{Role: Load, Script: s, OnDemand: true})
	}
	if s, ok := launch.Verifier(d); ok {
		p.Jobs = append(p.Jobs, &Job{Role: Verify, Script: s, OnDemand: true})
	}
}
