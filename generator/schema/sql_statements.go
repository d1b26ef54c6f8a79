package schema

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

// The marks, in the opening of a file, of a script for SQL Server, and of names in square brackets, which SQLite has too.
const (
	serverMarks  = `(?im)^[ \t]*go[ \t]*$|create\s+table\s+\S*\bdbo\]?\.`
	bracketMarks = `(?i)create\s+table\s+(if\s+not\s+exists\s+)?[\w.]*(\s*\(\s*)?\[`
)

var postgresMarks = []string{"-- PostgreSQL database dump", "SET standard_conforming_strings", "COMMENT ON COLUMN", "comment on column"}

func dialectOfFile(text string) sqltext.Dialect {
	switch opening := text[:min(len(text), telling)]; {
	case slices.ContainsFunc(postgresMarks, func(mark string) bool { return strings.Contains(text, mark) }):
		return sqltext.PostgreSQL
	case matches(serverMarks, opening):
		return sqltext.SQLServer
	case matches(bracketMarks, opening):
		return sqltext.SQLite
	}
	return sqltext.MySQL
}

// dumpedDatabase gives the database that mysqldump names in its opening comment.
func dumpedDatabase(text string) string {
	_, rest, _ := strings.Cut(text[:min(len(text), 1024)], "\n-- Host: ")
	line, _, _ := strings.Cut(rest, "\n")
	_, name, _ := strings.Cut(line, " Database: ")
	return name
}

// statements reads the definitions of a dump, and passes over its comments and data.
type statements struct {
	sqltext.Lexer
	err error
}

// next gives the next token that is no blank and no comment.
func (l *statements) next() sqltext.Token {
	for {
		t := l.Next()
		if t.Unclosed && l.err == nil {
			what := "quote"
			if t.Class == sqltext.Comment {
				what = "comment"
			}
			l.err = refuseAt(t.Line, "the "+what+" that opens here is never closed", "close it, or name the whole file")
		}
		if !t.IsGap() {
			return t
		}
	}
}

// statement gives the next statement that defines something, or nil at the end.
func (l *statements) statement() sqltext.Tokens {
	for {
		first := l.next()
		switch start := l.Offset; {
		case first.Class == sqltext.End:
			return nil
		case first.Is("delimiter"): // MySQL's routines, up to where the usual one is restored
			if l.restOfLine() != ";" {
				for l.SkipPast("\n") && !strings.EqualFold(l.Rest()[:min(len(l.Rest()), len(first.Text))], first.Text) {
					continue
				}
			}
		case first.Is("create"), first.Is("alter"), first.Is("comment"), first.Is("drop"), first.Is("use"):
			return l.collect(first)
		case first.Is("copy"):
			if l.skipStatement(len(l.Text)); strings.Contains(strings.ToLower(l.Text[start:l.Offset]), "from stdin") {
				l.SkipPast("\n\\.")
			}
		case !l.endsStatement(first):
			l.skipStatement(len(l.Text))
		}
	}
}

func (l *statements) restOfLine() string {
	line, _, _ := strings.Cut(l.Rest(), "\n")
	return strings.TrimSpace(line)
}

// endsStatement knows the semicolon, and SQL Server's GO alone on its line.
func (l *statements) endsStatement(t sqltext.Token) bool {
	return t.Is(";") || t.StartsLine && t.Is("go") && l.Dialect == sqltext.SQLServer && l.restOfLine() == ""
}

// skipStatement counts the tokens that it passes. As people leave semicolons out, it also stops before a line that starts with CREATE.
func (l *statements) skipStatement(most int) (count int) {
	for open := 0; count <= most; count++ {
		switch t := l.next(); {
		case t.Class == sqltext.End, l.endsStatement(t):
			return count
		case t.StartsLine && t.Is("create") && (open <= 0 || l.Text[l.Offset-len(t.Text)-1] == '\n'):
			l.Offset -= len(t.Text)
			return count
		case t.Is("("):
			open++
		case t.Is(")"):
			open--
		}
	}
	return count
}

// collect gives a statement's tokens, once they are known not to be too many.
func (l *statements) collect(first sqltext.Token) sqltext.Tokens {
	ahead := *l
	count := ahead.skipStatement(mostWords)
	if count > mostWords || ahead.err == nil && len(first.Text)+ahead.Offset-l.Offset > int(mostText) {
		l.err = refuseAt(first.Line, fmt.Sprintf("this statement has more than %d words, or %s", mostWords, mostText), fewerColumns)
		return nil
	}
	tokens := append(make(sqltext.Tokens, 0, 1+count), first)
	for range count {
		tokens = append(tokens, l.next())
	}
	*l = ahead
	return tokens
}
