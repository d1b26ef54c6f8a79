package shape

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// Cells gives the JSON of a row as a map from each column's name, in lower case, to its text.
func (f feed) Cells(image string) string {
	return "transform_keys(from_json(" + image + ", 'map<string, string>'), (name, cell) -> " + f.CellName("name") + ")"
}

// LookUp lists the values that such a map has for the columns.
func (f feed) LookUp(in string, names []string) string {
	found := make([]string, len(names))
	for i, name := range names {
		found[i] = in + "[" + sqltext.Literal(strings.ToLower(name)) + "]"
	}
	return f.Own(words.Either(slices.Equal(names, f.SourceKey()), "key_in_", "partition_in_")+in, strings.Join(found, ", "))
}

// nested stands for the declared type of a column that is read as JSON, as it comes.
const nested = "nested"

// cell is a declared column, as the SQL sees it.
type cell struct {
	column.Column
	// Element is the type of its values, and List means that it has a list of them.
	Element string
	List    bool
}

// Declared gives a cell for each column.
func (f feed) Declared() (cells []cell) {
	for _, c := range f.Columns() {
		if t := Leaf(c.Type); t.Element != nil || t.Kind == column.Struct {
			cells = append(cells, cell{c, nested, false})
		} else {
			cells = append(cells, cell{c, t.String(), c.Type.Kind == column.Array})
		}
	}
	return cells
}

// Leaf gives the type of an array's elements, and any other type as it is.
func Leaf(t column.Type) column.Type {
	if t.Kind == column.Array {
		return *t.Element
	}
	return t
}

// CastTypes gives, once each, the types to which a cell's text is cast, and which it may not fit.
func (f feed) CastTypes() (types []column.Type) {
	for _, c := range f.Declared() {
		t := Leaf(c.Type)
		seen := slices.ContainsFunc(types, func(other column.Type) bool { return other.String() == c.Element })
		if c.Element != nested && t.Kind != column.String && t.Kind != column.Binary && !seen {
			types = append(types, t)
		}
	}
	return types
}

// TypedItems selects the declared columns, each from its plain texts, and then the feed's own.
func (f feed) TypedItems() (items []string) {
	if f.Shared() {
		items = append([]string{"${typed}"}, f.feedColumns()...)
		if f.Log() {
			items = append(items, ConnectorRun)
		}
		return items
	}
	for _, c := range f.Declared() {
		values := f.LookUp("plain", []string{c.Name})
		var value string
		switch {
		case c.Element == nested:
			value = fromJSON(f.Design, c.Column, values+"[0]")
		case c.Element == string(column.Binary) && c.List:
			value = "transform(" + values + ", v -> unbase64(v))"
		case c.Element == string(column.Binary):
			value = "unbase64(" + values + "[0])"
		case c.List:
			value = "try_cast(" + values + " AS " + c.Type.String() + ")"
		case c.Element == string(column.String):
			value = values + "[0]"
		default:
			value = "try_cast(" + values + "[0] AS " + c.Element + ")"
		}
		items = append(items, value+" AS "+sqltext.Name(c.Name))
	}
	return append(items, f.feedColumns()...)
}
