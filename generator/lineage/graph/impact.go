package graph

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/mermaid"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/questionnaire/column"
)

// Change is what becomes of a table's columns.
type Change struct {
	Pipeline, Table string
	Before, After   lineage.Schema
	// Gone says that the pipeline no longer writes a table of this name.
	Gone bool
}

// MayBreak reports whether a column is, or may be, removed or retyped.
func (c Change) MayBreak() bool {
	return c.Gone || (c.After.Complete && !c.Before.Complete) ||
		slices.ContainsFunc(c.Before.Columns, func(col column.Column) bool { return c.fate(lineage.Ref{Column: col.Name}) != "" })
}

// fate says what becomes of a column or a field, or gives "" if nothing is known to.
func (c Change) fate(ref lineage.Ref) string {
	const removed = "is removed"
	before, had := c.Before.Find(ref.Column)
	after, has := c.After.Find(ref.Column)
	switch {
	case ref.Column == lineage.Rest || strings.HasPrefix(ref.Column, "_hoodie_") && !had:
		return ""
	case !has && c.After.Complete && (had || !c.Before.Complete):
		return removed
	}
	was, is := before.Type, after.Type
	for name := range strings.SplitSeq(ref.Field, ".") {
		x, y := innermost(was, is)
		old, had := lineage.Schema{Columns: x.Fields}.Find(name)
		field, has := lineage.Schema{Columns: y.Fields}.Find(name)
		if !had || y.Kind != column.Struct {
			break
		}
		if was, is = old.Type, field.Type; !has {
			return removed
		}
	}
	if was.Kind == "" || is.Kind == "" || plain(was).String() == plain(is).String() {
		return ""
	}
	return fmt.Sprintf("changes from %s to %s", plain(was), plain(is))
}

// innermost looks inside the arrays that two types both are.
func innermost(a, b column.Type) (column.Type, column.Type) {
	for a.Kind == column.Array && b.Kind == column.Array {
		a, b = *a.Element, *b.Element
	}
	return a, b
}

// plain drops the comments and NOT NULLs of a type's fields.
func plain(t column.Type) column.Type {
	if t.Element != nil {
		element := plain(*t.Element)
		t.Element = &element
	}
	t.Fields = slices.Clone(t.Fields)
	for i, f := range t.Fields {
		t.Fields[i] = column.Column{Name: f.Name, Type: plain(f.Type)}
	}
	return t
}

// Break is a change to something that another pipeline reads.
type Break struct {
	// Subject is table.column, or the table if it is all of it. Fate ends a sentence about it.
	Subject, Fate string
	// Reader is the pipeline, and Owner that of its table.
	Reader, Owner string
	// Unsure says that it only may read the subject.
	Unsure bool
	// Feeds lists the reader's columns that rest on the subject, and Rows what the subject does to its rows.
	Feeds, Rows []string
}

// Reading says what the reader does with the subject. name marks a name up.
func (b Break) Reading(name func(string) string) string {
	text := name(b.Reader)
	if b.Owner != "" {
		text += " (owner: " + name(b.Owner) + ")"
	}
	text += map[bool]string{false: " reads it", true: " may read it"}[b.Unsure]
	var uses, names []string
	for _, fed := range b.Feeds {
		names = append(names, name(fed))
	}
	if names != nil {
		uses = append(uses, " for "+some(names, ", "))
	}
	if b.Rows != nil {
		uses = append(uses, " to "+strings.Join(b.Rows, " and ")+" rows")
	}
	return text + strings.Join(uses, ", and")
}

// Breaks gives what a change does to the graph's other pipelines. The graph may have the table as it was or as it will be.
func (g *Graph) Breaks(c Change) (breaks []Break) {
	if c.Gone {
		if slices.ContainsFunc(g.writers[c.Table], func(j *job) bool { return j.pipeline != c.Pipeline }) {
			return nil // another pipeline has taken it over
		}
		for _, j := range slices.Concat(g.readers[c.Table], g.readers[c.Table+"_ro"], g.readers[c.Table+"_rt"]) {
			breaks = append(breaks, Break{Subject: c.Table, Fate: "is no longer written", Reader: j.Name, Owner: j.Owner})
		}
		return breaks
	}
	for _, j := range g.readers[c.Table] {
		if j.Table != c.Table {
			breaks = append(breaks, g.breaksOf(j, c)...)
		}
	}
	slices.SortStableFunc(breaks, func(a, b Break) int { return strings.Compare(a.Subject, b.Subject) })
	return breaks
}

// breaksOf traces a reader against the table as it was.
func (g *Graph) breaksOf(reader *job, c Change) (breaks []Break) {
	j := &job{Entry: reader.Entry}
	j.traced = j.Trace(func(name string) (string, lineage.Schema) {
		name, schema := g.catalog(name)
		if name == c.Table {
			schema = c.Before
		}
		return name, schema
	})
	j.schema = j.traced.Schema()
	inputs := slices.Concat(j.traced.Named, j.traced.Rows, j.columnInputs())
	if j.traced.Unread != "" {
		for _, col := range c.Before.Columns {
			if lineage.Mentions(j.Transform, col.Name) {
				inputs = append(inputs, lineage.Input{Ref: lineage.Ref{Table: c.Table, Column: col.Name}, Unsure: true})
			}
		}
	}
	for _, use := range lineage.Uses(inputs) {
		if use.Table != c.Table {
			continue
		}
		b := Break{Subject: use.String(), Fate: c.fate(use.Ref), Reader: j.Name, Owner: j.Owner, Unsure: use.Unsure}
		if b.Fate == "" {
			continue
		}
		for _, e := range j.edgesFrom(use.Ref) {
			if e.to.Column == "" {
				b.Rows = roleNames(e.use)
			} else {
				b.Feeds = append(b.Feeds, e.to.String())
			}
		}
		breaks = append(breaks, b)
	}
	return breaks
}

// Diagram draws breaks as a flowchart.
func Diagram(breaks []Break) []string {
	var chart mermaid.Chart
	for _, b := range breaks {
		subject, reader := mermaid.Node{ID: b.Subject, Lines: []string{b.Subject, b.Fate}}, mermaid.Node{ID: " " + b.Reader, Lines: []string{b.Reader}}
		chart.Link(subject, reader, strings.Join(b.Rows, ", "), b.Feeds == nil && b.Rows != nil)
	}
	return chart.Lines()
}
