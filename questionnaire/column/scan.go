package column

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const punctuation = "<>(),:;'\"`"

// scanner reads the words, marks and quoted texts of a column list.
type scanner struct {
	rest string
	// newline says whether a line ended between the last token and rest.
	newline bool
	// fields counts the types that have been read.
	fields int
	// titles is as in Seen.
	titles bool
}

// skip passes blanks and SQL line comments.
func (s *scanner) skip() {
	for {
		trimmed := strings.TrimLeftFunc(s.rest, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
		s.newline = s.newline || strings.ContainsAny(s.rest[:len(s.rest)-len(trimmed)], "\r\n")
		s.rest = trimmed
		if !strings.HasPrefix(s.rest, "--") {
			return
		}
		_, s.rest, _ = strings.Cut(s.rest, "\n")
		s.newline = true
	}
}

func (s *scanner) advance(n int) {
	s.rest, s.newline = s.rest[n:], false
	s.skip()
}

// mark consumes the punctuation mark if it comes next.
func (s *scanner) mark(m string) bool {
	if !strings.HasPrefix(s.rest, m) {
		return false
	}
	s.advance(len(m))
	return true
}

func (s *scanner) expect(m string) error {
	if !s.mark(m) {
		return s.unexpected(fmt.Sprintf("%q", m))
	}
	return nil
}

func (s *scanner) unexpected(want string) error {
	if s.rest == "" {
		return fmt.Errorf("expected %s, but the text ends", want)
	}
	return fmt.Errorf("expected %s at %.24q", want, s.rest)
}

func (s *scanner) word() string {
	end := strings.IndexFunc(s.rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(punctuation, r) })
	if end < 0 {
		end = len(s.rest)
	}
	word := s.rest[:end]
	if end > 0 {
		s.advance(end)
	}
	return word
}

// keywords consumes the words if all of them come next, in any case.
func (s *scanner) keywords(words ...string) bool {
	ahead := *s
	for _, w := range words {
		if !strings.EqualFold(ahead.word(), w) {
			return false
		}
	}
	*s = ahead
	return true
}

func (s *scanner) atQuote(quotes string) bool {
	return s.rest != "" && strings.IndexByte(quotes, s.rest[0]) >= 0
}

// quoted reads a quoted text. A doubled quote escapes, and outside backticks and brackets so does a backslash, as in SQL.
func (s *scanner) quoted() (string, error) {
	quote := s.rest[0]
	if quote == '[' {
		quote = ']'
	}
	var text strings.Builder
	for i := 1; i < len(s.rest); i++ {
		c, more := s.rest[i], i+1 < len(s.rest)
		switch {
		case c == quote && more && s.rest[i+1] == quote:
			i++
		case c == quote:
			s.advance(i + 1)
			return text.String(), checkText(text.String())
		case c == '\r' && more && s.rest[i+1] == '\n':
			continue
		case c == '\\' && more && quote != '`' && quote != ']':
			i++
			switch c = s.rest[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			}
		}
		text.WriteByte(c)
	}
	return "", fmt.Errorf("the quote at %.24q is never closed", s.rest)
}

func checkText(text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return errors.New("a quoted text holds the control character U+0000 or is not UTF-8")
	}
	return nil
}
