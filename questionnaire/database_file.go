package questionnaire

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/form"
)

// This file reads and writes what stands under tables.

// cutTable takes apart tables.NAME.KEY, of which the last two parts may be missing.
func cutTable(path string) (name string, rest Key, ok bool) {
	if strings.EqualFold(path, string(KeyTables)) {
		return "", "", true
	}
	path, ok = cutGroup(path, string(KeyTables))
	name, key, _ := strings.Cut(path, ".")
	return name, Key(key), ok
}

// holder gives the table that a key leads into, or nil, and the rest of the key.
func (a Answers) holder(key Key) (*TableAnswers, Key) {
	if !a.IsDatabase() {
		return nil, ""
	}
	if name, rest, ok := cutTable(string(key)); ok {
		return a.TableNamed(name), rest
	}
	return nil, ""
}

// tableReadings holds a reading for each table so far.
type tableReadings struct {
	inOrder []*tableReading
	byName  map[string]*tableReading // in lower case
}

type tableReading struct {
	reading
	name   string
	origin Origin
}

// readTable takes in the value at tables, at tables.NAME or below it.
func (r *reading) readTable(name string, rest Key, n *yaml.Node, line int) {
	if (name == "" || rest == "") && n.Kind != yaml.MappingNode && !form.IsNull(n) {
		key, fix := KeyTables, "write each table's name, with its answers under it; patterns go in source.tables"
		if name != "" {
			key, fix = key.Entry(name), "write its answers under it, such as source.table and columns"
		}
		r.report(key, form.Fail(n, "expected a map", fix))
		return
	}
	if name == "" {
		for key, value := range form.Entries(n) {
			name, rest, _ := strings.Cut(form.Trim(key.Value), ".")
			if name == "" || rest != "" && value.Kind == yaml.MappingNode && !isGroup(rest) && !isKey(rest) {
				name, rest = cmp.Or(key.Value, " "), "" // a bad name, such as public.orders
			}
			if len(r.problems) <= form.MaxFaults {
				r.readTable(name, Key(rest), value, key.Line)
			}
		}
		return
	}
	t, faults := r.table(name, line, rest == "")
	if r.report(KeyTables.Entry(fmt.Sprintf("%.100s", name)), faults); faults != nil {
		return
	}
	if rest == "" {
		t.group("", n, false)
	} else {
		t.read(string(rest), n, line, false)
	}
	r.problems, t.problems = append(r.problems, TableAnswers{Name: name}.within(t.problems)...), nil
}

func isKey(path string) bool {
	q, _ := Find(canonical(path))
	return q != nil || strings.EqualFold(path, agreedGroup)
}

// table finds or starts the reading of a table. whole means that all its answers follow.
func (r *reading) table(name string, line int, whole bool) (*tableReading, form.Faults) {
	t := r.tables.byName[strings.ToLower(name)]
	switch err := checkIdentifier(name); {
	case err != nil:
		return nil, form.Faults{{Line: line, Message: err.Error(), Fix: renameTable}}
	case t != nil && (t.name != name || whole && t.lines != nil):
		return nil, form.Faults{{Line: line, Message: fmt.Sprintf("two tables would be stored as %s, the first on line %d", t.name, t.origin.Line), Fix: renameTable}}
	case t != nil:
		return t, nil
	case len(r.tables.inOrder) >= MaxTables:
		return nil, form.Faults{{Line: line, Message: fmt.Sprintf("there are more than %d tables", MaxTables), Fix: "divide them among several pipelines"}}
	case r.tables.byName == nil:
		r.tables.byName = map[string]*tableReading{}
	}
	t = &tableReading{reading{file: r.file, inTable: true}, name, Origin{File: r.file, Line: line}}
	r.tables.inOrder, r.tables.byName[strings.ToLower(name)] = append(r.tables.inOrder, t), t
	return t, nil
}

func (r *reading) tableAnswers() (tables []TableAnswers) {
	for _, t := range r.tables.inOrder {
		tables = append(tables, TableAnswers{Name: t.name, Own: t.answers(), origin: t.origin})
	}
	return tables
}

// setInTable is Set and Apply for a key under tables. One answer is left to change. A whole table is replaced, or removed by null.
func (a *Answers) setInTable(name string, rest Key, value string, change func(own *Answers) error) error {
	if name == "" {
		return Problems{{Key: KeyTables, Message: "no table is named", Fix: "write it like tables.orders.size.projected"}}
	}
	t, held := TableAnswers{Name: name}, a.TableNamed(name)
	if held != nil {
		t = *held
		t.Own = t.Own.Clone()
	}
	switch {
	case rest != "":
		if problems := t.within(AsProblems(change(&t.Own))); len(problems) > 0 {
			return problems
		}
	case strings.EqualFold(form.Trim(value), removal) && held == nil:
		return Problems{a.noSuchTable(name)}
	case strings.EqualFold(form.Trim(value), removal):
		a.Clear(t.Key(""))
		return nil
	default:
		var r reading
		node, faults := form.Typed(value)
		if r.report(t.Key(""), faults); faults == nil {
			r.readTable(name, "", node, 0)
		}
		if len(r.problems) > 0 {
			return r.problems.err()
		}
		t.Own = r.tableAnswers()[0].Own
		t.Own.renameColumns()
	}
	if problems := t.misplaced(); len(problems) > 0 {
		return problems
	}
	if held == nil {
		return a.AddTable(name, t.Own)
	}
	a.Tables = slices.Clone(a.Tables) // a copy of the answers may share them
	*a.TableNamed(name) = t
	return nil
}

// tree gives the table's answers in few lines, as a file may have hundreds of tables.
func (t TableAnswers) tree() *yaml.Node {
	root := t.Own.tree(form.Mapping())
	for key, value := range form.Entries(root) {
		switch key.Value {
		case string(KeyColumns):
			*value = *columnLines(t.Own.Columns)
		case "measured":
			value.Style = yaml.FlowStyle
		}
	}
	return root
}

func columnLines(columns []column.Column) *yaml.Node { return form.Prose(column.FormatLines(columns)) }

// tablePair is a table now and earlier. One side may be nil.
type tablePair struct {
	name     string
	now, was *TableAnswers
}

// pairTables gives the tables that have left first.
func pairTables(now, earlier Answers) (pairs []tablePair) {
	left := map[string]*TableAnswers{}
	for i, t := range earlier.Tables {
		left[t.Name] = &earlier.Tables[i]
	}
	for i, t := range now.Tables {
		pairs = append(pairs, tablePair{t.Name, &now.Tables[i], left[t.Name]})
		delete(left, t.Name)
	}
	var gone []tablePair
	for _, t := range earlier.Tables {
		if left[t.Name] != nil {
			gone = append(gone, tablePair{t.Name, nil, left[t.Name]})
		}
	}
	return append(gone, pairs...)
}

// storeTables brings the tables in the text up to date. New ones go last.
func (a Answers) storeTables(text *form.Document, earlier Answers) {
	added, changes := form.Mapping(), map[string]func(*form.Document, []string){}
	for _, pair := range pairTables(a, earlier) {
		switch {
		case pair.was == nil:
			form.Put(added, pair.name, pair.now.tree())
		case pair.now == nil:
			changes[pair.name] = (*form.Document).Delete
		default:
			if keys := pair.now.Own.changedHere(pair.was.Own); len(keys) > 0 {
				changes[pair.name] = func(part *form.Document, path []string) {
					for _, key := range keys {
						pair.now.Own.store(part, path, &pair.was.Own, key)
					}
				}
			}
		}
	}
	text.ChangeEntries(string(KeyTables), changes)
	text.AddEntries(string(KeyTables), added)
}
