// Package sqltext splits SQL into tokens, in the dialects of queries, dumps and scripts, and writes
// text into SQL so that it stays text. It knows where a literal or a comment ends, not grammar.
package sqltext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SoftBreak ends a comment in a Script as a line break does, but starts no new line. It stands for \n in a program's string.
const SoftBreak = "\v"

// Lexer reads a text token by token. A copy of it looks ahead.
type Lexer struct {
	Dialect Dialect
	Text    string
	// Offset is where the next token starts, and Line the line of that place.
	Offset, Line int
	// spaced says that the last token was a blank or a comment, and afterOperand that it ended an operand.
	spaced, afterOperand bool
}

// NewLexer starts at the first line of a text.
func NewLexer(text string, dialect Dialect) Lexer {
	return Lexer{Dialect: dialect, Text: text, Line: 1}
}

// Code gives the tokens of a whole text, without its blanks and comments.
func Code(text string, dialect Dialect) (code Tokens) {
	lexer := NewLexer(text, dialect)
	for t := lexer.Next(); t.Class != End; t = lexer.Next() {
		if !t.IsGap() {
			code = append(code, t)
		}
	}
	return code
}

// Rest gives what has not been read.
func (l *Lexer) Rest() string { return l.Text[l.Offset:] }

// SkipPast moves past the next end, or to the end of the text. It reports whether there is one.
func (l *Lexer) SkipPast(end string) bool {
	size, found := through(l.Rest(), 0, end)
	l.advance(size)
	return found
}

func (l *Lexer) advance(size int) {
	l.Line += strings.Count(l.Rest()[:size], "\n")
	l.Offset += size
}

// Next gives the next token, blanks and comments too, so that their texts add up to the whole. At the end it gives the zero Token.
func (l *Lexer) Next() Token {
	if l.Offset == len(l.Text) {
		return Token{}
	}
	t := l.first(l.Rest())
	before := l.Offset
	for before > 0 && (l.Text[before-1] == ' ' || l.Text[before-1] == '\t') {
		before--
	}
	t.Line, t.Spaced, t.StartsLine = l.Line, l.spaced, before == 0 || l.Text[before-1] == '\n'
	l.spaced = t.IsGap()
	l.afterOperand = !l.spaced && (t.Class != Symbol || t.Text == ")" || t.Text == "]")
	l.advance(len(t.Text))
	return t
}

// first gives the token that s starts with.
func (l *Lexer) first(s string) Token {
	d := &l.Dialect
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case d.isBlank(r):
		return Token{Class: Blank, Text: s[:span(s, d.isBlank)]}
	case strings.HasPrefix(s, "--"), strings.ContainsRune(d.commentMarks, r):
		return Token{Class: Comment, Text: s[:span(s, d.staysOnLine)]}
	case strings.HasPrefix(s, "/*"):
		return d.blockComment(s)
	case r == '\'', r == '"':
		return quoted(Constant, s, 0, d.escapes)
	case r == '`', r == '[' && d.bracketNames:
		return quoted(QuotedName, s, 0, noEscapes)
	}
	var t Token
	switch d.use {
	case query:
		t = queryToken(s, l.afterOperand)
	case dump:
		t = dumpToken(s)
	case script:
		t = scriptWord(s)
	}
	if t.Text == "" {
		return Token{Class: Symbol, Text: s[:size]}
	}
	return t
}

func (d *Dialect) isBlank(r rune) bool {
	if d.use == script {
		return r <= ' '
	}
	return unicode.IsSpace(r) || d.use == dump && r == '\ufeff' // joined files keep their byte-order marks
}

func (d *Dialect) staysOnLine(r rune) bool {
	return r != '\n' && (d.use != script || r != rune(SoftBreak[0]))
}

func (d *Dialect) blockComment(s string) Token {
	t := Token{Class: Comment, Text: s, Unclosed: true}
	if d.use == script && strings.HasPrefix(s, hintStart) {
		t.Class = Hint
	}
	for i, depth := 2, 1; i+1 < len(s) && t.Unclosed; i++ {
		switch pair := s[i : i+2]; {
		case pair == "/*" && d.nestedComments:
			depth, i = depth+1, i+1
		case pair == "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				t.Text, t.Unclosed = s[:i+1], false
			}
		}
	}
	return t
}

// quoted reads a token whose quote opens at s[open]. A doubled quote stands for one, except in raw text.
func quoted(class Class, s string, open int, escapes escapes) Token {
	t := Token{Class: class, Text: s, Quote: s[open], escapes: escapes}
	end, raw := t.closingQuote(), t.isRaw()
	for i := open + 1; i < len(s); i++ {
		switch {
		case s[i] == '\\' && escapes != noEscapes, s[i] == end && !raw && i+1 < len(s) && s[i+1] == end:
			i++
		case s[i] == end:
			t.Text = s[:i+1]
			return t
		}
	}
	t.Unclosed = true
	return t
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// span gives the length of the run of such characters that s starts with.
func span(s string, in func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, in))
}

// through gives the length of s up to and with the first end after an offset, or all of it if there is none.
func through(s string, offset int, end string) (size int, found bool) {
	_, after, found := strings.Cut(s[offset:], end)
	return len(s) - len(after), found
}
