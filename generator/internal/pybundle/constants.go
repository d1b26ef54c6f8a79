package pybundle

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// values holds each constant's literal, as far as its first line goes.
type values map[string]string

func valuesOf(assignments []statement) values {
	found := values{}
	for _, s := range assignments {
		found[s.defines] = s.value
	}
	return found
}

// constants has the values of each table whose turn may come at a place in the code. Most jobs have one table.
type constants struct {
	shared values
	tables []values
}

const test = `(not )?[A-Z][A-Z_]*( == "\w*")?`

var constantCondition = regexp.MustCompile(`^` + test + `( (and|or) ` + test + `)*$`)

// holds evaluates a constantCondition for one table, or names a constant that the table lacks.
func (c constants) holds(condition string, table values) (some bool, lacking string) {
	for alternative := range strings.SplitSeq(condition, " or ") {
		all := true
		for test := range strings.SplitSeq(alternative, " and ") {
			test, negated := strings.CutPrefix(test, "not ")
			name, wanted, compares := strings.Cut(test, " == ")
			value := cmp.Or(table[name], c.shared[name])
			if value == "" {
				return false, name
			}
			passes := !slices.Contains([]string{"False", "0", `""`, "[]", "{}"}, value)
			if compares {
				passes = value == wanted
			}
			all = all && passes != negated
		}
		some = some || all
	}
	return some, ""
}

// part sorts the tables by whether a condition holds. One that lacks a constant never comes to its test.
func (c constants) part(condition string) (holding, others constants, err error) {
	holding.shared, others.shared = c.shared, c.shared
	for _, table := range c.tables {
		switch holds, lacking := c.holds(condition, table); {
		case lacking != "":
			err = fmt.Errorf("%s has no %s", constantsModule, lacking)
		case holds:
			holding.tables = append(holding.tables, table)
		default:
			others.tables = append(others.tables, table)
		}
	}
	if holding.tables == nil && others.tables == nil {
		return holding, others, err
	}
	return holding, others, nil
}

// settle replaces each `if` over constants, with its `elif` and `else`, by the branch that applies.
// If that differs between tables, the branches that any of them takes are left to be chosen when the job runs.
func (c constants) settle(rest []line) ([]line, error) {
	var out []line
	for len(rest) > 0 {
		head := rest[0]
		if head.branch != "if" || head.condition == "" {
			out, rest = append(out, head), rest[1:]
			continue
		}
		left, open := c, false // the tables that have taken no branch yet, and whether an `if` has been kept
		for first := true; len(rest) > 0 && rest[0].indent == head.indent && (first || rest[0].branch == "elif" || rest[0].branch == "else"); first = false {
			opening, body := rest[0], bodyOf(rest)
			rest = rest[1+len(body):]
			taking, others := left, constants{}
			var err error
			switch {
			case opening.branch == "else":
			case opening.condition == "":
				return nil, fmt.Errorf("%q follows a test of constants, and is not one", opening.text)
			default:
				if taking, others, err = left.part(opening.condition); err != nil {
					return nil, err
				}
			}
			if taking.tables == nil {
				continue
			}
			if body, err = taking.settle(body); err != nil {
				return nil, err
			}
			switch left = others; {
			case !open && left.tables == nil:
				out = append(out, dedented(body)...)
				continue
			case left.tables == nil:
				opening = line{indent: head.indent, text: "else:"}
			case !open:
				opening.text, open = strings.TrimPrefix(opening.text, "el"), true
			}
			if len(body) == 0 {
				body = []line{{indent: head.indent + 4, text: "pass"}}
			}
			out = append(append(out, opening), body...)
		}
	}
	return withoutBlankEnd(out), nil
}

// bodyOf gives the lines that the first one governs.
func bodyOf(all []line) []line {
	end := 1
	for end < len(all) && (all[end].text == "" || all[end].indent > all[0].indent) {
		end++
	}
	return withoutBlankEnd(all[1:end])
}

func dedented(body []line) []line {
	body = slices.Clone(body)
	for i := range body {
		body[i].indent = max(0, body[i].indent-4)
	}
	return body
}
