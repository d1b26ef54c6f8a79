package render

import (
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/plan"
)

func (p *pipeline) lineage() plan.File {
	return plan.File{Path: openlineage.Path, Text: openlineage.Write(p.Design.Lineage(), p.Design.Traced(), p.Design.W.Decided)}
}
