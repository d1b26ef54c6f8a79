package lock

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	q "example.com/hudigen/questionnaire"
)

// NewDatabase is New for a database. The answers that all its tables have stand once.
func NewDatabase(db *design.Database) Lock {
	l := Lock{Format: format, Revision: Revision, Tables: map[string]*design.Past{}, Retired: db.Retired, Files: map[string]string{}}
	shared := maps.Clone(db.Tables[0].Basis().Answers)
	for _, d := range db.Tables {
		answers := d.Basis().Answers
		maps.DeleteFunc(shared, func(key q.Key, text string) bool { return answers[key] != text || q.ScopeOf(key) == q.OfOneTable })
	}
	for _, d := range db.Tables {
		past := d.Past()
		past.Basis.Answers = maps.Clone(past.Basis.Answers)
		maps.DeleteFunc(past.Basis.Answers, func(key q.Key, _ string) bool { _, ok := shared[key]; return ok })
		l.Tables[d.Workload.Table.Name] = past
	}
	l.Past.Basis.Answers = shared
	return l
}

// IsDatabase reports whether the lock is of a pipeline with tables.
func (l Lock) IsDatabase() bool { return len(l.Tables) > 0 }

// Split gives, for each of the tables, the lock that it would have by itself, or nil if it is new; and the pins that none has taken.
// A table is known by its name or, after a change of name, by its source. A nil lock knows none.
func (l *Lock) Split(tables []q.TableAnswers) (locks []*Lock, left map[string]*design.Past) {
	locks, left = make([]*Lock, len(tables)), map[string]*design.Past{}
	if l == nil {
		return locks, nil
	}
	maps.Copy(left, l.Retired)
	byName, bySource := map[string]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(l.Tables)) {
		whole := *l.Tables[name]
		whole.Basis.Answers = maps.Clone(l.Past.Basis.Answers)
		maps.Copy(whole.Basis.Answers, l.Tables[name].Basis.Answers)
		left[name], bySource[whole.Basis.Answers[q.KeySourceTable]] = &whole, name
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		byName[strings.ToLower(name)] = name
	}
	take := func(i int, name string) {
		if past := left[name]; past != nil && locks[i] == nil {
			locks[i] = &Lock{Format: l.Format, Revision: l.Revision, Past: *past}
			delete(left, name)
		}
	}
	for i, t := range tables {
		take(i, byName[strings.ToLower(t.Name)])
	}
	for i, t := range tables {
		take(i, bySource[t.Own.Text(q.KeySourceTable)])
	}
	return locks, left
}

// Followed gives, for the name of each table, whether the database still had it.
func (l *Lock) Followed() map[string]bool {
	followed := map[string]bool{}
	for name, past := range l.Tables {
		followed[name] = past.Basis.Answers[q.KeySourceGone] != "true"
	}
	return followed
}

// marshalDatabase encodes a table at a time, since the encoder keeps all that it is given.
func (l Lock) marshalDatabase() ([]byte, error) {
	var text strings.Builder
	var failed error
	add := func(margin string, value any) {
		data, err := escape.YAML(value)
		failed = errors.Join(failed, err)
		for line := range strings.Lines(string(data)) {
			text.WriteString(margin + line)
		}
	}
	fmt.Fprintf(&text, "version: %d\nrevision: %d\n", l.Format, l.Revision)
	add("", l.Past.Basis)
	for i, tables := range []map[string]*design.Past{l.Tables, l.Retired} {
		if len(tables) > 0 {
			text.WriteString([]string{"tables:\n", "retired:\n"}[i])
		}
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			add("  ", map[string]*design.Past{name: tables[name]})
		}
	}
	add("", struct{ Files map[string]string }{l.Files})
	data := []byte(text.String())
	if tooLarge(data) {
		return nil, q.Problems{{Key: q.KeyTables, Message: "the tables have more columns in all than a lock can hold", Fix: "divide them among several pipelines"}}
	}
	return data, failed
}

func (l Lock) checkTables() error {
	for _, tables := range []map[string]*design.Past{l.Tables, l.Retired} {
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			if tables[name] == nil || len(tables[name].Basis.Answers) == 0 {
				return fmt.Errorf("the table %.200q lacks its answers", name)
			}
			if err := tables[name].OneWay.Check(); err != nil {
				return fmt.Errorf("for the table %.200q, %w", name, err)
			}
		}
	}
	return nil
}
