package scan

// items parses what stands in brackets. It goes on past a forgotten comma.
func (p *parser) items() (items []*node) {
	for len(p.tokens) > 0 {
		if p.take(",") {
			continue
		}
		var n *node
		if name := p.peek(0); name.kind == nameToken && p.peek(1).is("=") {
			p.tokens = p.tokens[2:]
			n = &node{op: opKeyword, text: name.text, line: name.line, kids: []*node{p.expression()}}
		} else {
			n = p.expression()
		}
		if p.language == pythonForm && p.take(":") {
			n = &node{op: opPair, line: n.line, kids: []*node{n, p.expression()}}
		}
		if p.language == pythonForm && p.take("for") {
			target, condition := p.targets("in"), &node{op: opText, text: "true"}
			sequence := p.binary(0)
			if p.take("if") {
				condition = p.binary(0)
			}
			n, p.tokens = &node{op: opGather, line: n.line, kids: []*node{target, sequence, n, condition}}, nil
		}
		if n != nothing {
			items = append(items, n)
		}
	}
	return items
}

// targets reads the names that a loop binds, and the word that ends them.
func (p *parser) targets(ends ...string) *node {
	list := &node{op: opList}
	for len(p.tokens) > 0 && !p.take(ends...) {
		if t := p.next(); t.kind == groupToken {
			list.kids = append(list.kids, p.within(t.inner, true).targets())
		} else if t.kind == nameToken {
			list.kids = append(list.kids, &node{op: opName, text: t.text, line: t.line})
		}
	}
	if n := len(list.kids); n == 1 || n > 1 && p.language == javaForm {
		return list.kids[n-1]
	}
	return list
}

func (p *parser) arrow() string {
	if p.language == javaForm {
		return "->"
	}
	return "=>"
}

// lambda gives nil where none begins.
func (p *parser) lambda() *node {
	var parameters []token
	switch t := p.peek(0); {
	case p.language == pythonForm && p.take("lambda"):
		for len(p.tokens) > 0 && !p.take(":") {
			parameters = append(parameters, p.next())
		}
	case p.language != pythonForm && p.peek(1).is(p.arrow()):
		if parameters, p.tokens = t.inner, p.tokens[2:]; t.kind == nameToken {
			parameters = []token{t}
		}
	default:
		return nil
	}
	declared := p.parameters(parameters)
	return &node{op: opFunction, kids: append([]*node{p.expression()}, declared...)}
}

// parameters gives each name with its default. Java puts the type first.
func (p *parser) parameters(tokens []token) (all []*node) {
	for inner := p.within(tokens, true); len(inner.tokens) > 0; {
		n, angles := &node{op: opKeyword, kids: []*node{nothing}}, 0
		for len(inner.tokens) > 0 && (angles > 0 || !inner.take(",")) {
			switch t := inner.next(); {
			case t.is("<"):
				angles++
			case t.is(">"):
				angles--
			case t.is("**"):
				n.op = opSplat
			case t.is("="):
				n.kids[0] = inner.expression()
			case t.kind == nameToken && (n.text == "" || p.language == javaForm):
				n.text = t.text
			}
		}
		if n.text != "" {
			all = append(all, n)
		}
	}
	return all
}
