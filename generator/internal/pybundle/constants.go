package pybundle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// constants holds each constant's literal, as far as its first line goes.
type constants map[string]string

func constantsOf(assignments []statement) constants {
	values := constants{}
	for _, s := range assignments {
		values[s.defines] = s.value
	}
	return values
}

const test = `(not )?[A-Z][A-Z_]*( == "\w*")?`

var constantCondition = regexp.MustCompile(`^` + test + `( (and|or) ` + test + `)*$`)

// holds evaluates a constantCondition.
func (c constants) holds(condition string) (bool, error) {
	some := false
	for alternative := range strings.SplitSeq(condition, " or ") {
		all := true
		for test := range strings.SplitSeq(alternative, " and ") {
			test, negated := strings.CutPrefix(test, "not ")
			name, wanted, compares := strings.Cut(test, " == ")
			value, ok := c[name]
			if !ok {
				return false, fmt.Errorf("%s has no %s", constantsModule, name)
			}
			passes := !slices.Contains([]string{"False", "0", `""`, "[]", "{}"}, value)
			if compares {
				passes = value == wanted
			}
			all = all && passes != negated
		}
		some = some || all
	}
	return some, nil
}

// settle replaces each `if` over constants, with its `elif` and `else`, by the branch that applies.
func (c constants) settle(rest []line) ([]line, error) {
	var out []line
	for len(rest) > 0 {
		head := rest[0]
		if head.branch != "if" || head.condition == "" {
			out, rest = append(out, head), rest[1:]
			continue
		}
		var chosen []line
		for first := true; len(rest) > 0 && rest[0].indent == head.indent && (first || rest[0].branch == "elif" || rest[0].branch == "else"); first = false {
			applies, body := rest[0].branch == "else", bodyOf(rest)
			if !applies {
				if rest[0].condition == "" {
					return nil, fmt.Errorf("%q follows a test of constants, and is not one", rest[0].text)
				}
				var err error
				if applies, err = c.holds(rest[0].condition); err != nil {
					return nil, err
				}
			}
			if applies && chosen == nil {
				chosen = dedented(body)
			}
			rest = rest[1+len(body):]
		}
		rest = append(chosen, rest...)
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
