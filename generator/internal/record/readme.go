package record

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/generator/internal/plan"
)

// directoryFacts lists the pipeline's files.
type directoryFacts struct {
	Users     []name  // those that are the team's to edit
	Generated []Point // the lines of the passage "generated files" that apply
}

// Readme describes a directory that holds these files.
func (f *Facts) Readme(files []plan.File) plan.File {
	var generated []string
	f.Directory = directoryFacts{}
	for _, file := range files {
		if file.Users {
			f.Directory.Users = append(f.Directory.Users, name(file.Path))
		} else {
			generated = append(generated, file.Path)
		}
	}
	for _, purpose := range f.points("generated files") {
		before := len(generated)
		if generated = slices.DeleteFunc(generated, func(path string) bool { return strings.HasPrefix(path, purpose.Title) }); len(generated) < before {
			f.Directory.Generated = append(f.Directory.Generated, purpose)
		}
	}
	return plan.File{Path: "README.md", Text: f.Passage("readme.md") + "\n"}
}

// alignComments lines up the comments of commands that are written as "COMMAND # COMMENT".
func alignComments(lines []string) string {
	width := slices.Max(each(lines, func(line string) int { return strings.Index(line, " # ") }))
	return strings.Join(each(lines, func(line string) string {
		command, comment, _ := strings.Cut(line, " # ")
		return fmt.Sprintf("%-*s  # %s", width, command, comment)
	}), "\n")
}

// Step is a numbered step, with the commands that it takes.
type Step struct{ Step, Run string }

// Steps reads a passage that lists them.
func (f *Facts) Steps(name string) []Step { return passage.Entries[Step](f.Passage(name)) }

// platformFacts is empty for a plain spark-submit.
type platformFacts struct {
	Name, Versions string // Versions are those that ship the writer's Hudi
	OwnHudi        bool   // the job brings its own all the same
	MissingJars    names  // Maven's names for those that the platform lacks

	Required       names    // the values that staging needs
	StagedForADate bool     // a request holds RUN_DATE
	SentByHand     []string // the paths of the requests that a person sends at the start
	DefinedJob     name     // the writer's name, where a request defines a job

	LoadRequest, CompactRequest, ExpireRequest, EraseRequest, SyncRequest name
}

func platformOf(p *plan.Pipeline) platformFacts {
	d, on := p.Design, p.Platform
	if on == nil {
		return platformFacts{}
	}
	values := slices.Clone(p.Variables)
	values.Add(on.Variables...)
	request := func(role plan.Role) name {
		if job := p.Job(role); job != nil {
			return name(path.Base(job.Request.Path))
		}
		return ""
	}
	facts := platformFacts{
		Name: on.Name, Versions: on.Versions, OwnHudi: on.OwnHudi, LoadRequest: request(plan.Load), CompactRequest: request(plan.Compact), ExpireRequest: request(plan.Expire),
		EraseRequest:   request(plan.Erase),
		SyncRequest:    request(plan.Sync),
		Required:       slices.DeleteFunc(required(values), func(v string) bool { return v == env.RunDate.Name }),
		StagedForADate: d.Transform.UsesRunDate() && !plan.DatesEachRun(d),
	}
	for _, jar := range on.Lacking {
		facts.MissingJars = append(facts.MissingJars, jar.String())
	}
	for _, job := range p.Routine() {
		if on.DefinesJob || job.Role != plan.Compact && job.Role != plan.Sync && (job.StaysUp || !d.OnAirflow()) {
			facts.SentByHand = append(facts.SentByHand, job.Request.Path)
		}
	}
	if job := p.Job(plan.Expire); job != nil && on.DefinesJob {
		facts.SentByHand = append(facts.SentByHand, job.Request.Path)
	}
	if on.DefinesJob {
		facts.DefinedJob = name(p.Writer().Request.Name[0].Variable.Default)
	}
	return facts
}

func required(values env.Set) names {
	return each(values.Required(), func(v env.Variable) string { return v.Name })
}

type dagFacts struct {
	ID        name
	Every     span
	Once      bool // it has no schedule
	NeedsDate bool
	Compacts  bool
}

func dagOf(dag *plan.DAG) *dagFacts {
	if dag == nil {
		return nil
	}
	return &dagFacts{name(dag.ID), span(dag.Every), dag.Once, dag.NeedsDate, slices.ContainsFunc(dag.Tasks, func(t plan.Task) bool { return t.Role == plan.Compact })}
}
