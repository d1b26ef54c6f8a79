package plan

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
)

// StagedJarPath is where --stage puts a Scala job's jar. All else keeps its path.
const StagedJarPath = "job/job.jar"

// What a script works out, and --stage fills in under deploy/. Each may be empty.
var (
	// Jars is HUDI_JARS, unless it is "provided", and EXTRA_JARS.
	Jars = env.Variable{Name: "JARS", Found: true, Optional: true}
	// Packages is the script's Maven coordinates, or nothing if HUDI_JARS is set.
	Packages = env.Variable{Name: "PACKAGES", Found: true, Optional: true}
	// PyFiles is the team's Python modules in the staged directory.
	PyFiles = env.Variable{Name: "PY_FILES", Found: true, Optional: true}
	// SubmitArgs is the words of SPARK_SUBMIT_ARGS.
	SubmitArgs = env.Variable{Name: "SPARK_SUBMIT_ARGS", Found: true, Optional: true}
)

// Staged is what a script starts, as it runs from the staged directory.
type Staged struct {
	Name string
	// MainFile is empty for a streamer with no entry, whose class is in the jars. Class is empty for Python.
	MainFile env.Value
	Class    string
	Conf     []env.Value // name=value
	// Arguments are those of a run without --once. One whose variable may be empty is left out when it is.
	Arguments []Argument
}

// staged describes the script's job for a driver on another machine.
func (s Script) staged() Staged {
	job := Staged{Name: s.Name, Conf: s.Conf, Arguments: slices.Concat(s.Design, s.Loop)}
	for _, argument := range s.Bound {
		if argument.Flag != "--"+env.PipelineDir.Name {
			job.Arguments = append(job.Arguments, Argument{argument.Flag, staged(argument.Value)})
		}
	}
	switch s.Program {
	case Streamer:
		if s.Entry == "" {
			job.Class = s.Main
		} else {
			job.MainFile = env.Staged(s.Entry)
		}
		job.Arguments = append(job.Arguments, Argument{hudi.FlagConf, env.Text("include=").With(env.ExtraProperties.Value())})
		return job
	case Scala:
		job.Class, job.MainFile = s.Main, env.Staged(StagedJarPath)
	default:
		job.MainFile = env.Staged(s.Main)
	}
	job.Arguments = append(job.Arguments, passed(env.ExtraProperties), passed(env.PipelineURI))
	return job
}

func passed(v env.Variable) Argument { return Argument{"--" + v.Name, v.Value()} }

// staged points a value that names one of the pipeline's files at the staged copy.
func staged(value env.Value) env.Value {
	if i := slices.IndexFunc(value, func(p env.Part) bool { return p.Variable == env.PipelineDir }); i > 0 {
		return value[:i-1].With(env.PipelineURI.Value()).With(value[i+1:])
	}
	return value
}
