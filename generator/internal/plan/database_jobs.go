package plan

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
)

// What --table and --job hand to the job.
var (
	chosenTable = env.Variable{Name: "PIPELINE_TABLE", Optional: true}
	chosenJob   = env.Variable{Name: "PIPELINE_JOB", Optional: true}
)

// JobScript is the script that starts a job which ingest.job names, or the main one for "".
func JobScript(job string) string {
	return words.Either(job == "", SubmitPath, "bin/submit-"+job+".sh")
}

// joined adds to a script all that the job of a role needs for any of the tables.
func (db *Database) joined(s Script, role Role, tables []*Pipeline) Script {
	for _, table := range tables {
		own := table.Job(role).Script
		s.Variables.Add(own.Variables...)
		s.Conf, s.Packages = union(s.Conf, own.Conf), union(s.Packages, own.Packages)
	}
	s.Variables = slices.DeleteFunc(db.reworded(s.Variables), func(v env.Variable) bool { return v.Name == sourceTable || v == env.LoadPath })
	s.Bound = nil
	s.pass(nil)
	return s
}

func union(values, more []env.Value) []env.Value {
	for _, value := range more {
		if !slices.ContainsFunc(values, func(v env.Value) bool { return slices.Equal(v, value) }) {
			values = append(slices.Clip(values), value)
		}
	}
	return values
}

// reworded says what the variables of one table mean for all.
func (db *Database) reworded(variables env.Set) env.Set {
	d := db.Whole.Design
	about := map[string]string{
		d.TablePathVariable().Name:      "The directory under which each table has a folder of its name.",
		d.CheckpointPathVariable().Name: "Where each table keeps its place in the source, in a folder of its name: durable, outside TABLE_PATH, and for this pipeline alone.",
		d.SourceNameVariable().Name:     "The connector's topic.prefix. A table's topic is PREFIX.schema.table.",
		d.SourcePathVariable().Name:     "The directory under which DMS writes schema/table for each table.",
	}
	variables = slices.Clone(variables)
	for i, v := range variables {
		variables[i].About = cmp.Or(about[v.Name], v.About)
	}
	return variables
}

func (db *Database) view(s Script) scriptView {
	view := db.Whole.scriptView(s)
	view.Many, view.Jobs, view.Removal = true, db.OwnJobs, removalOf(true, db.Design.Tables...)
	return view
}

// writers gives the main job, and then those that ingest.job names.
func (db *Database) writers() []*Job {
	p, d := db.Whole, db.Whole.Design
	s := db.joined(p.sparkScript(), Write, db.Tables)
	s.Purpose = "Starts the Spark job that writes the tables of " + d.Workload.Name + "."
	view := db.view(s)
	view.Writer, view.Staged = true, db.stagedSettings()
	if len(db.Mirrors) > 0 {
		view.Verify = verifyPath
	}
	files := append(p.startFiles(view), File{Path: "bin/lib/tables.sh", Text: blueprints.Source("shared/lib/tables.sh")},
		File{Path: "job/logic.py", Template: "writers/database/logic.py", Users: true})
	for i := range files {
		// Where a single table has its schemas, a driver finds the settings of each table.
		files[i].Text = strings.Replace(files[i].Text, "conf/schemas/*.avsc", TableSettingsDir+"*.properties", 1)
	}
	jobs := []*Job{{Role: Write, Script: s, StaysUp: d.Continuous(), Files: files}}
	for _, name := range db.OwnJobs {
		own := s
		own.Path, own.Name, own.Bound = JobScript(name), s.Name+" "+name, append(slices.Clip(s.Bound), flag("--"+chosenJob.Name, name))
		jobs = append(jobs, &Job{
			Role: Write + "-" + Role(name), Script: own, StaysUp: d.Continuous(), Files: []File{{Path: own.Path, Template: "writers/database/job.sh", Data: name}},
			Listing: Listing{Command: own.Path, Does: "write the tables whose ingest.job is " + name, Starts: "the job " + name},
		})
	}
	return jobs
}

// stagedSettings gives the environment's settings that all tables have alike.
func (db *Database) stagedSettings() []env.Value {
	shared := *db.Whole
	shared.Settings.Bound = db.shared.Bound
	return shared.stagedSettings()
}

func (db *Database) loader() *Job {
	d := db.Whole.Design
	s := db.Whole.onSpark(maintenancePath, d.FullName()+" maintenance", "Loads existing data into a table of "+d.Workload.Name+".", sizing.Whole(db.Design.Tables...))
	s.Program, s.Main, s.Variables = Python, LoaderPath, env.Set{d.TablePathVariable()}
	s = db.joined(s, Load, db.Tables)
	start := db.view(s)
	start.Task, start.Checkpoint, start.LoadAdds = true, true, true // the job alone knows whether this table may have commits
	files := []File{{Path: s.Path, Template: "writers/spark/maintain.sh", Data: start}}

	s.Name = d.FullName() + " first load"
	s.Bound = append(slices.Clip(s.Bound), passed(env.LoadPath), passed(env.Variable{Name: chosenTable.Name}))
	return &Job{Role: Load, Script: s, OnDemand: true, Files: files}
}

func (db *Database) verifier() *Job {
	d, job := db.Whole.Design, *db.Mirrors[0].Job(Verify)
	s := db.Whole.onSpark(verifyPath, d.FullName()+" verification", "Goes on for "+SubmitPath+" --verify: compares the tables of "+d.Workload.Name+" with their sources.", sizing.Whole(db.Design.Tables...))
	s.Program, s.Main, s.Variables = Python, job.Main, env.Set{d.TablePathVariable()}
	job.Script = db.joined(s, Verify, db.Mirrors)
	job.Own = slices.DeleteFunc(slices.Clone(job.Own), func(v env.Variable) bool { return v.Name == sourceTable })
	job.Listing.Does = "compare each table with its source"
	job.Files = []File{{Path: s.Path, Template: "writers/spark/verify.sh", Data: db.view(job.Script)}}
	return &job
}

// schedules gives each job a DAG of its own, so that none waits for another.
func (db *Database) schedules() (dags []*DAG) {
	for i, job := range db.Whole.Jobs[:1+len(db.OwnJobs)] {
		alone, writer := *db.Whole, *job
		writer.Role, alone.Jobs = Write, []*Job{&writer}
		if sync := db.Whole.Job(Sync); sync != nil && i == 0 {
			alone.Jobs = append(alone.Jobs, sync)
		}
		dag := alone.schedule()
		if dag == nil {
			return nil
		}
		switch {
		case i == 0:
			dag.expireLast(db.Whole.Job(Expire), ExpiresEvery(db.Design.Tables...))
			dag.syncLast()
		case len(dag.Tasks) == 0: // the job stays up
			continue
		default:
			name := db.OwnJobs[i-1]
			dag.ID, dag.Path = dag.ID+"."+name, DeployDir+"dag_"+name+".py"
		}
		dag.NeedsDate = !db.Whole.Design.Continuous() && slices.ContainsFunc(db.Design.Tables, func(d *design.Design) bool { return d.Transform.UsesRunDate() })
		dags = append(dags, dag)
	}
	return dags
}
