// Package sqltext reads a user's SELECT as tokens and writes text into SQL so
// that it stays text. It knows where a literal or a comment ends, not grammar.
package sqltext

import (
	"errors"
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

// The limits leave room for a SELECT that casts and renames each of 10,000 columns.
const (
	maxBytes  = 1 << 20
	maxTokens = 300_000
	// maxName keeps short the names that lineage compares again and again.
	maxName = 1000
	// MaxDepth is how deep brackets may nest, and what a parser may take for its own limit.
	MaxDepth = 200
)

// ErrTooLarge marks the errors of a query that is past a limit.
var ErrTooLarge = errors.New("it is too large")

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

// lex splits sql into tokens whose texts add up to sql again, with plain spaces for
// those that the engines do not know. Spark lets a backslash escape a quote; Flink does not.
func lex(sql string, backslashes bool) ([]token, error) {
	if len(sql) > maxBytes {
		return nil, fmt.Errorf("%w, with more than %dMB", ErrTooLarge, maxBytes>>20)
	}
	var tokens []token
	depth := 0
	for rest := sql; rest != ""; {
		line := func() int { return 1 + strings.Count(sql[:len(sql)-len(rest)], "\n") }
		k, n := next(rest, backslashes)
		if n < 0 {
			return nil, fmt.Errorf("the quote or comment that opens on its line %d never closes", line())
		}
		t := token{k, rest[:n]}
		switch {
		case k == blank:
			t.text = strings.Map(plainSpace, t.text)
		case t.is("("), t.is("["):
			depth++
		case t.is(")"), t.is("]"):
			depth--
		}
		switch {
		case depth > MaxDepth:
			return nil, fmt.Errorf("%w, with brackets nested more than %d deep on its line %d", ErrTooLarge, MaxDepth, line())
		case (k == word || k == quotedName) && n > maxName:
			return nil, fmt.Errorf("%w, with a name of more than %d bytes on its line %d", ErrTooLarge, maxName, line())
		case len(tokens) == maxTokens:
			return nil, fmt.Errorf("%w, with more than %d words, marks and gaps", ErrTooLarge, maxTokens)
		}
		tokens, rest = append(tokens, t), rest[n:]
	}
	return tokens, nil
}

func plainSpace(r rune) rune {
	if r >= utf8.RuneSelf {
		return ' '
	}
	return r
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
