package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

type tokenKind int

const (
	nameToken tokenKind = iota
	numberToken
	stringToken
	markToken
	groupToken // brackets and what they hold
)

// token is a token of Python, Scala or Java.
type token struct {
	kind tokenKind
	// text is a string's content, or a group's opening bracket.
	text string
	// holes is set for a string whose ${...} are expressions.
	holes bool
	line  int
	// indent is the column of a token that begins a line, and -1 for any other.
	indent int
	inner  []token
}

func (t token) is(text string) bool { return t.text == text && t.kind != stringToken }

var longMarks = []string{"++=", "...", "**", "->", "=>", "<-", "++", "+=", "-=", "==", "!=", "<=", ">=", "&&", "||", "|=", ":=", "::", ":+", "<<"}

type lexer struct {
	language     form
	text         string
	line, column int
	// open has the closing bracket of each group that is being read.
	open []byte
}

func tokenise(language form, text string, line int) []token {
	l := lexer{language: language, text: text, line: line}
	return l.group(true)
}

func (l *lexer) advance(size int) string {
	passed := l.text[:size]
	l.text = l.text[size:]
	l.line += strings.Count(passed, "\n")
	return passed
}

// group reads up to the bracket that closes it. One that belongs to an outer group closes this one too; a stray one is dropped.
func (l *lexer) group(fresh bool) (tokens []token) {
	for l.text != "" {
		c, python := l.text[0], l.language == pythonForm
		switch {
		case c == '\n':
			l.advance(1)
			fresh, l.column = true, 0
			continue
		case c <= ' ':
			l.advance(1)
			l.column++
			continue
		case strings.HasPrefix(l.text, "\\\n"):
			l.advance(2)
			continue
		case python && c == '#', !python && strings.HasPrefix(l.text, "//"):
			l.advance(lineLength(l.text))
			continue
		case !python && strings.HasPrefix(l.text, "/*"):
			l.advance(through(l.text, 2, "*/"))
			continue
		case c == ')' || c == ']' || c == '}':
			if n := len(l.open); n > 0 && l.open[n-1] == c {
				l.advance(1)
				return tokens
			} else if n > 1 && l.open[n-2] == c {
				return tokens
			}
			l.advance(1)
			continue
		}
		t := token{line: l.line, indent: -1}
		if fresh {
			t.indent, fresh = l.column, false
		}
		l.token(&t)
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) token(t *token) {
	c, size := l.text[0], 0
	for size < len(l.text) && (isNameByte(l.text[size]) || c >= '0' && c <= '9' && l.text[size] == '.' && digitAt(l.text, size+1)) {
		size++
	}
	quoted := size < len(l.text) && (l.text[size] == '"' || l.text[size] == '\'' && l.language == pythonForm)
	switch bracket := strings.IndexByte("([{", c); {
	case quoted && (size == 0 || slices.Contains([]string{"f", "r", "b", "u", "s", "fr", "rf", "br", "rb", "raw"}, strings.ToLower(l.text[:size]))):
		l.quoted(t, strings.ToLower(l.advance(size)))
	case size > 0 && digitAt(l.text, 0):
		t.kind, t.text = numberToken, strings.ReplaceAll(strings.TrimRight(l.advance(size), "Ll"), "_", "")
	case size > 0:
		t.kind, t.text = nameToken, l.advance(size)
	case c == '\'' && len(l.text) > 3 && (l.text[2] == c || l.text[1] == '\\' && l.text[3] == c): // a character
		t.kind, t.text = stringToken, strings.Trim(l.advance(through(l.text, 2+strings.Count(l.text[1:2], `\`), "'")), "'")
	case bracket >= 0 && len(l.open) < maxDepth:
		t.kind, t.text = groupToken, l.advance(1)
		l.open = append(l.open, ")]}"[bracket])
		t.inner = l.group(false)
		l.open = l.open[:len(l.open)-1]
	default:
		size = 1
		for _, mark := range longMarks {
			if strings.HasPrefix(l.text, mark) {
				size = len(mark)
				break
			}
		}
		t.kind, t.text = markToken, l.advance(size)
	}
}

func digitAt(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

// quoted reads a string, and spells each of its holes as ${...}. One that never closes ends with its line.
func (l *lexer) quoted(t *token, prefix string) {
	quote, python := l.text[:1], l.language == pythonForm
	if strings.HasPrefix(l.text, quote+quote+quote) {
		quote = l.text[:3]
	}
	l.advance(len(quote))
	raw := strings.Contains(prefix, "r") || l.language == scalaForm && len(quote) == 3
	t.kind, t.holes = stringToken, python && strings.Contains(prefix, "f") || !python && prefix != ""
	var text strings.Builder
	for l.text != "" && !strings.HasPrefix(l.text, quote) && (len(quote) == 3 || l.text[0] != '\n') {
		c, more := l.text[0], len(l.text) > 1
		switch {
		case c == '\\' && more && raw && python:
			text.WriteString(l.advance(2))
		case c == '\\' && more && !raw:
			text.WriteString(unescapeCode(l.advance(2)))
		case t.holes && more && l.text[1] == c && (python && (c == '{' || c == '}') || !python && c == '$'):
			text.WriteString(l.advance(2)[1:])
		case t.holes && python && c == '{':
			text.WriteString("$" + l.advance(holeLength(l.text)))
		case t.holes && !python && strings.HasPrefix(l.text, "${"):
			text.WriteString(l.advance(holeLength(l.text)))
		case t.holes && !python && c == '$':
			size := 1
			for size < len(l.text) && isNameByte(l.text[size]) && l.text[size] != '$' {
				size++
			}
			text.WriteString("${" + l.advance(size)[1:] + "}")
		default:
			text.WriteString(l.advance(1))
		}
	}
	if strings.HasPrefix(l.text, quote) {
		l.advance(len(quote))
	}
	t.text = text.String()
}

// maxHole is the longest expression within a string that is looked at.
const maxHole = 400

func holeLength(text string) int {
	if i := strings.IndexAny(text[:min(len(text), maxHole)], "}\n"); i >= 0 && text[i] == '}' {
		return i + 1
	}
	return 1
}

func unescapeCode(escape string) string {
	switch escape[1] {
	case 'n':
		return sqltext.SoftBreak
	case 't', 'r':
		return " "
	case '\n':
		return lineMark
	case '\\', '"', '\'':
		return escape[1:]
	}
	return escape
}

// through gives the length of a text up to and with the first end after an offset, or all of it.
func through(text string, offset int, end string) int {
	_, after, _ := strings.Cut(text[offset:], end)
	return len(text) - len(after)
}

func lineLength(text string) int {
	if i := strings.IndexAny(text, "\n"+sqltext.SoftBreak); i >= 0 {
		return i
	}
	return len(text)
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
