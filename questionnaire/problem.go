package questionnaire

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/hudigen/questionnaire/internal/form"
)

// Problem is something wrong with an answer, and where. File, Line and Key are zero when unknown.
type Problem struct {
	File         string
	Line         int
	Key          Key
	Message, Fix string
}

// String gives the problem on one line: `file:line: key: message. Fix: ...`.
func (p Problem) String() string {
	text := p.File
	if text != "" && p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
	}
	if text != "" {
		text += ": "
	}
	if p.Key != "" {
		text += string(p.Key) + ": "
	}
	text += form.Sentence(p.Message)
	if p.Fix != "" {
		text += " Fix: " + form.Sentence(p.Fix)
	}
	// Keys and file names are the user's, and must not drive the terminal.
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Problems is an error that lists every problem, one a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// err returns the problems in line order, those without a line last, or nil if there are none.
func (ps Problems) err() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b Problem) int { return cmp.Compare(uint(a.Line-1), uint(b.Line-1)) })
	return ps
}

// unreadable reports whether the file as a whole could not be read.
func (ps Problems) unreadable() bool {
	return slices.ContainsFunc(ps, func(p Problem) bool { return p.Key == "" || p.Key == KeyVersion })
}

// AsProblems gathers the problems of an error, which may join several, into one list.
func AsProblems(err error) (problems Problems) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			problems = append(problems, AsProblems(part)...)
		}
		return problems
	}
	if err != nil && !errors.As(err, &problems) {
		return Problems{{Message: err.Error()}}
	}
	return slices.Clone(problems)
}

// Locate turns conflicts into problems, with the file and line of the answer at
// fault or, if that was not given, of the first given one that takes part.
func Locate(a Answers, conflicts []Conflict) Problems {
	var problems Problems
	for _, c := range conflicts {
		p := Problem{File: a.file, Key: c.Key, Message: c.Message, Fix: c.Fix}
		for _, key := range append([]Key{c.Key}, c.RestsOn...) {
			if origin, ok := a.Origin(key); ok {
				p.File, p.Line = origin.File, origin.Line
				break
			}
		}
		problems = append(problems, p)
	}
	return problems
}
