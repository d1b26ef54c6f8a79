package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Database is the chosen tables of a dump or a catalogue, each with the answers that those give.
type Database struct {
	Tables []q.TableAnswers
	// Feed is the envelope of its changes, or is empty if a dump does not show whose it is.
	Feed  q.Envelope
	Notes []string
}

// Database reads the tables that are chosen. One that stored has keeps its name, and what the source does not tell.
func (f *File) Database(c Choice, stored q.Answers) (Database, error) {
	db, err := f.database(c, stored)
	if err != nil {
		return Database{}, locate(f.path, err)
	}
	return db, nil
}

func (f *File) database(c Choice, stored q.Answers) (db Database, err error) {
	if f.tables[0].source == nil {
		return db, refuse("patterns choose among the tables of a database, and this is no dump of one", "name a database's URL, or a file of CREATE TABLE statements")
	}
	var all []member
	for _, e := range f.tables {
		all, db.Feed = append(all, e.member(stored.Name)), cmp.Or(db.Feed, e.feed())
	}
	var hidden *q.Problem
	if f.live != nil {
		hidden = f.live.Hidden
	}
	chosen, notes, err := c.choose(all, hidden)
	if err != nil {
		return db, err
	}
	if len(chosen) > q.MaxTables {
		return db, refuse(fmt.Sprintf("the patterns take %d tables, and one pipeline holds %d", len(chosen), q.MaxTables), "narrow them, and give the rest a pipeline of their own")
	}
	db.Tables, err = named(chosen, stored)
	problems := q.AsProblems(err)
	var digest digest
	for i, m := range chosen {
		own, t, err := f.answersOf(m, db.Tables[i].Own, cmp.Or(stored.Source.Envelope, db.Feed))
		for _, p := range q.AsProblems(err) {
			p.Message, p.Fix = m.whole()+": "+p.Message, strings.TrimPrefix(p.Fix+"; or ", "; or ")+"leave it out with --skip-tables "+exactly(m.whole())
			problems = append(problems, p)
		}
		if db.Tables[i].Own = own; err == nil {
			digest.add(m, t)
		}
	}
	if len(problems) > mostListed {
		problems = append(problems[:mostListed], q.Problem{Message: fmt.Sprintf("there are %d more faults", len(problems)-mostListed)})
	}
	if problems != nil {
		return db, problems
	}
	db.Notes = slices.Concat(notes, f.figureNotes(), digest.notes())
	return db, nil
}

var wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z0-9])([A-Z])`) })

// lakeName is in lower case, since catalogs keep no other: UserRoles is user_roles.
func lakeName(name string) string {
	valid := column.ValidName(name)
	if hash, made := strings.CutPrefix(valid, "col_"); made && !strings.Contains(name, "col") { // it has no Latin letter
		valid = "table_" + hash
	}
	return strings.ToLower(wordStart().ReplaceAllString(valid, "${1}_$2"))
}

func isUsual(home string) bool { return home == "public" || home == "dbo" }

// named gives each table its name in the lake, and the answers that it has already.
// Of tables that differ only in their schema, all but those of the usual one take it into their names.
func named(chosen []member, stored q.Answers) ([]q.TableAnswers, error) {
	known, homes, owners := map[string]q.TableAnswers{}, map[string][]string{}, map[string]string{}
	begun := map[string]q.Answers{} // by --set, before the table was read
	for _, t := range stored.Tables {
		if t.Own.Source.Table != "" {
			known[t.Own.Source.Table], owners[strings.ToLower(t.Name)] = t, t.Own.Source.Table
		} else {
			begun[strings.ToLower(t.Name)] = t.Own
		}
	}
	for _, m := range chosen {
		name := lakeName(m.bare)
		homes[name] = append(homes[name], m.home)
	}
	var problems q.Problems
	tables := make([]q.TableAnswers, len(chosen))
	for i, m := range chosen {
		if t, ok := known[m.whole()]; ok {
			tables[i] = t
			continue
		}
		name := lakeName(m.bare)
		elsewhere := slices.ContainsFunc(homes[name], func(home string) bool { return home != m.home })
		taken := owners[name] != "" && !strings.HasPrefix(owners[name], m.home+".")
		if taken || elsewhere && !isUsual(m.home) {
			name = lakeName(m.home + "_" + m.bare)
		}
		if other := owners[name]; other != "" {
			problems = append(problems, q.Problem{
				Message: fmt.Sprintf("%s and %s would both be the table %s", other, m.whole(), name),
				Fix: fmt.Sprintf("name one yourself, as with --set %s; or leave it out with --skip-tables %s",
					shell.Word("tables."+name+"_2.source.table="+m.whole()), exactly(m.whole())),
			})
		}
		tables[i].Name, owners[name] = name, m.whole()
		if t, ok := begun[name]; ok {
			tables[i].Own = t
		}
	}
	if problems != nil {
		return tables, problems
	}
	return tables, nil
}

// unfollowable says why no change feed can keep a copy equal to the table, or is empty.
func (t *sqlTable) unfollowable() string {
	switch {
	case t.unlogged:
		return "it is unlogged, so no feed sees its changes"
	case t.foreign:
		return "it is a foreign table, so no feed sees its changes"
	case t.inherited:
		return "other tables inherit from it, so its snapshot would have their rows, and its feed would lack their changes"
	}
	return ""
}

// answersOf gives all that the source says of a table.
func (f *File) answersOf(m member, stored q.Answers, feed q.Envelope) (own q.Answers, t *table, err error) {
	if why := m.source.unfollowable(); why != "" {
		return own, nil, refuse(why, "")
	}
	if m.source.fault == nil && len(m.source.columns) == 0 {
		return own, nil, refuse("it has no columns", "")
	}
	stored.Source.Envelope = feed
	s, t, err := f.read(m.entry, stored)
	if err != nil {
		return own, nil, err
	}
	facts, key := f.facts(m), t.named(t.key)
	if key == nil && t.key != nil {
		return own, nil, refuse("its primary key has a column that is skipped, or that the feed does not send", "")
	}
	if key != nil && !m.source.deferrable {
		facts[q.KeyRecordsKey] = q.ListText(column.Names(key))
		maps.Copy(facts, f.layout(m.source, t, key))
	}
	if text := t.oneLine(); text != "" {
		facts[q.KeyTableDescription] = strconv.Quote(text)
	}
	if feed != q.DebeziumPostgres {
		delete(facts, q.KeySourceReplicaIdentity)
	}
	err = own.SetSchema(s)
	for _, key := range slices.Sorted(maps.Keys(facts)) {
		err = errors.Join(err, own.Set(key, facts[key]))
	}
	return own, t, err
}

// digest gathers the notes of many tables, so that each kind is said once.
type digest struct {
	table
	renamed, keyless, deferrable, unsent, absent, homeless []string
}

func (d *digest) add(m member, t *table) {
	note := func(list *[]string, holds bool) {
		if holds {
			*list = append(*list, m.whole())
		}
	}
	note(&d.renamed, len(t.headers) > 0)
	note(&d.keyless, len(t.key) == 0)
	note(&d.deferrable, len(t.key) > 0 && m.source.deferrable)
	note(&d.homeless, m.source.home == "" && m.dump.dumped == "" && !isUsual(m.home))
	for _, name := range t.unsent {
		d.unsent = append(d.unsent, m.bare+"."+name)
	}
	for _, name := range t.absent {
		d.absent = append(d.absent, m.bare+"."+name)
	}
	for _, s := range t.standIns {
		s.path = slices.Concat([]string{m.bare}, s.path)
		d.standIns = append(d.standIns, s)
	}
}

func (d *digest) notes() (notes []string) {
	for _, kind := range []struct {
		names []string
		says  string
	}{
		{d.homeless, "The file does not say where its tables are, so the pipeline's name stands for that: %s. If it is wrong, start the file with USE and the right name."},
		{d.keyless, "With no primary key, kept as a log of changes: %s. If some columns are unique and never null, give those as its records.key for a mirror."},
		{d.deferrable, "Kept as a log of changes, since two rows can share a deferrable key within a transaction: %s."},
		{d.unsent, unsentNote},
		{d.absent, absentNote},
		{d.renamed, "Some columns are stored under other names, which source.headers lists, in: %s."},
	} {
		if kind.names != nil {
			notes = append(notes, fmt.Sprintf(kind.says, listed(kind.names)))
		}
	}
	return append(notes, d.standInNotes(listed)...)
}
