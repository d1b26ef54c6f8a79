package schema

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

func (t *sqlTable) column(name string) *sqlColumn {
	if c := t.byName[strings.ToLower(name)]; c != nil && !c.dropped {
		return c
	}
	return nil
}

func (t *sqlTable) add(c *sqlColumn) {
	if t.byName == nil {
		t.byName = map[string]*sqlColumn{}
	}
	t.columns, t.byName[strings.ToLower(c.name)] = append(t.columns, c), c
}

func (t *sqlTable) rename(c *sqlColumn, name string) {
	for _, names := range [][]string{t.key, t.ordering, t.partitions} {
		if at := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, c.name) }); at >= 0 {
			names[at] = name
		}
	}
	delete(t.byName, strings.ToLower(c.name))
	c.name, t.byName[strings.ToLower(name)] = name, c
}

// define reads the list in a CREATE TABLE.
func (d *dump) define(t *sqlTable, body sqltext.Tokens) {
	for _, item := range body.Split() {
		switch {
		case d.err != nil:
			return
		case len(item) == 0, d.constraint(t, item):
		case item.Take("like"):
			d.inherit(t, item, len(t.columns))
		default:
			d.defineColumn(t, item)
		}
	}
}

// constraint reports whether an item is a constraint or an index, and notes a primary key.
func (d *dump) constraint(t *sqlTable, item sqltext.Tokens) bool {
	named := item.Take("constraint")
	if named && !item.Starts("primary key") {
		item.Pop()
	}
	if !item.Take("primary key") {
		t.cascades = t.cascades || cascades(item)
		return named || isIndex(item) || item.Starts("foreign key", "check (", "unique", "exclude using", "exclude (", "watermark for", "period for")
	}
	for len(item) > 0 && !item.Starts("(") {
		item.Pop()
	}
	list, _ := item.Group()
	t.key, t.deferrable = nil, defers(item)
	for _, part := range list.Split() {
		t.key = append(t.key, d.name(&part))
	}
	return true
}

// cascades reports whether a definition has a foreign key that deletes or changes rows.
func cascades(item sqltext.Tokens) bool {
	for ; len(item) > 0; item.Skip() {
		if item.Starts("on delete cascade", "on delete set", "on update cascade", "on update set") {
			return true
		}
	}
	return false
}

// defers reports whether a constraint may be checked as late as the commit.
func defers(rest sqltext.Tokens) bool {
	for ; len(rest) > 0 && !rest.Starts("not deferrable", "references", "unique"); rest.Skip() {
		if rest.Starts("deferrable", "initially deferred") {
			return true
		}
	}
	return false
}

