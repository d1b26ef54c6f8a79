package schema

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// node is a JSON value whose objects keep the order of their keys, which is that of the columns. A nil one is absent.
type node struct {
	// value is nil, a bool, a json.Number, a string, or the json.Delim that opens an object or a list.
	value json.Token
	keys  []string
	items []*node // of a list, or the values of the keys
	// places holds each key's index, in an object too large to search.
	places map[string]int
}

func (n *node) isObject() bool { return n != nil && n.value == json.Delim('{') }
func (n *node) isList() bool   { return n != nil && n.value == json.Delim('[') }

// get follows keys through objects.
func (n *node) get(keys ...string) *node {
	for _, key := range keys {
		if !n.isObject() {
			return nil
		}
		at := n.index(key)
		if at < 0 {
			return nil
		}
		n = n.items[at]
	}
	return n
}

func (n *node) index(key string) int {
	if n.places == nil {
		return slices.Index(n.keys, key)
	}
	if at, ok := n.places[key]; ok {
		return at
	}
	return -1
}

// put adds a key that the object lacks.
func (n *node) put(key string, item *node) {
	const searched = 32
	n.keys, n.items = append(n.keys, key), append(n.items, item)
	if len(n.keys) > searched && n.places == nil {
		n.places = map[string]int{}
	}
	for i := len(n.places); n.places != nil && i < len(n.keys); i++ {
		n.places[n.keys[i]] = i
	}
}

func (n *node) list() []*node {
	if !n.isList() {
		return nil
	}
	return n.items
}

func (n *node) is(value json.Token) bool { return n != nil && n.value == value }

// text gives a string or a number as it is written, and "" for all else.
func (n *node) text() string {
	if n != nil {
		switch v := n.value.(type) {
		case string:
			return v
		case json.Number:
			return string(v)
		}
	}
	return ""
}

// word gives a keyword as its format spells it.
func (n *node) word() string { return strings.ToLower(strings.TrimSpace(n.text())) }

// says reports whether a switch is set so, in JSON's words or in a person's.
func (n *node) says(on bool) bool {
	said, ok := truthOf(n.word())
	return n.is(on) || ok && said == on
}

func (n *node) number() int {
	i, _ := strconv.Atoi(n.word()) // what is no number is out of every range that we accept
	return i
}
