package plan

import (
	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/sizing"
)

// The files that more than one job starts or reads, within the pipeline's directory.
const (
	SubmitPath     = "bin/submit.sh"
	BundlePath     = "conf/hudi.properties"
	AllWritersPath = "conf/all-writers.properties"
)

// Program is the kind of thing that a script starts.
type Program string

// The programs.
const (
	Streamer Program = "streamer"
	Python   Program = "python"
	// Scala is a job of ours in a jar, which its script compiles unless it is given one.
	Scala Program = "scala"
	// FlinkSQL is a script for Flink's SQL client.
	FlinkSQL Program = "flink-sql"
)

// Script is one start script.
type Script struct {
	Path    string
	Purpose string
	Name    string // the application's, as the cluster shows it
	Program Program
	Main    string // a class, or a file of the pipeline
	// Entry is the Python file that runs the streamer's class under a lease or a fence, or "" if Spark runs the class itself.
	Entry string
	// Packages are the Maven coordinates to download unless HUDI_JARS is set.
	Packages []env.Value
	Conf     []env.Value // name=value, for the engine
	Size     sizing.Size
	// Design holds the arguments that the design fixes, and Bound those from the environment.
	Design, Bound []Argument
	// Loop holds the arguments that --once leaves out, and Once those that it adds.
	Loop, Once []Argument
	// Variables is all that the script reads from the environment, beyond the engine's own.
	Variables env.Set
	// OtherTopic is what the script says if the streamer fails on a topic that its table does not know, or "".
	OtherTopic string
}

// OnPySpark reports whether Spark starts a Python file.
func (s Script) OnPySpark() bool { return s.Program == Python || s.Entry != "" }

// Argument is a flag and its value, if it takes one.
type Argument struct {
	Flag  string
	Value env.Value
}

func flag(name, value string) Argument { return Argument{name, env.Text(value)} }

func hudiPackage(d *design.Design, artifact env.Value) env.Value {
	return env.Text(hudi.Group + ":").With(artifact).Then(":" + string(d.Workload.Runtime.Hudi))
}

// pass hands every variable to the job as --NAME value, which works wherever its driver runs.
func (s *Script) pass(bounds []settings.Bound) {
	for _, bound := range bounds {
		s.Variables.Use(bound.Value)
	}
	for _, v := range s.Variables {
		s.Bound = append(s.Bound, passed(v))
	}
}

// KeepsCheckpoint reports whether the writer keeps its place in the source outside the table.
func (s Script) KeepsCheckpoint() bool { return s.Variables.Has("CHECKPOINT_PATH") }

// libraries gives the shell that every script reads, and the further files named. They are the same in every pipeline.
func libraries(names ...string) (files []File) {
	for _, name := range append([]string{"common.sh", "stage.sh"}, names...) {
		files = append(files, library(name))
	}
	return files
}

func library(name string) File {
	return File{Path: "bin/lib/" + name, Text: blueprints.Source("shared/lib/" + name)}
}
