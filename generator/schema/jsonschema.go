package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// jsonSchema reads the types of one document.
type jsonSchema struct {
	*table
	// defined holds the named schemas by their pointers, so that a reference costs the same however many there are.
	defined map[string]*node
	root    *node
}

// readJSONSchema offers the document's own object or, if it has none, each that it defines.
func readJSONSchema(root *node) ([]entry, error) {
	defined := map[string]*node{}
	offer := func(name string, n *node, part bool) entry {
		return entry{name: name, part: part, read: func(t *table) {
			s := jsonSchema{t, defined, root}
			row := s.shapeOf(n)
			if row.items != nil && row.names == nil {
				row = s.shapeOf(row.items)
			}
			t.description, t.columns = row.description, s.typeOf(row).Fields
		}}
	}
	var entries []entry
	own := slices.ContainsFunc([]string{"properties", "items", "$ref", "allOf", "oneOf", "anyOf"}, func(key string) bool { return root.get(key) != nil })
	if own {
		entries = append(entries, offer(root.get("title").text(), root, false))
	}
	for _, place := range []string{"$defs", "definitions", "components/schemas"} {
		if group := root.get(strings.Split(place, "/")...); group.isObject() {
			for i, name := range group.keys {
				if defined["#/"+place+"/"+name] = group.items[i]; cmp.Or(group.items[i].get("properties"), group.items[i].get("allOf")) != nil {
					entries = append(entries, offer(name, group.items[i], own))
				}
			}
		}
	}
	if entries == nil {
		return nil, refuse("this JSON Schema describes no object with properties", "give the schema of one row")
	}
	return entries, nil
}

// shape is a schema with its references followed and its combinations merged.
type shape struct {
	id                  *node // the first part that has properties
	types, names        []string
	properties          map[string]*node
	required            map[string]bool
	items, values       *node
	format, description string
	missing             string // a reference that leads nowhere
	nullable            bool
}

func (s jsonSchema) shapeOf(n *node) *shape {
	sh := &shape{properties: map[string]*node{}, required: map[string]bool{}}
	s.merge(sh, n, true, 0)
	return sh
}

// merge adds a part to a shape. One that is only an alternative does not bind.
func (s jsonSchema) merge(sh *shape, n *node, binds bool, depth int) {
	if s.spend(weight(n)); depth > deepest {
		s.fail(fmt.Sprintf("the references of %.80s go round in a circle, or more than %d deep", cmp.Or(s.here(), "the schema"), deepest), "give the type in place")
	}
	if s.err != nil || !n.isObject() {
		return
	}
	sh.take(n, binds)
	if ref := n.get("$ref").text(); ref != "" {
		target := s.follow(ref)
		if target == nil {
			sh.missing = ref
		}
		s.merge(sh, target, binds, depth+1)
	}
	for _, part := range n.get("allOf").list() {
		s.merge(sh, part, binds, depth+1)
	}
	choices := slices.Concat(n.get("anyOf").list(), n.get("oneOf").list())
	values := slices.DeleteFunc(slices.Clone(choices), func(choice *node) bool { return choice.get("type").word() == "null" })
	for _, part := range choices {
		s.merge(sh, part, binds && len(values) == 1, depth+1)
	}
}

// weight is the work of merging a part, without the parts that it names.
func weight(n *node) int {
	const least = 4
	sum := least + len(n.get("$ref").text())/least
	for _, key := range []string{"type", "enum", "properties", "required", "allOf", "anyOf", "oneOf"} {
		if inner := n.get(key); inner != nil {
			sum += len(inner.items)
		}
	}
	return sum
}

