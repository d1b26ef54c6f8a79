package lineage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

// relation is what a query or a table gives.
type relation struct {
	columns []value
	rows    []Input
	draws   draw
	// byTotal says that a HAVING tests an aggregate of the source's rows.
	byTotal bool
}

// follow adds what shapes the rows of another relation.
func (rel *relation) follow(other relation) {
	rel.rows = distinct(slices.Concat(rel.rows, other.rows))
	rel.draws, rel.byTotal = rel.draws.and(other.draws), rel.byTotal || other.byTotal
}

func (r *resolver) actOn(rel *relation, v value, role Role) {
	r.spend(1 + len(v.Inputs))
	rel.rows = append(rel.rows, acting(v.Inputs, role)...)
}

type resolver struct {
	tokens     sqltext.Tokens
	catalog    Catalog
	source     relation
	sourceName string
	// defined holds the WITH clauses in sight, the innermost last.
	defined []defined
	// work and depth are held to their limits.
	work, depth int

	tables, doubts []string
	named          []Input
	comparisons    []Comparison
	byRunDate      bool
}

type defined struct {
	name string
	relation
}

func (r *resolver) query(q *query, outer *scope) relation {
	defer func(n int) { r.defined = r.defined[:n] }(len(r.defined))
	for _, d := range q.with {
		rel := r.query(d.query, outer)
		rel.columns = renamed(rel.columns, d.columns)
		r.defined = append(r.defined, defined{d.name, rel})
	}
	if only := q.arms[0].selection; only != nil && len(q.arms) == 1 {
		return r.selection(only, q.sort, outer)
	}
	rel := r.arm(q.arms[0], outer)
	for _, a := range q.arms[1:] {
		rel = r.combine(rel, r.arm(a, outer), a.operator)
		r.spend(len(rel.rows) + weight(rel.columns))
	}
	r.sort(&rel, q.sort, newScope(outer, rel.columns))
	return rel
}

func (r *resolver) arm(a arm, outer *scope) relation {
	switch {
	case a.selection != nil:
		return r.selection(a.selection, nil, outer)
	case a.nested != nil:
		return r.query(a.nested, outer)
	}
	var rel relation
	s := newScope(outer, nil)
	for _, row := range a.rows {
		cells := []*expr{row}
		if row.kind == bracketed || row.name == "row" {
			cells = row.kids
		}
		for i, cell := range cells {
			v := r.eval(cell, s)
			if v.Name = "col" + strconv.Itoa(i+1); i < len(rel.columns) {
				rel.columns[i] = either(rel.columns[i], v, "or")
				r.spend(len(rel.columns[i].Inputs))
			} else {
				rel.columns = append(rel.columns, v)
			}
		}
	}
	return rel
}

// combine pairs the columns of two arms by their places.
func (r *resolver) combine(left, right relation, operator string) relation {
	if operator == "EXCEPT" {
		right.draws = draw{}
		left.follow(right)
		for _, v := range right.columns {
			r.actOn(&left, v, Filter)
		}
		return left
	}
	left.follow(right)
	left.columns = slices.Clone(left.columns)
	alike := len(left.columns) == len(right.columns) && slices.EqualFunc(left.columns, right.columns, func(a, b value) bool {
		return a.rest == b.rest && (!a.rest || a.Expression == b.Expression)
	})
	sure := min(placed(left.columns), placed(right.columns))
	for i, v := range left.columns {
		if alike || i < sure {
			left.columns[i] = either(v, right.columns[i], operator)
			continue
		}
		r.spend(len(right.columns[sure:]) / 16)
		for _, other := range right.columns[sure:] {
			if other.rest { // most likely it has a column of the same name in that place
				if !v.rest {
					other = other.named(v.Name)
				}
				other.Inputs = slices.Clone(other.Inputs)
				for j := range other.Inputs {
					other.Inputs[j].Unsure = true
				}
				v = either(v, other, operator)
				r.spend(1 + len(v.Inputs))
			}
		}
		v.Unknown = cmp.Or(v.Unknown, operator+" pairs columns by their places, which are not known")
		left.columns[i] = v
	}
	return left
}

