package scan

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/config"
)

func (sh *shell) binary(c *syntax.BinaryCmd) truth {
	left := sh.statement(c.X, nil)
	if c.Op != syntax.AndStmt && c.Op != syntax.OrStmt {
		sh.statement(c.Y, sh.printed)
		return unsure
	}
	switch left {
	case unsure:
		sh.either(func() {}, func() { sh.statement(c.Y, nil) })
	case truthOf(c.Op == syntax.AndStmt):
		return sh.statement(c.Y, nil)
	default:
		sh.untaken(func() { sh.statement(c.Y, nil) })
	}
	return left
}

func (sh *shell) conditional(c *syntax.IfClause) {
	if c == nil {
		return
	}
	then, otherwise := func() { sh.block(c.Then) }, func() { sh.conditional(c.Else) }
	if len(c.Cond) == 0 {
		then()
		return
	}
	switch sh.block(c.Cond) {
	case yes:
		sh.untaken(otherwise)
		then()
	case no:
		sh.untaken(then)
		otherwise()
	default:
		sh.either(then, otherwise)
	}
}

// untaken looks for jobs in a branch that a flag would lead to, and keeps none of its variables.
func (sh *shell) untaken(way func()) {
	before, printed, loose := maps.Clone(sh.vars), sh.printed, sh.loose
	sh.spend(len(before) / 16)
	way()
	sh.vars, sh.printed, sh.loose, sh.returned = before, printed, loose, false
}

// either follows each way from the same state. What they disagree on holds only sometimes, or is unknown.
func (sh *shell) either(ways ...func()) {
	before := sh.vars
	var after map[string][]word
	for _, way := range ways {
		if !sh.spend(1 + len(before)/16) {
			return
		}
		sh.vars = maps.Clone(before)
		way()
		if sh.returned = false; after == nil {
			after = sh.vars
			continue
		}
		for name, words := range sh.vars {
			other, had := after[name]
			if !had {
				after[name] = sometimes(words)
			} else if len(words) != len(other) || len(words) > 0 && &words[0] != &other[0] {
				after[name] = sh.blend(name, other, words)
			}
		}
		for name, words := range after {
			if _, has := sh.vars[name]; !has {
				after[name] = sometimes(words)
			}
		}
	}
	sh.vars, sh.printed = after, nil
}

func namesBundle(v config.Value) bool {
	return strings.Contains(v.Text, "hudi-") && strings.Contains(v.Text, "-bundle") && !strings.Contains(v.Text, "--")
}

// blend joins two values of a variable. Where one only adds to the other, the addition holds sometimes.
func (sh *shell) blend(name string, a, b []word) []word {
	sh.spend(len(a) + len(b))
	first, second := joined(a, " ").value(), joined(b, " ").value()
	if len(a) == 1 && len(b) == 1 {
		switch {
		case first.Text == second.Text:
			return a
		case sh.looping && (first.Text == "true" || first.Text == "false"): // a switch, which a flag of the script would flip
			return a
		case namesBundle(first) && !namesBundle(second): // as where the jars may be given instead
			return sometimes(a)
		case namesBundle(second) && !namesBundle(first):
			return sometimes(b)
		case !strings.Contains(first.Text+second.Text, "--"):
			return []word{{{Text: "${" + name + "}", At: second.At}}}
		}
		n := 0
		for n < len(a[0]) && n < len(b[0]) && a[0][n].Text == b[0][n].Text {
			n++
		}
		return []word{slices.Concat(a[0][:n], joined(sometimes([]word{a[0][n:], b[0][n:]}), " "))}
	}
	n := 0
	for n < len(a) && n < len(b) && a[n].value().Text == b[n].value().Text {
		n++
	}
	return slices.Concat(a[:n], sometimes(a[n:]), sometimes(b[n:]))
}