func (s jsonSchema) follow(ref string) *node {
	if n := s.defined[ref]; n != nil {
		return n
	}
	pointer, local := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil || pointer != "" && pointer[0] != '/' {
		return nil
	}
	n := s.root
	for _, key := range strings.Split(pointer, "/")[1:] {
		n = n.get(strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~"))
	}
	return n
}

// take adds what a part says by itself.
func (sh *shape) take(n *node, binds bool) {
	for _, kind := range append(slices.Clone(n.get("type").list()), n.get("type")) {
		sh.allow(kind.word())
	}
	for _, value := range append(slices.Clone(n.get("enum").list()), n.get("const")) {
		if value != nil && n.get("type") == nil {
			sh.allow(typeName(value))
		}
	}
	if properties := n.get("properties"); properties.isObject() && len(properties.keys) > 0 {
		sh.id = cmp.Or(sh.id, n)
		sh.allow("object")
		for i, name := range properties.keys {
			if earlier := sh.properties[name]; earlier == nil {
				sh.names, sh.properties[name] = append(sh.names, name), properties.items[i]
			} else { // both parts speak of it
				both := &node{value: json.Delim('['), items: []*node{earlier, properties.items[i]}}
				sh.properties[name] = &node{value: json.Delim('{'), keys: []string{"allOf"}, items: []*node{both}}
			}
		}
	}
	for _, name := range n.get("required").list() {
		sh.required[name.text()] = sh.required[name.text()] || binds
	}
	values := n.get("additionalProperties")
	if patterns := n.get("patternProperties"); patterns.isObject() && len(patterns.items) == 1 {
		values = patterns.items[0]
	}
	if values.isObject() {
		sh.values = cmp.Or(sh.values, values)
	}
	sh.items = cmp.Or(sh.items, n.get("items"))
	sh.format = cmp.Or(sh.format, n.get("format").word(), n.get("contentEncoding").word())
	sh.description = cmp.Or(sh.description, n.get("description").text())
	sh.nullable = sh.nullable || n.get("nullable").says(true)
}

func (sh *shape) allow(kind string) {
	if kind == "null" {
		sh.nullable = true
	} else if kind != "" && !slices.Contains(sh.types, kind) && len(sh.types) < mostListed {
		sh.types = append(sh.types, kind)
	}
}

// typeName gives JSON Schema's name for the type of a value.
func typeName(n *node) string {
	switch v := n.value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case json.Number:
		if _, err := v.Int64(); err == nil {
			return "integer"
		}
		return "number"
	}
	if n.isList() {
		return "array"
	}
	return "object"
}

var jsonKinds = map[string]column.Kind{
	"boolean": column.Boolean, "integer": column.BigInt, "integer int32": column.Int,
	"number": column.Double, "number float": column.Float, "integer or number": column.Double,
	"string": column.String, "string date": column.Date, "string date-time": column.Timestamp, "string byte": column.Binary, "string base64": column.Binary,
}

func (s jsonSchema) typeOf(sh *shape) column.Type {
	inner := func(n *node) func() column.Type { return func() column.Type { return s.typeOf(s.shapeOf(n)) } }
	switch kind := strings.Join(slices.Sorted(slices.Values(sh.types)), " or "); {
	case sh.missing != "" && len(s.path) == 0:
		s.fail(fmt.Sprintf("its columns are defined in %.80s, which is not in this file", sh.missing), "bundle the schemas into one file")
		return plain(column.String)
	case sh.missing != "":
		return s.instead(plain(column.String), "defined in %.80s, which is not in this file", sh.missing)
	case kind == "object" && sh.names != nil:
		return s.record(sh.id, func() []column.Column {
			return fieldsOf(s.table, sh.names, func(name string) column.Column {
				property := s.shapeOf(sh.properties[name])
				return s.field(name, property.description, func() (column.Type, bool) {
					return s.typeOf(property), sh.required[name] && !property.nullable && property.types != nil
				})
			})
		})
	case kind == "object" && sh.values != nil:
		return s.container(sh.values, func() column.Type { return s.mapOf(plain(column.String), inner(sh.values)) })
	case kind == "object":
		return s.unknown("an object of any fields")
	case kind == "array", kind == "" && sh.items != nil:
		return s.container(sh.items, func() column.Type { return s.array(inner(sh.items)) })
	case jsonKinds[kind] != "":
		return plain(cmp.Or(jsonKinds[kind+" "+sh.format], jsonKinds[kind]))
	default:
		return s.unknown(cmp.Or(kind, "any JSON value"))
	}
}

// container reads a list or a map, which in JSON Schema may hold itself with no record between.
func (s jsonSchema) container(content *node, read func() column.Type) column.Type {
	type holding struct{ *node }
	if content != nil && slices.Contains(s.inside, any(holding{content})) {
		return s.unknown("a value that holds itself")
	}
	s.inside = append(s.inside, holding{content})
	defer func() { s.inside = s.inside[:len(s.inside)-1] }()
	return read()
}
