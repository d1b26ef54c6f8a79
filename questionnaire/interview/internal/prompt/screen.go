package prompt

import (
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// widest keeps paragraphs readable in a wide window.
const widest = 100

// screen lays text out for a terminal.
type screen struct {
	out    *os.File
	colour bool
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (s screen) size() (width, height int) {
	width, height, err := term.GetSize(int(s.out.Fd()))
	if err != nil || width < 20 {
		return 80, 24
	}
	return width, height
}

// width leaves the last column free, since terminals disagree on what writing there does.
func (s screen) width() int {
	width, _ := s.size()
	return min(width, widest) - 1
}

// print ignores a failure: a terminal that has gone shows at the next read.
func (s screen) print(text string) { _, _ = io.WriteString(s.out, text) }

var codes = map[Tone]string{Heading: "1", Quiet: "2", Caution: "33", Wrong: "31"}

func (s screen) paint(tone Tone, text string) string {
	if !s.colour || tone == Normal || text == "" {
		return text
	}
	return "\x1b[" + codes[tone] + "m" + text + "\x1b[0m"
}

// paragraph wraps text behind a lead, and indents the further lines to match.
func (s screen) paragraph(tone Tone, lead, text string) string {
	if text == "" {
		return ""
	}
	var b strings.Builder
	for _, line := range wrap(text, s.width()-len(lead)) {
		b.WriteString(s.paint(tone, strings.TrimRight(lead+line, " ")) + "\n")
		lead = strings.Repeat(" ", len(lead))
	}
	return b.String()
}

func (s screen) Say(tone Tone, text string) { s.print("\n" + s.paragraph(tone, "", text)) }

func (s screen) Table(header []string, rows [][]string) {
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	if len(rows) == 0 {
		return
	}
	widths := fit(rows, s.width())
	var b strings.Builder
	for i, row := range rows {
		cells, height := make([][]string, len(row)), 0
		for c, cell := range row {
			cells[c] = wrap(cell, widths[c])
			height = max(height, len(cells[c]))
		}
		for n := range height {
			line := ""
			for c, cell := range cells {
				part := ""
				if n < len(cell) {
					part = cell[n]
				}
				line += "  " + runewidth.FillRight(part, widths[c])
			}
			if line = strings.TrimRight(line, " "); i == 0 && header != nil {
				line = s.paint(Heading, line)
			}
			b.WriteString(line + "\n")
		}
		if header != nil && i < len(rows)-1 {
			for _, width := range widths {
				b.WriteString("  " + s.paint(Quiet, strings.Repeat("-", width)))
			}
			b.WriteString("\n")
		}
	}
	if header != nil {
		s.print("\n")
	}
	s.print(b.String())
}

// fit gives each column the width that it needs, and takes from the widest
// until all fit. It cuts into a column's longest word last.
func fit(rows [][]string, room int) []int {
	widths, words := make([]int, len(rows[0])), make([]int, len(rows[0]))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], min(room, runewidth.StringWidth(inert(cell))))
			for word := range strings.FieldsSeq(cell) {
				words[c] = max(words[c], min(room/len(row), runewidth.StringWidth(word)))
			}
		}
	}
	for _, width := range widths {
		room -= width + 2
	}
	for ; room < 0; room++ {
		spare := slices.Clone(widths)
		for c := range spare {
			if spare[c] <= words[c] {
				spare[c] = 0
			}
		}
		if slices.Max(spare) == 0 {
			spare = widths
		}
		widths[slices.Index(spare, slices.Max(spare))]--
	}
	return widths
}

// inert replaces the characters that would drive the terminal.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// wrap breaks text at spaces, and inside a word only if that is wider than a line.
func wrap(text string, width int) []string {
	var lines []string
	for source := range strings.SplitSeq(inert(text), "\n") {
		line := ""
		for word := range strings.FieldsSeq(source) {
			if line != "" && runewidth.StringWidth(line+" "+word) <= width {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			pieces := strings.Split(runewidth.Wrap(word, max(width, 2)), "\n")
			lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
		}
		lines = append(lines, line)
	}
	return lines
}

// clip puts text on one line of at most the width.
func clip(text string, width int) string {
	return runewidth.Truncate(strings.ReplaceAll(inert(text), "\n", " "), width, "...")
}

// heading is what stands above a question's options or its line.
func (s screen) heading(q Question) string {
	return "\n" + s.paragraph(Quiet, "", q.Progress) + s.paragraph(Heading, "? ", q.Title) + s.paragraph(Normal, "  ", q.Detail)
}

// optionLines aligns the options' labels and meanings.
func optionLines(options []Option, room int) []string {
	width := 0
	for _, o := range options {
		if o.Means != "" {
			width = max(width, min(room/2, runewidth.StringWidth(o.Label)))
		}
	}
	lines := make([]string, len(options))
	for i, o := range options {
		lines[i] = clip(strings.TrimRight(runewidth.FillRight(o.Label, width)+"  "+o.Means, " "), room)
	}
	return lines
}

// hints lists what the keys do, and leaves out what the question does not offer.
func (s screen) hints(q Question, how, back string) string {
	if q.Help != "" {
		how += ", ? for help"
	}
	if q.CanGoBack {
		how += ", " + back + " to go back"
	}
	return s.paragraph(Quiet, "  ", how)
}
