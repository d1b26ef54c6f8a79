package ui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Tone is the colour of a label, as an SGR parameter.
type Tone string

// The tones.
const (
	Plain  Tone = ""
	Strong Tone = "1"
	Bad    Tone = "1;31"
	Wary   Tone = "1;33"
)

const indent = "  "

// Printer writes to one stream. It keeps the first error for Failed, so that callers need not check each line.
type Printer struct {
	File *os.File
	// Colour says whether the stream may be sent colours.
	Colour bool

	terminal bool
	width    int
	started  bool
	err      error
}

// Pair is a row of a two-column list.
type Pair struct{ Label, Text string }

// Failed returns the first error that writing gave.
func (p *Printer) Failed() error { return p.err }

// Heading starts a section.
func (p *Printer) Heading(text string) {
	p.gap()
	for _, line := range Wrap(text, p.width) {
		p.line(p.paint(Strong, line))
	}
}

// Paragraph prints wrapped text, set off from what came before.
func (p *Printer) Paragraph(text string) {
	p.gap()
	p.hang("", "", text)
}

// Item prints an entry of a section: a title, and the texts below it.
func (p *Printer) Item(tone Tone, title string, texts ...string) {
	for _, line := range Wrap(title, p.width-len(indent)) {
		p.line(indent + p.paint(tone, line))
	}
	for _, text := range texts {
		p.hang(indent+indent, indent+indent, text)
	}
}

// Bullet prints an entry of a list.
func (p *Printer) Bullet(text string) { p.hang(indent+"- ", indent+indent, text) }

// Pairs prints labels with their texts aligned beside them.
func (p *Printer) Pairs(pairs []Pair) {
	for _, line := range Columns(pairs, p.width-len(indent)) {
		p.line(indent + line)
	}
}

// Table prints rows with their cells aligned, the first row as headings. A row is never wrapped.
func (p *Printer) Table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(clean(cell)))
		}
	}
	tone := Strong
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(runewidth.FillRight(clean(cell), widths[i]+len(indent)))
		}
		p.line(indent + p.paint(tone, strings.TrimRight(line.String(), " ")))
		tone = Plain
	}
}

// Verbatim prints a command or a path, indented and never wrapped, so that it can be copied.
func (p *Printer) Verbatim(text string) { p.line(indent + clean(text)) }

// Commands prints each label as a shell command, with its text as a comment: beside it if that fits, else above.
func (p *Printer) Commands(steps []Pair) {
	margin := 0
	for _, step := range steps {
		if step.Text != "" {
			margin = max(margin, min(p.width/2+len(indent), runewidth.StringWidth(step.Label)))
		}
	}
	for _, step := range steps {
		beside := runewidth.FillRight(step.Label, margin) + "  # " + step.Text
		switch {
		case step.Text == "":
			p.Verbatim(step.Label)
		case runewidth.StringWidth(indent+beside) <= p.width:
			p.Verbatim(beside)
		default:
			p.Verbatim("# " + step.Text)
			p.Verbatim(step.Label)
		}
	}
}

// Message prints an error or a remark after its label. Off a terminal each of
// its lines stays whole, for logs and grep. A line that starts with a tab is a
// command to copy, and always does.
func (p *Printer) Message(tone Tone, label, text string) {
	label += ":"
	for i, paragraph := range strings.Split(text, "\n") {
		if command, ok := strings.CutPrefix(paragraph, "\t"); ok && i > 0 {
			p.Verbatim(indent + command)
			continue
		}
		lead := indent
		if i == 0 {
			lead, paragraph = "", label+" "+paragraph
		}
		lines := []string{clean(paragraph)}
		if p.terminal && runewidth.StringWidth(lead+lines[0]) > p.width {
			lines = Wrap(paragraph, p.width-len(indent))
		}
		if i == 0 {
			lines[0] = p.paint(tone, label) + strings.TrimPrefix(lines[0], label)
		}
		p.line(lead + strings.Join(lines, "\n"+indent))
	}
}

// JSON prints one document.
func (p *Printer) JSON(document any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	// The encoder escapes only the controls below the space.
	var text strings.Builder
	for _, r := range strings.TrimSpace(encoded.String()) {
		if r > unicode.MaxASCII-1 && drives(r) {
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	p.line(text.String())
	return nil
}

func (p *Printer) hang(first, rest, text string) {
	for _, line := range Wrap(text, p.width-len(rest)) {
		p.line(first + line)
		first = rest
	}
}

func (p *Printer) gap() {
	if p.started {
		p.line("")
	}
}

func (p *Printer) paint(tone Tone, text string) string {
	if !p.Colour || tone == Plain {
		return text
	}
	return "\x1b[" + string(tone) + "m" + text + "\x1b[0m"
}

func (p *Printer) line(text string) {
	p.started = true
	if _, err := p.File.WriteString(text + "\n"); p.err == nil {
		p.err = err
	}
}

// Located is an Item whose title stays on one line, for editors and grep to find its file.
func (p *Printer) Located(tone Tone, title string, texts ...string) {
	p.line(indent + p.paint(tone, clean(title)))
	p.Item(tone, "", texts...)
}

// Line prints a line of a document that is to be pasted elsewhere: not indented, and never wrapped.
func (p *Printer) Line(text string) { p.line(clean(text)) }

// Entry prints an entry of a list. Off a terminal it stays on one line, for logs and grep.
func (p *Printer) Entry(text string) {
	if p.terminal {
		p.Bullet(text)
	} else {
		p.Verbatim("- " + text)
	}
}
