package form

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Each change to a document has it parsed anew. This file changes many entries of one large map without that cost.

func (d *Document) find(path ...string) *entry {
	name, all := d.spell(strings.Join(path, ".")), d.entries(d.tree(), nil)
	if i := slices.IndexFunc(all, func(e *entry) bool { return d.spell(e.path) == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// IsList reports whether the value at the path is written as a list.
func (d *Document) IsList(path []string) bool {
	e := d.find(path...)
	return e != nil && e.value.Kind == yaml.SequenceNode
}

// ChangeEntries runs a change on each named entry of a map at the top. It is given a document that holds the entry, and the path to it there.
// An entry that stands on lines of its own, and has no alias, is a document by itself.
func (d *Document) ChangeEntries(name string, changes map[string]func(holder *Document, path []string)) {
	if len(changes) == 0 {
		return
	}
	left := maps.Clone(changes)
	if top := d.find(name); top != nil && top.value.Kind == yaml.MappingNode && !isFlow(top.value) {
		var text strings.Builder
		done := 0
		for key, value := range Entries(top.value) {
			if change := left[key.Value]; change != nil && !hasAlias(value) {
				from, to := d.lineStart(d.start(key)), d.lineEnd(d.entryEnd(key, value))+1
				part := &Document{text: d.text[from:to], spell: func(path string) string { return d.spell(name + "." + path) }}
				change(part, []string{key.Value})
				text.WriteString(d.text[done:from] + part.text)
				done = to
				delete(left, key.Value)
			}
		}
		d.splice(0, done, text.String())
	}
	for _, key := range slices.Sorted(maps.Keys(left)) {
		left[key](d, []string{name, key})
	}
}

func hasAlias(n *yaml.Node) bool {
	return n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAlias)
}

// AddEntries puts those of a map at the end of the named one at the top.
func (d *Document) AddEntries(name string, added *yaml.Node) {
	if len(added.Content) == 0 {
		return
	}
	if top := d.find(name); top != nil && len(top.value.Content) > 0 {
		d.add(top.value, added)
	} else {
		d.Set([]string{name}, nil, added)
	}
}
