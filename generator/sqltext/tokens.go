package sqltext

import "strings"

// Class says what a Token is.
type Class int

// The classes. End is that of the zero Token.
const (
	End Class = iota
	Word
	QuotedName
	Constant // a number, a quoted literal or the run date
	Source
	Symbol
)

// Token is a piece of a query that means something: no blank and no comment.
type Token struct {
	Class Class
	Text  string
	Line  int
	// Spaced says that a blank or a comment comes before it.
	Spaced bool
}

// Is reports whether the token is that keyword or symbol.
func (t Token) Is(keyword string) bool {
	return (t.Class == Word || t.Class == Symbol) && strings.EqualFold(t.Text, keyword)
}

// Name gives the name that a word or a quoted name spells.
func (t Token) Name() string {
	if t.Class == QuotedName {
		return strings.ReplaceAll(t.Text[1:len(t.Text)-1], "``", "`")
	}
	return t.Text
}

// Tokens gives the query for a parser, with each number, name and operator in one piece.
func (q Query) Tokens() []Token {
	text := q.raw()
	tokens := make([]Token, 0, len(q.code()))
	line, spaced, offset, taken := 1, false, 0, 0
	for _, t := range q.tokens {
		if offset >= taken && t.meaningful() {
			afterName := !spaced && len(tokens) > 0 && endsOperand(tokens[len(tokens)-1])
			class, size := classify(t, text[offset:], afterName)
			taken = offset + size
			tokens = append(tokens, Token{class, text[offset:taken], line, spaced})
		}
		spaced = !t.meaningful()
		line += strings.Count(t.text, "\n")
		offset += len(t.text)
	}
	return tokens
}

func (q Query) raw() string {
	var b strings.Builder
	for _, t := range q.tokens {
		b.WriteString(t.text)
	}
	return b.String()
}

func endsOperand(t Token) bool { return t.Class != Symbol || t.Is(")") || t.Is("]") }

var longSymbols = []string{"<=>", "<>", "<=", ">=", "!=", "==", "||", "->", "=>", "::"}

// classify gives the class and length of the Token that starts with t, at the start of rest.
func classify(t token, rest string, afterName bool) (Class, int) {
	switch t.kind {
	case source:
		return Source, len(t.text)
	case literal, rawLiteral:
		return Constant, len(t.text)
	case quotedName:
		size := len(t.text)
		for size < len(rest) && rest[size] == '`' { // a doubled backtick stands for one
			size = quoteEnd(rest, size, false)
		}
		return QuotedName, size
	}
	if size := numberEnd(rest); size > 0 && (t.kind == word || !afterName) {
		return Constant, size
	}
	if t.kind == word {
		return Word, len(t.text)
	}
	if strings.HasPrefix(rest, RunDateMark) {
		return Constant, len(RunDateMark)
	}
	for _, long := range longSymbols {
		if strings.HasPrefix(rest, long) {
			return Symbol, len(long)
		}
	}
	return Symbol, len(t.text)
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
