// Package plan works out, once, all that a pipeline consists of: its jobs, their scripts and code,
// a platform's request for each, and the DAG that schedules them. The files, the decision
// record, reviews and trials all read that one plan.
package plan

import (
	"slices"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
)

// Pipeline is the plan of one pipeline.
type Pipeline struct {
	Design   *design.Design
	Findings []q.Finding
	Settings settings.Bundle
	// Shape is the SQL that makes the table's rows of the source's.
	Shape shape.Plan
	// Catalog is what the catalog shows of the table.
	Catalog describe.Plan
	// Session holds the Spark settings that the design depends on.
	Session []Conf
	// Resources is the size and the cost of the writer, or nil for Flink. A database has those of its largest job.
	Resources *sizing.Resources
	// Code is what the writer does, if it is a Spark job of ours.
	Code *jobplan.Job
	// Jobs has those of a routine run in the order in which they run.
	Jobs []*Job
	// Variables is all that a routine run reads from the environment.
	Variables env.Set
	// ExtraJars is what the writer needs on its class path that no script can download, and Secrets what belongs in EXTRA_PROPERTIES_FILE.
	ExtraJars, Secrets []string
	// Platform is nil for a plain spark-submit, and DAG without a scheduler.
	Platform *Platform
	DAG      *DAG
}

// Build plans the pipeline of a design that has nothing unsupported.
func Build(d *design.Design, bundle settings.Bundle, findings []q.Finding) *Pipeline {
	p := &Pipeline{
		Design: d, Findings: findings, Settings: bundle, Shape: bundle.Shape, Catalog: describe.For(d),
		Resources: sizing.Of(d), Session: sessionConf(d), ExtraJars: extraJars(d), Secrets: secrets(d),
	}
	for _, kind := range jobKinds {
		if kind.needed(d) {
			p.Jobs = append(p.Jobs, kind.build(p))
		}
	}
	p.Variables.Add(p.Writer().Variables...)
	for _, job := range p.Routine() {
		p.Variables.Add(job.Variables...)
	}
	if d.Writer.OnSpark() {
		p.Variables.Add(env.PipelineURI)
	}
	p.Platform = p.onPlatform()
	p.DAG = p.schedule()
	return p
}

// Job gives the job of a role, or nil if the pipeline has none.
func (p *Pipeline) Job(role Role) *Job {
	if i := slices.IndexFunc(p.Jobs, func(job *Job) bool { return job.Role == role }); i >= 0 {
		return p.Jobs[i]
	}
	return nil
}

// Writer gives the job that writes the table, which every pipeline has.
func (p *Pipeline) Writer() *Job { return p.Job(Write) }

// Routine gives the jobs that run again and again, or stay up.
func (p *Pipeline) Routine() []*Job {
	return slices.DeleteFunc(slices.Clone(p.Jobs), func(job *Job) bool { return job.OnDemand })
}

// JobFiles gives the files of all jobs, each once.
func (p *Pipeline) JobFiles() (files []File) {
	for _, job := range p.Jobs {
		for _, file := range job.Files {
			if !slices.ContainsFunc(files, func(f File) bool { return f.Path == file.Path }) {
				files = append(files, file)
			}
		}
	}
	return files
}
