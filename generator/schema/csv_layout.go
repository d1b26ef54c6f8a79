package schema

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// probed is how many rows decide the separator and the header.
const probed = 50

// candidates are the separators that are tried. A comma comes last, since it also stands in numbers.
const candidates = "\t;|,"

var separators = map[rune]q.Separator{',': q.Comma, '\t': q.Tab, ';': q.Semicolon, '|': q.Bar}

// layout is how a CSV file is laid out.
type layout struct {
	separator rune
	width     int // of most rows
	agreeing  int // rows of that width
	used      int // cells up to the last that some row fills
}

// csvRows yields each row that is not empty, with its line, and without the empty cells at its end.
func csvRows(text string, separator rune, each func(cells []string, width, line int) bool) error {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return refuse("it cannot be read as CSV: "+err.Error(), forms)
		}
		used := 0
		for i, cell := range cells {
			if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
				used = i + 1
			}
		}
		if line, _ := r.FieldPos(0); used > 0 && !each(cells[:used], len(cells), line) {
			return nil
		}
	}
}

// layoutOf picks the separator that gives the most rows of one width.
func layoutOf(text string) layout {
	best := layout{separator: ',', width: 1}
	for _, separator := range candidates {
		counts, rows := map[int]int{}, 0
		_ = csvRows(text, separator, func(_ []string, width, _ int) bool { // a fault shows when the rows are read
			if counts[width]++; width > 1 && (counts[width] > best.agreeing || counts[width] == best.agreeing && width > best.width && separator == best.separator) {
				best = layout{separator: separator, width: width, agreeing: counts[width]}
			}
			rows++
			return rows < probed
		})
		if best.separator == separator && counts[1] > 2*best.agreeing+2 { // one column, in which a few values hold that mark
			best = layout{separator: ',', width: 1}
		}
	}
	rows := 0
	_ = csvRows(text, best.separator, func(cells []string, _, _ int) bool {
		if rows++; len(cells) <= best.width {
			best.used = max(best.used, len(cells))
		}
		return rows < probed
	})
	return best
}

// widestRow counts the marks that may part a row's cells, so that a row too wide is refused before it is split.
func widestRow(text string) (widest int) {
	marks, quoted, fresh := 0, false, true
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' && (quoted || fresh):
			quoted, fresh = !quoted, true
		case quoted:
		case c == '\n':
			marks, fresh = 0, true
		case strings.IndexByte(candidates, c) >= 0:
			marks, fresh = marks+1, true
			widest = max(widest, marks)
		case c != ' ':
			fresh = false
		}
	}
	return widest
}
