package render

import (
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

type maintenanceView struct {
	entryView
	jobplan.Load
	Table string
	Lease *jobplan.Lease
	// Checkpoint means that a savepoint takes in the writer's checkpoint.
	Checkpoint, RunDate bool
}

// maintenance gives the job behind --load, --backfill and the savepoint flags.
func (p *pipeline) maintenance() []page {
	script, ok := launch.Maintenance(p.Design, p.Settings)
	if !ok {
		return nil
	}
	checkpoint := p.Writer().KeepsCheckpoint()
	start := scriptView{Script: script, Task: true, Checkpoint: checkpoint, OnHDFS: p.Design.W.Storage == q.HDFS}

	script.Variables = append(env.Set{}, script.Variables...)
	script.Variables.Add(env.Variable{Name: "TASK", Optional: true, Default: "load"},
		env.Variable{Name: env.LoadPath.Name, Optional: true}, env.Variable{Name: "INSTANT", Optional: true})
	if checkpoint {
		script.Variables.Add(env.Variable{Name: p.Design.CheckpointPathVariable().Name, Optional: true})
	}
	entry := entryView{Script: script, Bound: launch.MaintenanceBound(p.Settings), Conf: launch.SessionConf(p.Design), BundlePath: launch.BundlePath}
	return []page{
		{path: launch.MaintenancePath, template: "writers/spark/maintain.sh", data: start},
		{path: launch.LoaderPath, template: "writers/python/maintain.py", data: maintenanceView{
			entryView: entry, Load: jobplan.ForLoad(p.Design), Table: p.Table, Checkpoint: checkpoint, Lease: jobplan.LeaseFor(p.Design),
		}},
	}
}

type verifyView struct {
	entryView
	jobplan.Verify
	Table string
}

// verification gives the job behind --verify.
func (p *pipeline) verification() []page {
	script, ok := launch.Verifier(p.Design)
	if !ok {
		return nil
	}
	entry := entryView{Script: script, Conf: launch.SessionConf(p.Design)}
	return []page{
		{path: launch.VerifyPath, template: "writers/spark/verify.sh", data: scriptView{Script: script, releaseView: p.releaseView(), RunDate: p.Design.Transform.UsesRunDate(), BesideFlink: p.Design.Engine == q.Flink}},
		{path: launch.VerifierPath, template: "writers/python/verify.py", data: verifyView{entry, jobplan.ForVerify(p.Design), p.Table}},
	}
}
