// Package lineage says where each column of a pipeline's table comes from. It
// parses a Spark or Flink SELECT, and follows its names to the tables that it reads.
// What it cannot follow it marks as unknown.
//
// The package serves the hudigen command and is not a stable API.
package lineage

import (
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// Rest stands for the columns, or a struct's fields, whose names nothing declares.
const Rest = "*"

// Role is what an input does.
type Role int

// The roles. The first three feed a value, the next two choose among values, and the others act on rows.
const (
	Copy Role = iota
	Compute
	Aggregate
	Condition
	Window
	Filter
	Join
	Group
	Sort
)

func (r Role) String() string {
	return [...]string{"copy", "compute", "aggregate", "condition", "window", "filter", "join", "group", "sort"}[r]
}

// Feeds reports whether the input's value goes into the result.
func (r Role) Feeds() bool { return r <= Aggregate }

// OnRows reports whether the input picks or arranges rows.
func (r Role) OnRows() bool { return r >= Filter }

// Ref is a table's column, or a field within it.
type Ref struct {
	Table, Column string
	Field         string // dotted
}

// Path gives the column with its field.
func (r Ref) Path() string { return dotted(r.Column, r.Field) }

func (r Ref) String() string { return r.Table + "." + r.Path() }

func dotted(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// Input is one use of a column.
type Input struct {
	Ref
	Role Role
	// Unsure marks one of several columns that a name may mean.
	Unsure bool
}

// Use is all that one column does.
type Use struct {
	Ref
	Roles  []Role
	Unsure bool
}

// Uses gathers inputs by their column, in the order of their first use.
func Uses(inputs []Input) []Use {
	var uses []Use
	places := make(map[Ref]int, len(inputs))
	for _, in := range inputs {
		i, seen := places[in.Ref]
		if !seen {
			i, places[in.Ref] = len(uses), len(uses)
			uses = append(uses, Use{Ref: in.Ref, Unsure: true})
		}
		if uses[i].Unsure = uses[i].Unsure && in.Unsure; !slices.Contains(uses[i].Roles, in.Role) {
			uses[i].Roles = append(uses[i].Roles, in.Role)
		}
	}
	return uses
}

// Column is a column of the result.
type Column struct {
	// Name is Rest for all those that a star hands on from a table whose columns are not known.
	Name    string
	Type    column.Type // of no Kind if it is not known
	Comment string
	// Expression gives the value, in terms of the tables that are read.
	Expression string
	Inputs     []Input
	// Unknown says why Inputs may be wrong or incomplete.
	Unknown string
	// Unnamed says that the engine makes the name up.
	Unnamed bool
	// Total says that the value aggregates rows of the source, and Largest that it does so by MAX alone.
	Total, Largest bool

	except []string // the names that Rest does not stand for
}

// Lineage is what a query or a pipeline does with its inputs.
type Lineage struct {
	Columns []Column
	// Rows holds the inputs that filter, join, group or sort the rows.
	Rows []Input
	// Named holds every column that is named, even to no effect. Their roles mean nothing.
	Named       []Input
	Comparisons []Comparison
	// Tables lists what is read, the source first.
	Tables []string
	// FiltersByTotal says that a HAVING tests an aggregate of the source's rows.
	FiltersByTotal bool
	// FiltersByRunDate says that a WHERE or an inner join tests a column of the source against the day of the run.
	FiltersByRunDate bool
	// Unread says why the query could not be followed at all.
	Unread string
	// PastLimit says that the reason is a limit, which no pipeline's query may be past.
	PastLimit bool
	// Doubts lists the names that could not be followed.
	Doubts []string
}

// Schema is what is known of a table's columns.
type Schema struct {
	Columns []column.Column
	// Complete says that there are no others.
	Complete bool
}

// Catalog gives the proper name and the columns of a table that a query names.
type Catalog func(name string) (string, Schema)

// Column finds a column by name, in any case, among the named ones or else through a star.
func (l Lineage) Column(name string) (Column, bool) {
	values := make([]value, 0, 1)
	for _, c := range l.Columns {
		if strings.EqualFold(c.Name, name) {
			return c, true
		}
		if c.Name == Rest {
			values = append(values, value{Column: c, rest: true})
		}
	}
	v, ok := byName(values).guess(name)
	return v.Column, ok
}

// Schema gives the result's columns.
func (l Lineage) Schema() Schema {
	s := Schema{Complete: true}
	for _, c := range l.Columns {
		if c.Name == Rest || c.Unnamed {
			s.Complete = false
		} else {
			s.Columns = append(s.Columns, column.Column{Name: c.Name, Type: c.Type, Comment: c.Comment})
		}
	}
	return s
}

// Find gives the column of that name, in any case.
func (s Schema) Find(name string) (column.Column, bool) {
	i := slices.IndexFunc(s.Columns, func(c column.Column) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return column.Column{}, false
	}
	return s.Columns[i], true
}

// TableName spells a table as database.table, the way that Spark's own catalog takes a name.
func TableName(name string) string {
	name = strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, "`", "")), "spark_catalog.")
	if !strings.Contains(name, ".") {
		return "default." + name
	}
	return name
}
