package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/words"
)

// oneLine joins the lines of a text, so that none of them can open a block, and makes its control characters visible.
func oneLine(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return escape.Visible(strings.Join(strings.Fields(text), " "))
		}
	}
	return text
}

// opensBlock matches the start of a heading, quotation, rule or list; its last character is the one to escape.
var opensBlock = regexp.MustCompile(`^(?:[#>+=-]|\d+[.)](?: |$))`)

// Inert turns plain text into one line of Markdown that shows that text and nothing else.
func Inert(text string) string {
	if text = oneLine(text); !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var out []byte
	copied := 0
	for i := range len(text) {
		switch text[i] {
		case '_':
			if inWord(utf8.DecodeLastRuneInString(text[:i])) && inWord(utf8.DecodeRuneInString(text[i+1:])) {
				continue
			}
			fallthrough
		case '\\', '`', '*', '[', '<', '&', '~', '$':
			out, copied = append(append(out, text[copied:i]...), '\\'), i
		}
	}
	if out != nil {
		text = string(out) + text[copied:]
	}
	if text == "" || text[0] >= 'A' { // as most are, and no block opens so
		return text
	}
	if mark := strings.TrimSpace(opensBlock.FindString(text)); mark != "" {
		text = text[:len(mark)-1] + `\` + text[len(mark)-1:]
	}
	return text
}

// fence gives more backticks in a row than the text has, and at least so many.
func fence(text string, least int) string {
	ticks := strings.Repeat("`", least)
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

// Code puts text in a code span, on one line.
func Code[T ~string](value T) string {
	text := oneLine(string(value))
	ticks := fence(text, 1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func codes[T ~string](list []T) string { return words.And(each(list, Code[T])) }

func block(language, text string) string {
	ticks := fence(text, 3)
	return ticks + language + "\n" + strings.Trim(text, "\n") + "\n" + ticks
}

// A passage gets the team's words only as one of these types, which escape themselves when they are printed.
// Plain is for a passage that is not Markdown.
type (
	// text prints as the words that it holds.
	text string
	// name prints as a code span.
	name string
	// names prints as a list of code spans: `a`, `b` and `c`.
	names []string
)

func (t text) String() string  { return Inert(string(t)) }
func (n name) String() string  { return Code(n) }
func (n names) String() string { return codes(n) }

func (t text) Plain() string    { return oneLine(string(t)) }
func (n name) Plain() string    { return oneLine(string(n)) }
func (n names) Plain() []string { return each(n, oneLine) }

func (t text) AsCode() name { return name(t) }

func asText(s string) text { return text(s) }

func each[T, U any](list []T, convert func(T) U) (converted []U) {
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}
