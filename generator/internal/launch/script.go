// Package launch describes how each of a pipeline's jobs is started: its
// program, jars, Spark settings and arguments, and the environment they need.
package launch

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
)

// The files that a script starts or reads, within the pipeline's directory.
const (
	SubmitPath       = "bin/submit.sh"
	CompactPath      = "bin/compact.sh"
	EventsPath       = "bin/events.sh"
	BundlePath       = "conf/hudi.properties"
	EventsBundlePath = "conf/events.properties"
	AllWritersPath   = "conf/all-writers.properties"
	PythonMainPath   = "job/main.py"
	CompactorPath    = "job/compact.py"
	StreamerPath     = "bin/lib/streamer.py"
)

// Program is the kind of thing that a script starts.
type Program string

// The programs.
const (
	Streamer Program = "streamer"
	Python   Program = "python"
)

// Script is one start script.
type Script struct {
	Path    string
	Purpose string
	Name    string // the application's, as the cluster shows it
	Program Program
	Main    string // a class, or a file of the pipeline
	// Entry is the Python file that runs the streamer's class under a lease, or "" if Spark runs the class itself.
	Entry string
	// Packages are the Maven coordinates to download unless HUDI_JARS is set.
	Packages []env.Value
	Conf     []env.Value // name=value, for the engine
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

// Writer describes the job that writes the table.
func Writer(d *design.Design, bundle settings.Bundle) Script {
	switch {
	case d.Writer == design.FlinkSQL:
		return flink(d, bundle)
	case !d.Writer.Streamer():
		return job(d, bundle)
	}
	s := streamer(d, bundle)
	if d.InKafkaOrder() {
		s.OtherTopic = design.Stop(design.OtherTopic)
	}
	return s
}

func hudiPackage(d *design.Design, artifact env.Value) env.Value {
	return env.Text(hudi.Group + ":").With(artifact).Then(":" + string(d.W.Runtime.Hudi))
}
