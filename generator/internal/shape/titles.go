package shape

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Renaming gives a column or a field the name that the table has for it. A job does that to the rows before any
// query, since Spark's SQL cannot rename one column and hand on others that it does not know.
type Renaming struct {
	// Within is empty, or the table's dotted name for the struct, and a dot.
	Within, Title, Name string
}

// Renamings leads from the source's own names to the table's.
func Renamings(d *design.Design) []Renaming {
	var all []Renaming
	for _, path := range slices.Sorted(maps.Keys(d.Titles())) {
		at := strings.LastIndex(path, ".") + 1
		all = append(all, Renaming{path[:at], d.Titles().Of(path), path[at:]})
	}
	return all
}

// LoadRenamings lets a load take an export of the source as well as data with the table's names, if the two can be told apart.
func LoadRenamings(d *design.Design) []Renaming {
	all, stored := Renamings(d), map[string]bool{}
	for path := range column.Paths(d.Rows.Written) {
		stored[strings.ToLower(path)] = true
	}
	if !d.Transform.Empty() || slices.ContainsFunc(all, func(r Renaming) bool {
		return stored[strings.ToLower(r.Within+r.Title)] && !strings.EqualFold(r.Title, r.Name)
	}) {
		return nil
	}
	return all
}

// arrivesTitled reports whether the job's reader gives rows under the source's names.
// That of CSV has found each column by then, and a described message is taken apart in SQL.
func arrivesTitled(d *design.Design) bool {
	return d.Workload.Source.Format != q.CSV && (!d.Debezium() || !d.SeesSchemas())
}

// AsRead writes a column, or a field of one, as SQL over rows that have not been renamed yet.
func AsRead(d *design.Design, name string) string {
	if !arrivesTitled(d) {
		return Path(name)
	}
	parts := strings.Split(name, ".")
	titles := make([]string, len(parts))
	for i := range parts {
		titles[i] = sqltext.Name(d.Titles().Of(strings.Join(parts[:i+1], ".")))
	}
	return strings.Join(titles, ".")
}

// fromJSON reads the value of a nested column from JSON text.
func fromJSON(d *design.Design, c column.Column, text string) string {
	sent := c.Type.String()
	if !arrivesTitled(d) {
		sent = d.SentTitles().AsSent([]column.Column{c})[0].Type.String()
	}
	value := fmt.Sprintf("from_json(%s, %s, map('mode', 'FAILFAST'))", text, sqltext.Literal(sent))
	if sent == c.Type.String() {
		return value
	}
	return "CAST(" + value + " AS " + LooseType(c.Type) + ")"
}

// LooseType spells a type without the NOT NULL and comments of its fields, which a cast cannot give.
func LooseType(t column.Type) string {
	switch t.Kind {
	case column.Array:
		return "array<" + LooseType(*t.Element) + ">"
	case column.Map:
		return "map<string," + LooseType(*t.Element) + ">"
	case column.Struct:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = sqltext.Name(f.Name) + ":" + LooseType(f.Type)
		}
		return "struct<" + strings.Join(fields, ",") + ">"
	}
	return t.String()
}

// nextBranch starts a line of a CASE within a select list.
const nextBranch = "\n         "

// byTitle gives a CASE with a branch for each column that messages call something else, or just otherwise if there is none.
func (f feed) byTitle(subject, otherwise string, branch func(name, title string) (when, then string)) string {
	var branches strings.Builder
	titles := f.SentTitles()
	for _, c := range f.Workload.Columns {
		if title := titles.Of(c.Name); f.Described && title != c.Name {
			when, then := branch(sqltext.Literal(strings.ToLower(c.Name)), title)
			branches.WriteString(nextBranch + "WHEN " + when + " THEN " + then)
		}
	}
	if branches.Len() == 0 {
		return otherwise
	}
	return f.Own("by_title", "CASE "+subject+branches.String()+nextBranch+"ELSE "+otherwise+" END")
}

// CellName gives the key of a cell from the name that its message has for it: the table's name, in lower case.
func (f feed) CellName(sent string) string {
	sent = "lower(" + sent + ")"
	return f.byTitle(sent, sent, func(name, title string) (string, string) { return "lower(" + sqltext.Literal(title) + ")", name })
}

// KeyPattern matches the key that the column called name has in a message's JSON, in lower case and without its quotes.
func (f feed) KeyPattern() string {
	return f.byTitle("name", "name", func(name, title string) (string, string) {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(strings.ToLower(title)) // a string always encodes
		return name, sqltext.Literal(`\Q` + text.String()[1:text.Len()-len("\"\n")] + `\E`)
	})
}
