package ui

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Wrap fills lines of at most width columns. A longer word, such as a path, stays whole.
func Wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(clean(text)) {
		if last := len(lines) - 1; last >= 0 && runewidth.StringWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Columns lays pairs out as lines of at most width columns, with the texts aligned.
func Columns(pairs []Pair, width int) []string {
	margin := 0
	for _, pair := range pairs {
		margin = max(margin, runewidth.StringWidth(clean(pair.Label))+len(indent))
	}
	var lines []string
	for _, pair := range pairs {
		label := clean(pair.Label)
		for _, line := range Wrap(pair.Text, width-margin) {
			lines, label = append(lines, runewidth.FillRight(label, margin)+line), ""
		}
	}
	return lines
}

// clean puts text on one line, and shows a mark for each character that a terminal would obey.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case drives(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func drives(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
