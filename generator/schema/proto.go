package schema

import (
	"strings"

	"github.com/emicklei/proto"

	"example.com/hudigen/questionnaire/column"
)

// protoFile holds a file's messages and enums by their full names.
type protoFile struct {
	messages map[string]*proto.Message
	enums    map[string]bool
}

func readProto(text string) ([]entry, error) {
	parsed, err := parseProto(text)
	if err != nil {
		return nil, err
	}
	scope := ""
	for _, e := range parsed.Elements {
		if p, ok := e.(*proto.Package); ok {
			scope = "." + p.Name
		}
	}
	file := protoFile{map[string]*proto.Message{}, map[string]bool{}}
	names := file.index(parsed.Elements, scope)
	if len(names) == 0 {
		return nil, refuse("it has no Protobuf message", "name the file that defines the rows")
	}
	held := map[string]bool{}
	for _, name := range names {
		for _, f := range protoFields(file.messages[name].Elements) {
			if target := file.resolve(f.Type, name); target != name {
				held[target] = true
			}
		}
	}
	entries := make([]entry, len(names))
	for i, name := range names {
		_, inner := file.messages[name].Parent.(*proto.Message)
		entries[i] = entry{name: name[1:], part: held[name] || inner, read: func(t *table) {
			t.description, t.columns = commentText(file.messages[name].Comment), file.message(t, name).Fields
		}}
	}
	return entries, nil
}

func (p protoFile) index(elements []proto.Visitee, scope string) (names []string) {
	for _, e := range elements {
		switch e := e.(type) {
		case *proto.Enum:
			p.enums[scope+"."+e.Name] = true
		case *proto.Group:
			names = append(names, p.index([]proto.Visitee{&proto.Message{Name: e.Name, Elements: e.Elements, Parent: e.Parent}}, scope)...)
		case *proto.Message:
			if name := scope + "." + e.Name; !e.IsExtend {
				p.messages[name] = e
				names = append(append(names, name), p.index(e.Elements, name)...)
			}
		}
	}
	return names
}

// resolve looks for a type from the innermost scope outwards, and gives "" for one of another file.
func (p protoFile) resolve(name, scope string) string {
	if rest, absolute := strings.CutPrefix(name, "."); absolute {
		name, scope = rest, ""
	}
	for {
		if full := scope + "." + name; p.messages[full] != nil || p.enums[full] {
			return full
		}
		if scope == "" {
			return ""
		}
		scope = scope[:strings.LastIndex(scope, ".")]
	}
}

type protoField struct {
	*proto.Field
	key                string // of a map
	repeated, required bool
}

// protoFields lists a message's fields. Those of a oneof stand beside the others, as in Spark.
func protoFields(elements []proto.Visitee) (fields []protoField) {
	for _, e := range elements {
		switch e := e.(type) {
		case *proto.NormalField:
			fields = append(fields, protoField{Field: e.Field, repeated: e.Repeated, required: e.Required})
		case *proto.MapField:
			fields = append(fields, protoField{Field: e.Field, key: e.KeyType})
		case *proto.OneOfField:
			fields = append(fields, protoField{Field: e.Field})
		case *proto.Oneof:
			fields = append(fields, protoFields(e.Elements)...)
		case *proto.Group:
			group := &proto.Field{Name: strings.ToLower(e.Name), Type: e.Name, Comment: e.Comment}
			fields = append(fields, protoField{Field: group, repeated: e.Repeated, required: e.Required})
		}
	}
	return fields
}

func commentText(comments ...*proto.Comment) string {
	var words []string
	for _, c := range comments {
		if c == nil {
			continue
		}
		for _, line := range c.Lines {
			words = append(words, strings.Fields(strings.TrimLeft(line, " \t*"))...)
		}
	}
	return strings.Join(words, " ")
}

func (p protoFile) message(t *table, name string) column.Type {
	return t.record(name, func() []column.Column {
		t.spend(len(p.messages[name].Elements))
		return fieldsOf(t, protoFields(p.messages[name].Elements), func(f protoField) column.Column {
			value := func() column.Type { return p.typeOf(t, f.Type, name) }
			return t.field(f.Name, commentText(f.Comment, f.InlineComment), func() (column.Type, bool) {
				switch {
				case f.key != "":
					return t.mapOf(p.typeOf(t, f.key, name), value), false
				case f.repeated:
					return t.array(value), false
				}
				return value(), f.required
			})
		})
	})
}

var protoKinds = map[string]column.Kind{
	"bool": column.Boolean, "string": column.String, "bytes": column.Binary, "float": column.Float, "double": column.Double,
	"int32": column.Int, "sint32": column.Int, "sfixed32": column.Int, "uint32": column.BigInt, "fixed32": column.BigInt,
	"int64": column.BigInt, "sint64": column.BigInt, "sfixed64": column.BigInt,
}

func (p protoFile) typeOf(t *table, name, scope string) column.Type {
	known, wellKnown := strings.CutPrefix(strings.TrimPrefix(name, "."), "google.protobuf.")
	wrapped := strings.ToLower(strings.TrimSuffix(known, "Value"))
	switch full := p.resolve(name, scope); {
	case protoKinds[name] != "":
		return plain(protoKinds[name])
	case name == "uint64", name == "fixed64":
		return t.unsigned64()
	case p.enums[full]:
		return plain(column.String)
	case full != "":
		return p.message(t, full)
	case !wellKnown:
		return t.instead(plain(column.String), "%.80s, which another file defines", name)
	case known == "Timestamp":
		return plain(column.Timestamp)
	case protoKinds[wrapped] != "" || wrapped == "uint64": // Spark and Hudi keep a wrapper as the message that it is
		return t.record(nil, func() []column.Column { return []column.Column{{Name: "value", Type: p.typeOf(t, wrapped, "")}} })
	}
	return t.unknown(name)
}
