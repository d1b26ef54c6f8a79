package lineage

// call reads a function's arguments, and the clauses after them.
func (p *parser) call(name string) *expr {
	if name == "exists" && p.seesQuery() {
		return &expr{kind: exists, query: p.bracketedQuery()}
	}
	if p.seesQuery() {
		inner := &expr{kind: subquery, from: p.at, query: p.bracketedQuery()}
		inner.to = p.at
		return &expr{kind: call, name: name, kids: []*expr{inner}}
	}
	p.expect("(")
	if name == "cast" || name == "try_cast" {
		return p.cast()
	}
	e := &expr{kind: call, name: name, kids: p.arguments(name)}
	p.take("ignore nulls", "respect nulls")
	p.expect(")")
	switch {
	case among(name, " if iff nvl2 ") && len(e.kids) == 3:
		e.kids[0].role = Condition
	case among(name, " max_by min_by ") && len(e.kids) == 2:
		e.kids[1].role = Condition
	case among(name, unitFirst) && len(e.kids) == 3 && e.kids[0].kind == reference:
		e.kids[0].kind = constant
	}
	if p.take("within group ( order by") {
		e.kids = append(e.kids, list(p, p.sortKey)...)
		p.expect(")")
	}
	if p.take("filter ( where") {
		e.kids = append(e.kids, p.as(Condition))
		p.expect(")")
	}
	p.take("ignore nulls", "respect nulls")
	if e.over = p.take("over"); e.over {
		keys, base := p.window()
		e.kids, e.window = append(e.kids, keys...), base
	}
	return e
}

func (p *parser) cast() *expr {
	e := &expr{kind: cast, kids: []*expr{p.expr()}}
	p.expect("as")
	start := p.at
	p.skipToClose()
	e.name = p.tokens[start:p.at].String()
	p.expect(")")
	return e
}

// arguments takes the words that some functions have in place of commas, as in SUBSTRING(a FROM 1 FOR 2).
func (p *parser) arguments(function string) (arguments []*expr) {
	switch {
	case p.sees(")"):
		return nil
	case function == "extract" && p.peek(1).Is("from"):
		p.at += 2
	case function == "trim":
		p.take("both", "leading", "trailing")
		p.take("from")
	case !p.peek(1).Is(")") && !p.peek(1).Is(","):
		p.take("distinct", "all")
	}
	for more := true; more; more = p.take(",", "from", "for", "placing", "value") {
		if p.peek(1).Is("=>") {
			p.at += 2
		}
		argument := p.expr()
		if p.take("as") {
			argument.aliases = []string{p.name()}
		}
		if p.take("to", "returning") { // Flink's FLOOR(t TO DAY) and JSON_VALUE
			p.skipToClose()
		}
		arguments = append(arguments, argument)
	}
	return arguments
}
