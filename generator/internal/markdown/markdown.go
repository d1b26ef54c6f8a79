// Package markdown writes any text into Markdown so that it stays text.
package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hudigen/generator/internal/escape"
)

// OneLine joins the lines of a text, so that none of them can open a block, and makes its control characters visible.
func OneLine(text string) string {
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
	if text = OneLine(text); !utf8.ValidString(text) {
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
	text := OneLine(string(value))
	ticks := fence(text, 1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Block puts text in a fenced block of code.
func Block(language, text string) string {
	ticks := fence(text, 3)
	return ticks + language + "\n" + strings.Trim(text, "\n") + "\n" + ticks
}
