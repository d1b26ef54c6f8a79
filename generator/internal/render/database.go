package render

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

// DatabaseFiles is Files for a database, whose tables' own plans and merged findings are given.
func DatabaseFiles(db *design.Database, tables []*plan.Pipeline, _ []q.Finding) ([]File, error) {
	pages, err := runnable(plan.BuildDatabase(db, tables))
	if err != nil {
		return nil, err
	}
	files, err := rendered(pages)
	if err != nil {
		return nil, err
	}
	return locked(files, lock.NewDatabase(db))
}
