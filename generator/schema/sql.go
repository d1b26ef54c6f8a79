package schema

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

// dump is the tables and types that a file's statements leave behind.
type dump struct {
	statements
	tables []*sqlTable
	// named holds each table under its full name and its bare one, in lower case, and spelt under its name as it is.
	named, spelt map[string]*sqlTable
	// types holds the types that it defines, under their full names and their bare ones.
	types    map[string]userType
	database string  // after USE
	dumped   string  // the database that mysqldump names in its opening comment
	known    dialect // of a catalogue, or of a script for Oracle
	copies   int     // of columns, by LIKE and INHERITS
}

// userType is one of PostgreSQL's domains and enums, or else a row type.
type userType struct {
	base      sqltext.Tokens
	composite *sqlTable
}

func newDump(dialect sqltext.Dialect) *dump {
	d := &dump{named: map[string]*sqlTable{}, spelt: map[string]*sqlTable{}, types: map[string]userType{}}
	d.Dialect = dialect
	return d
}

func (d *dump) defineType(path []string, t userType) {
	d.types[strings.Join(path, ".")], d.types[bare(path)] = t, t
}

type sqlTable struct {
	// name starts with home and a dot, unless home is empty.
	name, home, comment string
	columns             []*sqlColumn
	byName              map[string]*sqlColumn

	key, ordering, partitions []string
	// marks holds the words of its options, which tell the dialect.
	marks []string
	// gone marks a table that was dropped, or is a partition of another.
	gone bool
	// identity is the replica identity, if it is known. That of a partitioned table does not reach its partitions.
	identity    string
	partitioned bool
	// deferrable is said of its key. inherited marks one that others name after INHERITS.
	deferrable, unlogged, foreign, inherited bool
	// cascades marks one with a foreign key that changes its rows.
	cascades bool
	figures  Figures
	// fault, if set, says why the table cannot be read.
	fault error
}

type sqlColumn struct {
	name, comment string
	// kind starts with the type, and may go on with what follows it.
	kind                        sqltext.Tokens
	notNull, dropped, generated bool
}

