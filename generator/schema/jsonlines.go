package schema

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// readJSONLines reads objects, one after another or in a list. The stream has given n and err already.
func readJSONLines(h head, stream *jsonStream, n *node, err error) ([]entry, error) {
	row, rows := &values{}, 0
	for keys := 0; keys <= mostKeys; n, err = stream.next() {
		stopped := err != nil && h.cut && !isSyntax(err) && !isPastLimit(err)
		if errors.Is(err, io.EOF) || stopped && rows > 0 {
			break
		}
		switch {
		case stopped:
			return nil, refuseLongRow()
		case err != nil:
			return nil, stream.fault(err)
		case n.is(nil): // a tombstone
		case !n.isObject():
			return nil, refuseAt(stream.line(), "a row of the sample is no JSON object", forms)
		default:
			if row.addJSON(n, &keys); keys > mostKeys && rows == 0 {
				return nil, refuseWide()
			}
			rows++
		}
	}
	found := h.quirks()
	found.add(stream.inList && strings.Contains(strings.TrimSpace(h.text), "\n"), "is a list over several lines")
	found.add(!stream.inList && stream.spread, "has a row over several lines")
	return only(func(t *table) {
		defer t.noteQuirks(found, "JSON in UTF-8, with one object a line")
		t.notes = append(t.notes, stream.notes()...)
		image := row.fields["after"]
		if image == nil || image.names == nil {
			image = row.fields["before"]
		}
		if source := row.fields["source"]; row.fields["op"] != nil && source != nil && image != nil && image.names != nil {
			t.unwrapped(source.names)
			t.note("Debezium sends dates and most times as numbers, which a sample cannot tell from others. Declare those as date or timestamp.")
			t.inferred(image, rows)
			return
		}
		t.inferred(row, rows)
	}), nil
}

func isSyntax(err error) bool {
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok
}

// addJSON counts each key that is new, and takes none past the limit.
func (v *values) addJSON(n *node, keys *int) {
	switch value := n.value.(type) {
	case bool:
		v.add(column.Boolean, "")
	case json.Number:
		kind := kindOfText(string(value))
		if kind != column.BigInt {
			kind = column.Double
		}
		v.add(kind, string(value))
	case string:
		kind := kindOfText(value)
		if !slices.Contains([]column.Kind{column.Date, column.Timestamp}, kind) { // JSON has numbers and booleans of its own
			kind = column.String
		}
		v.add(kind, value)
	case json.Delim:
		if n.isObject() {
			v.add(column.Struct, "")
			for i, key := range n.keys {
				if v.fields[key] == nil {
					if *keys++; *keys > mostKeys {
						return
					}
				}
				v.field(key).addJSON(n.items[i], keys)
			}
			return
		}
		if v.add(column.Array, ""); v.element == nil {
			v.element = &values{}
		}
		for _, item := range n.items {
			v.element.addJSON(item, keys)
		}
	}
}
