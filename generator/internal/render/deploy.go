package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/plan"
)

// requestView writes a request's values as JSON, with blanks for --stage. An entry
// that may be empty has a line to itself, which --stage then leaves out.
type requestView struct {
	*plan.Request
	Plan *plan.Platform
}

type dagView struct{ *plan.DAG }

// Text writes a string in which --stage, which fills in the DAG too, finds no blank.
func (dagView) Text(text string) string { return plan.Blank(env.Text(text)) }

func deployment(p *plan.Pipeline) []plan.File {
	var pages []plan.File
	if on := p.Platform; on != nil {
		pages = append(pages, plan.File{Path: "bin/lib/platform.sh", Template: "deploy/platform.sh", Data: on})
		for _, r := range on.Requests {
			pages = append(pages, plan.File{Path: r.Path, Template: "platforms/" + string(on.ID) + "/request.json", Data: requestView{r, on}})
		}
	}
	if dag := p.DAG; dag != nil {
		pages = append(pages, dagFile(dag))
	}
	return pages
}

func dagFile(dag *plan.DAG) plan.File {
	return plan.File{Path: dag.Path, Template: "deploy/dag.py", Data: dagView{dag}}
}

func (requestView) Blank(value env.Value) string { return plan.Blank(value) }
func (requestView) Text(text string) string      { return plan.Blank(env.Text(text)) }

func (requestView) Jars() string     { return plan.Blank(plan.Jars.Value()) }
func (requestView) Packages() string { return plan.Blank(plan.Packages.Value()) }
func (requestView) PyFiles() string  { return plan.Blank(plan.PyFiles.Value()) }

func (requestView) EachJar() string       { return plan.Each(plan.Jars) }
func (requestView) EachPackage() string   { return plan.Each(plan.Packages) }
func (requestView) EachPyFile() string    { return plan.Each(plan.PyFiles) }
func (requestView) EachSubmitArg() string { return plan.Each(plan.SubmitArgs) }

// Env writes one of the platform's variables.
func (v requestView) Env(name string) (string, error) {
	i := slices.IndexFunc(v.Plan.Variables, func(v env.Variable) bool { return v.Name == name })
	if i < 0 {
		return "", fmt.Errorf("%s has no variable %s", v.Plan.Name, name)
	}
	return plan.Blank(v.Plan.Variables[i].Value()), nil
}

// Words writes the job's arguments as items of a list, or with a colon as entries of a map.
func (v requestView) Words(between string) string {
	var lines []string
	for _, argument := range v.Arguments {
		line := v.Text(argument.Flag)
		if argument.Value != nil {
			line += between + " " + plan.Blank(argument.Value)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ",\n")
}

// Properties writes Spark's settings as entries of a map.
func (v requestView) Properties(settings []plan.Setting) string {
	var lines []string
	for _, s := range settings {
		lines = append(lines, v.Text(s.Name)+": "+plan.Blank(s.Value))
	}
	return strings.Join(lines, ",\n")
}
