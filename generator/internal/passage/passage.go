// Package passage prints the named pieces of text that the blueprints of documents define.
// blueprints/record/README.md describes their notation.
//
// The blueprints are compiled in, and tests check them against their data. So an error is a bug of ours, and panics.
package passage

import (
	"fmt"
	"reflect"
	"strings"
	"text/template"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// common are the functions that every passage may call.
var common = template.FuncMap{
	"count":   func(n any, noun string) string { return words.Counted(q.Count(reflect.ValueOf(n).Int()), noun) },
	"add1":    func(n int) int { return n + 1 },
	"replace": func(old, with, text string) string { return strings.ReplaceAll(text, old, with) },
	"fenced":  markdown.Block,
	"capital": words.Capital,
	"list":    func(conjunction string, items []string) string { return words.List(items, conjunction) },
	"join":    func(between string, items []string) string { return strings.Join(items, between) },
	"indent": func(by int, lines string) string {
		return strings.Repeat(" ", by) + strings.ReplaceAll(lines, "\n", "\n"+strings.Repeat(" ", by))
	},
	// A bar ends a cell of a Markdown table, even inside a code span.
	"cell": func(value any) string { return strings.ReplaceAll(fmt.Sprint(value), "|", `\|`) },
}

// Set holds passages that can print one another.
type Set struct{ *template.Template }

// Parse reads the blueprints whose paths have the prefix. They may call these functions beside the common ones.
func Parse(prefix string, functions template.FuncMap) Set {
	return Set{template.New("").Funcs(common).Funcs(functions)}.With(prefix)
}

// With gives a copy that also has the blueprints whose paths have the prefix, each as a passage under the rest of its path.
func (s Set) With(prefix string) Set {
	set := template.Must(s.Clone())
	for _, path := range blueprints.Under(prefix) {
		source := strings.TrimSuffix(blueprints.Source(path+".tmpl"), "\n")
		template.Must(set.New(strings.TrimPrefix(path, prefix)).Parse(source))
	}
	return Set{set}
}

// Text gives the text of a passage, which is empty if nothing in it applies.
func (s Set) Text(name string, data any) string {
	var text strings.Builder
	if err := s.ExecuteTemplate(&text, name, data); err != nil {
		panic(err)
	}
	return strings.Trim(text.String(), "\n")
}

// Lines gives the lines of a text that has an item on each.
func Lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// fieldOf splits a line such as "Undo: Yes".
func fieldOf(line string) (field, value string, ok bool) {
	field, value, ok = strings.Cut(line, ":")
	return field, strings.TrimPrefix(value, " "), ok && field != "" && field[0] >= 'A' && field[0] <= 'Z' && !strings.Contains(field, " ")
}

// Entries reads lines of "Field: value" into structs of strings. The struct's first field starts each
// entry, and a line that names no field goes on with the one above it.
func Entries[T any](text string) (list []T) {
	var last reflect.Value
	for _, line := range Lines(text) {
		field, value, ok := fieldOf(line)
		if !ok {
			last.SetString(strings.TrimPrefix(last.String()+"\n"+line, "\n"))
			continue
		}
		if field == reflect.TypeFor[T]().Field(0).Name {
			list = append(list, *new(T))
		}
		last = reflect.ValueOf(&list[len(list)-1]).Elem().FieldByName(field)
		last.SetString(value)
	}
	return list
}
