package render

import (
	"slices"
	"strings"
	"text/template"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/record"
)

type describeView struct {
	describe.Plan
	Database, Path string
}

// documents describes the pipeline, whose other files are given.
func (p *pipeline) documents(others []page) []page {
	content := record.Pipeline{Pipeline: p.Pipeline}
	pages := []page{
		// The template asks for the record itself, so that an error in making it is one of rendering.
		{path: record.Path(p.Design), template: "shared/docs/record.md", data: content},
		p.lineage(),
	}
	facts := content.Facts()
	for path, text := range facts.Files() {
		pages = append(pages, page{path: path, text: text + "\n"})
	}
	if alerts := facts.Alerts(); len(alerts.Rules) > 0 {
		pages = append(pages, page{path: record.AlertsPath, template: "shared/alerts.yml", data: alerts})
	}
	if !p.Catalog.Stated.Empty() {
		pages = append(pages, page{path: describe.Path, template: "shared/docs/describe.sql", data: describeView{p.Catalog, p.Design.W.Table.Database, describe.Path}})
	}
	for _, reader := range content.Readers() {
		pages = append(pages, page{path: reader.Path, template: "shared/readers/settings", data: reader})
	}
	var files []record.File
	for _, page := range slices.Concat(others, pages) {
		files = append(files, record.File{Path: page.path, Users: page.users})
	}
	return append(pages, page{path: record.ReadmePath, template: "shared/docs/readme.md", data: content.Readme(files)})
}

func documentFunctions() template.FuncMap {
	// A bar ends a cell of a Markdown table, even inside a code span.
	return template.FuncMap{"cell": strings.NewReplacer("|", `\|`).Replace}
}
