package pybundle

import (
	"io/fs"
	"slices"
	"strings"
)

// Constant is a name and its literal, which may have several lines.
type Constant struct{ Name, Value string }

// BundleForTables is Bundle for a job that serves several tables in turn, each with constants of its own beside the shared ones.
// The job states a constant that differs as most tables have it, or else empty. own has what each table must put in its place.
func (l *Library) BundleForTables(entry, shared string, tables []string) (job string, own [][]Constant, err error) {
	assignments := statements(lines(shared))
	known := constants{shared: valuesOf(assignments)}
	literals, counts := make([]values, len(tables)), map[string]map[string]int{}
	for i, source := range tables {
		stated := statements(lines(source))
		known.tables, literals[i] = append(known.tables, valuesOf(stated)), values{}
		for _, s := range stated {
			if counts[s.defines] == nil {
				counts[s.defines], assignments = map[string]int{}, append(assignments, s)
			}
			literals[i][s.defines] = s.literal()
			counts[s.defines][literals[i][s.defines]]++
		}
	}

	declarations, err := fs.ReadFile(l.Files, constantsModule+".pyi")
	if err != nil {
		return "", nil, err
	}
	var differing, same []statement
	for _, s := range assignments {
		if len(counts[s.defines]) > 1 {
			differing = append(differing, s.asUsual(declaredType(string(declarations), s.defines), counts[s.defines]))
		} else {
			same = append(same, s)
		}
	}
	j, err := l.gather(entry, slices.Concat(same, differing), known)
	if err != nil {
		return "", nil, err
	}

	own = make([][]Constant, len(tables))
	heading := lines("\n# These differ between tables. Each is what most have, or else empty; a table's own value replaces it for that table's turn.")
	for n, s := range differing {
		kept := j.modules[constantsModule].kept
		if kept[len(same)+n] == nil {
			continue
		}
		kept[len(same)+n], heading = slices.Concat(heading, kept[len(same)+n]), nil
		for i, usual := 0, s.literal(); i < len(tables); i++ {
			if value := literals[i][s.defines]; value != "" && value != usual {
				own[i] = append(own[i], Constant{s.defines, value})
			}
		}
	}
	return j.text(), own, nil
}

// head is the place of an assignment's first line, below its comments.
func (s statement) head() int {
	return slices.IndexFunc(s.lines, func(l line) bool { return !strings.HasPrefix(l.text, "#") })
}

// literal is the whole value of an assignment.
func (s statement) literal() string {
	var value strings.Builder
	value.WriteString(s.value)
	for _, l := range s.lines[s.head()+1:] {
		value.WriteString("\n" + l.String())
	}
	return value.String()
}

var emptyValues = map[string]string{"str": `""`, "bool": "False", "int": "0", "list": "[]", "dict": "{}", "tuple": "()"}

// asUsual assigns the value that more than half of the tables have, or else an empty one.
func (s statement) asUsual(kind string, counts map[string]int) statement {
	outer, _, _ := strings.Cut(kind, "[")
	usual, all := emptyValues[outer], 0
	for _, count := range counts {
		all += count
	}
	for value, count := range counts {
		if 2*count > all {
			usual = value
		}
	}
	return statements(slices.Concat(s.lines[:s.head()], lines(s.defines+": "+kind+" = "+usual)))[0]
}

func declaredType(declarations, name string) string {
	_, kind, _ := strings.Cut(declarations, "\n"+name+": ")
	kind, _, _ = strings.Cut(kind, "\n")
	kind, _, _ = strings.Cut(kind, "  #")
	return kind
}
