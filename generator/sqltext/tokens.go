package sqltext

import "strings"

// Tokens is what a parser has left of a statement, or of a part of one. It has no blanks and no comments.
type Tokens []Token

// Take consumes the first of the choices that comes next. A choice is keywords and symbols, with spaces between them.
func (s *Tokens) Take(choices ...string) bool {
	for _, choice := range choices {
		for rest := *s; ; {
			keyword, after, more := strings.Cut(choice, " ")
			if choice = after; !rest.Pop().Is(keyword) {
				break
			}
			if !more {
				*s = rest
				return true
			}
		}
	}
	return false
}

// Starts reports whether Take would find one of the choices.
func (s Tokens) Starts(choices ...string) bool { return s.Take(choices...) }

// Pop consumes a token. At the end it gives the zero Token.
func (s *Tokens) Pop() (t Token) {
	if len(*s) > 0 {
		t, *s = (*s)[0], (*s)[1:]
	}
	return t
}

// Group consumes what is in the round brackets that come next. It reports whether they do, and are closed.
func (s *Tokens) Group() (Tokens, bool) {
	if !s.Starts("(") {
		return nil, false
	}
	depth := 0
	for i, t := range *s {
		if t.Is("(") {
			depth++
		} else if t.Is(")") {
			if depth--; depth == 0 {
				inner := (*s)[1:i]
				*s = (*s)[i+1:]
				return inner, true
			}
		}
	}
	*s = nil
	return nil, false
}

// Skip passes a token, or a whole group.
func (s *Tokens) Skip() {
	if _, ok := s.Group(); !ok {
		s.Pop()
	}
}

// Split parts a list at its own commas. An angle bracket counts only in a type, as elsewhere it compares.
func (s Tokens) Split() (parts []Tokens) {
	round, angle, start := 0, 0, 0
	for i, t := range s {
		switch {
		case t.Is("("), t.Is("["):
			round++
		case t.Is(")"), t.Is("]"):
			round--
		case t.Is("<") && round == 0 && i > 0 && s[i-1:].Starts("array", "map", "struct", "uniontype", "row", "multiset"):
			angle++
		case t.Is(">") && round == 0 && angle > 0:
			angle--
		case t.Is(",") && round == 0 && angle == 0:
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	return append(parts, s[start:])
}

// String gives the tokens as they were written, with one space for each gap.
func (s Tokens) String() string {
	var text strings.Builder
	for i, t := range s {
		if i > 0 && t.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}
