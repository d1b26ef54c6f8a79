package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// scriptView is what the start script of a Spark job is made from.
type scriptView struct {
	Script
	Hudi q.Release
	// Sparks lists the versions that an older release has bundles for. The latest may gain more, so it lists none.
	Sparks []string
	// Loops is true if the job stays up unless --once is given.
	Loops   bool
	RunDate bool
	// LoadAdds means that --load may find commits in the table.
	LoadAdds bool
	// Writer marks bin/submit.sh, and Task the part of it that starts the maintenance job.
	Writer, Task bool
	// Verify is the script that --verify goes on with, if the pipeline has one. BesideFlink marks it in a Flink pipeline.
	Verify      string
	BesideFlink bool
	// WithoutHudi marks a job that uses no class of Hudi's.
	WithoutHudi bool
	// Staged holds the key=value lines that --stage adds to the bundle.
	Staged []env.Value
	// Checkpoint means that the writer has one. OnHDFS means that a path with no scheme need not be on this machine.
	Checkpoint, OnHDFS bool
	// Removal is set if the script has --erase or --expire.
	Removal *removalView
	// Many marks a script for the tables of a database, and Jobs has the names that their ingest.job gives.
	Many bool
	Jobs []string
}

func (scriptView) Jar() string         { return StagedJarPath }
func (scriptView) Maintenance() string { return maintenancePath }

// Passed gives the arguments from the environment that the job has wherever it runs.
func (v scriptView) Passed() []Argument {
	return slices.DeleteFunc(slices.Clone(v.Bound), func(a Argument) bool { return a.Flag == "--"+env.PipelineDir.Name })
}

func (p *Pipeline) scriptView(s Script) scriptView {
	view := scriptView{Script: s, Hudi: p.Design.Release(), Loops: len(s.Loop)+len(s.Once) > 0, RunDate: s.Variables.Has(env.RunDate.Name)}
	if p.Design.HudiBefore(q.Hudi120) {
		view.Sparks = p.Design.SparkLines()
	}
	return view
}

// writerView is scriptView for the writer, whose script also stages the pipeline and leads to the jobs on demand.
func (p *Pipeline) writerView(s Script) scriptView {
	view := p.scriptView(s)
	view.Writer, view.Staged, view.Verify = true, p.stagedSettings(), p.verifyScript()
	view.Removal = removalOf(false, p.Design)
	return view
}

// startFiles gives the start script of a routine Spark job, and all that it reads.
func (p *Pipeline) startFiles(view scriptView) []File {
	names := []string{"spark.sh", "describe.sh"}
	if view.Program == Scala {
		names = append(names, "scala.sh")
	}
	if p.Design.OnPlatform() || p.Design.OnAirflow() {
		names = append(names, "fill.sh")
	}
	files := append(withRemoval(libraries(names...), view.Removal), File{Path: view.Path, Template: "writers/spark/submit.sh", Data: view})
	if view.Entry != "" {
		files = append(files, p.streamerEntry(view.Script))
	}
	return files
}

// stagedSettings gives the environment's settings that hold for every run, wherever the files are.
func (p *Pipeline) stagedSettings() []env.Value {
	var lines []env.Value
	for _, bound := range p.Settings.Bound {
		var used env.Set
		if used.Use(bound.Value); !used.Has(env.RunDate.Name) && !used.Has(env.PipelineDir.Name) {
			lines = append(lines, env.Text(bound.Key+"=").With(bound.Value))
		}
	}
	return lines
}

// entryView is what every entry file of ours needs to read its settings and start Spark.
type entryView struct {
	Script Script
	Bound  []settings.Bound
	Conf   []Conf
	// BundlePath is the properties file that the job reads, if it writes.
	BundlePath string
	// Table is database.table.
	Table string
	// Many marks a job that serves the tables of a database in turn.
	Many bool
}

// Up leads from the folder of a Python entry file to the pipeline's directory.
func (v entryView) Up() string { return strings.Repeat("../", strings.Count(v.Script.Main, "/")) }

func (p *Pipeline) entryView(s Script, bound []settings.Bound) entryView {
	return entryView{Script: s, Bound: bound, Conf: p.Session, BundlePath: BundlePath, Table: p.Design.FullName()}
}
