package pybundle

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// imported is one name of an import statement. name is "" for `import module`.
type imported struct{ module, name, alias, comment string }

func (i imported) boundAs() string { return cmp.Or(i.alias, i.name, i.module) }

func importsIn(statement []line) []imported {
	if module, ok := strings.CutPrefix(statement[0].text, "import "); ok {
		return []imported{{module: module}}
	}
	text, ok := strings.CutPrefix(statement[0].text, "from ")
	if !ok {
		return nil
	}
	for _, l := range statement[1:] {
		text += l.text
	}
	text, comment, _ := strings.Cut(text, "  # ")
	module, names, _ := strings.Cut(text, " import ")
	var found []imported
	for name := range strings.SplitSeq(strings.Trim(names, "(,)"), ",") {
		name, alias, _ := strings.Cut(strings.TrimSpace(name), " as ")
		found = append(found, imported{module, name, alias, comment})
	}
	return found
}

// section is an import's place among __future__, the standard library and Spark.
func (i imported) section() int {
	switch top, _, _ := strings.Cut(i.module, "."); top {
	case "__future__":
		return 0
	case "pyspark", "py4j":
		return 2
	}
	return 1
}

// importLines writes the imports in isort's order.
func importLines(imports map[imported]bool) string {
	sorted := slices.SortedFunc(maps.Keys(imports), func(a, b imported) int {
		return cmp.Or(a.section()-b.section(), min(1, len(a.name))-min(1, len(b.name)),
			cmp.Compare(a.module, b.module), cmp.Compare(a.alias, b.alias), cmp.Compare(a.name, b.name))
	})
	var out []string
	for n, i := range sorted {
		last := sorted[max(0, n-1)]
		if last.section() != i.section() {
			out = append(out, "")
		}
		switch {
		case i.name == "":
			out = append(out, "import "+i.module)
		case i.alias != "":
			out = append(out, "from "+i.module+" import "+i.name+" as "+i.alias)
		case i.comment != "":
			out = append(out, "from "+i.module+" import "+i.name+"  # "+i.comment)
		case n > 0 && last.name != "" && last == imported{module: i.module, name: last.name}:
			out[len(out)-1] += ", " + i.name
		default:
			out = append(out, "from "+i.module+" import "+i.name)
		}
	}
	return strings.Join(out, "\n") + "\n"
}
