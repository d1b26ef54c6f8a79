package schema

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

// Choice says which tables of a database are meant. A pattern is a glob, for a table's whole name or for that without its schema.
type Choice struct {
	Tables, SkipTables []string
	// Fresh lists those of the patterns that are new. A stored one may have come to match nothing.
	Fresh []string
	// Listed holds the tables that are chosen whatever the patterns, each as schema.table.
	Listed map[string]bool
}

// signalTables are those that sql/source.sql makes for a connector.
var signalTables = []string{"hudigen_*_signals", "hudigen.*"}

// glob is path.Match for names, in which a slash is a character as any other.
func glob(pattern, name string) (bool, error) {
	return path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
}

// exactly gives the pattern that matches only that name, quoted for a shell.
func exactly(name string) string { return shell.Word(q.Exactly(name)) }

// member is a table of a database.
type member struct {
	entry
	home, bare string
}

func (m member) whole() string { return m.home + "." + m.bare }

func (m member) matches(pattern string) bool {
	whole, _ := glob(pattern, m.whole())
	bare, _ := glob(pattern, m.bare)
	return whole || bare
}

// Matches reports whether any of the patterns matches a table, which is written as schema.table.
func Matches(patterns []string, table string) bool {
	home, bare, _ := strings.Cut(table, ".")
	return slices.ContainsFunc(patterns, member{home: home, bare: bare}.matches)
}

// member gives a table its schema, or else the likeliest one.
func (e entry) member(otherwise string) member {
	home := e.source.home
	bare := strings.TrimPrefix(e.name, home+".")
	usual := map[q.Envelope]string{q.DebeziumPostgres: "public", q.DebeziumSQLServer: "dbo"}[e.feed()]
	return member{e, cmp.Or(home, e.dump.dumped, usual, otherwise), bare}
}

var feeds = map[dialect]q.Envelope{postgres: q.DebeziumPostgres, mysql: q.DebeziumMySQL, sqlServer: q.DebeziumSQLServer, oracle: q.DebeziumOracle}

// feed gives the envelope that the changes of the table's database would have, if that is known.
func (e entry) feed() q.Envelope {
	if e.source == nil {
		return ""
	}
	return feeds[e.dump.dialectOf(e.source)]
}

// choose gives the tables that the patterns take, and a note for each pattern that matches none.
func (c Choice) choose(all []member, hidden *q.Problem) (chosen []member, notes []string, err error) {
	var problems q.Problems
	for _, pattern := range slices.Concat(c.Tables, c.SkipTables) {
		if _, err := glob(pattern, ""); err != nil {
			problems = append(problems, q.Problem{Message: fmt.Sprintf("%.80q is not a pattern", pattern), Fix: `close its [, or write \[ for the character itself`})
		}
	}
	if problems != nil {
		return nil, nil, problems
	}
	for _, pattern := range c.Tables {
		found := slices.ContainsFunc(all, func(m member) bool { return m.matches(pattern) })
		switch {
		case hidden != nil && (!found || strings.ContainsAny(pattern, "*?[")):
			return nil, nil, refuse(hidden.Message, hidden.Fix+", or give the exact name of each table that the user may read, with no wildcard")
		case !found && slices.Contains(c.Fresh, pattern):
			problems = append(problems, unmatched(pattern, all))
		}
	}
	for _, pattern := range c.SkipTables {
		if slices.Contains(c.Fresh, pattern) && !slices.ContainsFunc(all, func(m member) bool { return m.matches(pattern) }) {
			notes = append(notes, fmt.Sprintf("The pattern %s matches no table to skip today. It is kept for those to come.", shell.Word(pattern)))
		}
	}
	for _, m := range all {
		if c.Listed[m.whole()] || slices.ContainsFunc(c.Tables, m.matches) && !slices.ContainsFunc(c.SkipTables, m.matches) && !slices.ContainsFunc(signalTables, m.matches) {
			chosen = append(chosen, m)
		}
	}
	switch {
	case problems != nil:
		return nil, nil, problems
	case chosen == nil:
		return nil, nil, refuse("the patterns leave no table", "take more, or skip fewer")
	}
	return chosen, notes, nil
}

func unmatched(pattern string, all []member) q.Problem {
	var names, spellings []string
	for _, m := range all {
		names, spellings = append(names, m.whole()), append(spellings, m.whole(), m.bare, m.home+".*")
	}
	fix := "write a name as it stands here, with * for any characters, and put the pattern in quotes"
	if nearest := suggest.Nearest(pattern, spellings); nearest != "" {
		fix = "write " + shell.Word(nearest)
	}
	return q.Problem{Message: fmt.Sprintf("the pattern %.80q matches none of its tables: %s", pattern, listed(names)), Fix: fix}
}
