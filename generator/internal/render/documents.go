package render

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
)

type describeView struct {
	Plans          []describe.Plan
	Database, Path string
}

// documents describes the pipeline, whose other files are given.
func documents(p *plan.Pipeline, others []plan.File) []plan.File {
	d, facts := p.Design, record.For(p)
	pages := append(facts.Files(), plan.File{Path: openlineage.Path, Text: openlineage.Write(d.Lineage().Name, d.Workload.Decided, flowOf(d))})
	if alerts := facts.Alerts(); len(alerts.Rules) > 0 {
		pages = append(pages, plan.File{Path: record.AlertsPath, Template: "shared/alerts.yml", Data: alerts})
	}
	if !p.Catalog.Stated.Empty() {
		pages = append(pages, plan.File{Path: describe.Path, Template: "shared/docs/describe.sql", Data: describeView{[]describe.Plan{p.Catalog}, d.Workload.Table.Database, describe.Path}})
	}
	for _, file := range facts.ReaderFiles() {
		pages = append(pages, plan.File{Path: file.Path, Text: wrapComments(file.Text)})
	}
	return append(pages, facts.Readme(slices.Concat(others, pages)))
}

func flowOf(d *design.Design) openlineage.Flow {
	return openlineage.Flow{Pipeline: d.Lineage(), Traced: d.Traced()}
}

// wrapComments wraps each line that starts with # or --.
func wrapComments(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if marker, rest, _ := strings.Cut(line, " "); marker == "#" || marker == "--" {
			lines[i] = comment(marker, rest)
		}
	}
	return strings.Join(lines, "\n")
}
