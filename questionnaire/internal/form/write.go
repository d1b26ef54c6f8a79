package form

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Plain is a value that is written without quotes: a number, a size, true or false.
func Plain(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

var sexagesimal = regexp.MustCompile(`^[-+]?\d[\d_]*(:[0-5]?\d)+(\.\d*)?$`)

// lookalike reports whether YAML 1.1 readers take the text for something else.
func lookalike(text string) bool {
	return slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "=", "<<"}, strings.ToLower(text)) || sexagesimal.MatchString(text)
}

// Word is a text value, quoted where YAML needs it.
func Word(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if !printable(text) || lookalike(text) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// Prose is a text value that is written as a block if it has several lines.
func Prose(text string) *yaml.Node {
	n := Word(text)
	// Blanks at either end of a block do not survive editors or every YAML reader.
	if strings.Contains(text, "\n") && printable(strings.NewReplacer("\n", "", "\t", "").Replace(text)) &&
		strings.TrimSpace(text) == strings.TrimSuffix(text, "\n") {
		n.Style = yaml.LiteralStyle
	}
	return n
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// Sequence is a list: on one line if it holds only single values, else one item a line.
func Sequence(items []*yaml.Node) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode, Content: items}
	if len(items) == 0 || items[0].Kind == yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	}
	return n
}

// Mapping is an empty map with one entry a line.
func Mapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

// Row is a map on one line, made of names and texts in turn. It leaves out empty texts.
func Row(pairs ...string) *yaml.Node {
	n := Mapping()
	n.Style = yaml.FlowStyle
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			Put(n, pairs[i], Word(pairs[i+1]))
		}
	}
	return n
}

// Put appends an entry to a map.
func Put(m *yaml.Node, name string, value *yaml.Node) {
	m.Content = append(m.Content, Word(name), value)
}

// Child returns the map under name in m, and adds it if it is not there.
func Child(m *yaml.Node, name string) *yaml.Node {
	for key, value := range Entries(m) {
		if key.Value == name {
			return value
		}
	}
	child := Mapping()
	Put(m, name, child)
	return child
}

// Encode writes a tree that was built with this package's functions.
func Encode(n *yaml.Node) []byte {
	var out bytes.Buffer
	switch {
	case !isLong(n):
		emit(&out, n)
	case n.Kind == yaml.SequenceNode:
		for items := range slices.Chunk(n.Content, batch) {
			emit(&out, Sequence(items))
		}
	default:
		for key, value := range Entries(n) {
			if isLong(value) {
				out.WriteString(key.Value + ":" + indented("\n"+string(Encode(value)), 2))
			} else {
				emit(&out, nest([]string{key.Value}, value))
			}
		}
	}
	return out.Bytes()
}

// EncodeWithin writes one entry of a map that is itself at the top of the text.
func EncodeWithin(name string, value *yaml.Node) string {
	return "  " + indented(string(Encode(nest([]string{name}, value))), 2)
}

// batch is how many rows of a list the encoder gets at a time. It keeps every event until it is done,
// some kilobytes a row.
const batch = 20

// isLong reports whether a node is, or holds, a list of more rows than a batch.
func isLong(n *yaml.Node) bool {
	return !isFlow(n) && (n.Kind == yaml.SequenceNode && len(n.Content) > batch || n.Kind == yaml.MappingNode && slices.ContainsFunc(n.Content, isLong))
}

func emit(out *bytes.Buffer, n *yaml.Node) {
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		panic(fmt.Sprintf("form: a built tree cannot be encoded: %v", err))
	}
}

// OneLine gives a value in the form that Typed and TypedText read.
func OneLine(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		return strings.TrimSuffix(string(Encode(flowing(n))), "\n")
	}
	if !printable(n.Value) || isQuoted(n.Value) || strings.TrimSpace(n.Value) != n.Value {
		return strconv.Quote(n.Value)
	}
	return n.Value
}

// fingerprint is the same for two built trees just if they say the same.
func fingerprint(n *yaml.Node) string {
	text := strconv.Quote(n.Value)
	for _, child := range n.Content {
		text += "(" + fingerprint(child) + ")"
	}
	return text
}

func flowing(n *yaml.Node) *yaml.Node {
	if n.Kind != yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	} else if n.Style == yaml.LiteralStyle {
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		flowing(child)
	}
	return n
}

// Literal spells a text so that Typed takes it as it stands, quotes and all.
func Literal(text string) string { return OneLine(Word(text)) }
