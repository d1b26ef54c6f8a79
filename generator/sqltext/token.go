package sqltext

import "strings"

// Class says what a Token is.
type Class uint8

// The classes. End is that of the zero Token.
const (
	End Class = iota
	Word
	QuotedName
	Constant // a quoted literal, and in a query a number or the run date
	Source
	Symbol
	Hint // in a Script. Elsewhere it is a Comment
	Blank
	Comment
)

const hintStart = "/*+"

// Token is a piece of SQL. Its fields are small, since a dump's are kept by the million.
type Token struct {
	// Text is the token as it is written.
	Text  string
	Line  int
	Class Class
	// Quote is the quote that opens it, or 0.
	Quote byte
	// Spaced says that a blank or a comment comes before it, and StartsLine that only spaces and tabs do on its line.
	Spaced, StartsLine bool
	// Unclosed marks a quote or a comment that runs to the end of the text.
	Unclosed bool
	escapes  escapes
}

// Is reports whether the token is that keyword or symbol.
func (t Token) Is(keyword string) bool {
	return (t.Class == Word || t.Class == Symbol) && strings.EqualFold(t.Text, keyword)
}

// IsName reports whether the token is a word, or a name in quotes.
func (t Token) IsName() bool { return t.Class == Word || t.Class == QuotedName }

// IsGap reports whether the token is a blank or a comment.
func (t Token) IsGap() bool { return t.Class == Blank || t.Class == Comment }

func (t Token) isLiteral() bool { return t.Class == Constant && t.Quote != 0 }

func (t Token) isRaw() bool { return t.Quote != 0 && (t.Text[0] == 'r' || t.Text[0] == 'R') }

func (t Token) closingQuote() byte {
	if t.Quote == '[' {
		return ']'
	}
	return t.Quote
}

// Value gives what is within the quotes or the hint, with its escapes undone. Any other token is its own value.
func (t Token) Value() string {
	switch {
	case t.Class == Hint:
		return strings.TrimSuffix(t.Text[len(hintStart):], "*/")
	case t.Quote == 0:
		return t.Text
	case t.Quote == '$':
		tag, _ := through(t.Text, 1, "$")
		return strings.TrimSuffix(t.Text[tag:], t.Text[:tag])
	}
	inner := t.Text[strings.IndexByte(t.Text, t.Quote)+1:]
	if !t.Unclosed {
		inner = inner[:len(inner)-1]
	}
	return unescape(inner, t.closingQuote(), t.escapes)
}

func unescape(s string, quote byte, escapes escapes) string {
	if strings.IndexByte(s, quote) < 0 && strings.IndexByte(s, '\\') < 0 {
		return s
	}
	var value strings.Builder
	for i := 0; i < len(s); i++ {
		c, backslash := s[i], s[i] == '\\' && i+1 < len(s)
		switch {
		case c == quote: // the first of two
			i++
		case backslash && (escapes == allEscapes || escapes == quoteEscapes && (s[i+1] == quote || s[i+1] == '\\')):
			i++
			c = s[i]
			if control := strings.IndexByte("nrt", c); control >= 0 {
				c = "\n\r\t"[control]
			}
		}
		value.WriteByte(c)
	}
	return value.String()
}
