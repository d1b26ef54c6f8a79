package lineage

import (
	"strings"

	"example.com/hudigen/generator/sqltext"
)

const (
	operatorSymbols = " + - * / % = == <> != < <= > >= <=> || & | ^ "
	operatorWords   = " and or div in between like ilike rlike regexp escape "
	// bareValues need no parentheses.
	bareValues = " null true false current_date current_time current_timestamp current_user session_user localtime localtimestamp "
	timeUnits  = " year quarter month week day dayofyear hour minute second millisecond microsecond nanosecond "
	// unitFirst are the functions whose first of three arguments is a unit.
	unitFirst = " timestampadd timestampdiff dateadd datediff date_add date_diff timediff "
)

// expr reads operands and the operators between them.
func (p *parser) expr() *expr {
	defer p.descend()()
	e := &expr{kind: compound, from: p.at}
	for more := true; more; more = p.operator() {
		for p.take("not", "-", "+", "~", "!") {
			continue
		}
		e.kids = append(e.kids, p.operand())
		checkOperands(len(e.kids))
	}
	if e.to = p.at; e.kids[0].from == e.from && e.kids[0].to == e.to {
		return e.kids[0]
	}
	return e
}

// operator takes what may follow an operand, and reports whether another must come.
func (p *parser) operator() bool {
	for p.take("is") {
		if p.take("not"); p.take("distinct from") {
			return true
		}
		p.expect("null", "true", "false", "unknown", "json")
	}
	if p.sees("not") && (isAmong(p.peek(1), operatorWords) || p.peek(1).Is("similar")) {
		p.at++
	}
	t := p.peek(0)
	if isAmong(t, operatorWords) || (t.Class == sqltext.Symbol && among(t.Text, operatorSymbols)) {
		if p.at++; p.peek(1).Is("(") && !t.Is("and") && !t.Is("or") && (t.Class == sqltext.Word || p.peek(2).Is("select")) {
			p.take("any", "some", "all")
		}
		return true
	}
	return p.take("similar to")
}

// operand reads a value with the fields, elements and casts that follow it.
func (p *parser) operand() *expr {
	from := p.at
	e := p.primary()
	for depth := 0; ; depth++ {
		e.from, e.to = from, p.at
		switch checkDepth(depth); {
		case p.take("["):
			e = &expr{kind: element, kids: []*expr{e, p.expr()}}
			p.expect("]")
		case p.take("."):
			e = &expr{kind: field, kids: []*expr{e}, name: p.name()}
		case p.take("::"):
			start := p.at
			if p.name(); p.take("(") {
				p.skipToClose()
				p.expect(")")
			}
			e = &expr{kind: cast, kids: []*expr{e}, name: p.tokens[start:p.at].String()}
		default:
			return e
		}
	}
}

func (p *parser) primary() *expr {
	t, next := p.peek(0), p.peek(1)
	switch {
	case t.Class == sqltext.Constant, next.Class == sqltext.Constant && isAmong(t, " date time timestamp timestamp_ntz timestamp_ltz x "):
		for p.at++; p.peek(0).Class == sqltext.Constant; { // literals side by side are one
			p.at++
		}
		return &expr{}
	case t.Is("interval") && (next.Class == sqltext.Constant || ((next.Is("-") || next.Is("+")) && isUnit(p.peek(3)))):
		return p.interval()
	case p.take("*"):
		return p.star(nil)
	case p.seesQuery():
		return &expr{kind: subquery, query: p.bracketedQuery()}
	case p.take("("):
		return p.bracketed()
	case p.take("case"):
		return p.choice()
	case isAmong(t, " array map ") && next.Is("[") && !p.peek(3).Is("]"): // Flink's constructors
		p.at += 2
		e := &expr{kind: call, kids: list(p, p.expr)}
		p.expect("]")
		return e
	case isAmong(t, bareValues) && !next.Is("(") && !next.Is("."):
		p.at++
		return &expr{}
	case isAmong(t, " select from where when then ") && !next.Is(".") && !next.Is(","):
		p.fail()
	case t.IsName() && next.Is("->"):
		p.at += 2
		return &expr{kind: lambda, names: []string{t.Value()}, kids: []*expr{p.expr()}}
	}
	path := []string{p.name()}
	for p.take(".") {
		if p.take("*") {
			return p.star(path)
		}
		path = append(path, p.name())
	}
	if p.sees("(") {
		return p.call(strings.ToLower(strings.Join(path, ".")))
	}
	return &expr{kind: reference, path: path}
}

func isUnit(t sqltext.Token) bool {
	return t.Class == sqltext.Word && among(strings.TrimSuffix(strings.ToLower(t.Text), "s"), timeUnits)
}

func (p *parser) interval() *expr {
	for p.at++; ; p.at++ {
		t := p.peek(0)
		signed := (t.Is("-") || t.Is("+")) && p.peek(1).Class == sqltext.Constant && isUnit(p.peek(2))
		switch {
		case t.Is("(") && isUnit(p.peek(-1)): // Flink's precision
			p.at++
			p.skipToClose()
		case t.Class != sqltext.Constant && !signed && !t.Is("to") && (!isUnit(t) || isUnit(p.peek(-1))):
			return &expr{}
		}
	}
}

func (p *parser) star(path []string) *expr {
	e := &expr{kind: star, path: path}
	if p.sees("except (") && !p.peek(2).Is("select") {
		p.at++
		e.names = p.names()
	}
	return e
}

// bracketed reads, after its parenthesis, an expression, a tuple or a lambda of several arguments.
func (p *parser) bracketed() *expr {
	e := &expr{kind: bracketed}
	if !p.sees(")") {
		e.kids = list(p, p.aliased)
	}
	if p.expect(")"); !p.take("->") {
		return e
	}
	var names []string
	for _, kid := range e.kids {
		names = append(names, kid.path...)
	}
	return &expr{kind: lambda, names: names, kids: []*expr{p.expr()}}
}

func (p *parser) as(role Role) *expr {
	e := p.expr()
	e.role = role
	return e
}

// choice reads what follows CASE.
func (p *parser) choice() *expr {
	e := &expr{kind: call, name: "case"}
	if !p.sees("when") {
		e.kids = append(e.kids, p.as(Condition))
	}
	for p.take("when") {
		e.kids = append(e.kids, p.as(Condition))
		p.expect("then")
		e.kids = append(e.kids, p.expr())
	}
	if p.take("else") {
		e.kids = append(e.kids, p.expr())
	}
	p.expect("end")
	return e
}
