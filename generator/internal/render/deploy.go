package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/launch"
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
func (dagView) Text(text string) string { return launch.Blank(env.Text(text)) }

func (p *pipeline) deployment() []page {
	var pages []page
	if on := p.Platform; on != nil {
		pages = append(pages, page{path: "bin/lib/platform.sh", template: "deploy/platform.sh", data: on})
		for _, r := range on.Requests {
			pages = append(pages, page{path: r.Path, template: "platforms/" + string(on.ID) + "/request.json", data: requestView{r, on}})
		}
	}
	if dag := p.DAG; dag != nil {
		pages = append(pages, page{path: plan.DAGPath, template: "deploy/dag.py", data: dagView{dag}})
	}
	return pages
}

func (requestView) Blank(value env.Value) string { return launch.Blank(value) }
func (requestView) Text(text string) string      { return launch.Blank(env.Text(text)) }

func (requestView) Jars() string     { return launch.Blank(launch.Jars.Value()) }
func (requestView) Packages() string { return launch.Blank(launch.Packages.Value()) }
func (requestView) PyFiles() string  { return launch.Blank(launch.PyFiles.Value()) }

func (requestView) EachJar() string       { return launch.Each(launch.Jars) }
func (requestView) EachPackage() string   { return launch.Each(launch.Packages) }
func (requestView) EachPyFile() string    { return launch.Each(launch.PyFiles) }
func (requestView) EachSubmitArg() string { return launch.Each(launch.SubmitArgs) }

// Env writes one of the platform's variables.
func (v requestView) Env(name string) (string, error) {
	i := slices.IndexFunc(v.Plan.Variables, func(v env.Variable) bool { return v.Name == name })
	if i < 0 {
		return "", fmt.Errorf("%s has no variable %s", v.Plan.Name, name)
	}
	return launch.Blank(v.Plan.Variables[i].Value()), nil
}

// Words writes the job's arguments as items of a list, or with a colon as entries of a map.
func (v requestView) Words(between string) string {
	var lines []string
	for _, argument := range v.Arguments {
		line := v.Text(argument.Flag)
		if argument.Value != nil {
			line += between + " " + launch.Blank(argument.Value)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ",\n")
}

// Properties writes Spark's settings as entries of a map.
func (v requestView) Properties(settings []plan.Setting) string {
	var lines []string
	for _, s := range settings {
		lines = append(lines, v.Text(s.Name)+": "+launch.Blank(s.Value))
	}
	return strings.Join(lines, ",\n")
}

func (requestView) Sizes() []plan.Setting { return plan.Sizes() }
