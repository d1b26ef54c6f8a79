package render

import (
	"slices"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/launch"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

type scriptView struct {
	launch.Script
	releaseView
	// Loops is true if the job stays up unless --once is given.
	Loops   bool
	RunDate bool
	// Writer marks bin/submit.sh, and Task the part of it that starts the maintenance job.
	Writer, Task bool
	// Verify is the script that --verify goes on with, if the pipeline has one. BesideFlink marks it in a Flink pipeline.
	Verify      string
	BesideFlink bool
	// Staged holds the key=value lines that --stage adds to the bundle.
	Staged []env.Value
	// Checkpoint means that the writer has one. OnHDFS means that a path with no scheme need not be on this machine.
	Checkpoint, OnHDFS bool
}

func (scriptView) Jar() string         { return launch.StagedJarPath }
func (scriptView) Maintenance() string { return launch.MaintenancePath }

// Passed gives the arguments from the environment that the job has wherever it runs.
func (v scriptView) Passed() []launch.Argument {
	return slices.DeleteFunc(slices.Clone(v.Bound), func(a launch.Argument) bool { return a.Flag == "--"+env.PipelineDir.Name })
}

type environmentView struct {
	*pipeline
	Packages  []string
	ExtraJars []string
	Secrets   []string
	OnSpark   bool
	Verifying env.Set
}

func (p *pipeline) startScripts() []page {
	environment := environmentView{pipeline: p, ExtraJars: launch.ExtraJars(p.Design), Secrets: launch.Secrets(p.Design), OnSpark: p.Design.Engine == q.Spark}
	environment.Verifying = launch.VerifyVariables(p.Design)
	for _, coordinates := range p.Writer().Packages {
		environment.Packages = append(environment.Packages, coordinates.String())
	}
	pages := []page{{path: "env.example", template: "shared/env.example", data: environment}}
	for _, job := range p.Routine() {
		s := job.Script
		if s.Program == launch.FlinkSQL {
			pages = append(pages, p.flinkScript(s))
			continue
		}
		view := scriptView{Script: s, releaseView: p.releaseView(), Loops: len(s.Loop)+len(s.Once) > 0, RunDate: s.Variables.Has("RUN_DATE")}
		if s.Path == launch.SubmitPath {
			view.Writer, view.Staged, view.Verify = true, p.stagedSettings(), p.verifyScript()
		}
		pages = append(pages, page{path: s.Path, template: "writers/spark/submit.sh", data: view})
	}
	return append(pages, p.libraries()...)
}

// stagedSettings gives the environment's settings that hold for every run, wherever the files are.
func (p *pipeline) stagedSettings() []env.Value {
	var lines []env.Value
	for _, bound := range p.Settings.Bound {
		var used env.Set
		if used.Use(bound.Value); !used.Has(env.RunDate.Name) && !used.Has(env.PipelineDir.Name) {
			lines = append(lines, env.Text(bound.Key+"=").With(bound.Value))
		}
	}
	return lines
}

func (p *pipeline) verifyScript() string {
	script, _ := launch.Verifier(p.Design)
	return script.Path
}

func (p *pipeline) leasesStreamer() bool {
	return slices.ContainsFunc(p.Jobs, func(s *plan.Job) bool { return s.Entry != "" })
}

// libraries gives the shell that the scripts share, which is the same in every pipeline.
func (p *pipeline) libraries() []page {
	names := []string{"common.sh", "stage.sh"}
	program := p.Writer().Program
	if program == launch.FlinkSQL {
		names = append(names, p.flinkLibraries()...)
	}
	if program != launch.FlinkSQL || p.Design.Mirror() {
		names = append(names, "spark.sh", "describe.sh")
	}
	if program == launch.Scala {
		names = append(names, "scala.sh")
	}
	if runtime := p.Design.W.Runtime; program != launch.FlinkSQL && (runtime.Platform != q.Submit || runtime.Scheduler != q.NoScheduler) {
		names = append(names, "fill.sh")
	}
	var pages []page
	for _, name := range names {
		pages = append(pages, page{path: "bin/lib/" + name, text: blueprints.Source("shared/lib/" + name)})
	}
	if p.leasesStreamer() {
		pages = append(pages, page{path: launch.StreamerPath, template: "writers/spark/streamer.py", data: jobplan.StreamerLease(p.Design)})
	}
	return pages
}
