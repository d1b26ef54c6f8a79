package schema

import (
	"cmp"
	"slices"

	"example.com/hudigen/questionnaire/column"
)

var connectKinds = map[string]column.Kind{
	"boolean": column.Boolean, "int8": column.TinyInt, "int16": column.SmallInt, "int32": column.Int, "int64": column.BigInt,
	"float": column.Float, "double": column.Double, "string": column.String, "bytes": column.Binary,
}

// isConnect knows the schema that Kafka Connect's JSON converter puts into each message.
func isConnect(n *node) bool {
	return n.get("type").word() == "struct" && slices.ContainsFunc(n.get("fields").list(), func(f *node) bool { return f.get("field") != nil })
}

func readConnect(n *node) ([]entry, error) {
	return only(func(t *table) {
		row := cmp.Or(n.get("schema"), n)
		if row != n {
			t.note("These messages carry their schema, and the pipeline reads those that do not. Set schemas.enable=false in the converter.")
		}
		fields := map[string]*node{}
		for _, f := range row.get("fields").list() {
			fields[f.get("field").text()] = f
		}
		if fields["op"] != nil && fields["before"] != nil && fields["after"] != nil {
			var origin []string
			for _, f := range fields["source"].get("fields").list() {
				origin = append(origin, f.get("field").text())
			}
			t.unwrapped(origin)
			row = fields["after"]
		}
		t.columns = t.connectType(row).Fields
	}), nil
}

func (t *table) connectType(n *node) column.Type {
	kind, name := n.get("type").word(), n.get("name").text()
	switch precision := n.get("parameters", "connect.decimal.precision"); {
	case name == "org.apache.kafka.connect.data.Decimal" && precision != nil:
		return t.binaryDecimal(t.decimal(precision.number(), n.get("parameters", "scale").number()))
	case name == "org.apache.kafka.connect.data.Decimal", name == variableDecimal:
		return t.binaryDecimal(t.anyDecimal("a decimal"))
	case kind == "struct":
		return t.record(nil, func() []column.Column {
			return fieldsOf(t, n.get("fields").list(), func(f *node) column.Column {
				return t.field(f.get("field").text(), f.get("doc").text(), func() (column.Type, bool) {
					return t.connectType(f), !f.get("optional").says(true)
				})
			})
		})
	case kind == "array":
		return t.array(func() column.Type { return t.connectType(n.get("items")) })
	case kind == "map":
		return t.mapOf(t.connectType(n.get("keys")), func() column.Type { return t.connectType(n.get("values")) })
	case connectKinds[kind] == "":
		return t.unknown(kind)
	}
	return t.logical(connectKinds[kind], name)
}
