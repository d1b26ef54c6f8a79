package schema

import (
	"errors"
	"fmt"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

var (
	errTooDeep       = fmt.Errorf("it is nested more than %d deep", deepestSyntax)
	errTooManyValues = fmt.Errorf("it has more than %d values", mostValues)
)

func isPastLimit(err error) bool {
	return errors.Is(err, errTooDeep) || errors.Is(err, errTooManyValues) || errors.Is(err, errTooManyFields)
}

// measure applies the limits to the JSON object or list that a text starts with, far sooner than decoding would.
func measure(text string) error {
	type level struct {
		items int
		// named is set where each item may be a column: in an object, and in a schema's list of fields.
		named bool
		// declares is set on a schema's fields or properties, and inTable on those and all within them.
		declares, inTable bool
	}
	var open []level
	for i, values, declared := 0, 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '{', c == '[':
			before := strings.TrimRight(text[:i], ": \t\n")
			declares := c == '[' && strings.HasSuffix(before, `"fields"`) || c == '{' && strings.HasSuffix(before, `"properties"`)
			inTable := open != nil && open[len(open)-1].inTable
			if !inTable {
				declared = 0
			}
			open = append(open, level{named: c == '{' || declares, declares: declares, inTable: inTable || declares})
			if values++; len(open) > deepestSyntax {
				return errTooDeep
			}
		case open == nil && c > ' ' && c != ',', (c == '}' || c == ']') && len(open) == 1:
			return nil
		case c == '}', c == ']':
			open = open[:len(open)-1]
		case c == '"':
			i = endOfString(text, i)
		case c == ',' && open != nil:
			inner := &open[len(open)-1]
			if inner.declares {
				declared++
			}
			if inner.items++; inner.named && inner.items >= column.MaxColumns || declared > mostFields {
				return errTooManyFields
			}
			values++
		}
		if values > mostValues {
			return errTooManyValues
		}
	}
	return nil
}

// endOfString gives the place of the quote that closes the one at i.
func endOfString(text string, i int) int {
	for i++; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
