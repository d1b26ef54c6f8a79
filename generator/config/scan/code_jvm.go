package scan

import (
	"slices"
	"strings"
)

var modifiers = strings.Fields("public private protected static final abstract override implicit lazy sealed synchronized volatile transient")

// block parses Scala's or Java's statements.
func (p *parser) block() *node {
	block := &node{op: opBlock}
	for len(p.tokens) > 0 {
		block.kids = append(block.kids, p.statement())
	}
	return block
}

func (p *parser) statement() *node { return p.deeper(p.anyStatement) }

func (p *parser) anyStatement() *node {
	for p.take(modifiers...) || p.annotation() || p.peek(0).is("[") && p.take("[") {
		continue
	}
	switch t := p.peek(0); {
	case p.take(";", "package"):
		return nothing
	case p.take("import"):
		p.importClause()
		return nothing
	case p.take("{"):
		return p.within(t.inner, false).closureOrBlock()
	case p.peek(1).kind == nameToken && p.take("class", "object", "trait", "interface", "enum"):
		return p.class()
	case p.take("if"):
		condition, then := p.within(p.next().inner, true).expression(), p.statement()
		otherwise := nothing
		if p.take(";"); p.take("else") {
			otherwise = p.statement()
		}
		return &node{op: opIf, kids: []*node{condition, then, otherwise}}
	case p.take("for", "while"):
		head := p.within(p.next().inner, true)
		p.take("yield")
		if !slices.ContainsFunc(head.tokens, func(t token) bool { return t.is("<-") || t.is(":") }) {
			return &node{op: opLoop, kids: []*node{head.targets("=", "<", "."), nothing, p.statement()}}
		}
		return &node{op: opLoop, kids: []*node{head.targets("<-", ":"), head.expression(), p.statement()}}
	case p.take("try"):
		resources := nothing
		if p.language == javaForm && p.peek(0).is("(") {
			resources = p.within(p.next().inner, true).block()
		}
		return &node{op: opBlock, kids: []*node{resources, p.statement()}}
	case p.take("catch", "switch"):
		p.take("(")
		return &node{op: opEither, kids: []*node{p.within(p.next().inner, false).cases()}}
	case p.take("finally", "do"):
		return p.statement()
	case p.take("return", "continue"):
		value := nothing
		if p.sameLine() {
			value = p.expression()
		}
		return &node{op: opReturn, text: t.text, kids: []*node{value}}
	case p.language == scalaForm && p.take("val", "var"):
		target := p.within(p.tokens[:min(1, len(p.tokens))], true).targets()
		p.next()
		return &node{op: opAssign, text: "let", line: t.line, kids: []*node{target, p.definition()}}
	case p.language == scalaForm && p.take("def"):
		f := &node{op: opFunction, text: p.next().text, kids: []*node{nothing}, bare: true}
		for p.take("["); p.peek(0).is("("); f.bare = false {
			f.kids = append(f.kids, p.parameters(p.next().inner)...)
		}
		f.kids[0] = p.definition()
		return f
	}
	if n := p.javaDeclaration(); n != nil {
		return n
	}
	return p.assignment(p.expression(), p.expression)
}

func (p *parser) annotation() bool {
	if !p.take("@") {
		return false
	}
	p.next()
	p.take("(")
	return true
}

// definition steps over a Scala type, and parses the value after it.
func (p *parser) definition() *node {
	for len(p.tokens) > 0 && !p.take("=") && !p.peek(0).is("{") {
		if t := p.peek(0); t.indent >= 0 && !t.is(":") {
			return nothing
		}
		p.next()
	}
	return p.expression()
}

func (p *parser) class() *node {
	name := p.next()
	for len(p.tokens) > 0 && !p.peek(0).is("{") {
		if !p.sameLine() && !p.peek(0).is("extends") && !p.peek(0).is("with") {
			return nothing
		}
		p.next()
	}
	return &node{op: opClass, text: name.text, kids: []*node{p.within(p.next().inner, false).block()}}
}

