package form

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits leave room for a table of 10,000 commented columns, several times over.
const (
	maxBytes  = 8 << 20
	maxValues = 300_000
	maxDepth  = 20
)

// Load reads one YAML or JSON document, in UTF-8 or UTF-16, and replaces its
// aliases by what they stand for. An empty document gives a null node.
func Load(data []byte) (*yaml.Node, Faults) {
	const shorten = "check that this is the answers file, and shorten it"
	if len(data) > maxBytes {
		return nil, Faults{{Message: fmt.Sprintf("the text is larger than %dMB", maxBytes>>20), Fix: shorten}}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, syntax(err)
	}
	if separators(data) > maxValues {
		return nil, Faults{{Message: fmt.Sprintf("the text holds more than %d values", maxValues), Fix: shorten}}
	}
	if json.Valid(data) {
		data = jsonAsYAML(data)
	}
	root := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntax(err)
		}
		if IsNull(document.Content[0]) {
			continue
		}
		if !IsNull(root) {
			return nil, Fail(&document, "a second document starts here", "keep one set of answers in a file")
		}
		root = document.Content[0]
	}
	return root, (&expansion{}).resolve(root, 0)
}

// separators bounds the number of values before any memory is spent on them.
func separators(data []byte) int {
	count := 0
	for _, mark := range []string{",", ":", "- ", "-\n", "-\r", "? ", "?\n", "?\r", "[", "{"} {
		count += bytes.Count(data, []byte(mark))
	}
	return count
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// jsonAsYAML rewrites what JSON allows and YAML does not: tabs for layout,
// surrogate pairs and \/. Lines stay where they are.
func jsonAsYAML(data []byte) []byte {
	data = bytes.ReplaceAll(data, []byte("\t"), []byte(" "))
	return jsonString.ReplaceAllFunc(data, func(quoted []byte) []byte {
		var text string
		if !bytes.ContainsRune(quoted, '\\') || json.Unmarshal(quoted, &text) != nil {
			return quoted
		}
		return []byte(strconv.Quote(text))
	})
}

var syntaxLine = regexp.MustCompile(`^line (\d+): `)

func syntax(err error) Faults {
	fault := Fault{Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if m := syntaxLine.FindStringSubmatch(fault.Message); m != nil {
		fault.Line, _ = strconv.Atoi(m[1])
		fault.Message = fault.Message[len(m[0]):]
	}
	fault.Fix = "indent with spaces, close every bracket and quote, and put text that holds ': ' or '#' in quotes"
	if strings.Contains(fault.Message, "UTF-") || strings.Contains(fault.Message, "control characters") {
		fault.Fix = "save the file as UTF-8 text without control characters"
	}
	fault.Message = "not valid YAML or JSON: " + fault.Message
	return Faults{fault}
}

// expansion counts what a document holds once its aliases are followed.
type expansion struct{ values, bytes int }

func (e *expansion) resolve(n *yaml.Node, depth int) Faults {
	e.values++
	e.bytes += len(n.Value)
	if depth > maxDepth {
		return Fail(n, fmt.Sprintf("values are nested more than %d deep", maxDepth), "remove the nesting, or the alias that holds itself")
	}
	if e.values > maxValues || e.bytes > maxBytes {
		return Fail(n, fmt.Sprintf("the text expands to more than %d values or %dMB", maxValues, maxBytes>>20), "use fewer aliases")
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if faults := e.resolve(n.Content[i], depth+1); faults != nil {
			return faults
		}
	}
	return nil
}

// Typed reads a value from a command line or a prompt. It is YAML if it is a
// list, a map or a quoted text; anything else is one plain value.
func Typed(text string) (*yaml.Node, Faults) {
	trimmed := strings.TrimSpace(text)
	if strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "- ") {
		return Load([]byte(text))
	}
	return TypedText(trimmed)
}

var wholeQuote = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')$`)

// TypedText is Typed for a text answer: only a wholly quoted value is YAML.
func TypedText(text string) (*yaml.Node, Faults) {
	if wholeQuote.MatchString(text) {
		return Load([]byte(text))
	}
	return Word(text), nil
}
