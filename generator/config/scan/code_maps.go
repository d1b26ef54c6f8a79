package scan

import (
	"slices"
	"strconv"
	"strings"
)

// store sets a key. Whatever takes one of Hudi's keys must be a map.
func (c *interpreter) store(m, key, v *value) {
	if c.load(m); m.kind == unknownValue && isHudiKey(key.plain()) {
		*m = *c.newMap(m)
		c.maps[len(c.maps)-1] = m
	}
	if m.kind == mapValue {
		c.put(m, key, v)
	}
}

func (c *interpreter) remove(m, key *value) {
	if c.branch == m.born {
		m.entries = slices.DeleteFunc(slices.Clone(m.entries), func(e entry) bool { return e.key == key.plain() })
	}
	for i := range m.entries {
		if m.entries[i].key == key.plain() || !key.known() {
			m.entries[i].under = doubtful
		}
	}
	c.spend(len(m.entries) / 8)
}

// element gives what a key or an index holds.
func (c *interpreter) element(of, key *value) *value {
	if e, ok := of.get(key.plain()); ok && of.kind == mapValue && !e.under.inDoubt() && (e.value.kind != unknownValue || e.value.text != "") {
		return varying(e.value, of.varies || key.varies)
	}
	if i, err := strconv.Atoi(key.plain()); err == nil && of.kind == listValue && i >= 0 && i < len(of.items) {
		return varying(of.items[i], of.varies)
	}
	if key.known() && !digitAt(key.text, 0) && of.kind <= mapValue && len(key.text) < maxSpelling && strings.IndexFunc(key.text, func(r rune) bool { return r != '.' && !isNameByte(byte(r)) }) < 0 {
		return c.unknown(key.text, of, key)
	}
	return c.unknown("", of, key)
}

// mapMethod gives nil for a method that it does not know.
func (c *interpreter) mapMethod(m *value, name string, a args) *value {
	switch name {
	case "put", "setProperty", "set":
		c.put(m, a.get(0), a.get(1))
	case "setdefault", "putIfAbsent":
		if _, ok := m.get(a.get(0).plain()); !ok {
			c.put(m, a.get(0), a.get(1))
		}
	case "update", "putAll", "load":
		if len(a.values) == 2 {
			c.put(m, a.values[0], a.values[1])
		} else {
			c.mergeArguments(m, a)
		}
	case "updated":
		return c.newMap(m, c.list(a.get(0), a.get(1)))
	case "pop", "remove":
		defer c.remove(m, a.get(0))
		return c.element(m, a.get(0))
	case "get", "getOrElse", "getProperty", "getOrDefault":
		return c.element(m, a.get(0))
	case "copy", "clone", "toMap":
		return c.newMap(m)
	case "items":
		return c.pairs(m)
	case "filter", "filterNot", "filterKeys", "partition":
		kept, rest := c.newMap(), c.newMap()
		for _, pair := range c.pairs(m).items {
			subject := map[bool]*value{true: pair.items[0], false: pair}[name == "filterKeys"]
			switch passes := c.apply(a.get(0), subject).truth(); {
			case passes == unsure:
				c.maybe(func() { c.merge(kept, pair) })
			case (passes == yes) != (name == "filterNot"):
				c.merge(kept, pair)
			default:
				c.merge(rest, pair)
			}
		}
		if kept.gaps, rest.gaps = slices.Clone(m.gaps), slices.Clone(m.gaps); name == "partition" {
			return c.list(kept, rest)
		}
		rest.used = true
		return kept
	case "asJava", "asScala", "build", "toSeq", "toList":
	default:
		return nil
	}
	return m
}

func (c *interpreter) mergeArguments(m *value, a args) {
	for _, part := range a.values {
		c.merge(m, part)
	}
	if a.keywords != nil {
		c.merge(m, a.keywords)
	}
}
