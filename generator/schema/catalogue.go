package schema

import (
	"fmt"
	"slices"
	"time"

	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// Catalogue is what a live database says of itself. Its types are spelt as its own dump spells them, and are read by the same code.
type Catalogue struct {
	// Feed tells the database, by the envelope of its changes.
	Feed   q.Envelope
	Tables []Relation
	// Domains holds PostgreSQL's domains and enums, and Composites its row types.
	Domains    []Domain
	Composites []Relation
	// Published has, for each of PostgreSQL's publications that lists its tables, whether each of those logs whole rows in all its partitions.
	Published map[string]map[string]bool
	// Date is the day on which it was read, as YYYY-MM-DD.
	Date string
	// Counted is how long the server has counted changes for, or 0 if it does not show them.
	Counted time.Duration
	// Hidden, if set, says why the user may not see every table.
	Hidden *q.Problem
	Notes  []string
}

// Relation is a table or a row type. Home is its schema in PostgreSQL, and its database in MySQL.
type Relation struct {
	Home, Name, Comment string
	Columns             []Attribute
	Key                 []string
	// PartitionBy is what follows those words in its definition.
	PartitionBy string
	// Identity is the replica identity, as source.replica_identity takes it.
	Identity                                 string
	Deferrable, Unlogged, Foreign, Inherited bool
	// Cascades means that a foreign key changes its rows, and the log does not show that.
	Cascades bool
	// Denied, if set, says why the user does not see all of it.
	Denied  *q.Problem
	Figures Figures
}

// Attribute is a column.
type Attribute struct {
	Name, Type, Comment string
	NotNull, Generated  bool
}

// Domain gives a type another name.
type Domain struct{ Home, Name, Type string }

// Figures are a table's statistics. Each is nil where the server has none.
type Figures struct{ Bytes, Rows, Inserts, Updates, Deletes *int64 }

// FromCatalogue reads a catalogue as Read reads a dump. name is the database's address, with no password in it.
func FromCatalogue(name string, c Catalogue) (*File, error) {
	d := newDump(sqltext.MySQL)
	if d.known = mysql; c.Feed == q.DebeziumPostgres {
		d.Dialect, d.known = sqltext.PostgreSQL, postgres
	}
	for _, domain := range c.Domains {
		d.defineType([]string{domain.Home, domain.Name}, userType{base: sqltext.Code(domain.Type, d.Dialect)})
	}
	for _, r := range c.Composites {
		d.defineType([]string{r.Home, r.Name}, userType{composite: d.described(r)})
	}
	for _, r := range c.Tables {
		d.tables = append(d.tables, d.described(r))
	}
	switch {
	case len(d.tables) > mostTables:
		return nil, locate(name, refuse(fmt.Sprintf("it has more than %d tables", mostTables), "dump those that the pipeline reads, and name that file"))
	case d.tables == nil && c.Hidden != nil:
		return nil, locate(name, q.Problems{*c.Hidden})
	case d.tables == nil:
		return nil, locate(name, refuse("it has no tables", "name the database that has them, at the end of the URL"))
	}
	return &File{path: name, tables: d.entries(), live: &c}, nil
}

// Unprepared names those of the tables that a publication lacks, or that do not log whole rows. It names none before the publication is made.
func (f *File) Unprepared(publication string, tables []string) []string {
	if f.live == nil || f.live.Published[publication] == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(tables), func(table string) bool { return f.live.Published[publication][table] })
}

func (d *dump) described(r Relation) *sqlTable {
	t := &sqlTable{
		name: r.Home + "." + r.Name, home: r.Home, comment: r.Comment, key: r.Key, identity: r.Identity,
		deferrable: r.Deferrable, unlogged: r.Unlogged, foreign: r.Foreign, inherited: r.Inherited, cascades: r.Cascades, figures: r.Figures,
	}
	for _, a := range r.Columns {
		t.add(&sqlColumn{name: a.Name, comment: a.Comment, kind: sqltext.Code(a.Type, d.Dialect), notNull: a.NotNull, generated: a.Generated})
	}
	if r.PartitionBy != "" {
		d.options(t, sqltext.Code("partition by "+r.PartitionBy, d.Dialect))
	}
	if r.Denied != nil {
		t.fault = q.Problems{*r.Denied}
	}
	return t
}
