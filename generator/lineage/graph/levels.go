package graph

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
)

// Level is how fine a view is.
type Level string

// The levels.
const (
	Tables  Level = "tables"
	Jobs    Level = "jobs"
	Columns Level = "columns"
)

// node is a table, a job by its name in Table, or a column. Among columns, one with no Column is a table's rows.
type node = lineage.Ref

// edge leads from what is read to what is written.
type edge struct {
	from, to node
	job      *job
	// use is set between columns.
	use lineage.Use
}

// upstream gives the edges that end at a node.
func (g *Graph) upstream(level Level, n node) (edges []edge) {
	if level == Jobs {
		for _, earlier := range g.byName[n.Table].after {
			edges = append(edges, edge{from: node{Table: earlier.Name}, to: n, job: earlier})
		}
		return edges
	}
	for _, j := range g.writers[n.Table] {
		if level == Tables {
			for _, table := range j.traced.Tables {
				edges = append(edges, edge{from: node{Table: table}, to: n, job: j})
			}
			continue
		}
		for _, use := range lineage.Uses(j.inputs(n)) {
			edges = append(edges, edge{g.node(use.Ref), n, j, use})
		}
	}
	return edges
}

// columns gives what the job writes under a name. A star over several tables has several.
func (j *job) columns(name string) []lineage.Column {
	if name == lineage.Rest {
		return slices.DeleteFunc(slices.Clone(j.traced.Columns), func(c lineage.Column) bool { return c.Name != lineage.Rest })
	}
	if c, ok := j.traced.Column(name); ok && name != "" {
		return []lineage.Column{c}
	}
	return nil
}

func (j *job) inputs(n node) (inputs []lineage.Input) {
	if n.Column == "" {
		return j.traced.Rows
	}
	for _, c := range j.columns(n.Column) {
		inputs = append(inputs, c.Inputs...)
	}
	return inputs
}

// node gives the node of a column. Fields are nodes only where no pipeline writes them.
func (g *Graph) node(ref lineage.Ref) node {
	for _, j := range g.writers[ref.Table] {
		ref.Field = ""
		if c, ok := j.schema.Find(ref.Column); ok {
			ref.Column = c.Name
		}
	}
	return ref
}

// downstream gives the edges that start at a node.
func (g *Graph) downstream(level Level, n node) (edges []edge) {
	switch {
	case level == Jobs:
		j := g.byName[n.Table]
		for _, later := range g.readers[j.Table] {
			edges = append(edges, edge{from: n, to: node{Table: later.Name}, job: j})
		}
	case level == Tables:
		for _, j := range g.readers[n.Table] {
			edges = append(edges, edge{from: n, to: node{Table: j.Table}, job: j})
		}
	case n.Column != "":
		for _, j := range g.readers[n.Table] {
			edges = append(edges, j.edgesFrom(n)...)
		}
	}
	return edges
}

// edgesFrom gives an edge to each of the job's columns that reads the column, and to its rows if they do.
func (j *job) edgesFrom(n node) (edges []edge) {
	link := func(name string, inputs []lineage.Input) {
		var reading []lineage.Input
		for _, in := range inputs {
			if within(in.Ref, n) {
				in.Ref = n
				reading = append(reading, in)
			}
		}
		for _, use := range lineage.Uses(reading) {
			edges = append(edges, edge{n, node{Table: j.Table, Column: name}, j, use})
		}
	}
	name := n.Path()[strings.LastIndex(n.Path(), ".")+1:]
	for _, c := range j.traced.Columns {
		link(c.Name, c.Inputs)
	}
	if _, named := j.schema.Find(name); !named && name != lineage.Rest {
		link(name, j.inputs(node{Column: name})) // it may come through a star
	}
	link("", j.traced.Rows)
	return edges
}

// within reports whether two references are to the same column, and one's field is or holds the other's.
func within(a, b lineage.Ref) bool {
	if !strings.EqualFold(a.Column, b.Column) || a.Table != b.Table {
		return false
	}
	x, y := strings.ToLower(a.Field)+".", strings.ToLower(b.Field)+"."
	return a.Field == "" || b.Field == "" || strings.HasPrefix(x, y) || strings.HasPrefix(y, x)
}

// columnsOf lists a table's columns: those that are written, or else those that are read.
func (g *Graph) columnsOf(table string) (nodes []node) {
	for _, j := range g.writers[table] {
		for _, c := range j.traced.Columns {
			nodes = append(nodes, node{Table: table, Column: c.Name})
		}
	}
	if g.writers[table] != nil {
		return words.Distinct(nodes)
	}
	for _, j := range g.readers[table] {
		for _, in := range slices.Concat(j.columnInputs(), j.traced.Rows) {
			if in.Table == table {
				nodes = append(nodes, in.Ref)
			}
		}
	}
	return words.Distinct(nodes)
}

// columnInputs gives all that the job's columns are made from.
func (j *job) columnInputs() (inputs []lineage.Input) {
	for _, c := range j.traced.Columns {
		inputs = append(inputs, c.Inputs...)
	}
	return inputs
}