func (r *resolver) selection(sel *selection, sort []*expr, outer *scope) relation {
	s := newScope(outer, nil)
	s.windows = sel.windows
	rel := r.from(sel.from, s)
	s.draws = rel.draws
	if sel.where != nil {
		r.actOn(&rel, r.condition(sel.where, s), Filter)
	}
	for _, item := range sel.items {
		values := r.item(item, s)
		checkWidth(len(rel.columns) + len(values))
		if len(sel.items) == 1 && item.kind == star && item.path == nil && item.names == nil {
			r.spend(len(values) / 16)
			rel.columns = slices.Clip(values)
		} else {
			r.spend(weight(values))
			rel.columns = append(rel.columns, values...)
		}
		if item.aliases != nil {
			s.aliases.all = append(s.aliases.all, values...)
		}
		if sel.all && !aggregates(item) {
			for _, v := range values {
				r.actOn(&rel, v, Group)
			}
		}
	}
	checkTables(rel.columns)
	s.late = true
	for _, key := range sel.group {
		r.actOn(&rel, r.key(key, rel.columns, s), Group)
	}
	if sel.having != nil {
		v := r.key(sel.having, nil, s)
		r.actOn(&rel, v, Filter)
		rel.byTotal = rel.byTotal || v.Total
	}
	if sel.qualify != nil {
		r.actOn(&rel, r.eval(sel.qualify, s), Filter)
	}
	r.sort(&rel, sort, s)
	if rel.draws.each && (sel.distinct || sel.grouped) {
		rel.draws.each, rel.draws.merged = false, true
	}
	rel.rows = distinct(rel.rows)
	return rel
}

// sort looks for a name among the result's columns first.
func (r *resolver) sort(rel *relation, keys []*expr, s *scope) {
	columns := byName(rel.columns)
	for _, key := range keys {
		if key.kind == reference && len(key.path) == 1 {
			if v, ok := columns.known(key.path[0]); ok {
				r.actOn(rel, v, Sort)
				continue
			}
			if strings.EqualFold(key.path[0], "all") {
				for _, v := range rel.columns {
					r.actOn(rel, v, Sort)
				}
				continue
			}
		}
		r.actOn(rel, r.key(key, rel.columns, s), Sort)
	}
}

// key evaluates an expression that may be the number of one of the columns.
func (r *resolver) key(e *expr, columns []value, s *scope) value {
	if n, err := strconv.Atoi(r.tokens[e.from].Text); err == nil && e.kind == constant && n > 0 && n <= placed(columns) {
		return columns[n-1]
	}
	return r.eval(e, s)
}

// item gives the columns of one item of a SELECT list.
func (r *resolver) item(e *expr, s *scope) []value {
	switch {
	case e.kind == star:
		return r.star(e, s)
	case e.kind == call && (len(e.aliases) > 1 || among(e.name, generators)):
		return r.generate(e, e.aliases, s)
	}
	v := r.eval(e, s)
	if len(e.aliases) > 0 {
		v.Name, v.Unnamed = e.aliases[0], false
	} else if v.Name == "" {
		v.Name, v.Unnamed = clip(r.tokens[e.from:e.to].String(), longest), true
	}
	return []value{v}
}

func (r *resolver) star(e *expr, s *scope) []value {
	values := s.columns.all
	if m, ok := s.member(e.path); ok && e.path != nil {
		values = m.columns.all
	} else if e.path != nil {
		values = r.spread(r.reference(e.path, s))
	}
	return r.excepting(values, e.names)
}

func (r *resolver) spread(v value) []value {
	r.spend(len(v.Type.Fields) * len(v.Inputs))
	return v.spread()
}
