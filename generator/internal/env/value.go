// Package env describes the values that differ between environments, which a
// pipeline's scripts read when they start.
package env

import (
	"slices"
	"strings"
)

// Variable is one environment value.
type Variable struct {
	Name    string
	About   string
	Example string
	// Optional variables may be left unset, and then take Default.
	Optional bool
	Default  string
	// Found marks a value that the script works out itself; env.example leaves it out.
	Found bool
}

// Value is text in which variables stand. They are kept apart from the text
// around them, so that a user's "$HOME" stays text.
type Value []Part

// Part is a piece of text, or a variable when Variable has a name.
type Part struct {
	Text     string
	Variable Variable
}

// Text makes a value with no variable.
func Text(text string) Value { return Value{{Text: text}} }

// Value makes a value of the variable alone.
func (v Variable) Value() Value { return Value{{Variable: v}} }

// Then appends text.
func (v Value) Then(text string) Value { return v.With(Text(text)) }

// With appends another value.
func (v Value) With(more Value) Value { return append(v[:len(v):len(v)], more...) }

// HasVariable reports whether the value is known only where the pipeline runs.
func (v Value) HasVariable() bool {
	return slices.ContainsFunc(v, func(part Part) bool { return part.Variable.Name != "" })
}

// Format writes each piece of text and each variable's name through its function.
func (v Value) Format(text, variable func(string) string) []string {
	var pieces []string
	pending := ""
	flush := func() {
		if pending != "" {
			pieces, pending = append(pieces, text(pending)), ""
		}
	}
	for _, part := range v {
		if part.Variable.Name == "" {
			pending += part.Text
			continue
		}
		flush()
		pieces = append(pieces, variable(part.Variable.Name))
	}
	flush()
	return pieces
}

// String shows the value to a reader, with $NAME for each variable.
func (v Value) String() string {
	return strings.Join(v.Format(func(s string) string { return s }, func(name string) string { return "$" + name }), "")
}

// Set holds variables in the order of their first use.
type Set []Variable

// Add takes in the variables that the set lacks.
func (s *Set) Add(variables ...Variable) {
	for _, v := range variables {
		if v.Name != "" && !s.Has(v.Name) {
			*s = append(*s, v)
		}
	}
}

// Use takes in the variables of a value.
func (s *Set) Use(value Value) {
	for _, part := range value {
		s.Add(part.Variable)
	}
}

// Has reports whether the set holds a variable of that name.
func (s Set) Has(name string) bool {
	return len(s.where(func(v Variable) bool { return v.Name == name })) > 0
}

// Required gives the variables that the user must set.
func (s Set) Required() Set { return s.where(func(v Variable) bool { return !v.Optional && !v.Found }) }

// Optional gives the variables that the user may set.
func (s Set) Optional() Set { return s.where(func(v Variable) bool { return v.Optional }) }

func (s Set) where(keep func(Variable) bool) Set {
	var kept Set
	for _, v := range s {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// Origin says briefly where a value comes from: its variables, or the pipeline's file that it names.
func (v Value) Origin() string {
	var used Set
	used.Use(v)
	if used.Has(PipelineDir.Name) {
		return strings.TrimPrefix(v[len(v)-1].Text, "/")
	}
	names := make([]string, len(used))
	for i, variable := range used {
		names[i] = variable.Name
	}
	return strings.Join(names, " and ")
}
