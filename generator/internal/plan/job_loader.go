package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// Load loads, backfills and rolls back the table. A platform's request for it makes the first load.
const Load Role = "load"

// Its code, and the part of submit.sh that starts it.
const (
	LoaderPath      = "bin/lib/maintain.py"
	maintenancePath = "bin/lib/maintain.sh"
)

var loaderJob = jobKind{needed: func(d *design.Design) bool { return d.Writer.OnSpark() }, build: buildLoader}

type maintenanceView struct {
	entryView
	jobplan.Load
	Lease *jobplan.Lease
	Fence *jobplan.Fence
	// Checkpoint means that a savepoint takes in the writer's checkpoint.
	Checkpoint, RunDate bool
}

func buildLoader(p *Pipeline) *Job {
	d, bound := p.Design, maintenanceBound(p.Settings)
	s := p.onSpark(maintenancePath, d.FullName()+" maintenance", "Loads existing data into the "+words.Either(d.LoadsAfterWriter(), "", "empty ")+"table "+d.FullName()+".", sizing.Whole(d))
	s.Program, s.Main = Python, LoaderPath
	s.Variables.Add(d.TablePathVariable())
	if d.LoadsAfterWriter() && d.Source().Listed {
		s.Variables.Add(d.SourcePathVariable())
	}
	s.pass(bound)
	files := p.loaderFiles(s, bound)

	s.Name = d.FullName() + " first load"
	s.Variables.Add(env.LoadPath)
	s.Bound = append(s.Bound, passed(env.LoadPath))
	return &Job{Role: Load, Script: s, OnDemand: true, Files: files}
}

// loaderFiles takes the script without the arguments that choose a task.
func (p *Pipeline) loaderFiles(s Script, bound []settings.Bound) []File {
	d, checkpoint := p.Design, p.Writer().KeepsCheckpoint()
	start := scriptView{Script: s, Task: true, Checkpoint: checkpoint, OnHDFS: d.Workload.Storage == q.HDFS, LoadAdds: d.LoadsAfterWriter(), Removal: removalOf(false, d)}

	s.Variables = slices.Clone(s.Variables)
	s.Variables.Add(taskVariables(d, checkpoint)...)
	code := maintenanceView{entryView: p.entryView(s, bound), Load: jobplan.ForLoad(d), Checkpoint: checkpoint, Lease: jobplan.LeaseFor(d), Fence: jobplan.FenceFor(d)}
	return []File{{Path: s.Path, Template: "writers/spark/maintain.sh", Data: start}, {Path: s.Main, Template: "writers/python/maintain.py", Data: code}}
}

// taskVariables gives what the script passes for some tasks and not for others.
func taskVariables(d *design.Design, checkpoint bool) env.Set {
	set := env.Set{{Name: "TASK", Optional: true, Default: "load"}, {Name: env.LoadPath.Name, Optional: true}, {Name: "INSTANT", Optional: true}}
	if checkpoint {
		set.Add(env.Variable{Name: d.CheckpointPathVariable().Name, Optional: true})
	}
	set.Add(removalVariables(d)...)
	return set
}

// maintenanceBound gives the environment's settings for locks and catalogs, without those for the source and for metrics.
func maintenanceBound(bundle settings.Bundle) []settings.Bound {
	return slices.DeleteFunc(slices.Clone(bundle.Bound), func(b settings.Bound) bool {
		within := func(prefix string) bool { return strings.HasPrefix(b.Key, prefix) }
		return !within(hudi.Prefix) || b.Key == hudi.SinkIdentity || within(hudi.NewStreamerPrefix) || within(hudi.OldStreamerPrefix) || within(hudi.MetricsPrefix)
	})
}
