package schema

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a mark, or a text in quotes.
type token struct {
	text  string
	quote byte // the opening one, or 0
	at    int
}

func (t token) is(word string) bool { return t.quote == 0 && strings.EqualFold(t.text, word) }

// lexer reads the tokens of a dump, and passes over its comments and data.
type lexer struct {
	text string
	at   int
	// postgres means that a backslash in a text is itself, and that a name without quotes is in lower case.
	postgres bool
	// server means a script for SQL Server, and brackets that a name may stand in square ones.
	server, brackets bool
	err              error
}

// skipTo moves past the next end, and reports whether there is one.
func (l *lexer) skipTo(end string) bool {
	_, after, found := strings.Cut(l.text[l.at:], end)
	l.at = len(l.text) - len(after)
	return found
}

func isWord(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// next gives false at the end.
func (l *lexer) next() (token, bool) {
	for l.at < len(l.text) {
		start, rest := l.at, l.text[l.at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(r) || r == '\ufeff':
			l.at += size
		case strings.HasPrefix(rest, "--"), r == '#' && !l.postgres && !l.server, r == '\\': // the last starts a command of psql's
			l.skipTo("\n")
		case strings.HasPrefix(rest, "/*"):
			l.at += 2
			l.closed(l.skipTo("*/"), start, "comment")
		case r == '\'' || r == '"' || r == '`':
			return l.quoted(r != '`' && !l.postgres && !l.server), true
		case r == '[' && l.brackets:
			return l.quoted(false), true
		case (r == 'E' || r == 'e') && strings.HasPrefix(rest[1:], "'"):
			l.at++
			return l.quoted(true), true
		case strings.HasPrefix(rest, "${"): // a variable of Hive's, which stands for a word
			l.skipTo("}")
			return token{text: l.text[start:l.at], at: start}, true
		case r == '$':
			return l.dollar(), true
		case isWord(r):
			l.at = len(l.text) - len(strings.TrimLeftFunc(rest, isWord))
			return token{text: l.text[start:l.at], at: start}, true
		default:
			l.at += size
			return token{text: rest[:size], at: start}, true
		}
	}
	return token{}, false
}

func (l *lexer) closed(found bool, start int, what string) {
	if !found && l.err == nil {
		l.err = refuseAt(lineAt(l.text, start), "the "+what+" that opens here is never closed", "close it, or name the whole file")
	}
}

func (l *lexer) quoted(escapes bool) token {
	t := token{quote: l.text[l.at], at: l.at}
	end := t.quote
	if end == '[' {
		end = ']'
	}
	var text strings.Builder
	for l.at++; l.at < len(l.text); l.at++ {
		c, more := l.text[l.at], l.at+1 < len(l.text)
		switch {
		case c == end && more && l.text[l.at+1] == c:
			l.at++
		case c == end:
			l.at++
			t.text = text.String()
			return t
		case c == '\\' && escapes && more:
			l.at++
			if c = l.text[l.at]; strings.IndexByte("ntr", c) >= 0 {
				c = "\n\t\r"[strings.IndexByte("ntr", c)]
			}
		}
		text.WriteByte(c)
	}
	l.closed(false, t.at, "quote")
	return t
}

// dollar reads PostgreSQL's $tag$text$tag$, in which functions are written.
func (l *lexer) dollar() token {
	start := l.at
	rest := strings.TrimLeftFunc(l.text[start+1:], func(r rune) bool { return r != '$' && isWord(r) })
	if l.at = len(l.text) - len(rest); !strings.HasPrefix(rest, "$") {
		return token{text: l.text[start:l.at], at: start}
	}
	l.at++
	tag, body := l.text[start:l.at], l.at
	if found := l.skipTo(tag); !found {
		l.closed(false, start, "quote")
		return token{quote: '\'', at: start}
	}
	return token{text: l.text[body : l.at-len(tag)], quote: '\'', at: start}
}

// statement gives the next statement that defines something, or nil at the end.
func (l *lexer) statement() []token {
	for {
		first, ok := l.next()
		switch {
		case !ok:
			return nil
		case first.is("delimiter"): // MySQL's routines, up to where the usual one is restored
			if line, _, _ := strings.Cut(l.text[l.at:], "\n"); strings.TrimSpace(line) != ";" {
				for l.skipTo("\n") && !strings.EqualFold(l.text[l.at:min(len(l.text), l.at+len(first.text))], first.text) {
					continue
				}
			}
		case first.is("create"), first.is("alter"), first.is("comment"), first.is("drop"), first.is("use"):
			return l.kept(first)
		case first.is("copy"):
			if l.rest(len(l.text)); strings.Contains(strings.ToLower(l.text[first.at:l.at]), "from stdin") {
				l.skipTo("\n\\.")
			}
		case !first.is(";") && !l.endsBatch(first):
			l.rest(len(l.text))
		}
	}
}

// rest passes a statement's words, and counts them. It ends at a semicolon or, as people leave those out, at a line that starts with CREATE.
func (l *lexer) rest(most int) (count int) {
	for open := 0; count <= most; count++ {
		switch t, ok := l.next(); {
		case !ok, t.is(";"), l.endsBatch(t):
			return count
		case t.is("create") && (l.text[t.at-1] == '\n' || open <= 0 && l.startsLine(t)):
			l.at = t.at
			return count
		case t.is("("):
			open++
		case t.is(")"):
			open--
		}
	}
	return count
}

// kept gives a statement's words, once they are known not to be too many.
func (l *lexer) kept(first token) []token {
	ahead := *l
	count := ahead.rest(mostWords)
	if count > mostWords || ahead.err == nil && ahead.at-first.at > int(mostText) {
		l.err = refuseAt(lineAt(l.text, first.at), fmt.Sprintf("this statement has more than %d words, or %s", mostWords, mostText), fewerColumns)
		return nil
	}
	tokens := append(make([]token, 0, 1+count), first)
	for range count {
		t, _ := l.next()
		tokens = append(tokens, t)
	}
	*l = ahead
	return tokens
}

func (l *lexer) startsLine(t token) bool {
	before := strings.TrimRight(l.text[:t.at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}
