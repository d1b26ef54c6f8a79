package schema

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const avroMagic = "Obj\x01"

func isAvroRecord(n *node) bool { return n.get("type").word() == "record" && n.get("fields") != nil }

// isAvroType knows what may open a list of Avro's types.
func isAvroType(n *node) bool {
	kind := n.get("type").word()
	return n.text() != "" || isAvroRecord(n) || kind == "enum" && n.get("symbols").isList() || kind == "fixed" && n.get("size") != nil ||
		kind == "error" && n.get("fields").isList()
}

// Avro gives the columns of a record's schema, without Hudi's meta fields, and notes on what did not come through.
func Avro(text string) (q.Schema, error) {
	tables, err := readJSON(text)
	if err != nil {
		return q.Schema{}, err
	}
	return (&File{tables: tables}).Schema("")
}

// readAvroData reads the schema in the header of a data file.
func readAvroData(head []byte) ([]entry, error) {
	r := avro.NewReader(bytes.NewReader(head[len(avroMagic):]), 4096, avro.WithReaderConfig(avro.Config{MaxByteSliceSize: int(sampled)}.Freeze()))
	for pairs, _ := r.ReadBlockHeader(); pairs > 0 && r.Error == nil; pairs-- {
		if key, value := r.ReadString(), r.ReadString(); key == "avro.schema" && r.Error == nil {
			return readJSON(value)
		}
	}
	return nil, refuse("it starts as an Avro data file, but has no schema in its header", "name a whole file, or its .avsc")
}

// readAvro reads a record, a list of named types in any order, or a protocol's types.
func readAvro(n *node) ([]entry, error) {
	pending, namespace := []*node{n}, ""
	if n.isList() {
		pending = n.items
	} else if !isAvroRecord(n) {
		pending, namespace = n.get("types").list(), n.get("namespace").text()
	}
	if len(pending) > mostNamed {
		return nil, refuse(fmt.Sprintf("it lists more than %d types", mostNamed), "keep the table's record and those that it names")
	}
	spelling, err := avroSpellingOf(n)
	if err != nil {
		return nil, err
	}
	var records []*avro.RecordSchema
	known := &avro.SchemaCache{}
	for wasted := 0; len(pending) > 0; {
		var later []*node
		var fault error
		for _, item := range pending {
			if wasted > mostSteps {
				return nil, refuse("too many of its types name one that is not defined above them", "list each type before those that name it")
			}
			text := string(spelling.text(nil, "type", item))
			parsed, err := avro.ParseWithCache(text, namespace, known)
			if err != nil {
				wasted += len(spelling.defined) + len(text)/2
				later, fault = append(later, item), cmp.Or(fault, err)
			} else if record, ok := parsed.(*avro.RecordSchema); ok {
				records = append(records, record)
			}
		}
		if len(later) == len(pending) {
			return nil, avroFault(fault)
		}
		pending = later
	}
	if len(records) == 0 {
		return nil, refuse("it has no Avro record", forms)
	}
	held := map[string]bool{}
	for _, record := range records {
		for _, f := range record.Fields() {
			markHeld(f.Type(), record.FullName(), held)
		}
	}
	entries := make([]entry, len(records))
	for i, record := range records {
		entries[i] = entry{name: record.FullName(), part: held[record.FullName()], read: func(t *table) { t.avroTable(record) }}
	}
	return entries, nil
}

func avroFault(err error) error {
	fix := "mend the schema"
	if strings.Contains(fmt.Sprint(err), "unknown type") {
		fix = "if another file defines that type, put both schemas into one JSON list"
	}
	return refuse(fmt.Sprintf("it is no valid Avro schema: %.200s", strings.TrimPrefix(fmt.Sprint(err), "avro: ")), fix)
}

// markHeld notes the records that a type names, other than the one that it is in.
func markHeld(s avro.Schema, in string, held map[string]bool) {
	switch s := resolved(s).(type) {
	case *avro.UnionSchema:
		for _, member := range s.Types() {
			markHeld(member, in, held)
		}
	case *avro.ArraySchema:
		markHeld(s.Items(), in, held)
	case *avro.MapSchema:
		markHeld(s.Values(), in, held)
	case *avro.RecordSchema:
		if s.FullName() != in && !held[s.FullName()] {
			held[s.FullName()] = true
			for _, f := range s.Fields() {
				markHeld(f.Type(), in, held)
			}
		}
	}
}

func resolved(s avro.Schema) avro.Schema {
	if ref, ok := s.(*avro.RefSchema); ok {
		return ref.Schema()
	}
	return s
}

// members gives the types that a value may have, other than null.
func members(s avro.Schema) (types []avro.Schema, nullable bool) {
	all := []avro.Schema{s}
	if union, ok := s.(*avro.UnionSchema); ok {
		all = union.Types()
	}
	for _, member := range all {
		if member.Type() != avro.Null {
			types = append(types, resolved(member))
		}
	}
	return types, len(types) < len(all)
}

func (t *table) avroTable(record *avro.RecordSchema) {
	inner := map[string]*avro.RecordSchema{}
	for _, f := range record.Fields() {
		if types, _ := members(f.Type()); len(types) == 1 {
			inner[f.Name()], _ = types[0].(*avro.RecordSchema)
		}
	}
	if _, hasOp := inner["op"]; hasOp && inner["before"] != nil && inner["after"] != nil {
		var origin []string
		if source := inner["source"]; source != nil {
			for _, f := range source.Fields() {
				origin = append(origin, f.Name())
			}
		}
		t.unwrapped(origin)
		record = inner["after"]
	}
	t.description = record.Doc()
	t.columns = t.avroType(record).Fields
}

func (t *table) avroType(s avro.Schema) column.Type {
	types, _ := members(s)
	if len(types) != 1 {
		return t.avroUnion(types)
	}
	switch s := types[0].(type) {
	case *avro.RecordSchema:
		if s.FullName() == variableDecimal {
			return t.binaryDecimal(t.anyDecimal("a decimal"))
		}
		return t.record(s.FullName(), func() []column.Column {
			return fieldsOf(t, s.Fields(), func(f *avro.Field) column.Column {
				return t.field(f.Name(), f.Doc(), func() (column.Type, bool) {
					_, nullable := members(f.Type())
					return t.avroType(f.Type()), !nullable
				})
			})
		})
	case *avro.ArraySchema:
		return t.array(func() column.Type { return t.avroType(s.Items()) })
	case *avro.MapSchema:
		return t.mapOf(plain(column.String), func() column.Type { return t.avroType(s.Values()) })
	}
	return t.avroScalar(types[0])
}

func (t *table) avroUnion(types []avro.Schema) column.Type {
	var names []string
	for _, member := range types {
		names = append(names, string(member.Type()))
	}
	slices.Sort(names)
	switch both := strings.Join(names, " and "); both {
	case "":
		return t.unknown("null")
	case "int and long":
		return plain(column.BigInt)
	case "double and float":
		return plain(column.Double)
	default:
		return t.unknown("a union of " + both)
	}
}
