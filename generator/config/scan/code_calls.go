package scan

import (
	"cmp"
	"slices"

	"example.com/hudigen/generator/hudi"
)

// args are a call's arguments. Open means that there may be more.
type args struct {
	values   []*value
	keywords *value
	open     bool
}

// get gives an argument by position or by keyword, or an unknown value.
func (a args) get(position int, keywords ...string) *value {
	return cmp.Or(a.find(position, keywords...), &value{})
}

func (a args) find(position int, keywords ...string) *value {
	if position >= 0 && position < len(a.values) {
		return a.values[position]
	}
	for _, keyword := range keywords {
		if a.keywords == nil {
			break
		}
		if e, ok := a.keywords.get(keyword); ok {
			return e.value
		}
	}
	return nil
}

func (a args) all() []*value {
	all := slices.Clone(a.values)
	if a.keywords != nil {
		for _, e := range a.keywords.entries {
			all = append(all, e.value)
		}
	}
	return all
}

func (c *interpreter) arguments(nodes []*node) (a args) {
	for _, n := range nodes {
		switch v := c.eval(n); {
		case n.op == opSplat && v.kind == listValue:
			a.values = append(a.values, v.items...)
		case n.op == opSplat || n.op == opKeyword:
			if a.keywords == nil {
				a.keywords = c.newMap()
			}
			if n.op == opKeyword {
				v = c.list(c.text(n.text), v)
			}
			c.merge(a.keywords, v)
			a.open = len(a.keywords.gaps) > 0
		default:
			a.values = append(a.values, v)
		}
	}
	return a
}

func (c *interpreter) call(n *node) *value {
	callee := n.kids[0]
	var receiver, f *value
	switch {
	case n.text == "[" && c.language == scalaForm && len(n.kids) == 2: // classOf
		return c.className(c.eval(n.kids[1]))
	case n.text == "[":
		return c.element(c.eval(callee), c.arguments(n.kids[1:]).get(0))
	case callee.op == opAttr:
		receiver = c.eval(callee.kids[0])
		f = c.member(receiver, callee.text)
	case callee.op == opName:
		if f = c.lookup(c.scope, callee.text); f == nil {
			f, receiver = c.imported(callee.text), c.receiver
		}
	default:
		f = c.eval(callee)
	}
	a := c.arguments(n.kids[1:])
	if callee.line > 0 {
		c.here.Line = callee.line
	}
	switch {
	case f == nil && receiver != nil:
		return c.method(receiver, callee.text, a)
	case f == nil:
		return c.builtin(callee.text, c.unknown(""), a)
	case f.kind == functionValue:
		return c.invoke(f, a)
	case f.kind == classValue:
		if init := c.member(f, "__init__"); init != nil && init.kind == functionValue {
			c.invoke(init, a)
		}
		return f
	case n.text == "{" && f.kind == mapValue: // new HashMap<>() {{ put(...); }}
		outer := c.receiver
		c.receiver = f
		c.apply(a.get(0))
		c.receiver = outer
		return f
	case f.kind == mapValue || f.kind == listValue || len(a.values) == 1 && a.values[0].known() && c.language == scalaForm:
		return c.element(f, a.get(0))
	}
	return c.opaque(f.text, f, a)
}

// member gives nil unless the receiver is a class of this file that has the name.
func (c *interpreter) member(receiver *value, name string) *value {
	if receiver.kind != classValue {
		return nil
	}
	if c.enter(receiver); receiver.scope.names[name] == nil {
		return nil
	}
	return c.lookup(receiver.scope, name)
}

func (c *interpreter) attribute(of *value, n *node) *value {
	c.here.Line = max(1, n.line)
	if v := c.member(of, n.text); v != nil {
		return v
	}
	if of.kind == unknownValue {
		if text, ok := hudi.Constant(lastPart(of.text), n.text); ok {
			return c.text(text)
		}
		if n.text == "class" {
			return c.className(of)
		}
	}
	if c.language != pythonForm || builderKinds[n.text] != "" {
		if v := c.knownMethod(of, n.text, args{}); v != nil {
			return v
		}
	}
	if of.kind != unknownValue || of.text == "" {
		return c.unknown(n.text, of)
	}
	return c.unknown(of.text+"."+n.text, of)
}
