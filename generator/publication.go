package generator

import (
	"slices"

	"example.com/hudigen/generator/internal/connector"
	q "example.com/hudigen/questionnaire"
)

// Publication names the one that a database's sql/source.sql makes in PostgreSQL, if any, and the tables that it puts there, but for the sources of some.
func (r *Result) Publication(but []string) (name string, tables []string) {
	if r.database == nil {
		return "", nil
	}
	for _, d := range r.database.Tables {
		w := d.Workload
		if w.Source.Envelope != q.DebeziumPostgres || w.Source.Connector != q.GeneratedConnector {
			return "", nil
		}
		if !w.Source.Gone && !slices.Contains(but, w.Table.Name) {
			tables = append(tables, w.Source.Table)
		}
	}
	return connector.ForDatabase(r.database.Whole(), nil).Connector, tables
}
