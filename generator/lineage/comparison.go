package lineage

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

// Comparison is a test in WHERE or ON of one column, or of a function of it, against a literal.
type Comparison struct {
	Ref
	// Operator is in small letters. IS NULL has the operator "is" and the value NULL.
	Operator string
	// Value is the first literal on the other side, as it is written.
	Value string
}

// condition evaluates a WHERE or an ON, and keeps its comparisons.
func (r *resolver) condition(e *expr, s *scope) value {
	s.testing = true
	v := r.eval(e, s)
	s.testing = false
	return v
}

// compare records the comparisons among the operands of an expression.
func (r *resolver) compare(e *expr, operands []value) {
	for i, left := range operands {
		inputs := slices.DeleteFunc(slices.Clone(left.Inputs), func(in Input) bool { return !in.Role.Feeds() })
		end := e.kids[i].to
		if len(inputs) != 1 || end+1 >= e.to {
			continue
		}
		c := Comparison{Operator: strings.ToLower(r.tokens[end].Text)}
		switch {
		case c.Operator == "is" && r.tokens[end+1].Is("null"):
			c.Value = "NULL"
		case i+1 < len(operands) && len(operands[i+1].Inputs) == 0:
			c.Value = firstLiteral(r.tokens[end:e.kids[i+1].to])
		}
		if c.Ref = inputs[0].Ref; c.Value != "" {
			r.comparisons = append(r.comparisons, c)
		}
	}
}

// noteRunDate records whether the source meets the day of the run among a call's arguments, or among operands that no AND or OR parts.
func (r *resolver) noteRunDate(e *expr, operands []value) {
	var source, day, between bool
	for i, operand := range operands {
		if i > 0 {
			for _, t := range r.tokens[min(e.kids[i-1].to, e.kids[i].from):e.kids[i].from] {
				switch {
				case t.Is("between"), between && t.Is("and"):
					between = !between
				case t.Is("and"), t.Is("or"):
					source, day = false, false
				}
			}
		}
		if slices.ContainsFunc(operand.Inputs, func(in Input) bool { return in.Table == r.sourceName }) {
			source = true
		} else if strings.Contains(operand.Expression, sqltext.RunDateMark) {
			day = true
		}
		r.byRunDate = r.byRunDate || source && day
	}
}

// firstLiteral looks past the operator that the tokens start with.
func firstLiteral(tokens sqltext.Tokens) string {
	for i := 1; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.Class == sqltext.Constant && tokens[i-1].Is("-"):
			return "-" + t.Text
		case t.Class == sqltext.Constant, t.Is("true"), t.Is("false"):
			return t.Text
		}
	}
	return ""
}
