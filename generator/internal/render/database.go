package render

import (
	"slices"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
	q "example.com/hudigen/questionnaire"
)

// DatabaseFiles is Files for a database. findings are those of all its tables.
func DatabaseFiles(p *plan.Database, findings []q.Finding) ([]File, error) {
	pages, err := runnable(p)
	if err != nil {
		return nil, err
	}
	files, err := rendered(append(pages, databaseDocuments(p, findings, pages)...))
	if err != nil {
		return nil, err
	}
	return locked(files, lock.NewDatabase(p.Design))
}

func databaseDocuments(p *plan.Database, findings []q.Finding, others []plan.File) []plan.File {
	facts, w := record.ForDatabase(p, findings), p.Whole.Design.Workload
	var flows []openlineage.Flow
	described := describeView{Database: w.Table.Database, Path: describe.Path}
	for _, table := range p.Tables {
		if flows = append(flows, flowOf(table.Design)); !table.Catalog.Stated.Empty() {
			described.Plans = append(described.Plans, table.Catalog)
		}
	}
	queries, readers := record.DatabaseExamples(p)
	pages := append(facts.Files(), queries, plan.File{Path: openlineage.Path, Text: openlineage.Write(w.Name, w.Decided, flows...)})
	if described.Plans != nil {
		pages = append(pages, plan.File{Path: describe.Path, Template: "shared/docs/describe.sql", Data: described})
	}
	for _, file := range readers {
		pages = append(pages, plan.File{Path: file.Path, Text: wrapComments(file.Text)})
	}
	return append(pages, facts.Readme(slices.Concat(others, pages)))
}
