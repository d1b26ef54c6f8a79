package render

import (
	"slices"
	"strings"
	"text/template"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
)

type describeView struct {
	describe.Plan
	Database, Path string
}

// documents describes the pipeline, whose other files are given.
func (p *pipeline) documents(others []plan.File) []plan.File {
	content := record.Pipeline{Pipeline: p.Pipeline}
	pages := []plan.File{
		p.lineage(),
	}
	facts := record.For(p.Pipeline)
	for path, text := range facts.Files() {
		pages = append(pages, plan.File{Path: path, Text: text + "\n"})
	}
	if alerts := facts.Alerts(); len(alerts.Rules) > 0 {
		pages = append(pages, plan.File{Path: record.AlertsPath, Template: "shared/alerts.yml", Data: alerts})
	}
	if !p.Catalog.Stated.Empty() {
		pages = append(pages, plan.File{Path: describe.Path, Template: "shared/docs/describe.sql", Data: describeView{p.Catalog, p.Design.W.Table.Database, describe.Path}})
	}
	for _, reader := range content.Readers() {
		pages = append(pages, plan.File{Path: reader.Path, Template: "shared/readers/settings", Data: reader})
	}
	var files []record.File
	for _, page := range slices.Concat(others, pages) {
		files = append(files, record.File{Path: page.Path, Users: page.Users})
	}
	return append(pages, plan.File{Path: record.ReadmePath, Template: "shared/docs/readme.md", Data: content.Readme(facts, files)})
}

func documentFunctions() template.FuncMap {
	// A bar ends a cell of a Markdown table, even inside a code span.
	return template.FuncMap{"cell": strings.NewReplacer("|", `\|`).Replace}
}
