package render

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

type scriptView struct {
	launch.Script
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
	environment := environmentView{pipeline: p, ExtraJars: launch.ExtraJars(p.D), Secrets: launch.Secrets(p.D), OnSpark: p.D.Engine == q.Spark}
	environment.Verifying = launch.VerifyVariables(p.D)
	for _, coordinates := range p.Scripts[0].Packages {
		environment.Packages = append(environment.Packages, coordinates.String())
	}
	pages := []page{{path: "env.example", template: "shared/env.example", data: environment}}
	for _, s := range p.Scripts {
		if s.Program == launch.FlinkSQL {
			pages = append(pages, p.flinkScript(s))
			continue
		}
		view := scriptView{Script: s, Loops: len(s.Loop)+len(s.Once) > 0, RunDate: s.Variables.Has("RUN_DATE")}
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
	for _, bound := range p.Bundle.Bound {
		var used env.Set
		if used.Use(bound.Value); !used.Has(env.RunDate.Name) && !used.Has(env.PipelineDir.Name) {
			lines = append(lines, env.Text(bound.Key+"=").With(bound.Value))
		}
	}
	return lines
}

func (p *pipeline) verifyScript() string {
	script, _ := launch.Verifier(p.D)
	return script.Path
}

// entryFiles lists, with blanks between them, the jobs' entry files that are outside job/.
func (p *pipeline) entryFiles() string {
	files := []string{launch.LoaderPath}
	if script, ok := launch.Verifier(p.D); ok {
		files = append(files, script.Main)
	}
	if p.leasesStreamer() {
		files = append(files, launch.StreamerPath)
	}
	return strings.Join(files, " ")
}

func (p *pipeline) leasesStreamer() bool {
	return slices.ContainsFunc(p.Scripts, func(s launch.Script) bool { return s.Entry != "" })
}

// libraries gives what the scripts share.
func (p *pipeline) libraries() []page {
	pages := []page{
		{path: "bin/lib/common.sh", template: "shared/lib/common.sh"},
		{path: "bin/lib/stage.sh", template: "shared/lib/stage.sh"},
	}
	program := p.Scripts[0].Program
	if program == launch.FlinkSQL && !p.D.Mirror() {
		return pages
	}
	pages = append(pages,
		page{path: "bin/lib/spark.sh", template: "writers/spark/lib.sh", data: p.releaseView()},
		page{path: "bin/lib/describe.sh", template: "writers/spark/describe.sh", data: p.entryFiles()})
	if p.leasesStreamer() {
		pages = append(pages, page{path: launch.StreamerPath, template: "writers/spark/streamer.py", data: jobplan.StreamerLease(p.D)})
	}
	if program == launch.Scala {
		pages = append(pages, page{path: "bin/lib/scala.sh", template: "writers/scala/compile.sh", data: launch.StagedJarPath})
	}
	if runtime := p.D.W.Runtime; program != launch.FlinkSQL && (runtime.Platform != q.Submit || runtime.Scheduler != q.NoScheduler) {
		pages = append(pages, page{path: "bin/lib/fill.sh", template: "shared/lib/fill.sh"})
	}
	return pages
}
