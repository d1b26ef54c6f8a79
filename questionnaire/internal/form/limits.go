package form

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// The limits leave room for a table of 10,000 commented columns, a few times over.
const (
	MaxBytes  = 8 << 20
	maxValues = 300_000
	maxLines  = 300_000
	maxDepth  = 20
	// maxKey keeps short the dotted paths that are built from keys.
	maxKey = 1000
	// MaxItems is for a map, and for a list of anything but columns. Hudi has about as many keys.
	MaxItems = 1000
	// Tables is the one key whose map may be larger, with up to MaxTables entries.
	Tables    = "tables"
	MaxTables = 2000
	// MaxFaults is where reading stops. Nobody reads on, and each fault costs a search for the word that was meant.
	MaxFaults = 100
)

const shorten = "check that this is the answers file, and shorten it"

// Fits refuses a text in UTF-8 that is too large to load, before any memory is spent on its values.
func Fits(data []byte) Faults {
	if len(data) > MaxBytes {
		return tooLarge()
	}
	if bytes.Count(data, []byte("\n")) > maxLines {
		return Faults{{Message: fmt.Sprintf("the text has more than %d lines", maxLines), Fix: shorten}}
	}
	if mostValues(data) > maxValues {
		return Faults{{Message: fmt.Sprintf("the text holds more than %d values", maxValues), Fix: shorten}}
	}
	return nil
}

// mostValues counts the keys and values that the marks of a text could start, wherever they stand.
func mostValues(data []byte) (values int) {
	inEntry := false // a key and its value are counted, and the colon between them is yet to come
	for at, c := range data {
		spaced := at+1 < len(data) && (data[at+1] <= ' ' || data[at+1] >= utf8.RuneSelf) // some blanks are not ASCII
		switch {
		case c == ',', c == '{', c == '?' && spaced:
			values, inEntry = values+2, true
		case c == ':' && inEntry:
			inEntry = false
		case c == ':':
			values += 2
		case c == '[', c == '-' && spaced, c == '#', c == '&': // a comment or an anchor costs as much as a value
			values++
		}
	}
	return values
}

func tooLarge() Faults {
	return Faults{{Message: fmt.Sprintf("the text is larger than %dMB", MaxBytes>>20), Fix: shorten}}
}

// expansion counts what a document holds once its aliases are followed.
type expansion struct{ values, bytes int }

func (e *expansion) count(n *yaml.Node, depth, most int) Faults {
	e.values++
	e.bytes += len(n.Value)
	switch {
	case depth > maxDepth:
		return Fail(n, fmt.Sprintf("values are nested more than %d deep", maxDepth), "remove the nesting, or the alias that holds itself")
	case e.values > maxValues || e.bytes > MaxBytes:
		return Fail(n, fmt.Sprintf("the text expands to more than %d values or %dMB", maxValues, MaxBytes>>20), "use fewer values and aliases")
	case n.Kind != yaml.MappingNode:
		return nil
	case len(n.Content) > 2*most && most == MaxTables:
		return Fail(n, fmt.Sprintf("there are more than %d tables", most), "divide them among several pipelines")
	case len(n.Content) > 2*most:
		return Fail(n, fmt.Sprintf("the map has more than %d entries", most), shorten)
	}
	for key := range Entries(n) {
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if len(key.Value) > maxKey {
			return Fail(key, fmt.Sprintf("the key is longer than %d bytes", maxKey), shorten)
		}
	}
	return nil
}
