package schema

import (
	"fmt"
	"slices"
	"strings"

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
func (d *dump) define(t *sqlTable, body words) {
	for _, item := range body.split() {
		switch {
		case d.err != nil:
			return
		case len(item) == 0, d.constraint(t, item):
		case item.take("like"):
			d.inherit(t, item, len(t.columns))
		default:
			d.defineColumn(t, item)
		}
	}
}

// constraint reports whether an item is a constraint or an index, and notes a primary key.
func (d *dump) constraint(t *sqlTable, item words) bool {
	named := item.take("constraint")
	if named && !item.starts("primary key") {
		item.pop()
	}
	if !item.take("primary key") {
		return named || isIndex(item) || item.starts("foreign key", "check (", "unique", "exclude using", "exclude (", "watermark for", "period for")
	}
	for len(item) > 0 && !item.starts("(") {
		item.pop()
	}
	list, _ := item.group()
	t.key = nil
	for _, part := range list.split() {
		t.key = append(t.key, d.name(&part))
	}
	return true
}

// isIndex tells MySQL's `KEY name (a)` from a column that is called key, as in `key varchar(10)`; and the same for FULLTEXT and SPATIAL.
func isIndex(item words) bool {
	special := item.take("fulltext") || item.take("spatial")
	keyed := item.take("key") || item.take("index")
	switch {
	case special && keyed:
		return true
	case !special && !keyed, item.starts("geometry (", "geography ("):
		return false
	case !item.starts("("):
		item.pop()
	}
	return item.starts("using", "clustered", "nonclustered") || item.take("(") && len(item) > 0 && (item[0].quote == '`' || item[0].quote == '[' || item[0].quote == '"' || item[0].quote == 0 && !isNumber(item[0].text))
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (d *dump) defineColumn(t *sqlTable, item words) {
	if len(item) < 2 {
		first := item.pop()
		d.faulty(t, first, fmt.Sprintf("the column %.80q has no type", first.text), "give each column a name and a type")
		return
	}
	c := &sqlColumn{name: d.name(&item)}
	if t.add(c); len(t.byName) > column.MaxColumns {
		d.err = refuseWide()
	}
	t.redefine(c, item)
}

// redefine reads a column's type and what follows it.
func (t *sqlTable) redefine(c *sqlColumn, item words) {
	c.kind, c.notNull, c.comment = item, item.starts("serial", "bigserial", "smallserial"), ""
	for angle := 0; len(item) > 0; {
		switch {
		case item.take("<"):
			angle++
		case item.take(">"):
			angle--
		case angle > 0: // what is said here is said of a field
			item.pop()
		case item.take("not null"):
			c.notNull = true
		case item.take("primary key"):
			t.key = []string{c.name}
		case len(item) > 1 && item[1].quote != 0 && item.take("comment"):
			c.comment = item.pop().text
		default:
			item.skip()
		}
	}
}

func (d *dump) alter(s words) {
	s.take("if exists")
	s.take("only")
	t := d.table(d.path(&s))
	if t == nil {
		return
	}
	_ = s.take("with check") || s.take("with nocheck")
	for _, action := range s.split() {
		switch {
		case action.take("attach partition"):
			t.partitioned = true
			if part := d.table(d.path(&action)); part != nil {
				part.gone = true
			}
		case action.take("replica identity"):
			t.logsRows = action.starts("full")
		case action.take("drop primary key"):
			t.key = nil
		case action.take("rename to"):
			path := d.path(&action)
			t.name = t.name[:strings.LastIndex(t.name, ".")+1] + path[len(path)-1]
			d.named[strings.ToLower(t.name)], d.named[bare(path)] = t, t
		case action.starts("comment", "set tblproperties"):
			d.options(t, action)
		case action.take("add"):
			d.addTo(t, action)
		default:
			d.alterColumn(t, action)
		}
	}
}

func (d *dump) addTo(t *sqlTable, action words) {
	if action.starts("partition", "if not exists partition", "default") {
		return
	}
	_ = action.take("column") || action.take("columns")
	if list, ok := action.group(); ok {
		action = list
	}
	if !action.take("if not exists") || len(action) > 0 && t.column(action[0].text) == nil {
		d.define(t, action)
	}
}

func (d *dump) alterColumn(t *sqlTable, action words) {
	verb := strings.ToLower(action.pop().text)
	if !action.take("column") && action.starts("constraint", "index", "key", "partition", "foreign key") {
		return
	}
	action.take("if exists")
	c := t.column(d.name(&action))
	switch {
	case c == nil:
	case verb == "drop":
		c.dropped = true
	case verb == "rename" && action.take("to"):
		t.rename(c, d.name(&action))
	case verb == "change":
		t.rename(c, d.name(&action))
		t.redefine(c, action)
	case verb == "modify":
		t.redefine(c, action)
	case verb != "alter":
	case action.take("set not null"):
		c.notNull = true
	case action.take("drop not null"):
		c.notNull = false
	case action.take("set data type"), action.take("type"):
		c.kind = action
	case action.take("comment"):
		c.comment = action.pop().text
	case d.server && !action.starts("add", "drop"):
		t.redefine(c, action)
	}
}

func (d *dump) commentOn(s words) {
	ofColumn := s.take("column")
	if !ofColumn && !s.take("table") {
		return
	}
	path, text := d.path(&s), ""
	if s.take("is") && !s.starts("null") {
		text = s.pop().text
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
