package lineage

import "example.com/hudigen/generator/sqltext"

// tables reads what follows FROM.
func (p *parser) tables() []*table {
	defer p.descend()()
	tables := []*table{p.table()}
	for {
		switch {
		case p.take("lateral view"):
			tables = append(tables, p.lateralView())
		case p.take(","):
			tables = append(tables, p.table())
		case p.sees("join", "inner", "cross", "left", "right", "full", "semi", "anti", "natural"):
			tables = append(tables, p.join())
		default:
			return tables
		}
	}
}

func (p *parser) lateralView() *table {
	p.take("outer")
	t := &table{call: p.operand(), lateral: true}
	if t.call.kind != call {
		p.fail()
	}
	if !p.sees("as") {
		t.alias = p.name()
	}
	if p.take("as") || (p.peek(0).IsName() && !isAmong(p.peek(0), clauses)) {
		t.columns = list(p, p.name)
	}
	return t
}

func (p *parser) join() *table {
	natural, kind := p.take("natural"), leftNames
	outer := p.sees("left", "right", "full")
	switch {
	case p.take("right"):
		kind = rightNames
	case p.take("full"):
		kind = bothNames
	default:
		p.take("left", "inner", "cross")
	}
	if p.take("semi", "anti") {
		kind = leftOnly
	}
	p.take("outer")
	p.expect("join")
	t := p.table()
	t.kind, t.natural, t.outer = kind, natural, outer && kind != leftOnly
	if p.take("on") {
		t.on = p.expr()
	} else if p.take("using") {
		t.using = p.names()
	}
	return t
}

func (p *parser) table() *table {
	defer p.descend()()
	t := &table{lateral: p.take("lateral")}
	switch {
	case p.peek(0).Class == sqltext.Source:
		p.at++
		t.source = true
	case p.seesQuery():
		t.query = p.bracketedQuery()
	case p.take("("):
		t.group = p.tables()
		p.expect(")")
	case p.take("values"):
		t.query = &query{arms: []arm{{rows: list(p, p.expr)}}}
	case p.take("table ("):
		t = p.tableFunction()
		p.expect(")")
	case p.peek(1).Is("("):
		t = p.tableFunction()
	default:
		for t.name = []string{p.name()}; p.take("."); {
			t.name = append(t.name, p.name())
		}
	}
	p.versionAndSample()
	p.tableAlias(t)
	return t
}

func (p *parser) tableFunction() *table {
	if isAmong(p.peek(0), " tumble hop cumulate session ") && p.peek(1).Is("(") && p.peek(2).Is("table") {
		p.at += 3
		inner := p.table()
		p.skipToClose()
		p.expect(")")
		return &table{group: []*table{inner}, windowed: true}
	}
	t := &table{call: p.operand(), lateral: true}
	if t.call.kind != call {
		p.fail()
	}
	p.take("with ordinality")
	return t
}

// versionAndSample passes over time travel, a temporal join's time and TABLESAMPLE.
func (p *parser) versionAndSample() {
	if p.sees("for") && p.peek(2).Is("as") {
		p.at++
	}
	if isAmong(p.peek(0), " system_time system_version timestamp version ") && p.peek(1).Is("as") && p.peek(2).Is("of") {
		p.at += 3
		p.expr()
	}
	for p.take("tablesample (", "repeatable (") {
		p.skipToClose()
		p.expect(")")
	}
}

func (p *parser) tableAlias(t *table) {
	if aliases := p.aliases(); len(aliases) > 0 {
		t.alias, t.columns = aliases[0], p.names()
	}
}
