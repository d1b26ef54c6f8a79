package catalogue

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The columns of a data file. An empty cell is written as absent, so that no
// line ends in a tab. A default is quoted as in Go, since it may be empty.
const (
	colName = iota
	colType
	colDefault
	colAliases
	colValues
	colScope
	colSource
	columns

	absent = "-"
)

// parse reads a data file. Lines that start with # are comments.
func parse(text string) ([]Entry, error) {
	var entries []Entry
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSuffix(line, "\r")
		if line == "" || line[0] == '#' {
			continue
		}
		e, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func parseLine(line string) (Entry, error) {
	cells := strings.Split(line, "\t")
	if len(cells) != columns {
		return Entry{}, fmt.Errorf("%d columns, want %d", len(cells), columns)
	}
	e := Entry{
		Name:       cells[colName],
		Type:       Type(cells[colType]),
		HasDefault: cells[colDefault] != absent,
		Aliases:    list(cells[colAliases]),
		Values:     list(cells[colValues]),
		Scope:      Scope(cells[colScope]),
		Source:     cells[colSource],
	}
	if !slices.Contains([]Type{Bool, Int, Long, Double, String, Class}, e.Type) {
		return Entry{}, fmt.Errorf("unknown type %q", e.Type)
	}
	if !slices.Contains([]Scope{Core, Streamer, Flink, Cloud}, e.Scope) {
		return Entry{}, fmt.Errorf("unknown scope %q", e.Scope)
	}
	if e.HasDefault {
		var err error
		if e.Default, err = strconv.Unquote(cells[colDefault]); err != nil {
			return Entry{}, fmt.Errorf("the default %s is not quoted: %w", cells[colDefault], err)
		}
	}
	return e, nil
}

func list(cell string) []string {
	if cell == absent {
		return nil
	}
	return strings.Split(cell, ",")
}
