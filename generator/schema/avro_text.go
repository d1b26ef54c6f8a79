package schema

import (
	"encoding/json"
	"slices"
	"strconv"
)

var avroWords = []string{"null", "boolean", "int", "long", "float", "double", "bytes", "string", "record", "enum", "array", "map", "fixed"}

// avroSpelling writes a document for the parser, which takes only what the specification allows.
type avroSpelling struct {
	// defined holds the names of its own types, which may be Avro's words in another case.
	defined map[string]bool
	fields  int
}

// avroSpellingOf refuses a document with too many fields, before the parser spends its time on them.
func avroSpellingOf(document *node) (*avroSpelling, error) {
	s := &avroSpelling{defined: map[string]bool{}}
	if s.survey(document); s.fields > mostFields {
		return nil, refuseWide()
	}
	return s, nil
}

func (s *avroSpelling) survey(n *node) {
	if slices.Contains([]string{"record", "enum", "fixed"}, n.get("type").word()) {
		s.defined[n.get("name").text()] = true
	}
	s.fields += len(n.get("fields").list())
	for _, item := range n.items {
		s.survey(item)
	}
}

// text appends the value of a key. It leaves out defaults: we read none, and Java accepts many that the specification does not.
func (s *avroSpelling) text(out []byte, key string, n *node) []byte {
	if !n.isObject() && !n.isList() {
		return appendJSON(out, s.scalar(key, n))
	}
	brackets, comma := "[]", ""
	if n.isObject() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range n.items {
		if n.isObject() && n.keys[i] == "default" {
			continue
		}
		if out, comma = append(out, comma...), ","; n.isObject() {
			key = n.keys[i]
			out = append(appendJSON(out, key), ':')
		}
		out = s.text(out, key, item)
	}
	return append(out, brackets[1])
}

// scalar spells Avro's own words and numbers as the specification does.
func (s *avroSpelling) scalar(key string, n *node) json.Token {
	switch key {
	case "type", "items", "values":
		if slices.Contains(avroWords, n.word()) && !s.defined[n.text()] {
			return n.word()
		}
	case "logicalType":
		return n.word()
	case "precision", "scale", "size":
		if number, err := strconv.Atoi(n.word()); err == nil {
			return number
		}
	}
	return n.value
}

func appendJSON(out []byte, scalar json.Token) []byte {
	text, _ := json.Marshal(scalar) // a decoded scalar always encodes
	return append(out, text...)
}
