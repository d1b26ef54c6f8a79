package scan

import (
	"strings"

	"example.com/hudigen/generator/hudi/found"
)

type sqlKind int

const (
	sqlWord   sqlKind = iota // also a number, or a blank such as ${NAME}
	sqlName                  // in backticks
	sqlString                // in either kind of quotes
	sqlMark
	sqlHint
)

type sqlToken struct {
	kind       sqlKind
	text, raw  string
	at         found.Place
	afterSpace bool
}

type sqlTokens []sqlToken

// sqlStatements splits a script at its semicolons, and drops comments.
func sqlStatements(s source) (statements []sqlTokens) {
	var current sqlTokens
	text, line, spaced := s.text, 1, true
	for text != "" {
		token, size := nextSQLToken(text)
		token.raw, token.at, token.afterSpace = text[:size], s.line(line), spaced
		line, text = line+strings.Count(token.raw, "\n")+strings.Count(token.raw, lineMark), text[size:]
		spaced = token.kind == sqlMark && token.text == ""
		// A SET that lacks its semicolon ends with its line, as in a notebook.
		ends := token.raw == ";" || token.raw == "\n" && len(current) > 3 && current.starts("SET") && current[len(current)-1].raw != "="
		if ends && len(current) > 0 {
			statements, current = append(statements, current), nil
		} else if !ends && !spaced {
			current = append(current, token)
		}
	}
	if len(current) > 0 {
		statements = append(statements, current)
	}
	return statements
}

// nextSQLToken gives an empty mark for white space and comments.
func nextSQLToken(text string) (sqlToken, int) {
	switch c := text[0]; {
	case c <= ' ':
		return sqlToken{kind: sqlMark}, 1
	case strings.HasPrefix(text, "--"), c == '#':
		return sqlToken{kind: sqlMark}, lineLength(text)
	case strings.HasPrefix(text, "/*+"):
		size := through(text, 3, "*/")
		return sqlToken{kind: sqlHint, text: strings.TrimSuffix(text[3:size], "*/")}, size
	case strings.HasPrefix(text, "/*"):
		return sqlToken{kind: sqlMark}, through(text, 2, "*/")
	case c == '\'' || c == '"' || c == '`':
		return quotedSQL(text)
	}
	size := 0
	for size < len(text) && (isNameByte(text[size]) || text[size] == '{' || strings.HasPrefix(text[size:], "${")) {
		switch rest := text[size:]; {
		case strings.HasPrefix(rest, "{{"):
			size = through(text, size, "}}")
		case strings.HasPrefix(rest, "${") || rest[0] == '{':
			size = through(text, size, "}")
		default:
			size++
		}
	}
	if size == 0 {
		return sqlToken{kind: sqlMark, text: text[:1]}, 1
	}
	return sqlToken{kind: sqlWord, text: text[:size]}, size
}

func quotedSQL(text string) (sqlToken, int) {
	quote, kind := text[0], sqlString
	if quote == '`' {
		kind = sqlName
	}
	var content strings.Builder
	for i := 1; i < len(text); i++ {
		switch more := i+1 < len(text); {
		case more && text[i] == quote && text[i+1] == quote, more && text[i] == '\\' && kind == sqlString && (text[i+1] == quote || text[i+1] == '\\'):
			i++
		case text[i] == lineMark[0]:
			continue
		case text[i] == quote:
			return sqlToken{kind: kind, text: content.String()}, i + 1
		}
		content.WriteByte(text[i])
	}
	return sqlToken{kind: kind, text: content.String()}, len(text)
}

// through gives the length of a text up to and with the first end after an offset, or all of it.
func through(text string, offset int, end string) int {
	if i := strings.Index(text[offset:], end); i >= 0 {
		return offset + i + len(end)
	}
	return len(text)
}

func lineLength(text string) int {
	if i := strings.IndexAny(text, "\n"+softBreak); i >= 0 {
		return i
	}
	return len(text)
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// starts reports whether the tokens begin with some bare words or marks, in any case.
func (t sqlTokens) starts(words ...string) bool {
	for i, word := range words {
		if i >= len(t) || !strings.EqualFold(t[i].raw, word) {
			return false
		}
	}
	return true
}

// take consumes the words, if the tokens begin with them.
func (t *sqlTokens) take(words ...string) bool {
	ok := t.starts(words...)
	if ok {
		*t = (*t)[len(words):]
	}
	return ok
}

// name consumes a dotted name, and gives its parts.
func (t *sqlTokens) name() (parts []string) {
	for len(*t) > 0 && (*t)[0].kind <= sqlString {
		parts, *t = append(parts, (*t)[0].text), (*t)[1:]
		if !t.take(".") {
			break
		}
	}
	return parts
}

// list consumes a list in brackets, and gives its items. With types, the commas of MAP<K, V> part nothing.
func (t *sqlTokens) list(types bool) (items []sqlTokens) {
	if !t.take("(") {
		return nil
	}
	all, depth, angles, start, end := *t, 0, 0, 0, 0
	for ; end < len(all) && (depth > 0 || all[end].raw != ")"); end++ {
		switch raw := all[end].raw; {
		case raw == "(":
			depth++
		case raw == ")":
			depth--
		case raw == "<" && types && depth == 0:
			angles++
		case raw == ">" && angles > 0:
			angles--
		case raw == "," && depth+angles == 0:
			if start < end {
				items = append(items, all[start:end])
			}
			start = end + 1
		}
	}
	if start < end {
		items = append(items, all[start:end])
	}
	*t = all[min(end+1, len(all)):]
	return items
}

// spelled gives the tokens as they were written, without comments.
func (t sqlTokens) spelled() string {
	var text strings.Builder
	for i, token := range t {
		if i > 0 && token.afterSpace {
			text.WriteByte(' ')
		}
		text.WriteString(token.raw)
	}
	return text.String()
}

// word consumes a quoted text, or a bare one such as hoodie.index.type.
func (t *sqlTokens) word() string {
	all, size := *t, 0
	if len(all) > 0 && (all[0].kind == sqlString || all[0].kind == sqlName) {
		*t = all[1:]
		return all[0].text
	}
	for size < len(all) && all[size].raw != "=" && all[size].kind != sqlString && (size == 0 || !all[size].afterSpace) {
		size++
	}
	*t = all[size:]
	return all[:size].spelled()
}
