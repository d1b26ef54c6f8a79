package scan

import "slices"

// maxRounds is how many items of a list are followed one by one though none is a key of Hudi's. More are a table's columns, or data.
const maxRounds = 1000

func holdsHudiKey(item *value) bool {
	return isHudiKey(item.plain()) || len(item.items) > 0 && isHudiKey(item.items[0].plain())
}

// each runs a round for each item that is known, and one for all that are not.
func (c *interpreter) each(sequence *value, round func(item *value)) {
	defer func(outer bool) { c.loop = outer }(c.loop)
	c.loop = true
	if sequence.kind == mapValue && c.language != pythonForm {
		sequence = c.pairs(sequence)
	}
	if len(sequence.items) > maxRounds && !slices.ContainsFunc(sequence.items, holdsHudiKey) {
		sequence = &value{}
	}
	for _, item := range sequence.items {
		if c.leaving == "" && c.spend(1) {
			round(varying(item, true))
		}
		if c.leaving == "continue" {
			c.leaving = ""
		}
	}
	if sequence.kind != listValue || len(sequence.gaps) > 0 {
		c.maybe(func() { round(varying(c.unknown(""), true)) })
	}
}

// pairs lists a map's entries. One that is in doubt has an unknown value.
func (c *interpreter) pairs(m *value) *value {
	list := c.list()
	for _, e := range m.entries {
		if e.under.inDoubt() {
			e.value = c.unknown(e.key)
		}
		list.items = append(list.items, c.list(&value{kind: textValue, text: e.key, at: e.at}, e.value))
	}
	c.spend(len(m.entries))
	list.gaps, m.used = m.gaps, true
	return list
}

// gather follows a comprehension over what is known.
func (c *interpreter) gather(n *node) *value {
	sequence := c.eval(n.kids[1])
	if sequence.kind == fileValue {
		return sequence
	}
	outer, isMap := c.scope, n.kids[2].op == opPair
	defer func(gathering bool) { c.scope, c.gathering = outer, gathering }(c.gathering)
	c.scope, c.gathering = &scope{outer: outer}, true
	result := c.newMap()
	c.addGaps(result, sequence.gaps...)
	if sequence.kind == listValue {
		sequence = c.list(sequence.items...)
	}
	c.each(sequence, func(item *value) {
		c.assign(n.kids[0], item, true)
		switch c.eval(n.kids[3]).truth() {
		case yes:
			c.merge(result, c.eval(n.kids[2]))
		case unsure:
			c.maybe(func() { c.merge(result, c.eval(n.kids[2])) })
		}
	})
	if !isMap {
		result.used = true
		return c.unknown("")
	}
	return result
}
