package plan

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
)

// Database is the plan of a pipeline that follows many tables.
type Database struct {
	Design *design.Database
	// Tables has the plan that each would have by itself, and Mirrors those that can be compared with a source.
	Tables, Mirrors []*Pipeline
	// Whole has the jobs that serve them all, with their variables and requests. Its design is the usual table's,
	// under the pipeline's name and with the topics' prefix as its source.
	Whole *Pipeline
	// OwnJobs has the names that ingest.job gives.
	OwnJobs []string
	// DAGs has one for each job that writes, if there is a scheduler.
	DAGs    []*DAG
	Entries []Entry
	Queries []*SharedQuery

	shared settings.Bundle
}

var databaseConf = []Conf{
	// A column of arrays may be added to any table.
	standardLists,
	// Tables have most of their generated code in common, and one turn would fill the default of 100.
	{"spark.sql.codegen.cache.maxEntries", "1000", true},
}

// BuildDatabase plans the pipeline of a database whose designs have nothing unsupported.
func BuildDatabase(d *design.Database, tables []*Pipeline) *Database {
	whole := d.Whole()
	p := &Pipeline{Design: whole, Resources: sizing.OfDatabase(d), Session: words.Distinct(sessionConf(whole), databaseConf)}
	db := &Database{Design: d, Tables: tables, Whole: p}
	for _, table := range tables {
		own := table.Design.Workload
		p.Session, p.ExtraJars, p.Secrets = words.Distinct(p.Session, table.Session), words.Distinct(p.ExtraJars, table.ExtraJars), words.Distinct(p.Secrets, table.Secrets)
		if table.Job(Verify) != nil && !own.Source.Gone {
			db.Mirrors = append(db.Mirrors, table)
		}
		if own.Ingest.Job != "" && !slices.Contains(db.OwnJobs, own.Ingest.Job) {
			db.OwnJobs = append(db.OwnJobs, own.Ingest.Job)
		}
	}
	db.shared = db.sharedSettings()

	p.Jobs = db.writers()
	if len(db.Mirrors) > 0 {
		p.Jobs = append(p.Jobs, db.verifier())
	}
	if job := p.syncOf(true, d.Tables...); job != nil {
		p.Jobs = append(p.Jobs, job)
	}
	p.Jobs = append(p.Jobs, db.loader())
	if slices.ContainsFunc(d.Tables, (*design.Design).Erases) {
		job := eraser(p.Job(Load), whole.FullName(), d.Tables...)
		job.Listing.Command = SubmitPath + " --table NAME --erase FILE"
		p.Jobs = append(p.Jobs, job)
	}
	if ExpiresEvery(d.Tables...) > 0 {
		p.Jobs = append(p.Jobs, buildExpirer(p))
	}
	for _, job := range p.Routine() {
		p.Variables.Add(job.Variables...)
	}
	p.Variables.Add(env.PipelineURI)
	p.Platform = p.onPlatform()
	if db.DAGs = db.schedules(); db.DAGs != nil {
		p.DAG = db.DAGs[0]
	}
	db.planEntries()
	return db
}