// typeName consumes a type such as java.util.Map<K, V>[], and gives its own name.
func (p *parser) typeName() (name string) {
	for p.peek(0).kind == nameToken {
		if name = p.next().text; !p.take(".") {
			break
		}
	}
	for i, angles := 0, 0; p.language == javaForm && i < maxDepth && (angles > 0 || i == 0 && p.peek(0).is("<")); i++ {
		if p.peek(i).is("<") {
			angles++
		} else if p.peek(i).is(">") {
			if angles--; angles == 0 {
				p.tokens = p.tokens[i+1:]
			}
		}
	}
	for p.peek(0).is("[") && len(p.peek(0).inner) == 0 {
		p.next()
	}
	return name
}

// javaDeclaration gives nil where no variable or method is declared.
func (p *parser) javaDeclaration() *node {
	if p.language != javaForm {
		return nil
	}
	ahead := p.within(p.tokens[:min(len(p.tokens), maxChain)], true)
	size := len(ahead.tokens)
	kind, name := ahead.typeName(), ahead.next()
	if kind == "" || kind == "new" || kind == "throw" || name.kind != nameToken || !slices.ContainsFunc([]string{"=", ";", "("}, ahead.peek(0).is) {
		return nil
	}
	p.tokens = p.tokens[size-len(ahead.tokens):]
	switch t := p.next(); {
	case t.is("("):
		for len(p.tokens) > 0 && !p.peek(0).is("{") && !p.peek(0).is(";") {
			p.next()
		}
		return &node{op: opFunction, text: name.text, kids: append([]*node{p.statement()}, p.parameters(t.inner)...)}
	case t.is("="):
		return &node{op: opAssign, text: "let", line: name.line, kids: []*node{{op: opName, text: name.text}, p.expression()}}
	}
	return nothing
}

// closure parses braces that are passed to a call, as a function.
func (p *parser) closure() *node {
	n := p.closureOrBlock()
	if n.op != opFunction {
		n = &node{op: opFunction, kids: []*node{n}}
	}
	return n
}

func (p *parser) closureOrBlock() *node {
	if p.peek(0).is("case") && p.language == scalaForm {
		return &node{op: opFunction, kids: []*node{p.cases(), {op: opKeyword, text: caseSubject, kids: []*node{nothing}}}}
	}
	end := 1
	if p.peek(1).is(":") && p.peek(3).is("=>") {
		end = 3
	}
	if p.language != scalaForm || !p.peek(end).is("=>") {
		return p.block()
	}
	parameters := p.tokens[:1]
	if p.peek(0).kind == groupToken {
		parameters = p.peek(0).inner
	}
	p.tokens = p.tokens[end+1:]
	return &node{op: opFunction, kids: append([]*node{p.block()}, p.parameters(parameters)...)}
}

// caseSubject is the parameter of a function that is made of cases.
const caseSubject = "the case"

// cases parses the ways of a match, a switch or a catch.
func (p *parser) cases() *node {
	ways := &node{op: opEither}
	for len(p.tokens) > 0 {
		way := &node{op: opBlock}
		if p.take("case", "default") {
			target := p.targets(p.arrow(), map[form]string{javaForm: ":", scalaForm: "=>"}[p.language])
			if target.op == opList && p.language == scalaForm {
				way.kids = []*node{{op: opAssign, text: "let", kids: []*node{target, {op: opName, text: caseSubject}}}}
			}
		}
		for len(p.tokens) > 0 && !p.peek(0).is("case") && !p.peek(0).is("default") {
			way.kids = append(way.kids, p.statement())
		}
		ways.kids = append(ways.kids, way)
	}
	if len(ways.kids) == 1 {
		return ways.kids[0]
	}
	return ways
}

func (p *parser) importClause() {
	p.take("static")
	var path []string
	for len(p.tokens) > 0 {
		members := []token{p.next()}
		if p.take(".") {
			path = append(path, members[0].text)
			continue
		}
		if members[0].kind == groupToken {
			members = members[0].inner
		}
		for _, t := range members {
			if (t.is("_") || t.is("*")) && len(path) > 0 {
				p.starred = append(p.starred, path[len(path)-1])
			} else if t.kind == nameToken && len(path) < maxDepth {
				p.imports[t.text] = strings.Join(path, ".") + "." + t.text
			}
		}
		return
	}
}
