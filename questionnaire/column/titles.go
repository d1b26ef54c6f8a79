package column

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Titles says what the source calls a column, by the column's name. That of a field is dotted, as in address.zip_code.
type Titles map[string]string

// Of gives what the source calls a column or a field.
func (t Titles) Of(path string) string {
	return cmp.Or(t[path], path[strings.LastIndex(path, ".")+1:])
}

// Fields gives those of a struct, or of the structs in a list or a map.
func Fields(t Type) []Column {
	for t.Element != nil {
		t = *t.Element
	}
	return t.Fields
}

// Walk visits columns, and then the fields of each. within is empty, or a dotted name and a dot. visit may change the names.
func Walk(columns []Column, within string, visit func(within string, siblings []Column)) {
	visit(within, columns)
	for _, c := range columns {
		if fields := Fields(c.Type); fields != nil {
			Walk(fields, within+c.Name+".", visit)
		}
	}
}

// Paths holds the dotted name of every column and field.
func Paths(columns []Column) map[string]bool {
	paths := map[string]bool{}
	Walk(columns, "", func(within string, siblings []Column) {
		for _, c := range siblings {
			paths[within+c.Name] = true
		}
	})
	return paths
}

// AllValid reports whether Hudi can hold every name.
func AllValid(columns []Column) bool {
	return !slices.ContainsFunc(columns, func(c Column) bool { return !isAvroName(c.Name) || !AllValid(Fields(c.Type)) })
}

// AsSent gives columns under their titles. One keeps its name if another is listed under that title already.
func (t Titles) AsSent(columns []Column) []Column {
	if len(t) == 0 {
		return columns
	}
	sent := Clone(columns)
	t.entitle(sent, "")
	return sent
}

func (t Titles) entitle(columns []Column, within string) {
	listed := map[string]bool{}
	for _, c := range columns {
		listed[c.Name] = !isAvroName(c.Name)
	}
	for i, c := range columns {
		if fields := Fields(c.Type); fields != nil {
			t.entitle(fields, within+c.Name+".")
		}
		if title := t[within+c.Name]; title != "" && !listed[title] {
			columns[i].Name = title
		}
	}
}

// Rename gives a source's columns names that Hudi can hold, in place, and returns the titles of those that it changed.
// A title that t knows keeps its name, so that a new column never takes a stored one's.
func (t Titles) Rename(columns []Column) Titles {
	known, renamed := map[[2]string]string{}, Titles{}
	for _, path := range slices.Sorted(maps.Keys(t)) {
		at := strings.LastIndex(path, ".") + 1
		known[[2]string{path[:at], t[path]}] = path[at:]
	}
	Walk(columns, "", func(within string, siblings []Column) {
		names, taken := make([]string, len(siblings)), map[string]bool{}
		claim := func(i int, name string) {
			if names[i] == "" && CheckName(name) == nil && !taken[strings.ToLower(name)] {
				names[i], taken[strings.ToLower(name)] = name, true
			}
		}
		for i, c := range siblings {
			claim(i, known[[2]string{within, c.Name}])
		}
		for i, c := range siblings {
			claim(i, c.Name)
		}
		tried := map[string]int{}
		for i, c := range siblings {
			for names[i] == "" {
				name := ValidName(c.Name)
				if tried[name]++; tried[name] > 1 {
					name += fmt.Sprint("_", tried[name])
				}
				claim(i, name)
			}
			if siblings[i].Name = names[i]; names[i] != c.Name {
				renamed[within+names[i]] = c.Name
			}
		}
	})
	return renamed
}

// letters spells those that are more than a plain one with an accent.
var letters = strings.NewReplacer("ß", "ss", "æ", "ae", "Æ", "AE", "œ", "oe", "Œ", "OE", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "đ", "d", "Đ", "D", "ı", "i")

// ValidName makes a name that Hudi can hold of a title.
func ValidName(title string) string {
	const room = maxName - 10 // for the number that parts it from another
	if isAvroName(title) {
		return title[:min(len(title), room)]
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, letters.Replace(norm.NFD.String(title)))
	name := strings.Join(strings.FieldsFunc(bare, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
	switch name = name[:min(len(name), room)]; {
	case name == "": // which must not depend on the column's place, as a later sample may move it
		return fmt.Sprintf("col_%.3x", sha256.Sum256([]byte(title)))
	case unicode.IsDigit(rune(name[0])):
		return "_" + name
	}
	return name
}

// checkTitle refuses what no source can be asked for.
func checkTitle(title string) error {
	switch {
	case strings.TrimSpace(title) == "" || strings.ContainsFunc(title, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }):
		return fmt.Errorf("%.80q cannot name a column: it is blank, or holds a control character", title)
	case len(title) > maxName:
		return CheckName(title)
	}
	return nil
}
