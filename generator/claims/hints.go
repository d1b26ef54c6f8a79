package claims

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// hints are guesses at the values that get through a transform. A wrong guess
// can leave a claim unchecked, but cannot make it pass or fail.
type hints struct {
	traced  lineage.Lineage
	source  lineage.Schema
	filters map[string]filter
}

// filter is what a condition asks of a column.
type filter struct {
	equals string // a literal
	above  int
}

func readHints(transform sqltext.Query, columns []column.Column) hints {
	pipeline := lineage.Pipeline{Source: lineage.Source{Columns: columns}, Transform: transform}
	h := hints{traced: pipeline.Trace(lineage.Standalone), source: lineage.Schema{Columns: columns}, filters: map[string]filter{}}
	for _, c := range h.traced.Comparisons {
		name := h.column(c.Ref)
		if _, seen := h.filters[name]; name == "" || seen {
			continue
		}
		if f, ok := passing(c); ok {
			h.filters[name] = f
		}
	}
	return h
}

// column gives the source's column that a reference means, or "".
func (h hints) column(ref lineage.Ref) string {
	if ref.Table != h.traced.Tables[0] {
		return ""
	}
	c, _ := h.source.Find(ref.Column)
	return c.Name
}

// passing gives what a value must be to pass a comparison, if its literal is one that a sample can hold.
func passing(c lineage.Comparison) (f filter, ok bool) {
	number, err := strconv.ParseFloat(c.Value, 64)
	numeric := err == nil && math.Abs(number) < 1e15
	switch {
	case c.Operator == "is":
		f.equals = c.Value
	case numeric && (c.Operator == ">" || c.Operator == ">="):
		f.above = max(0, int(number))
	case numeric && c.Operator == "<":
		f.equals = strconv.Itoa(int(number) - 1)
	case !numeric && !strings.EqualFold(c.Value, "true") && !strings.EqualFold(c.Value, "false") && !strings.ContainsAny(c.Value[:1], `'"`):
		return f, false
	case c.Operator == "like":
		f.equals = strings.ReplaceAll(c.Value, "%", "x")
	case slices.Contains([]string{"=", "==", "<=>", "<=", ">=", "in", "between"}, c.Operator):
		f.equals = c.Value
	}
	return f, true
}

// origins gives the source's columns from which the table's are made: those of
// the same name, or else those that the transform makes the column from.
func (h hints) origins(names ...string) []string {
	var origins []string
	for _, name := range names {
		if same, ok := h.source.Find(name); ok {
			origins = append(origins, same.Name)
			continue
		}
		made, _ := h.traced.Column(name)
		for _, in := range made.Inputs {
			if origin := h.column(in.Ref); origin != "" && !in.Role.OnRows() {
				origins = append(origins, origin)
			}
		}
	}
	return origins
}
