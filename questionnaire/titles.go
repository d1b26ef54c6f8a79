package questionnaire

import (
	"maps"
	"slices"

	"example.com/hudigen/questionnaire/column"
)

// renameColumns gives valid names to the columns that are listed under the source's, which go to source.headers.
func (a *Answers) renameColumns() {
	if column.AllValid(a.Columns) {
		return
	}
	q, _ := Find(KeySourceHeaders)
	known := column.Titles(a.Source.Headers)
	a.Columns = known.AsSent(a.Columns)
	renamed := Answers{Source: Source{Headers: known.Rename(a.Columns)}}
	for _, path := range slices.Sorted(maps.Keys(renamed.Source.Headers)) {
		q.copy(a, &renamed, path)
		a.note(q, path, a.origins[KeyColumns])
	}
}

// Respelt reports whether the answers' file lists columns under the source's names. Update puts the table's there,
// so that a column which is added later cannot take one.
func (a Answers) Respelt() bool {
	for path := range a.Source.Headers {
		if origin := a.origins[KeySourceHeaders.Entry(path)]; origin.Line > 0 && origin == a.origins[KeyColumns] {
			return true
		}
	}
	return slices.ContainsFunc(a.Tables, func(t TableAnswers) bool { return t.Own.Respelt() })
}

// dropTitles removes the titles of the columns that were, and are no more.
func (a *Answers) dropTitles(were []column.Column) {
	before, now := column.Paths(were), column.Paths(a.Columns)
	for path := range a.Source.Headers {
		if before[path] && !now[path] {
			a.Clear(KeySourceHeaders.Entry(path))
		}
	}
}
