package graph

import (
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// Written lists the tables that the pipelines write.
func (g *Graph) Written() []string { return slices.Sorted(maps.Keys(g.writers)) }

// Columns gives a table's columns as a job that reads it gets them, and the directory of the pipeline that writes it.
// It gives none unless the pipelines tell every name and type.
func (g *Graph) Columns(table string) (columns []column.Column, dir string) {
	name, schema := g.catalog(table)
	writers := g.writers[name]
	if len(writers) == 0 || !schema.Complete {
		return nil, ""
	}
	for _, c := range schema.Columns {
		if _, err := column.ParseType(c.Type.String()); err != nil {
			return nil, ""
		}
		c.NotNull = !slices.ContainsFunc(writers, func(j *job) bool { return !slices.Contains(j.Filled, c.Name) })
		if !strings.HasPrefix(c.Name, "_hoodie_") {
			columns = append(columns, c)
		}
	}
	return columns, writers[0].Dir
}
