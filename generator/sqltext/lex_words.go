package sqltext

import (
	"strings"
	"unicode/utf8"
)

// The functions here read the tokens that differ between queries, dumps and scripts. Each gives no text where s starts with a plain symbol.

var longSymbols = []string{"<=>", "<>", "<=", ">=", "!=", "==", "||", "->", "=>", "::"}

// queryToken takes a point after an operand for the start of a field's name, and elsewhere for that of a number.
func queryToken(s string, afterOperand bool) Token {
	switch number := numberEnd(s); {
	case strings.HasPrefix(s, SourceMark):
		return Token{Class: Source, Text: SourceMark}
	case strings.HasPrefix(s, RunDateMark):
		return Token{Class: Constant, Text: RunDateMark}
	case (s[0] == 'r' || s[0] == 'R') && len(s) > 1 && (s[1] == '\'' || s[1] == '"'):
		return quoted(Constant, s, 1, noEscapes)
	case number > 0 && (s[0] != '.' || !afterOperand):
		return Token{Class: Constant, Text: s[:number]}
	}
	for _, long := range longSymbols {
		if strings.HasPrefix(s, long) {
			return Token{Class: Symbol, Text: long}
		}
	}
	return Token{Class: Word, Text: s[:span(s, isWordRune)]}
}

// numberEnd gives the length of the number at the start of s, or 0. A name may start with a digit too.
func numberEnd(s string) int {
	digits := func(from int) int { return from + span(s[from:], func(r rune) bool { return '0' <= r && r <= '9' }) }
	end := digits(0)
	if strings.HasPrefix(s[end:], ".") && (end > 0 || digits(1) > 1) {
		end = digits(end + 1)
	}
	if end == 0 {
		return 0
	}
	if end+1 < len(s) && (s[end] == 'e' || s[end] == 'E') {
		from := end + 1
		if s[from] == '+' || s[from] == '-' {
			from++
		}
		if digits(from) > from {
			end = digits(from)
		}
	}
	suffix := s[end : end+span(s[end:], isWordRune)]
	switch strings.ToLower(suffix) {
	case "", "l", "s", "y", "d", "f", "bd":
		return end + len(suffix)
	}
	return 0
}

func dumpToken(s string) Token {
	switch {
	case strings.HasPrefix(s, "E'"), strings.HasPrefix(s, "e'"):
		return quoted(Constant, s, 1, allEscapes)
	case strings.HasPrefix(s, "${"):
		size, _ := through(s, 0, "}")
		return Token{Class: Word, Text: s[:size]}
	case s[0] == '$':
		tag := 1 + span(s[1:], isWordRune)
		if !strings.HasPrefix(s[tag:], "$") {
			return Token{Class: Word, Text: s[:tag]}
		}
		size, closed := through(s, tag+1, s[:tag+1])
		return Token{Class: Constant, Text: s[:size], Quote: '$', Unclosed: !closed}
	}
	return Token{Class: Word, Text: s[:span(s, func(r rune) bool { return r == '$' || isWordRune(r) })]}
}

func scriptWord(s string) Token {
	size := 0
	for size < len(s) {
		switch c := s[size]; {
		case strings.HasPrefix(s[size:], "{{"):
			size, _ = through(s, size, "}}")
		case c == '{', strings.HasPrefix(s[size:], "${"):
			size, _ = through(s, size, "}")
		case c == '$', c >= utf8.RuneSelf, isWordRune(rune(c)):
			size++
		default:
			return Token{Class: Word, Text: s[:size]}
		}
	}
	return Token{Class: Word, Text: s}
}
