package form

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Load reads one YAML or JSON document, in UTF-8 or UTF-16, and replaces its
// aliases and merge keys by what they stand for. An empty document gives a null node.
func Load(data []byte) (*yaml.Node, Faults) {
	if len(data) > MaxBytes {
		return nil, tooLarge()
	}
	data = decode(data)
	if faults := Fits(data); faults != nil {
		return nil, faults
	}
	data = tidy(data)
	var e expansion
	root := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, syntax(err, data)
		}
		if !IsNull(document.Content[0]) && !IsNull(root) {
			return nil, Fail(&document, "a second document starts here", "keep one set of answers in a file")
		}
		if faults := e.resolve(document.Content[0], 0, MaxItems); faults != nil {
			return nil, faults
		}
		if IsNull(root) {
			root = document.Content[0]
		}
	}
}

var syntaxLine = regexp.MustCompile(`^line (\d+): `)

// syntax words the parser's error. That names no line on the first one, nor for a character that it cannot read.
func syntax(err error, data []byte) Faults {
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := syntaxLine.FindStringSubmatch(message); m != nil {
		line, _ = strconv.Atoi(m[1])
		message = message[len(m[0]):]
	}
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:max(offset, 0)], []byte("\n")) }
	fix := "indent with spaces, close every bracket and quote, and put text that holds ': ' or '#' in quotes"
	switch tab := bytes.Index(data, []byte("\n\t")); {
	case strings.Contains(message, "UTF-"), strings.Contains(message, "control characters"), strings.Contains(message, "Unicode character") && !utf8.Valid(data):
		fix = "save the file as UTF-8 text without control characters"
		line = lineAt(bytes.IndexFunc(data, func(r rune) bool { return r == utf8.RuneError || isControl(r) }))
	case strings.Contains(message, "unknown anchor"):
		line, fix = 0, "put text that starts with * in quotes"
	case strings.Contains(message, "max depth"):
		fix = "remove the nesting"
	case bytes.HasPrefix(data, []byte("```")):
		message, fix = "it starts with a Markdown fence", "remove the lines with ```"
	case tab >= 0 && (strings.Contains(message, "tab character") || lineAt(tab+1) == line):
		line, message, fix = lineAt(tab+1), "a tab indents this line, and spaces indent others", "indent with spaces only"
	}
	return Faults{{Line: line, Message: fmt.Sprintf("not valid YAML or JSON: %.200s", message), Fix: fix}}
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

func (e *expansion) resolve(n *yaml.Node, depth, most int) Faults {
	if faults := e.count(n, depth, most); faults != nil {
		return faults
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		most := MaxItems
		if depth == 0 && i%2 == 1 && strings.EqualFold(n.Content[i-1].Value, Tables) {
			most = MaxTables
		}
		if faults := e.resolve(n.Content[i], depth+1, most); faults != nil {
			return faults
		}
	}
	if n.Kind == yaml.MappingNode && slices.ContainsFunc(n.Content, isMergeKey) {
		merge(n)
	}
	return nil
}

func isMergeKey(n *yaml.Node) bool { return n.Tag == "!!merge" }

// merge replaces `<<: *other` by those entries of the other maps that m does not have.
func merge(m *yaml.Node) {
	var own, others []*yaml.Node
	has := map[string]bool{}
	for key, value := range Entries(m) {
		maps := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			maps = value.Content
		}
		if isMergeKey(key) && !slices.ContainsFunc(maps, func(n *yaml.Node) bool { return n.Kind != yaml.MappingNode }) {
			others = append(others, maps...)
		} else {
			own, has[key.Value] = append(own, key, value), true
		}
	}
	for _, other := range others {
		for key, value := range Entries(other) {
			if !has[key.Value] {
				own, has[key.Value] = append(own, key, value), true
			}
		}
	}
	m.Content = own
}

// Typed reads a value from a command line or a prompt. It is YAML if it is a
// list, a map or a quoted text; anything else is one plain value.
func Typed(text string) (*yaml.Node, Faults) {
	trimmed := Trim(text)
	if strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "- ") {
		return Load([]byte(text))
	}
	return TypedText(trimmed)
}

// isQuoted reports whether the text is one quoted value, and nothing else.
func isQuoted(text string) bool {
	switch last := len(text) - 1; {
	case last < 1 || text[0] != text[last]:
		return false
	case text[0] == '"':
		return closingQuote(text, 0) == last
	default:
		return text[0] == '\'' && !strings.Contains(strings.ReplaceAll(text[1:last], "''", ""), "'")
	}
}

// TypedText is Typed for a text answer: only a wholly quoted value is YAML.
func TypedText(text string) (*yaml.Node, Faults) {
	// As in "$(cat FILE)", when the file is from Windows.
	text = strings.TrimSuffix(strings.TrimPrefix(text, "\ufeff"), "\r")
	switch {
	case len(text) > MaxBytes:
		return nil, tooLarge()
	case isQuoted(text):
		var n yaml.Node
		if err := yaml.Unmarshal([]byte(text), &n); err != nil {
			return nil, syntax(err, []byte(text))
		}
		return n.Content[0], nil
	}
	return Word(text), nil
}
