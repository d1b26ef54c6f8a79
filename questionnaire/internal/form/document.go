package form

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"example.com/hudigen/questionnaire/plaintext"
)

// Document is YAML text that is changed in place. Writing a parsed tree out
// again would drop blank lines and respell what nobody touched.
//
// A change that cannot be made is left out, so the caller reads the result back.
type Document struct {
	text  string
	saved []byte // what it was opened with
	spell func(path string) string

	root  *yaml.Node // nil until tree needs it
	lines []int      // the offset of each
}

// Open starts on a text that Load accepts. spell gives every spelling of a dotted path the same form.
func Open(data []byte, spell func(path string) string) *Document {
	return &Document{text: strings.TrimSuffix(string(tidy(decode(data))), "\n") + "\n", saved: data, spell: spell}
}

// Bytes gives the text with the encoding, the byte-order mark and the line ends that it came with.
func (d *Document) Bytes() []byte {
	text := []byte(d.text)
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.Contains(plaintext.Decode(d.saved), []byte(end)) {
			text = bytes.ReplaceAll(text, []byte("\n"), []byte(end))
			break
		}
	}
	for mark, marked := range map[string]encoding.Encoding{
		"\ufeff": unicode.UTF8BOM, "\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(d.saved, []byte(mark)) {
			text, _ = marked.NewEncoder().Bytes(text) // each holds all of Unicode
		}
	}
	return text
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
		e := &entry{in: m, key: key, value: value, path: Trim(key.Value), above: above}
		if above != nil {
			e.path = above.path + "." + e.path
		}
		all = append(append(all, e), d.entries(value, e)...)
	}
	return all
}

// Set gives the path a value. was, if known, is the present one as this package would write it.
func (d *Document) Set(path []string, was, value *yaml.Node) {
	all := d.entries(d.tree(), nil)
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
	} else if d.root.Kind != yaml.MappingNode { // there are only comments so far
		d.splice(len(d.text), len(d.text), block(nest(path, value))+"\n")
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
	e := d.find(path...)
	if e == nil {
		return
	}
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

// add puts a map's entries at the end of another map.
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
		d.keepComments(e, func() {
			d.splice(from, to, either(isEmpty(e.value), " ", "")+inner(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}))
		})
	case e.value.Kind == yaml.SequenceNode && was != nil && len(was.Content) == len(e.value.Content) && len(was.Content) > 0 && len(value.Content) > 0:
		d.replaceItems(e, was.Content, value.Content)
	default:
		d.keepComments(e, func() { d.replaceValue(e, value) })
	}
}

// keepComments runs a change that rewrites an entry's whole value, and puts the comments that this drops above the key.
func (d *Document) keepComments(e *entry, change func()) {
	at, before := d.lineStart(d.start(e.key)), d.text
	within := comments(e.value)
	change()
	lost := map[string]int{} // how often each comment is gone
	for sign, text := range map[int]string{1: before, -1: d.text} {
		for line := range strings.Lines(text) {
			for i := range line {
				if line[i] == '#' && len(line)-i <= longestLine {
					lost[strings.TrimSpace(line[i:])] += sign
				}
			}
		}
	}
	var kept strings.Builder
	margin := before[at : len(before)-len(strings.TrimLeft(before[at:], " "))]
	for _, comment := range within {
		if lost[comment]--; lost[comment] >= 0 {
			kept.WriteString(margin + comment + "\n")
		}
	}
	d.splice(at, at, kept.String())
}

// comments lists the comment lines of a node and of all that it holds.
func comments(n *yaml.Node) (all []string) {
	add := func(text string) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" {
				all = append(all, line)
			}
		}
	}
	add(n.HeadComment)
	for _, child := range n.Content {
		all = append(all, comments(child)...)
	}
	add(n.LineComment)
	add(n.FootComment)
	return all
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
		places[fingerprint(was[i])], at = i, d.lineEnd(end)
	}
	stays := map[int]bool{}
	for _, n := range now {
		if i, ok := places[fingerprint(n)]; ok {
			stays[i] = true
		}
	}
	dash := olds[0].above[strings.LastIndex(olds[0].above, "\n"):]
	var out strings.Builder
	next := 0 // the old item after the one written last
	for _, n := range now {
		if i, ok := places[fingerprint(n)]; ok {
			out.WriteString(olds[i].above + olds[i].text + olds[i].beside)
			next = i + 1
			continue
		}
		fresh := item{above: dash, text: inner(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}})}
		if next < len(olds) && !stays[next] {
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
