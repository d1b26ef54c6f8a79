package lineage

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hudigen/questionnaire/column"
)

// longest bounds an expression's text, which could double with each WITH clause.
const longest = 600

// value is a column, or an expression on its way to being one.
type value struct {
	Column
	// rest marks the columns whose names are not known.
	rest bool
	// loose says that the text needs parentheses inside another expression.
	loose bool
	// whole says that the inputs hold the value as it is, so that its fields are theirs.
	whole bool
	// fields are those of a struct that the query builds.
	fields []value
}

// stored gives the columns of a table.
func stored(table string, schema Schema) []value {
	values := make([]value, 0, len(schema.Columns)+1)
	for _, c := range schema.Columns {
		v := storedColumn(table, c.Name)
		v.Type, v.Comment = c.Type, c.Comment
		values = append(values, v)
	}
	if !schema.Complete {
		v := storedColumn(table, Rest)
		v.rest = true
		values = append(values, v)
	}
	return values
}

func storedColumn(table, name string) value {
	ref := Ref{Table: table, Column: name}
	return value{Column: Column{Name: name, Expression: ref.String(), Inputs: []Input{{Ref: ref}}}, whole: true}
}

func unknown(name, why string) value {
	return value{Column: Column{Name: name, Expression: "?", Unknown: why}}
}

func unknownRest(why string) value {
	v := unknown(Rest, why)
	v.rest = true
	return v
}

// acting gives inputs as they act through an expression or a clause of that role.
func acting(inputs []Input, role Role) []Input {
	inputs = slices.Clone(inputs)
	for i, in := range inputs {
		if in.Role.Feeds() || role.OnRows() {
			inputs[i].Role = role
			if role.Feeds() {
				inputs[i].Role = max(role, in.Role)
			}
		}
	}
	return inputs
}

// distinct keeps the first of each, in order.
func distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := make(map[T]bool, len(items))
	kept := make([]T, 0, len(items))
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return slices.Clip(kept)
}

// absorb adds what another value rests on. v must not share its inputs with any other.
func (v *value) absorb(other value, role Role) {
	v.Inputs = append(v.Inputs, acting(other.Inputs, role)...)
	v.Unknown = cmp.Or(v.Unknown, other.Unknown)
	if other.Total {
		v.Total, v.Largest = true, other.Largest && (v.Largest || !v.Total)
	}
}

// either gives a value that is one of two, under the first's name.
func either(a, b value, word string) value {
	a.Inputs = slices.Clip(a.Inputs)
	a.absorb(b, Copy)
	a.Inputs = distinct(a.Inputs)
	if a.Expression != b.Expression {
		a.Expression, a.loose = clip(a.Expression+" "+word+" "+b.Expression, longest), true
	}
	if !reflect.DeepEqual(a.Type, b.Type) {
		a.Type = column.Type{}
	}
	a.whole, a.fields = a.whole && b.whole, nil
	return a
}

func (v value) operand() string {
	if v.loose {
		return "(" + v.Expression + ")"
	}
	return v.Expression
}

// named picks one column out of the rest.
func (v value) named(name string) value {
	v.Name, v.rest, v.except = name, false, nil
	v.Inputs = slices.Clone(v.Inputs)
	for i, in := range v.Inputs {
		if in.Column == Rest {
			v.Inputs[i].Column = name
		} else if strings.HasSuffix(in.Field, Rest) {
			v.Inputs[i].Field = strings.TrimSuffix(in.Field, Rest) + name
		}
	}
	v.Expression = clip(strings.ReplaceAll(v.Expression, "."+Rest, "."+name), longest)
	return v
}

func sameAs(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// doubt gives the value of a name that may mean either of two.
func doubt(a, b value) value {
	if a.Expression == b.Expression {
		return a
	}
	v := either(a, b, "or")
	for i := range v.Inputs {
		v.Inputs[i].Unsure = true
	}
	v.Unknown = a.Name + " may belong to more than one table"
	return v
}

// field gives a field of a struct, of each struct in an array, or a map's entry.
func (v value) field(name string) value {
	if f, ok := byName(v.fields).find(name); ok {
		return f
	}
	declared, ok := (Schema{Columns: v.Type.Fields}).Find(name)
	if !ok {
		declared.Name = name
	}
	return v.declaredField(name, declared)
}

func (v value) declaredField(name string, declared column.Column) value {
	f := value{Column: Column{Name: name, Expression: clip(v.operand()+"."+name, longest), Unknown: v.Unknown, Total: v.Total, Largest: v.Largest}}
	f.Type, f.Comment = declared.Type, declared.Comment
	if f.whole = v.whole && v.Type.Kind != column.Map; !f.whole {
		f.Inputs = acting(v.Inputs, Compute)
		return f
	}
	f.Inputs = slices.Clone(v.Inputs)
	for i, in := range f.Inputs {
		if in.Role.Feeds() {
			f.Inputs[i].Field = clip(dotted(in.Field, declared.Name), longest)
		}
	}
	return f
}

// spread gives the fields of a struct as columns.
func (v value) spread() []value {
	if v.fields != nil {
		return v.fields
	}
	var fields []value
	for _, f := range v.Type.Fields {
		fields = append(fields, v.declaredField(f.Name, f))
	}
	if fields == nil {
		rest := v.field(Rest)
		rest.rest = true
		return []value{rest}
	}
	return fields
}

// element gives what an array or a map holds.
func (v value) element() value {
	e := value{whole: v.whole && v.Type.Kind != column.Map}
	if e.absorb(v, Compute); v.Type.Element != nil {
		e.Type = *v.Type.Element
	}
	return e
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}
