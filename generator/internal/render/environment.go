package render

import (
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/plan"
)

type environmentView struct {
	*plan.Pipeline
	Packages  []string
	OnSpark   bool
	Verifying env.Set
}

// environment gives env.example, and the files that tell git about env and the scripts.
func environment(p *plan.Pipeline) []plan.File {
	view := environmentView{Pipeline: p, OnSpark: p.Design.Writer.OnSpark()}
	if job := p.Job(plan.Verify); job != nil {
		view.Verifying = job.Own
	}
	for _, coordinates := range p.Writer().Packages {
		view.Packages = append(view.Packages, coordinates.String())
	}
	return []plan.File{
		{Path: "env.example", Template: "shared/env.example", Data: view},
		{Path: ".gitattributes", Template: "shared/gitattributes"},
		{Path: ".gitignore", Template: "shared/gitignore", Data: p},
	}
}
