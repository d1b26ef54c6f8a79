package schema

import (
	"slices"
)

// reader gives the reader for a document that is a schema, and nil for one that is data.
func reader(n *node) func(*node) ([]entry, error) {
	switch {
	case n.get("schema").text() != "" && (n.get("subject") != nil || n.get("schemaType") != nil || len(n.keys) == 1):
		return readRegistered
	case isAvroRecord(n), slices.ContainsFunc(n.list(), isAvroRecord), n.get("protocol") != nil && n.get("types").isList():
		return readAvro
	case isConnect(n), isConnect(n.get("schema")):
		return readConnect
	case n.get("fields").isList() && (n.get("type").word() == "struct" || len(n.keys) == 1):
		return readSpark
	case isJSONSchema(n):
		return readJSONSchema
	}
	return nil
}

// isJSONSchema looks below the keywords, since a row may have columns called type, properties or items.
func isJSONSchema(n *node) bool {
	kind := n.get("type")
	object := kind.word() == "object" || kind.isList() || kind == nil && (len(n.keys) == 1 || n.get("required").isList())
	return n.get("$schema") != nil || n.get("openapi") != nil || n.get("$defs").isObject() ||
		holdsSchemas(n.get("definitions")) || holdsSchemas(n.get("allOf")) ||
		object && holdsSchemas(n.get("properties")) || kind.word() == "array" && describes(n.get("items"))
}

func holdsSchemas(n *node) bool { return n != nil && slices.ContainsFunc(n.items, describes) }

// describes reports whether a value reads as a schema in JSON Schema.
func describes(n *node) bool {
	keywords := []string{"type", "$ref", "properties", "items", "enum", "const", "allOf", "anyOf", "oneOf", "description"}
	return n.isObject() && (len(n.keys) == 0 || slices.ContainsFunc(keywords, func(key string) bool { return n.get(key) != nil }))
}

// readJSONOrSample tells rows from a schema by the first value or, in a list, the first item.
func readJSONOrSample(h head, extension string, whole func() (string, error)) ([]entry, error) {
	stream := newJSONStream(h.text)
	stream.enterList()
	first, err := stream.next()
	switch {
	case isPastLimit(err):
		return nil, stream.fault(err)
	case extension == ".avsc":
	case err != nil && (extension == ".jsonl" || extension == ".ndjson"),
		err == nil && stream.inList && !isAvroType(first),
		err == nil && !stream.inList && (reader(first) == nil || isJSONSchema(first) && stream.More()):
		return readJSONLines(h, stream, first, err)
	}
	if !h.cut && !stream.inList {
		return stream.schema(first, err)
	}
	text, err := whole()
	if err != nil {
		return nil, err
	}
	return readJSON(text)
}

func readJSON(text string) ([]entry, error) {
	if len(text) > int(largestJSON) {
		return nil, refuse("it is larger than "+largestJSON.String(), "keep the table's schema and those that it names")
	}
	stream := newJSONStream(text)
	return stream.schema(stream.next())
}

// schema reads the stream's first value, n, unless err cut that short.
func (s *jsonStream) schema(n *node, err error) ([]entry, error) {
	if err != nil {
		return nil, s.fault(err)
	}
	read := reader(n)
	if read == nil {
		return nil, refuse("it is JSON, but no schema of a record", forms)
	}
	if s.More() && n.get("payload") == nil { // Kafka Connect repeats the schema in every message
		return nil, refuseAt(s.line(), "more follows the schema", "keep one schema in the file, or put Avro records into one list")
	}
	entries, err := read(n)
	return noting(entries, s.notes()...), err
}

// readRegistered reads a schema as a registry serves it.
func readRegistered(n *node) ([]entry, error) {
	if n.get("schemaType").word() == "protobuf" {
		return readProto(n.get("schema").text())
	}
	return readJSON(n.get("schema").text())
}
