package lineage

import (
	"strings"

	"example.com/hudigen/generator/sqltext"
)

func (p *parser) query() *query {
	defer p.descend()()
	q := &query{}
	if p.take("with") {
		q.with = list(p, func() definition {
			d := definition{name: p.name()}
			if !p.seesQuery() {
				d.columns = p.names()
			}
			p.take("as")
			d.query = p.bracketedQuery()
			return d
		})
	}
	q.arms = []arm{p.arm()}
	for p.take("union", "intersect", "except", "minus") {
		operator := strings.Replace(strings.ToUpper(p.peek(-1).Text), "MINUS", "EXCEPT", 1)
		if operator == "INTERSECT" && q.arms[len(q.arms)-1].operator == "EXCEPT" {
			operator = "EXCEPT" // it binds tighter, so it is part of what is taken away
		}
		p.take("all", "distinct")
		next := p.arm()
		next.operator = operator
		q.arms = append(q.arms, next)
	}
	p.organisation(q)
	return q
}

// organisation reads what may follow the last arm.
func (p *parser) organisation(q *query) {
	for {
		switch last := q.arms[len(q.arms)-1].selection; {
		case p.take("order by", "sort by", "cluster by", "distribute by"):
			q.sort = append(q.sort, list(p, p.sortKey)...)
		case last != nil && p.take("window"):
			p.windows(last)
		case p.take("limit", "offset"):
			p.expr()
			p.take("row", "rows")
		case p.take("fetch first", "fetch next"):
			p.expr()
			p.take("row", "rows")
			p.expect("only")
		default:
			return
		}
	}
}

func (p *parser) sortKey() *expr {
	e := p.expr()
	p.take("asc", "desc")
	if p.take("nulls") {
		p.take("first", "last")
	}
	return e
}

// seesQuery reports whether a query in parentheses comes next. In `((SELECT 1) + 2)` the outer pair holds none.
func (p *parser) seesQuery() bool {
	opens := 0
	for p.peek(opens).Is("(") && opens <= deepest {
		opens++
	}
	if first := p.peek(opens); opens == 0 || !isAmong(first, " select with values ") || p.peek(opens+1).Is(",") || p.peek(opens+1).Is(")") {
		return false
	}
	start := p.at
	defer func() { p.at = start }()
	for p.at += opens; opens > 1; opens-- {
		p.skipToClose()
		if p.at++; !p.sees(")") && !isAmong(p.peek(0), " union intersect except minus order limit ") {
			return false
		}
	}
	return true
}

func (p *parser) bracketedQuery() *query {
	p.expect("(")
	q := p.query()
	p.expect(")")
	return q
}

func (p *parser) arm() arm {
	switch {
	case p.sees("("):
		return arm{nested: p.bracketedQuery()}
	case p.take("values"):
		rows := arm{rows: list(p, p.expr)}
		t := &table{query: &query{arms: []arm{rows}}}
		if p.tableAlias(t); t.alias == "" {
			return rows
		}
		return arm{selection: &selection{items: []*expr{{kind: star}}, from: []*table{t}}}
	}
	return arm{selection: p.selection()}
}

func (p *parser) selection() *selection {
	p.expect("select")
	s := &selection{distinct: p.take("distinct")}
	p.take("all")
	s.items = list(p, p.aliased)
	checkWidth(len(s.items))
	if p.take("from") {
		s.from = p.tables()
	}
	if p.take("where") {
		s.where = p.expr()
	}
	if s.grouped = p.take("group by"); s.grouped {
		p.grouping(s)
	}
	if p.take("having") {
		s.having = p.expr()
	}
	if p.take("window") {
		p.windows(s)
	}
	if p.take("qualify") {
		s.qualify = p.expr()
	}
	return s
}

func (p *parser) aliased() *expr {
	e := p.expr()
	e.aliases = p.aliases()
	return e
}

// grouping reads ROLLUP, CUBE and SETS as the calls that they look like.
func (p *parser) grouping(s *selection) {
	if s.all = p.take("all"); s.all {
		return
	}
	for more := true; more; more = p.take(",") || p.sees("grouping sets") {
		if p.sees("grouping sets") {
			p.at++
		}
		s.group = append(s.group, p.expr())
	}
	if p.take("with") {
		p.expect("rollup", "cube")
	}
}

func (p *parser) windows(s *selection) {
	s.windows = map[string][]*expr{}
	for more := true; more; more = p.take(",") {
		name := strings.ToLower(p.name())
		p.expect("as")
		keys, base := p.window()
		if s.windows[name] = append(keys, s.windows[base]...); len(s.windows[name]) > deepest && base != "" {
			panic(tooMuchWork)
		}
	}
}

// window gives the keys of a window, and the name of the one that it builds on.
func (p *parser) window() (keys []*expr, base string) {
	if !p.take("(") {
		return nil, strings.ToLower(p.name())
	}
	if p.peek(0).IsName() && !p.peek(1).Is("by") && !isAmong(p.peek(0), " rows range ") {
		base = strings.ToLower(p.name())
	}
	for p.peek(0).Class == sqltext.Word && p.peek(1).Is("by") {
		p.at += 2
		keys = append(keys, list(p, p.sortKey)...)
	}
	for _, key := range keys {
		key.role = Window
	}
	if p.take("rows", "range") {
		p.skipToClose()
	}
	p.expect(")")
	return keys, base
}
