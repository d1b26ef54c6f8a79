package record

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/mermaid"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// functions are those that a passage may call. blueprints/record/README.md describes them.
var functions = template.FuncMap{
	"count":         func(n any, noun string) string { return words.Counted(q.Count(reflect.ValueOf(n).Int()), noun) },
	"plain":         func(n q.Count) int64 { return int64(n) },
	"double":        func(n q.Count) q.Count { return 2 * n },
	"half":          func(n q.Count) q.Count { return n / 2 },
	"add1":          func(n int) int { return n + 1 },
	"roughly":       roughly,
	"replace":       func(old, with, text string) string { return strings.ReplaceAll(text, old, with) },
	"alignComments": alignComments,
	"yaml":          inlineYAML,
	"fenced":        markdown.Block,
	"label":         mermaid.Label,
	"capital":       words.Capital,
	"list":          func(conjunction string, items []string) string { return words.List(items, conjunction) },
	"join":          func(between string, items []string) string { return strings.Join(items, between) },
	"indent": func(by int, lines string) string {
		return strings.Repeat(" ", by) + strings.ReplaceAll(lines, "\n", "\n"+strings.Repeat(" ", by))
	},
	// A bar ends a cell of a Markdown table, even inside a code span.
	"cell": func(value any) string { return strings.ReplaceAll(fmt.Sprint(value), "|", `\|`) },
}

// inlineYAML writes a value on one line, quoted as it must be between brackets or braces.
func inlineYAML(value any) string {
	line := must(escape.YAML(struct {
		V []any `yaml:"v,flow"`
	}{[]any{value}}))
	return string(line[len("v: [") : len(line)-len("]\n")])
}

var sharedPassages = sync.OnceValue(func() *template.Template {
	return parse(template.New("").Funcs(functions), "record/")
})

// variant picks the passages that are added to the shared ones.
type variant struct {
	archetype design.Archetype
	platform  q.Platform
}

// variants holds a *template.Template for each variant that has been needed, so that each is parsed once.
var variants sync.Map

func (v variant) passages() *template.Template {
	set, ok := variants.Load(v)
	if !ok {
		own := parse(template.Must(sharedPassages().Clone()), string(v.archetype)+"/")
		set, _ = variants.LoadOrStore(v, parse(own, "platforms/"+string(v.platform)+"/readme"))
	}
	return set.(*template.Template)
}

// parse adds the blueprints whose paths have the prefix, each as a passage under the rest of its path.
func parse(set *template.Template, prefix string) *template.Template {
	for _, path := range blueprints.Under(prefix) {
		source := strings.TrimSuffix(must(blueprints.Template(path)), "\n")
		template.Must(set.New(strings.TrimPrefix(path, prefix)).Parse(source))
	}
	return set
}

// must is for the blueprints, which are compiled in and which tests check against Facts: an error is a bug of ours.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Passage gives the text of a passage, which is empty if nothing in it applies.
func (f *Facts) Passage(name string) string {
	var text strings.Builder
	err := variant{cmp.Or(f.design.Archetype, design.Dimension), f.design.Platform().ID}.passages().ExecuteTemplate(&text, name, f)
	return strings.Trim(must(text.String(), err), "\n")
}

// Lines gives the lines of a passage that has an item on each.
func (f *Facts) Lines(passage string) []string {
	return strings.FieldsFunc(f.Passage(passage), func(r rune) bool { return r == '\n' })
}

// Point is a short paragraph under a few words in bold.
type Point struct{ Title, Text string }

var pointLine = regexp.MustCompile(`^- \*\*(.+?)\*\*:? `)

// points reads a passage that is a list of "- **Title**: text".
func (f *Facts) points(passage string) (list []Point) {
	for _, line := range f.Lines(passage) {
		title := pointLine.FindStringSubmatch(line)
		if title == nil {
			panic(fmt.Sprintf("the passage %q has a line that is no point: %s", passage, line))
		}
		list = append(list, Point{title[1], line[len(title[0]):]})
	}
	return list
}

// fieldOf splits a line such as "Undo: Yes".
func fieldOf(line string) (field, value string, ok bool) {
	field, value, ok = strings.Cut(line, ":")
	return field, strings.TrimPrefix(value, " "), ok && field != "" && field[0] >= 'A' && field[0] <= 'Z' && !strings.Contains(field, " ")
}

// entries reads lines of "Field: value" into structs of strings. The struct's first field starts each
// entry, and a line that names no field goes on with the one above it.
func entries[T any](lines []string) (list []T) {
	var last reflect.Value
	for _, line := range lines {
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
