package render

import "example.com/hudigen/generator/internal/openlineage"

func (p *pipeline) lineage() page {
	return page{path: openlineage.Path, text: openlineage.Write(p.Design.Lineage(), p.Design.Traced(), p.Design.W.Decided)}
}
