package schema

import (
	"cmp"
	"fmt"

	"example.com/hudigen/questionnaire/column"
)

// readSpark reads what df.schema.json() gives.
func readSpark(n *node) ([]entry, error) {
	return only(func(t *table) { t.columns = t.sparkStruct(n).Fields }), nil
}

func (t *table) sparkStruct(n *node) column.Type {
	return t.record(nil, func() []column.Column {
		return fieldsOf(t, n.get("fields").list(), func(f *node) column.Column {
			comment := f.get("metadata", "comment").text()
			return t.field(f.get("name").text(), comment, func() (column.Type, bool) {
				return t.sparkType(f.get("type")), f.get("nullable").says(false)
			})
		})
	})
}

func (t *table) sparkType(n *node) column.Type {
	switch kind := n.get("type").word(); kind {
	case "struct":
		return t.sparkStruct(n)
	case "array":
		return t.array(func() column.Type { return t.sparkType(n.get("elementType")) })
	case "map":
		return t.mapOf(t.sparkType(n.get("keyType")), func() column.Type { return t.sparkType(n.get("valueType")) })
	case "udt":
		return t.instead(t.sparkType(n.get("sqlType")), "the user-defined type %.80s, which Hudi does not store", cmp.Or(n.get("class").text(), n.get("pyClass").text()))
	case "":
	default:
		return t.unknown(kind)
	}
	if n.text() == "" {
		t.fail(fmt.Sprintf("%.80s has no type", t.here()), "give the schema as df.schema.json() prints it")
	}
	parsed, err := (&column.Types{Titles: true}).Parse(n.text())
	if err != nil {
		return t.unknown(n.text())
	}
	return parsed
}
