package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/lineage"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

// allTables follows a database's name in a subject that is each of its tables.
const allTables = ".*"

// Find reads TABLE or TABLE.COLUMN. A table may go without its database, or by its pipeline's name or directory.
// Those of a database's pipeline mean all the tables of that database.
// What is wrong with the text is a questionnaire.Problems.
func (g *Graph) Find(text string) (lineage.Ref, error) {
	names := g.spellings()
	text = strings.TrimSuffix(strings.TrimPrefix(text, "./"), "/")
	// The longest table wins, since a database's name may be a table's too.
	for end := len(text); end > 0; end = strings.LastIndex(text[:end], ".") {
		tables := names[strings.ToLower(text[:end])]
		if len(tables) > 1 {
			return lineage.Ref{}, problem(text[:end]+" may mean "+strings.Join(tables, " or "), "give the whole name")
		}
		if len(tables) == 0 || end < len(text) && strings.HasSuffix(tables[0], allTables) {
			continue
		}
		if end == len(text) {
			return lineage.Ref{Table: tables[0]}, nil
		}
		return g.findColumn(tables[0], text[end+1:])
	}
	return lineage.Ref{}, problem("no pipeline writes or reads "+text, g.nearestTable(text))
}

func problem(message, fix string) error { return q.Problems{{Message: message, Fix: fix}} }

// spellings gives, for each way to name a table, the tables that it may mean. A whole name means only one.
func (g *Graph) spellings() map[string][]string {
	names := map[string][]string{}
	add := func(name, table string) {
		if name = strings.ToLower(name); !slices.Contains(names[name], table) {
			names[name] = append(names[name], table)
		}
	}
	for _, j := range g.jobs {
		add(j.Name, j.Table)
		if pipeline, _, ofDatabase := strings.Cut(j.pipeline, "/"); ofDatabase {
			all := strings.TrimSuffix(j.Table, "."+short(j.Table)) + allTables
			add(pipeline, all)
			add(j.Dir, all)
		} else {
			add(j.Dir, j.Table)
		}
		add(short(j.Table), j.Table)
	}
	tables := g.tables()
	for _, table := range tables {
		if taken := names[strings.ToLower(short(table))]; taken == nil || g.writers[taken[0]] == nil { // one of ours wins over a source
			add(short(table), table)
		}
	}
	for _, table := range tables {
		names[strings.ToLower(table)] = []string{table}
	}
	return names
}

// short leaves out a table's database, or a source's kind.
func short(table string) string {
	if _, name, ok := strings.Cut(table, ":"); ok {
		return name
	}
	return table[strings.LastIndex(table, ".")+1:]
}

func (g *Graph) nearestTable(text string) string {
	tables := g.tables()
	names := slices.Clone(tables)
	for _, table := range tables {
		names = append(names, short(table))
	}
	for end := len(text); end > 0; end = strings.LastIndex(text[:end], ".") {
		// A name of fewer parts may be near only because a short column follows it.
		if near := suggest.Nearest(text[:end], names); near != "" && strings.Count(near, ".") >= strings.Count(text[:end], ".") {
			return "write " + tables[slices.Index(names, near)%len(tables)] + text[end:] + ", the nearest name"
		}
	}
	return "see `hudigen lineage` for the tables"
}

func (g *Graph) findColumn(table, path string) (lineage.Ref, error) {
	name, field, _ := strings.Cut(path, ".")
	wanted := g.node(lineage.Ref{Table: table, Column: name, Field: field})
	var names []string
	open := false
	for _, n := range g.columnsOf(table) {
		if strings.EqualFold(n.Path(), wanted.Path()) {
			return n, nil
		}
		if within(n, wanted) {
			return wanted, nil
		}
		if strings.HasSuffix(n.Path(), lineage.Rest) {
			open = true
		} else {
			names = append(names, n.Path())
		}
	}
	if open && name != "" {
		return wanted, nil
	}
	for _, j := range g.readers[table] { // a column that is gone may still have readers
		if len(j.edgesFrom(wanted)) > 0 {
			return wanted, nil
		}
	}
	fix := fmt.Sprintf("see `hudigen lineage %s --level columns`", table)
	if near := cmp.Or(suggest.Nearest(path, names), suggest.Nearest("after."+path, names)); near != "" {
		fix = "write " + table + "." + near + ", the nearest name"
	}
	if g.writers[table] == nil {
		return lineage.Ref{}, problem(fmt.Sprintf("no pipeline reads a column %s of %s", path, table), fix)
	}
	return lineage.Ref{}, problem(fmt.Sprintf("%s has no column %s", table, path), fix)
}
