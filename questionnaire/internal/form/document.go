package form

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Document is YAML text that is changed in place. Writing a parsed tree out
// again would drop blank lines and respell what nobody touched.
//
// A change that cannot be made is left out, so the caller reads the result back.
type Document struct {
	text  string
	crlf  bool
	spell func(path string) string

	root  *yaml.Node
	lines []int // the offset of each
}

// Open starts on a text. spell gives every spelling of a dotted path the same form.
func Open(data []byte, spell func(path string) string) *Document {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if json.Valid(data) {
		data = jsonAsYAML(data)
	}
	d := &Document{crlf: bytes.Contains(data, []byte("\r\n")), spell: spell}
	d.splice(0, 0, strings.TrimSuffix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")+"\n")
	return d
}

// Bytes gives the text, in UTF-8 and with the line ends that it came with.
func (d *Document) Bytes() []byte {
	if d.crlf {
		return []byte(strings.ReplaceAll(d.text, "\n", "\r\n"))
	}
	return []byte(d.text)
}

// entry is a key with its value, in a map.
type entry struct {
	in, key, value *yaml.Node
	path           string
	above          *entry
}

// entries lists those at any depth of maps, each before the ones within it.
func (d *Document) entries(m *yaml.Node, above *entry) (all []*entry) {
	if m.Kind != yaml.MappingNode {
		return nil
	}
	for key, value := range Entries(m) {
		e := &entry{in: m, key: key, value: value, path: strings.TrimSpace(key.Value), above: above}
		if above != nil {
			e.path = above.path + "." + e.path
		}
		all = append(append(all, e), d.entries(value, e)...)
	}
	return all
}

// Set gives the path a value. was, if known, is the present one as this package would write it.
func (d *Document) Set(path []string, was, value *yaml.Node) {
	all := d.entries(d.root, nil)
	for depth := len(path); depth > 0; depth-- {
		name := d.spell(strings.Join(path[:depth], "."))
		i := slices.IndexFunc(all, func(e *entry) bool { return d.spell(e.path) == name })
		switch {
		case i < 0:
			continue
		case depth == len(path):
			d.replace(all[i], was, value)
		case len(all[i].value.Content) == 0:
			d.replace(all[i], nil, nest(path[depth:], value))
		default:
			d.add(all[i].value, nest(path[depth:], value))
		}
		return
	}
	if len(all) > 0 {
		d.add(d.root, nest(path, value))
	}
}

func nest(path []string, value *yaml.Node) *yaml.Node {
	for _, name := range slices.Backward(path) {
		outer := Mapping()
		Put(outer, name, value)
		value = outer
	}
	return value
}

// Delete removes what is at the path, and any map that this leaves empty.
func (d *Document) Delete(path []string) {
	name, all := d.spell(strings.Join(path, ".")), d.entries(d.root, nil)
	i := slices.IndexFunc(all, func(e *entry) bool { return d.spell(e.path) == name })
	if i < 0 {
		return
	}
	e := all[i]
	for e.above != nil && len(e.in.Content) == 2 {
		e = e.above
	}
	from, to := d.start(e.key), d.entryEnd(e.key, e.value)
	switch at := slices.Index(e.in.Content, e.key); {
	case !isFlow(e.in):
		from, to = d.lineStart(from), d.lineEnd(to)+1
	case at+2 < len(e.in.Content):
		to = d.start(e.in.Content[at+2])
	case at > 0:
		from = d.entryEnd(e.in.Content[at-2], e.in.Content[at-1])
	}
	d.splice(from, to, "")
}

// add puts a map's one entry at the end of another map.
func (d *Document) add(m, one *yaml.Node) {
	last := len(m.Content) - 2
	end := d.entryEnd(m.Content[last], m.Content[last+1])
	if isFlow(m) {
		d.splice(end, end, ", "+inner(one))
		return
	}
	end = d.lineEnd(end)
	d.splice(end, end, indented("\n"+block(one), m.Content[0].Column-1))
}

func (d *Document) replace(e *entry, was, value *yaml.Node) {
	from, to := d.afterColon(e.key), d.entryEnd(e.key, e.value)
	switch {
	case isFlow(e.in) || isFlow(e.value) && len(e.value.Content) > 0:
		if !isEmpty(e.value) {
			from = d.start(e.value)
		}
		d.splice(from, to, either(isEmpty(e.value), " ", "")+inner(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}))
	case e.value.Kind == yaml.SequenceNode && was != nil && len(was.Content) == len(e.value.Content) && len(was.Content) > 0 && len(value.Content) > 0:
		d.replaceItems(e, was.Content, value.Content)
	default:
		d.replaceValue(e, value)
	}
}

// replaceValue writes a whole value. The comment on the key's line stays there.
func (d *Document) replaceValue(e *entry, value *yaml.Node) {
	from, to := d.afterColon(e.key), d.entryEnd(e.key, e.value)
	comment := d.text[to:d.lineEnd(to)]
	if first := d.text[from:d.lineEnd(from)]; to > d.lineEnd(from) && (e.value.Line > e.key.Line || isBlockText(e.value)) {
		if at := strings.Index(first, "#"); at >= 0 {
			comment = first[len(strings.TrimRight(first[:at], " \t")):]
		}
	}
	head, rest, more := strings.Cut(strings.TrimPrefix(block(nest([]string{"k"}, value)), "k:"), "\n")
	d.splice(from, d.lineEnd(to), head+comment+indented(either(more, "\n", "")+rest, e.key.Column-1))
}

// replaceItems rewrites a list that has one item a line. An item that stays keeps its
// text; one that takes another's place keeps the comments around it.
func (d *Document) replaceItems(e *entry, was, now []*yaml.Node) {
	type item struct{ above, text, beside string }
	from := d.lineEnd(d.afterColon(e.key))
	olds, places, at := make([]item, len(was)), map[string]int{}, from
	for i, n := range e.value.Content {
		start, end := d.start(n), d.end(n)
		olds[i] = item{d.text[at:start], d.text[start:end], d.text[end:d.lineEnd(end)]}
		places[OneLine(was[i])], at = i, d.lineEnd(end)
	}
	stays := map[int]bool{}
	for _, n := range now {
		if i, ok := places[OneLine(n)]; ok {
			stays[i] = true
		}
	}
	dash := olds[0].above[strings.LastIndex(olds[0].above, "\n"):]
	var out strings.Builder
	next := 0 // the old item after the one written last
	for _, n := range now {
		fresh := item{above: dash, text: inner(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}})}
		if i, ok := places[OneLine(n)]; ok {
			fresh, next = olds[i], i+1
		} else if next < len(olds) && !stays[next] {
			fresh.above, fresh.beside = olds[next].above, olds[next].beside
			next++
		}
		out.WriteString(fresh.above + fresh.text + fresh.beside)
	}
	d.splice(from, at, out.String())
}

// block writes a map with one entry a line.
func block(m *yaml.Node) string { return strings.TrimSuffix(string(Encode(m)), "\n") }

// inner writes a list or a map on one line, without its brackets.
func inner(n *yaml.Node) string {
	text := OneLine(n)
	return text[1 : len(text)-1]
}

// indented moves every line but the first to the right.
func indented(text string, by int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = strings.Repeat(" ", by) + line
		}
	}
	return strings.Join(lines, "\n")
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
