package schema

import (
	"slices"
	"strings"
)

// dump is the tables and types that a file's statements leave behind.
type dump struct {
	lexer
	tables []*sqlTable
	// named holds each table under its full name and its bare one, in lower case.
	named map[string]*sqlTable
	// types holds PostgreSQL's domains and enums, and composites its row types, by their bare names.
	types      map[string]words
	composites map[string]*sqlTable
	database   string // after USE
	copies     int    // of columns, by LIKE and INHERITS
}

type sqlTable struct {
	name, comment string
	columns       []*sqlColumn
	byName        map[string]*sqlColumn

	key, ordering, partitions []string
	// marks holds the words of its options, which tell the dialect.
	marks []string
	// gone marks a table that was dropped, or is a partition of another.
	gone bool
	// logsRows marks one with a full replica identity. That of a partitioned table does not reach its partitions.
	logsRows, partitioned bool
	// fault, if set, says why the table cannot be read.
	fault func() error
}

type sqlColumn struct {
	name, comment string
	// kind starts with the type, and may go on with what follows it.
	kind             words
	notNull, dropped bool
}

func readSQL(text string) ([]entry, error) {
	if strings.Count(text, "\nCREATE TABLE ") > mostTables { // as dumps write it: the parser would keep every table until then
		return nil, refuseManyTables()
	}
	d := &dump{named: map[string]*sqlTable{}, types: map[string]words{}, composites: map[string]*sqlTable{}}
	d.text = unboxed(text)
	d.postgres = slices.ContainsFunc([]string{"-- PostgreSQL database dump", "SET standard_conforming_strings", "COMMENT ON COLUMN", "comment on column"},
		func(mark string) bool { return strings.Contains(text, mark) })
	opening := text[:min(len(text), telling)]
	d.server = !d.postgres && matches(serverMarks, opening)
	d.brackets = d.server || !d.postgres && matches(bracketMarks, opening)
	for s := words(d.statement()); s != nil && d.err == nil; s = d.statement() {
		switch {
		case s.take("create"):
			d.create(s)
		case s.take("alter table"), s.take("alter foreign table"):
			d.alter(s)
		case s.take("comment on"):
			d.commentOn(s)
		case s.take("use"):
			d.database = strings.Join(d.path(&s), ".")
		case s.take("drop table"):
			s.take("if exists")
			if t := d.table(d.path(&s)); t != nil {
				t.gone = true
			}
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	var entries []entry
	for _, source := range d.tables {
		if !source.gone {
			entries = append(entries, entry{name: source.name, read: func(t *table) { d.read(t, source) }})
		}
	}
	if entries == nil {
		return nil, refuse("it has no CREATE TABLE statement", forms)
	}
	return entries, nil
}

// unboxed takes a statement out of the box that beeline draws around SHOW CREATE TABLE.
func unboxed(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "+--") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if inner, boxed := strings.CutPrefix(strings.TrimSpace(line), "|"); boxed && !strings.Contains(inner, "createtab_stmt") {
			out.WriteString(strings.TrimSpace(strings.TrimSuffix(inner, "|")))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (d *dump) name(s *words) string {
	t := s.pop()
	if d.postgres && t.quote == 0 {
		return strings.ToLower(t.text)
	}
	return t.text
}

// path reads a name with its qualifiers.
func (d *dump) path(s *words) []string {
	parts := []string{d.name(s)}
	for s.take(".") {
		parts = append(parts, d.name(s))
	}
	return parts
}

func (d *dump) table(path []string) *sqlTable {
	if d.database != "" && len(path) == 1 {
		path = []string{d.database, path[0]}
	}
	if t := d.named[strings.ToLower(strings.Join(path, "."))]; t != nil || len(path) == 0 {
		return t
	}
	if t := d.named[strings.ToLower(path[len(path)-1])]; t != nil && !strings.Contains(t.name, ".") {
		return t
	}
	return nil
}

func bare(path []string) string { return strings.ToLower(path[len(path)-1]) }

func (d *dump) create(s words) {
	for s.starts("or", "replace", "external", "temporary", "temp", "global", "local", "unlogged", "foreign", "transactional", "managed") {
		s.pop()
	}
	switch {
	case s.take("table"):
		d.createTable(s)
	case s.take("domain"):
		name := bare(d.path(&s))
		s.take("as")
		d.types[name] = s
	case s.take("type"):
		name := bare(d.path(&s))
		if s.take("as"); s.starts("enum") {
			d.types[name] = s
		} else if fields, ok := s.group(); ok {
			d.composites[name] = &sqlTable{}
			d.define(d.composites[name], fields)
		}
	}
}

func (d *dump) createTable(s words) {
	s.take("if not exists")
	start := s
	path := d.path(&s)
	if len(start) == 0 || s.starts("partition of") || start.starts("#") { // the last is a temporary table of SQL Server's
		return
	}
	t := &sqlTable{name: strings.Join(path, ".")}
	if d.database != "" && len(path) == 1 {
		t.name = d.database + "." + t.name
	}
	if earlier := d.named[strings.ToLower(t.name)]; earlier != nil && earlier.name == t.name {
		earlier.gone = true
	}
	if d.tables = append(d.tables, t); len(d.tables) > mostTables {
		d.err = refuseManyTables()
	}
	opens := s.starts("(")
	switch body, ok := s.group(); {
	case ok:
		d.define(t, body)
	case opens:
		d.faulty(t, start[0], "the list of columns is never closed", "close its bracket")
	case s.take("like"):
		d.inherit(t, s, 0)
	default:
		d.faulty(t, start[0], "this CREATE TABLE lists no columns", "give what SHOW CREATE TABLE prints for it")
	}
	d.options(t, s)
	d.named[strings.ToLower(t.name)], d.named[bare(path)] = t, t
}

func (d *dump) faulty(t *sqlTable, at token, message, fix string) {
	if t.fault == nil {
		t.fault = func() error { return refuseAt(lineAt(d.text, at.at), message, fix) }
	}
}

// inherit copies the columns of the table that s names, and puts them at a place among t's.
func (d *dump) inherit(t *sqlTable, s words, place int) (copied int) {
	start := s
	parent := d.table(d.path(&s))
	if parent == nil {
		d.faulty(t, start.pop(), "this table takes columns from one that the file does not define", "add that table's CREATE TABLE above it")
		return 0
	}
	own := slices.Clone(t.columns[place:])
	t.columns = t.columns[:place]
	d.copies += len(parent.columns) + len(own)
	for _, c := range parent.columns {
		if d.copies > mostCopies {
			break
		}
		if !c.dropped && t.column(c.name) == nil {
			again := *c
			t.add(&again)
			copied++
		}
	}
	if t.columns = append(t.columns, own...); d.copies > mostCopies {
		d.faulty(t, start.pop(), "the tables copy too many columns from each other", "list this table's own")
	}
	return copied
}

// options reads what follows the columns.
func (d *dump) options(t *sqlTable, s words) {
	for len(s) > 0 && !s.starts("as select", "as with") {
		if s[0].quote == 0 {
			t.marks = append(t.marks, strings.ToLower(s[0].text))
		}
		switch {
		case s.take("comment"):
			s.take("=")
			t.comment = s.pop().text
		case s.take("partitioned by"):
			list, _ := s.group()
			d.partitionedBy(t, list)
		case s.take("partition by range"), s.take("partition by list"):
			s.take("columns")
			list, _ := s.group()
			for _, part := range list.split() {
				t.partitions = append(t.partitions, d.innermost(part))
			}
		case s.take("inherits"):
			list, _ := s.group()
			place := 0
			for _, parent := range list.split() {
				place += d.inherit(t, parent, place)
			}
		case s.take("tblproperties"), s.take("options"), s.take("with"):
			list, _ := s.group()
			t.properties(list)
		default:
			s.skip()
		}
	}
}

// partitionedBy reads Hive's further columns, or Spark's names and transforms of those that the table has.
func (d *dump) partitionedBy(t *sqlTable, list words) {
	for _, part := range list.split() {
		if len(part) > 1 && !part[1].is("(") {
			d.defineColumn(t, part)
		}
		if !part.starts("bucket (", "truncate (") {
			t.partitions = append(t.partitions, d.innermost(part))
		}
	}
}

// innermost gives the column in an expression such as days(ts), or the name that starts a definition.
func (d *dump) innermost(s words) string {
	for len(s) > 2 && s[1].is("(") {
		s = s[2:]
	}
	return d.name(&s)
}

func (t *sqlTable) properties(list words) {
	for _, pair := range list.split() {
		if len(pair) < 2 {
			continue
		}
		switch value := pair[len(pair)-1].text; strings.ToLower(pair[0].text) {
		case "primarykey":
			t.key = strings.Split(value, ",")
		case "precombinefield", "orderingfields":
			t.ordering = strings.Split(value, ",")
		case "comment":
			t.comment = value
		}
	}
}
