package graph

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
)

// View is a part of a graph.
type View struct {
	*Graph
	// Subject is a table or a column from Find, or zero for the whole repository.
	Subject lineage.Ref
	// Level may be empty: columns for a column, and else tables.
	Level                Level
	Upstream, Downstream bool
	// Depth is how many links to follow from the subject, or 0 for all.
	Depth int
}

func (v View) level() Level {
	if v.Subject.Column != "" {
		return cmp.Or(v.Level, Columns)
	}
	return cmp.Or(v.Level, Tables)
}

func (v View) whole() bool { return v.Subject.Table == "" }

// direction is a way along the edges.
type direction bool

const (
	up   direction = true
	down direction = false
)

func (v View) directions() (ways []direction) {
	if v.Upstream || !v.Downstream {
		ways = append(ways, up)
	}
	if v.Downstream || !v.Upstream {
		ways = append(ways, down)
	}
	return ways
}

func (v View) edges(level Level, n node, way direction) []edge {
	if way == up {
		return v.upstream(level, n)
	}
	return v.downstream(level, n)
}

func (e edge) far(way direction) node {
	if way == up {
		return e.from
	}
	return e.to
}

// roots gives the subject's nodes at a level, or all the nodes of the repository.
func (v View) roots(level Level, way direction) (nodes []node) {
	tables := []string{v.Subject.Table}
	if v.whole() {
		tables = v.tables()
	} else if database, all := strings.CutSuffix(v.Subject.Table, allTables); all {
		tables = slices.DeleteFunc(v.tables(), func(table string) bool { return v.writers[table] == nil || !strings.HasPrefix(table, database+".") })
	}
	for _, table := range tables {
		jobs := v.writers[table]
		switch {
		case level == Tables:
			nodes = append(nodes, node{Table: table})
		case level == Jobs:
			if jobs == nil && way == down && !v.whole() {
				jobs = v.readers[table]
			}
			for _, j := range jobs {
				nodes = append(nodes, node{Table: j.Name})
			}
		case v.Subject.Column != "":
			nodes = append(nodes, v.Subject)
		case jobs != nil || !v.whole():
			nodes = append(nodes, v.columnsOf(table)...)
		}
		if rows := (node{Table: table}); level == Columns && way == up && len(v.upstream(level, rows)) > 0 {
			nodes = append(nodes, rows)
		}
	}
	return nodes
}

// distances gives each node that the subject leads to one way, with its distance, in the order of a breadth-first search.
func (v View) distances(level Level, way direction, visit func(edge)) (nodes []node, distance map[node]int) {
	nodes, distance = v.roots(level, way), map[node]int{}
	for _, n := range nodes {
		distance[n] = 0
	}
	for i := 0; i < len(nodes); i++ {
		if v.Depth > 0 && distance[nodes[i]] >= v.Depth {
			break
		}
		for _, e := range v.edges(level, nodes[i], way) {
			if _, seen := distance[e.far(way)]; !seen {
				distance[e.far(way)], nodes = distance[nodes[i]]+1, append(nodes, e.far(way))
			}
			visit(e)
		}
	}
	return nodes, distance
}

// reach gives the view's nodes at a level, and shows visit its edges. In a cycle it may show one twice.
func (v View) reach(level Level, visit func(edge)) (nodes []node) {
	if v.whole() {
		nodes, _ = v.distances(level, up, visit)
		return nodes
	}
	for _, way := range v.directions() {
		found, _ := v.distances(level, way, visit)
		nodes = words.Distinct(nodes, found)
	}
	return nodes
}

// inView gives the jobs that write a table of the view, in an order in which they can run.
func (v View) inView() (tables []string, jobs []*job) {
	level, seen := Tables, map[string]bool{}
	if v.Subject.Column != "" && v.level() == Columns {
		level = Columns
	}
	for _, n := range v.reach(level, func(edge) {}) {
		if !seen[n.Table] {
			seen[n.Table], tables, jobs = true, append(tables, n.Table), append(jobs, v.writers[n.Table]...)
		}
	}
	slices.Sort(tables)
	slices.SortFunc(jobs, func(a, b *job) int { return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(a.Name, b.Name)) })
	return tables, jobs
}

// Notes says what the view cannot show of its pipelines.
func (v View) Notes() (notes []string) {
	_, jobs := v.inView()
	var coded []string
	for _, j := range jobs {
		if j.traced.Unread != "" {
			notes = append(notes, "the columns of "+j.Name+", and any table that it joins, are unknown: "+j.traced.Unread+".")
		}
		if len(j.traced.Doubts) > 0 {
			notes = append(notes, "in "+j.Name+", "+some(j.traced.Doubts, "; ")+".")
		}
		if j.OwnCode {
			coded = append(coded, j.Name)
		}
	}
	if coded != nil {
		notes = append(notes, "what the team's own code does is not traced, in "+some(coded, ", ")+".")
	}
	return notes
}

// mostListed bounds a list in a sentence.
const mostListed = 5

func some(items []string, between string) string {
	if len(items) > mostListed {
		return strings.Join(items[:mostListed], between) + between + "and more"
	}
	return strings.Join(items, between)
}

func jobNames(jobs []*job) []string {
	names := []string{}
	for _, j := range jobs {
		names = append(names, j.Name)
	}
	return names
}

// does says what an input does, unless it simply feeds the value.
func does(use lineage.Use) string {
	var remarks []string
	if !feeds(use) {
		remarks = append(remarks, strings.Join(roleNames(use), ", ")+" only")
	}
	if use.Unsure {
		remarks = append(remarks, "perhaps")
	}
	return strings.Join(remarks, ", ")
}

func feeds(use lineage.Use) bool { return slices.ContainsFunc(use.Roles, lineage.Role.Feeds) }

func roleNames(use lineage.Use) (names []string) {
	for _, role := range use.Roles {
		names = append(names, role.String())
	}
	return names
}
