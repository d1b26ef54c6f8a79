package review

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/words"
)

// mostListed bounds a list whose length follows the repository's or the table's size.
const mostListed = 20

// page is Markdown, a block an entry.
type page []string

func (p page) String() string { return strings.Join(p, "\n\n") }

// add appends a block of lines, unless it is empty.
func (p *page) add(lines ...string) {
	if block := strings.Join(lines, "\n"); block != "" {
		*p = append(*p, block)
	}
}

// under appends a heading and its lines, or nothing if there are none.
func (p *page) under(heading string, lines ...string) {
	if len(lines) > 0 {
		p.add(heading)
		p.add(lines...)
	}
}

// table gives no lines if there are no rows.
func table(heads []string, rows [][]string) []string {
	if len(rows) == 0 {
		return nil
	}
	lines := []string{"| " + strings.Join(heads, " | ") + " |", strings.Repeat("| :-- ", len(heads)) + "|"}
	for _, row := range rows {
		line := "|"
		for _, cell := range row {
			line += " " + strings.ReplaceAll(cell, "|", `\|`) + " |" // a bar ends a cell even inside a code span
		}
		lines = append(lines, line)
	}
	return lines
}

// point gives a few words in bold and the text that they lead. Both are the decision record's Markdown.
func point(title, text string) string {
	if !strings.HasSuffix(title, "?") {
		return "**" + quiet(title) + "**: " + quiet(text)
	}
	return "**" + quiet(title) + "** " + quiet(text)
}

// some lists items in a sentence, and counts those beyond the most.
func some(items []string, most int) string {
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return words.And(items)
}

func codes(texts []string) (spans []string) {
	for _, text := range texts {
		spans = append(spans, markdown.Code(text))
	}
	return spans
}

var counted, capital = words.Counted[int], words.Capital
