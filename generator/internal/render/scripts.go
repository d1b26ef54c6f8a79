package render

import (
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

type scriptView struct {
	launch.Script
	// Loops is true if the job stays up unless --once is given.
	Loops   bool
	RunDate bool
}

type environmentView struct {
	*pipeline
	Packages  []string
	ExtraJars []string
	Secrets   []string
	OnSpark   bool
}

func (p *pipeline) startScripts() []page {
	environment := environmentView{pipeline: p, ExtraJars: launch.ExtraJars(p.D), Secrets: launch.Secrets(p.D), OnSpark: p.D.Engine == q.Spark}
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
		pages = append(pages, page{path: s.Path, template: "writers/spark/submit.sh", data: view})
	}
	return pages
}
