package lineage

import (
	"slices"
	"strings"
)

// from puts the tables into the scope, and gives what shapes their rows.
func (r *resolver) from(tables []*table, s *scope) relation {
	var rel relation
	for _, t := range tables {
		right, members := r.table(t, s)
		r.spend(len(s.members) + len(rel.rows) + len(right.rows))
		if t.kind == leftOnly {
			right.draws = draw{}
		}
		rel.follow(right)
		leftColumns, leftMembers := s.columns, s.members
		s.columns, s.members = byName(r.beside(leftColumns.all, right.columns)), slices.Concat(leftMembers, members)
		if t.on != nil {
			byRunDate := r.byRunDate
			r.actOn(&rel, r.condition(t.on, s), Join)
			if t.outer {
				r.byRunDate = byRunDate
			}
		}
		rightColumns := byName(right.columns)
		if shared := r.sharedNames(t, leftColumns.all, rightColumns); shared != nil {
			var keys []value
			for _, name := range shared {
				a, b := r.side(leftColumns, leftMembers, name), r.side(rightColumns, members, name)
				r.actOn(&rel, a, Join)
				r.actOn(&rel, b, Join)
				keys = append(keys, joined(a, b, t.kind))
			}
			s.columns = byName(slices.Concat(keys, r.excepting(leftColumns.all, shared), r.excepting(right.columns, shared)))
		}
		if t.kind == leftOnly {
			s.columns, s.members = leftColumns, leftMembers
		}
	}
	return rel
}

// beside gives the columns of two parts of one step. A part that stands alone is shared, and costs nothing.
func (r *resolver) beside(left, right []value) []value {
	checkWidth(len(left) + len(right))
	if len(left) == 0 {
		return slices.Clip(right)
	}
	r.spend(len(left) + len(right))
	both := slices.Concat(left, right)
	checkTables(both)
	return both
}

// sharedNames gives the columns of USING, or those of a natural join.
func (r *resolver) sharedNames(t *table, left []value, right *lookup) (names []string) {
	if !t.natural {
		return t.using
	}
	if slices.ContainsFunc(left, isRest) || slices.ContainsFunc(right.all, isRest) {
		r.doubts = append(r.doubts, "a NATURAL JOIN matches columns that are not known")
	}
	for _, v := range left {
		if _, ok := right.known(v.Name); ok {
			names = append(names, v.Name)
		}
	}
	return names
}

func (r *resolver) side(columns *lookup, members []member, name string) value {
	r.spend(columns.cost())
	v, ok := columns.find(name)
	if !ok {
		v = missing(members, name)
	}
	r.spend(1 + len(v.Inputs))
	return r.note(v)
}

func joined(left, right value, kind joinKind) value {
	switch kind {
	case rightNames:
		return right
	case bothNames:
		v := either(left, right, "or")
		v.Expression, v.loose = clip("COALESCE("+left.Expression+", "+right.Expression+")", longest), false
		return v
	}
	return left
}

// table resolves one item of FROM. A lateral one sees those before it.
func (r *resolver) table(t *table, s *scope) (relation, []member) {
	var rel relation
	m := member{path: t.name}
	switch {
	case t.source:
		rel, m.table = r.source, r.sourceName
	case t.query != nil && t.lateral:
		rel = r.query(t.query, s)
	case t.query != nil:
		rel = r.query(t.query, s.outer)
	case t.call != nil:
		rel.columns = r.generate(t.call, t.columns, s)
		if among(t.call.name, " hudi_query hudi_table_changes ") && len(t.call.kids) > 0 { // the first argument names a table
			name := strings.Trim(r.tokens[t.call.kids[0].from].Text, `'"`)
			rel, m.table = r.stored(name)
			rel.columns = append(rel.columns, unknownRest(t.call.name+" may add columns"))
		}
	case t.group != nil:
		inner := newScope(s.outer, nil)
		rel = r.from(t.group, inner)
		if rel.columns = inner.columns.all; t.windowed {
			rel.draws = draw{others: true} // Flink keeps a window's rows until it closes
			for _, name := range []string{"window_start", "window_end", "window_time"} {
				rel.columns = append(slices.Clip(rel.columns), unknown(name, "Flink's window function gives "+name))
			}
		}
		if t.alias == "" {
			return rel, inner.members
		}
	default:
		rel, m.table = r.tableNamed(t.name)
	}
	if t.alias != "" {
		m.path = []string{t.alias}
	}
	rel.columns = renamed(rel.columns, t.columns)
	m.columns = byName(rel.columns)
	return rel, []member{m}
}

// tableNamed gives a WITH clause, or else a stored table with its proper name.
func (r *resolver) tableNamed(path []string) (relation, string) {
	r.spend(len(r.defined) / 256)
	for _, d := range slices.Backward(r.defined) {
		if len(path) == 1 && strings.EqualFold(d.name, path[0]) {
			return d.relation, ""
		}
	}
	return r.stored(strings.Join(path, "."))
}

func (r *resolver) stored(name string) (relation, string) {
	name, schema := r.catalog(clip(name, longest))
	r.spend(len(schema.Columns))
	r.tables = append(r.tables, name)
	return relation{columns: stored(name, schema), draws: draw{others: true}}, name
}
