// Package markdown writes any text into Markdown so that it stays text.
package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"example.com/hudigen/generator/internal/escape"
)

// OneLine joins the lines of a text, so that none of them can open a block, and makes its control characters visible.
func OneLine(text string) string { return escape.Visible(strings.Join(strings.Fields(text), " ")) }

// opensBlock matches the start of a heading, quotation, rule or list; its last character is the one to escape.
var opensBlock = regexp.MustCompile(`^(?:[#>+=-]|\d+[.)](?: |$))`)

// Inert turns plain text into one line of Markdown that shows that text and nothing else.
func Inert(text string) string {
	runes := []rune(OneLine(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		if strings.ContainsRune("\\`*[<&~$", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	text = out.String()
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
