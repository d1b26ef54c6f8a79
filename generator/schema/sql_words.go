package schema

import "strings"

// words is what is left of a statement, or of a part of one.
type words []token

// take consumes the keywords, which have spaces between them, if all come next.
func (w *words) take(keywords string) bool {
	rest := *w
	for keyword := range strings.SplitSeq(keywords, " ") {
		if len(rest) == 0 || !rest[0].is(keyword) {
			return false
		}
		rest = rest[1:]
	}
	*w = rest
	return true
}

func (w words) starts(choices ...string) bool {
	for _, keywords := range choices {
		if ahead := w; ahead.take(keywords) {
			return true
		}
	}
	return false
}

func (w *words) pop() (t token) {
	if len(*w) > 0 {
		t, *w = (*w)[0], (*w)[1:]
	}
	return t
}

// group consumes what is in the round brackets that come next. It reports whether they do, and are closed.
func (w *words) group() (words, bool) {
	if !w.starts("(") {
		return nil, false
	}
	depth := 0
	for i, t := range *w {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			if depth--; depth == 0 {
				inner := (*w)[1:i]
				*w = (*w)[i+1:]
				return inner, true
			}
		}
	}
	*w = nil
	return nil, false
}

// skip passes a token, or a whole group.
func (w *words) skip() {
	if _, ok := w.group(); !ok {
		w.pop()
	}
}

// split parts a list at its own commas. An angle bracket counts only in a type, as elsewhere it compares.
func (w words) split() (parts []words) {
	round, angle, start := 0, 0, 0
	for i, t := range w {
		switch {
		case t.is("("), t.is("["):
			round++
		case t.is(")"), t.is("]"):
			round--
		case t.is("<") && round == 0 && i > 0 && w[i-1:].starts("array", "map", "struct", "uniontype"):
			angle++
		case t.is(">") && round == 0 && angle > 0:
			angle--
		case t.is(",") && round == 0 && angle == 0:
			parts, start = append(parts, w[start:i]), i+1
		}
	}
	return append(parts, w[start:])
}
