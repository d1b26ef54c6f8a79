package lineage

import (
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// eval follows an expression to the stored columns.
func (r *resolver) eval(e *expr, s *scope) value {
	r.depth++
	checkDepth(r.depth)
	v := r.evaluate(e, s)
	r.depth--
	r.spend(1 + len(v.Inputs))
	v.Inputs = distinct(v.Inputs)
	return v
}

func (r *resolver) evaluate(e *expr, s *scope) value {
	switch e.kind {
	case reference:
		return r.reference(e.path, s)
	case subquery, exists:
		return r.subquery(e, s)
	case star: // as an argument
		v := value{Column: Column{Expression: r.tokens[e.from:e.to].String()}, fields: r.star(e, s)}
		r.spend(weight(v.fields))
		for _, f := range v.fields {
			v.absorb(f, Compute)
		}
		return v
	case lambda:
		inner := *s
		inner.bound = slices.Concat(s.bound, e.names)
		s = &inner
	}
	kids := make([]value, len(e.kids))
	for i, kid := range e.kids {
		if kid.kind == star && kid.path == nil && e.name == "count" {
			kids[i].Expression = Rest // it counts rows, and reads no column
		} else {
			kids[i] = r.eval(kid, s)
		}
	}
	switch {
	case e.kind == field:
		return r.field(kids[0], e.name)
	case e.kind == bracketed && len(kids) == 1:
		return kids[0]
	}
	if s.testing {
		r.noteRunDate(e, kids)
	}
	v, role := value{loose: e.kind == compound}, Compute
	if isAggregate(e) {
		role = Aggregate
	}
	for i, kid := range kids {
		v.absorb(kid, max(role, e.kids[i].role))
	}
	switch e.kind {
	case element:
		v = kids[0].element()
		v.absorb(kids[1], Condition)
	case cast:
		v.Name, v.Unnamed = kids[0].Name, kids[0].Unnamed // Spark keeps the name
		v.Type, _ = column.ParseType(e.name)
	case call:
		r.finishCall(&v, e, kids, s)
	case compound:
		if s.testing {
			r.compare(e, kids)
		}
	}
	v.Expression = r.text(e, kids)
	return v
}

// text spells an expression with what its parts resolved to in their place.
func (r *resolver) text(e *expr, kids []value) string {
	var b strings.Builder
	next := 0
	for at := e.from; at < e.to && b.Len() <= longest; {
		if at > e.from && r.tokens[at].Spaced && !r.tokens[at-1].Is("(") && !r.tokens[at].Is(")") {
			b.WriteByte(' ')
		}
		if next == len(kids) || e.kids[next].from != at {
			b.WriteString(r.tokens[at].Text)
			at++
			continue
		}
		if kid := e.kids[next]; kid.kind == bracketed || e.kind == compound || (e.kind == element && next == 0) {
			b.WriteString(kids[next].operand())
		} else {
			b.WriteString(kids[next].Expression)
		}
		at = e.kids[next].to
		next++
	}
	return clip(b.String(), longest)
}

func (r *resolver) reference(path []string, s *scope) value {
	if slices.ContainsFunc(s.bound, sameAs(path[0])) { // it stands for part of another argument, which is an input already
		return value{Column: Column{Expression: strings.Join(path, ".")}}
	}
	for at := s; at != nil; at = at.outer {
		r.spend(at.columns.cost() + len(at.members)/16)
	}
	v, fields := s.resolve(path)
	for _, name := range fields {
		v = r.field(v, name)
	}
	v.Name, v.Unnamed = path[len(path)-1], false
	return r.note(v)
}

func (r *resolver) field(v value, name string) value {
	r.spend(1 + len(v.Inputs) + len(v.fields)/4 + len(v.Type.Fields)/64)
	return v.field(name)
}

// note records that the query names a column.
func (r *resolver) note(v value) value {
	r.named = append(r.named, v.Inputs...)
	if v.Unknown != "" {
		r.doubts = append(r.doubts, v.Unknown)
	}
	return v
}

// subquery gives a value that also rests on whatever picks the subquery's rows.
func (r *resolver) subquery(e *expr, s *scope) value {
	rel := r.query(e.query, s)
	v := value{Column: Column{Expression: "EXISTS (…)"}}
	if e.kind == subquery {
		var items []string
		r.spend(weight(rel.columns))
		for _, c := range rel.columns {
			v.absorb(c, Compute)
			items = append(items, c.Expression)
		}
		v.Expression = clip("(SELECT "+strings.Join(items, ", ")+" …)", longest)
	}
	v.Inputs = append(v.Inputs, rel.rows...)
	return v
}
