package schema

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// sheet is a sample in CSV as it is read.
type sheet struct {
	layout
	header  []string
	columns []values
	rows    int
	// What it has that the pipeline does not pass over.
	titled, joined bool
	err            error
}

// readCSV reads a sample with a header. named says that the file's name calls it CSV.
func readCSV(h head, named bool) ([]entry, error) {
	text := h.text
	if h.cut {
		text = text[:strings.LastIndex(text, "\n")+1]
	}
	switch {
	case widestRow(h.text) > mostFields:
		return nil, refuseWide()
	case text == "" && named:
		return nil, refuseLongRow()
	}
	s := &sheet{layout: layoutOf(text)}
	if !named && (s.width == 1 || s.agreeing < 2) {
		return nil, refuse("it is in no form that hudigen reads", forms)
	}
	if err := errors.Join(csvRows(text, s.separator, s.take), s.err); err != nil {
		return nil, err
	}
	if s.header == nil {
		return nil, refuse("it has no header row", "put the columns' names above the first row")
	}
	found := s.quirks(h)
	return only(func(t *table) {
		s.read(t)
		t.noteQuirks(found, "CSV in UTF-8 with one header, on the first line")
	}), nil
}

func (s *sheet) quirks(h head) quirks {
	separator := regexp.QuoteMeta(string(s.separator))
	opening := h.text[:min(len(h.text), telling)]
	_, rows, _ := strings.Cut(regexp.MustCompile(`"[^"]*"`).ReplaceAllString(opening, `""`), "\n") // past the header
	found := h.quirks()
	found.add(s.titled, "has a title above its header")
	found.add(s.joined, "repeats its header")
	found.add(matches(`(?m)^( *`+separator+`)+ *\n`, rows), "has rows of separators alone")
	found.add(matches(`(?m)(^|`+separator+`) +("|`+separator+`)|`+separator+` +\n`, rows), "has spaces before a quote or in place of a value")
	return found
}

func (s *sheet) take(cells []string, width, line int) bool {
	switch {
	case s.header == nil && s.isTitle(cells):
		s.titled = true
	case s.header == nil && len(cells) > column.MaxColumns:
		s.err = refuseWide()
	case s.header == nil:
		if at := slices.IndexFunc(cells, isValue); at >= 0 && !namesYears(cells) {
			s.err = refuseAt(line, fmt.Sprintf("the header holds %.40q, which is a value and no name", cells[at]), "put the columns' names above the first row")
		}
		s.header = slices.Concat(cells, make([]string, width-len(cells)))
		s.columns = make([]values, width)
	case len(cells) > len(s.header):
		s.err = refuseAt(line, fmt.Sprintf("this row has %d values, and the header %d", len(cells), len(s.header)),
			fmt.Sprintf("put a value that holds %q in double quotes", s.separator))
	case slices.Equal(cells, s.header):
		s.joined = true
	default:
		s.rows++
		for i, cell := range cells {
			if cell != "" {
				s.columns[i].add(kindOfText(cell), cell)
			}
		}
	}
	return s.err == nil
}

// isTitle knows a row above the header by its ending early. Only a wide header may leave its last column unnamed.
func (l layout) isTitle(cells []string) bool {
	const wide = 4
	return len(cells) < l.used-1 || len(cells) < l.used && l.used < wide || strings.HasPrefix(cells[0], "sep=")
}

// namesYears knows a header such as region,2023,2024: its only values are years, at least two, and each follows the last.
func namesYears(cells []string) bool {
	var years []int
	for _, cell := range cells {
		if year, _ := strconv.Atoi(cell); isValue(cell) {
			if year < 1900 || year > 2200 || years != nil && year != years[len(years)-1]+1 {
				return false
			}
			years = append(years, year)
		}
	}
	return len(years) > 1
}

func isValue(cell string) bool {
	return cell != "" && kindOfText(cell) != column.String && kindOfText(cell) != column.Boolean
}

func (s *sheet) read(t *table) {
	for last := len(s.header) - 1; s.header[last] == "" && s.columns[last].kinds == nil; last-- {
		s.header = s.header[:last]
	}
	row := &values{fields: map[string]*values{}}
	t.separator = separators[s.separator]
	for i, title := range s.header {
		name := cmp.Or(strings.Join(strings.Fields(title), " "), fmt.Sprintf("_c%d", i)) // as Spark calls it
		row.names, row.fields[name] = append(row.names, name), &s.columns[i]
	}
	t.inferred(row, s.rows)
	for i, name := range row.names {
		if value := s.columns[i].grouped; value != "" && s.separator == ';' { // semicolons go with a decimal comma
			t.note("%s: the point in %s is taken as a decimal one. If it parts thousands, declare a string and convert it in source.transform.", name, value)
		}
	}
}