// isIndex tells MySQL's `KEY name (a)` from a column that is called key, as in `key varchar(10)`; and the same for FULLTEXT and SPATIAL.
func isIndex(item sqltext.Tokens) bool {
	special := item.Take("fulltext", "spatial")
	keyed := item.Take("key", "index")
	switch {
	case special && keyed:
		return true
	case !special && !keyed, item.Starts("geometry (", "geography ("):
		return false
	case !item.Starts("("):
		item.Pop()
	}
	return item.Starts("using", "clustered", "nonclustered") || item.Take("(") && len(item) > 0 && (item[0].Quote == '`' || item[0].Quote == '[' || item[0].Quote == '"' || item[0].Quote == 0 && !isNumber(item[0].Value()))
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (d *dump) defineColumn(t *sqlTable, item sqltext.Tokens) {
	if len(item) < 2 {
		first := item.Pop()
		d.faulty(t, first, fmt.Sprintf("the column %.80q has no type", first.Value()), "give each column a name and a type")
		return
	}
	c := &sqlColumn{name: d.name(&item)}
	if t.add(c); len(t.byName) > column.MaxColumns {
		d.err = refuseWide()
	}
	t.redefine(c, item)
}

// redefine reads a column's type and what follows it.
func (t *sqlTable) redefine(c *sqlColumn, item sqltext.Tokens) {
	c.kind, c.notNull, c.comment = item, item.Starts("serial", "bigserial", "smallserial"), ""
	c.generated = item.Starts("as") // SQL Server's, which has no type
	for angle := 0; len(item) > 0; {
		switch {
		case item.Take("<"):
			angle++
		case item.Take(">"):
			angle--
		case angle > 0: // what is said here is said of a field
			item.Pop()
		case item.Take("not null"):
			c.notNull = true
		case item.Take("primary key"):
			t.key, t.deferrable = []string{c.name}, defers(item)
		case item.Starts("generated always as ("):
			c.generated = true
			item.Pop()
		case len(item) > 1 && item[1].Quote != 0 && item.Take("comment"):
			c.comment = item.Pop().Value()
		default:
			item.Skip()
		}
	}
}

func (d *dump) alter(s sqltext.Tokens) {
	s.Take("if exists")
	s.Take("only")
	t := d.table(d.path(&s))
	if t == nil {
		return
	}
	s.Take("with check", "with nocheck")
	for _, action := range s.Split() {
		switch {
		case action.Take("attach partition"):
			t.partitioned = true
			if part := d.table(d.path(&action)); part != nil {
				part.gone = true
			}
		case action.Take("replica identity"):
			action.Take("using")
			t.identity = strings.ToLower(action.Pop().Value())
		case action.Take("drop primary key"):
			t.key = nil
		case action.Take("rename to"):
			path := d.path(&action)
			t.name = t.name[:strings.LastIndex(t.name, ".")+1] + path[len(path)-1]
			d.spelt[t.name], d.named[strings.ToLower(t.name)], d.named[bare(path)] = t, t, t
		case action.Starts("comment", "set tblproperties"):
			d.options(t, action)
		case action.Take("add"):
			d.addTo(t, action)
		default:
			d.alterColumn(t, action)
		}
	}
}

func (d *dump) addTo(t *sqlTable, action sqltext.Tokens) {
	if action.Starts("partition", "if not exists partition", "default") {
		return
	}
	action.Take("column", "columns")
	if list, ok := action.Group(); ok {
		action = list
	}
	if !action.Take("if not exists") || len(action) > 0 && t.column(action[0].Value()) == nil {
		d.define(t, action)
	}
}

func (d *dump) alterColumn(t *sqlTable, action sqltext.Tokens) {
	verb := strings.ToLower(action.Pop().Value())
	if !action.Take("column") && action.Starts("constraint", "index", "key", "partition", "foreign key") {
		return
	}
	action.Take("if exists")
	c := t.column(d.name(&action))
	switch {
	case c == nil:
	case verb == "drop":
		c.dropped = true
	case verb == "rename" && action.Take("to"):
		t.rename(c, d.name(&action))
	case verb == "change":
		t.rename(c, d.name(&action))
		t.redefine(c, action)
	case verb == "modify":
		t.redefine(c, action)
	case verb != "alter":
	case action.Take("set not null"):
		c.notNull = true
	case action.Take("drop not null"):
		c.notNull = false
	case action.Take("set data type", "type"):
		c.kind = action
	case action.Take("comment"):
		c.comment = action.Pop().Value()
	case d.Dialect == sqltext.SQLServer && !action.Starts("add", "drop"):
		t.redefine(c, action)
	}
}

func (d *dump) commentOn(s sqltext.Tokens) {
	ofColumn := s.Take("column")
	if !ofColumn && !s.Take("table") {
		return
	}
	path, text := d.path(&s), ""
	if s.Take("is") && !s.Starts("null") {
		text = s.Pop().Value()
	}
	if !ofColumn {
		if t := d.table(path); t != nil {
			t.comment = text
		}
		return
	}
	if t := d.table(path[:len(path)-1]); t != nil && t.column(bare(path)) != nil {
		t.column(bare(path)).comment = text
	}
}
