// Package sqltext reads a user's SELECT as tokens and writes text into SQL so
// that it stays text. It knows where a literal or a comment ends, not grammar.
package sqltext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The placeholders that a transform may use.
const (
	SourceMark  = "<SRC>"
	RunDateMark = "${RUN_DATE}"
)

type kind int

const (
	blank kind = iota
	comment
	word
	quotedName
	literal
	rawLiteral
	source
	symbol
)

type token struct {
	kind kind
	text string
}

func (t token) is(keyword string) bool {
	return (t.kind == word || t.kind == symbol) && strings.EqualFold(t.text, keyword)
}

// lex splits sql into tokens whose texts add up to sql again. Spark lets a
// backslash escape a quote; Flink does not.
func lex(sql string, backslashes bool) ([]token, error) {
	var tokens []token
	for rest := sql; rest != ""; {
		k, n := next(rest, backslashes)
		if n < 0 {
			line := 1 + strings.Count(sql[:len(sql)-len(rest)], "\n")
			return nil, fmt.Errorf("the quote or comment that opens on its line %d never closes", line)
		}
		tokens = append(tokens, token{k, rest[:n]})
		rest = rest[n:]
	}
	return tokens, nil
}

// next gives the kind and length of the first token, or a length of -1 if it never ends.
func next(s string, backslashes bool) (kind, int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case unicode.IsSpace(r):
		return blank, span(s, unicode.IsSpace)
	case strings.HasPrefix(s, "--"):
		return comment, span(s, func(r rune) bool { return r != '\n' })
	case strings.HasPrefix(s, "/*"):
		return comment, commentEnd(s)
	case strings.HasPrefix(s, SourceMark):
		return source, len(SourceMark)
	case r == '`':
		return quotedName, quoteEnd(s, 0, false)
	case r == '\'' || r == '"':
		return literal, quoteEnd(s, 0, backslashes)
	case (r == 'r' || r == 'R') && len(s) > 1 && (s[1] == '\'' || s[1] == '"'):
		return rawLiteral, quoteEnd(s, 1, false)
	case isWordRune(r):
		return word, span(s, isWordRune)
	}
	return symbol, size
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func span(s string, in func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, in))
}

func quoteEnd(s string, open int, backslashes bool) int {
	for i := open + 1; i < len(s); i++ {
		switch {
		case backslashes && s[i] == '\\':
			i++
		case s[i] == s[open]:
			return i + 1
		}
	}
	return -1
}

// commentEnd follows Spark, where bracketed comments nest.
func commentEnd(s string) int {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}
