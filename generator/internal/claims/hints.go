package claims

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/internal/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// hints are guesses at the values that get through a transform. A wrong guess
// can leave a claim unchecked, but cannot make it pass or fail.
type hints struct {
	tokens  []string
	columns []column.Column
	filters map[string]filter
}

// filter is what a condition asks of a column.
type filter struct {
	equals string // a literal
	above  int
}

const tokenPattern = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `|-?\d+(?:\.\d+)?\b|\w+|[<>=!]+|\S`

func readHints(transform sqltext.Query, columns []column.Column) hints {
	h := hints{columns: columns, filters: map[string]filter{}}
	h.tokens = regexp.MustCompile(tokenPattern).FindAllString(transform.OneLine(View), -1)
	filtering := false
	for i, token := range h.tokens {
		switch {
		case among(token, "where", "on"):
			filtering = true
		case among(token, "select", "group", "order"):
			filtering = false
		case filtering && h.column(token) != "":
			h.readCondition(h.column(token), h.tokens[i+1:])
		}
	}
	return h
}

func among(token string, words ...string) bool { return slices.Contains(words, strings.ToLower(token)) }

// column gives the source column that a token names, or "".
func (h hints) column(token string) string {
	for _, c := range h.columns {
		if strings.EqualFold(c.Name, strings.Trim(token, "`")) {
			return c.Name
		}
	}
	return ""
}

// readCondition takes the comparison, if any, that follows a column's name.
func (h hints) readCondition(name string, rest []string) {
	rest = slices.DeleteFunc(slices.Clone(rest[:min(len(rest), 8)]), func(token string) bool {
		return among(token, "(", ")", "as", "date", "timestamp", "string", "to_date", "cast")
	})
	f, seen := h.filters[name]
	if len(rest) < 2 || seen {
		return
	}
	operator, value := rest[0], rest[1]
	number, err := strconv.ParseFloat(value, 64)
	numeric := err == nil && math.Abs(number) < 1e15
	switch {
	case among(operator, "is") && among(value, "null"):
		f.equals = "NULL"
	case numeric && among(operator, ">", ">="):
		f.above = max(0, int(number))
	case numeric && among(operator, "<"):
		f.equals = strconv.Itoa(int(number) - 1)
	case !numeric && !among(value, "true", "false") && !strings.ContainsAny(value[:1], `'"`):
		return
	case among(operator, "like"):
		f.equals = strings.ReplaceAll(value, "%", "x")
	case among(operator, "=", "==", "<=>", "<=", ">=", "in", "between"):
		f.equals = value
	}
	h.filters[name] = f
}

// origins gives the source's columns from which the table's are made: those of
// the same name, or else those in the expression that the transform gives that name.
func (h hints) origins(names ...string) []string {
	var origins []string
	for _, name := range names {
		if same := h.column(name); same != "" {
			origins = append(origins, same)
			continue
		}
		for i := 1; i < len(h.tokens); i++ {
			if among(h.tokens[i-1], "as") && strings.EqualFold(strings.Trim(h.tokens[i], "`"), name) {
				origins = append(origins, h.columnsBefore(i-1)...)
			}
		}
	}
	return origins
}

// columnsBefore gives the columns in the item of a select list that ends at a token.
func (h hints) columnsBefore(end int) (found []string) {
	depth := 0
	for _, token := range slices.Backward(h.tokens[:end]) {
		depth += map[string]int{")": 1, "(": -1}[token]
		if depth < 0 || (depth == 0 && among(token, ",", "select")) {
			break
		}
		if name := h.column(token); name != "" {
			found = append(found, name)
		}
	}
	return found
}