func readSQL(text string) ([]entry, error) {
	if strings.Count(text, "\nCREATE TABLE ") > mostTables { // as dumps write it: the parser would keep every table until then
		return nil, refuseManyTables()
	}
	d := newDump(dialectOfFile(text))
	if d.Dialect != sqltext.SQLite && d.Dialect != sqltext.SQLServer && !strings.Contains(text, postgresMarks[0]) && matches(oracleMarks, text[:min(len(text), telling)]) {
		d.Dialect, d.known = sqltext.PostgreSQL, oracle // they quote alike
	}
	d.Lexer, d.dumped = sqltext.NewLexer(unboxed(text), d.Dialect), dumpedDatabase(text)
	for s := d.statement(); s != nil && d.err == nil; s = d.statement() {
		switch {
		case s.Take("create"):
			d.create(s)
		case s.Take("alter table", "alter foreign table"):
			d.alter(s)
		case s.Take("comment on"):
			d.commentOn(s)
		case s.Take("use"):
			d.database = strings.Join(d.path(&s), ".")
		case s.Take("drop table"):
			s.Take("if exists")
			if t := d.table(d.path(&s)); t != nil {
				t.gone = true
			}
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	entries := d.entries()
	if entries == nil {
		return nil, refuse("it has no CREATE TABLE statement", forms)
	}
	return entries, nil
}

func (d *dump) entries() (entries []entry) {
	for _, source := range d.tables {
		if !source.gone {
			entries = append(entries, entry{name: source.name, dump: d, source: source, read: func(t *table) { d.read(t, source) }})
		}
	}
	return entries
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

func (d *dump) name(s *sqltext.Tokens) string {
	t := s.Pop()
	switch {
	case t.Quote != 0:
	case d.known == oracle:
		return strings.ToUpper(t.Value())
	case d.Dialect == sqltext.PostgreSQL:
		return strings.ToLower(t.Value())
	}
	return t.Value()
}

// path reads a name with its qualifiers.
func (d *dump) path(s *sqltext.Tokens) []string {
	parts := []string{d.name(s)}
	for s.Take(".") {
		parts = append(parts, d.name(s))
	}
	return parts
}

func (d *dump) table(path []string) *sqlTable {
	if d.database != "" && len(path) == 1 {
		path = []string{d.database, path[0]}
	}
	if name := strings.Join(path, "."); d.spelt[name] != nil && d.spelt[name].name == name {
		return d.spelt[name]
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

func (d *dump) create(s sqltext.Tokens) {
	t := &sqlTable{}
	for more := true; more; {
		t.unlogged, t.foreign = t.unlogged || s.Starts("unlogged", "temporary", "temp"), t.foreign || s.Starts("foreign")
		more = s.Take("or", "replace", "external", "temporary", "temp", "global", "local", "unlogged", "foreign", "transactional", "managed")
	}
	switch {
	case s.Take("table"):
		d.createTable(t, s)
	case s.Take("domain"):
		path := d.path(&s)
		s.Take("as")
		d.defineType(path, userType{base: s})
	case s.Take("type"):
		path := d.path(&s)
		if s.Take("as"); s.Starts("enum") {
			d.defineType(path, userType{base: s})
		} else if fields, ok := s.Group(); ok {
			d.defineType(path, userType{composite: t})
			d.define(t, fields)
		}
	}
}

func (d *dump) createTable(t *sqlTable, s sqltext.Tokens) {
	s.Take("if not exists")
	start := s
	path := d.path(&s)
	if len(start) == 0 || s.Starts("partition of") || start.Starts("#") { // the last is a temporary table of SQL Server's
		return
	}
	t.name, t.home = strings.Join(path, "."), strings.Join(path[:len(path)-1], ".")
	if d.database != "" && len(path) == 1 {
		t.name, t.home = d.database+"."+t.name, d.database
	}
	if earlier := d.spelt[t.name]; earlier != nil && earlier.name == t.name {
		earlier.gone = true
	}
	if d.tables = append(d.tables, t); len(d.tables) > mostTables {
		d.err = refuseManyTables()
	}
	opens := s.Starts("(")
	switch body, ok := s.Group(); {
	case ok:
		d.define(t, body)
	case opens:
		d.faulty(t, start[0], "the list of columns is never closed", "close its bracket")
	case s.Take("like"):
		d.inherit(t, s, 0)
	default:
		d.faulty(t, start[0], "this CREATE TABLE lists no columns", "give what SHOW CREATE TABLE prints for it")
	}
	d.options(t, s)
	d.spelt[t.name], d.named[strings.ToLower(t.name)], d.named[bare(path)] = t, t, t
}

func (d *dump) faulty(t *sqlTable, at sqltext.Token, message, fix string) {
	if t.fault == nil {
		t.fault = refuseAt(at.Line, message, fix)
	}
}

// inherit copies the columns of the table that s names, and puts them at a place among t's.
func (d *dump) inherit(t *sqlTable, s sqltext.Tokens, place int) (copied int) {
	start := s
	parent := d.table(d.path(&s))
	if parent == nil {
		d.faulty(t, start.Pop(), "this table takes columns from one that the file does not define", "add that table's CREATE TABLE above it")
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
		d.faulty(t, start.Pop(), "the tables copy too many columns from each other", "list this table's own")
	}
	return copied
}

// options reads what follows the columns.
func (d *dump) options(t *sqlTable, s sqltext.Tokens) {
	for len(s) > 0 && !s.Starts("as select", "as with") {
		if s[0].Quote == 0 {
			t.marks = append(t.marks, strings.ToLower(s[0].Value()))
		}
		switch {
		case s.Take("comment"):
			s.Take("=")
			t.comment = s.Pop().Value()
		case s.Take("partitioned by"):
			list, _ := s.Group()
			d.partitionedBy(t, list)
		case s.Take("partition by range", "partition by list"):
			s.Take("columns")
			list, _ := s.Group()
			for _, part := range list.Split() {
				t.partitions = append(t.partitions, d.innermost(part))
			}
		case s.Take("partition by"):
			t.partitioned = true
		case s.Take("inherits"):
			list, _ := s.Group()
			place := 0
			for _, parent := range list.Split() {
				place += d.inherit(t, parent, place)
				if base := d.table(d.path(&parent)); base != nil {
					base.inherited = true
				}
			}
		case s.Take("tblproperties", "options", "with"):
			list, _ := s.Group()
			t.properties(list)
		default:
			s.Skip()
		}
	}
}

// partitionedBy reads Hive's further columns, or Spark's names and transforms of those that the table has.
func (d *dump) partitionedBy(t *sqlTable, list sqltext.Tokens) {
	for _, part := range list.Split() {
		if len(part) > 1 && !part[1].Is("(") {
			d.defineColumn(t, part)
		}
		if !part.Starts("bucket (", "truncate (") {
			t.partitions = append(t.partitions, d.innermost(part))
		}
	}
}

// innermost gives the column in an expression such as days(ts), or the name that starts a definition.
func (d *dump) innermost(s sqltext.Tokens) string {
	for len(s) > 2 && s[1].Is("(") {
		s = s[2:]
	}
	return d.name(&s)
}

func (t *sqlTable) properties(list sqltext.Tokens) {
	for _, pair := range list.Split() {
		if len(pair) < 2 {
			continue
		}
		switch value := pair[len(pair)-1].Value(); strings.ToLower(pair[0].Value()) {
		case "primarykey":
			t.key = strings.Split(value, ",")
		case "precombinefield", "orderingfields":
			t.ordering = strings.Split(value, ",")
		case "comment":
			t.comment = value
		}
	}
}
