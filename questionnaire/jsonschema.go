package questionnaire

import (
	"encoding/json"
	"regexp"
	"strings"

	"example.com/hudigen/questionnaire/internal/asking"
)

// JSONSchema describes the answers file to editors. It has our own spelling of
// each key and choice, where Parse takes others too, and requires no answer,
// since that depends on the rest.
func JSONSchema() ([]byte, error) {
	root := object(nil)
	root.Draft, root.Title = "http://json-schema.org/draft-07/schema#", "hudigen.yaml"
	root.Description = "The answers from which hudigen designs an Apache Hudi table."
	root.Properties[agreedGroup] = &jsonSchema{Description: "Defaults that you were shown and agreed to. An answer wins over them.", AllOf: []*jsonSchema{{Ref: "#"}}}
	root.Patterns = map[string]*jsonSchema{}
	for _, q := range Questions {
		answer := answerSchema(q)
		answer.Title, answer.Description = q.Label, strings.TrimSpace(q.Prompt+" "+q.Help)
		root.place(string(q.Key), answer)

		// Editors accept these dotted forms, and offer only the nested one.
		dotted := `^(` + agreedGroup + `\.)?` + regexp.QuoteMeta(string(q.Key))
		root.Patterns[dotted+"$"] = &jsonSchema{Ref: "#/properties/" + strings.ReplaceAll(string(q.Key), ".", "/properties/")}
		if q.Shape == asking.Map {
			root.Patterns[dotted+`\.`] = &jsonSchema{}
		}
	}
	root.Properties[string(KeyTables)] = &jsonSchema{
		Title: "Tables", Description: "For a whole database: each table's name, with the answers that it does not share.",
		Type: "object", Others: &jsonSchema{Ref: "#"},
	}
	root.Patterns[`^`+string(KeyTables)+`\.`] = &jsonSchema{}
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

// jsonSchema has the keywords of draft 7 that we use.
type jsonSchema struct {
	Draft       string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Type is one name or a list of them.
	Type any   `json:"type,omitempty"`
	Enum []any `json:"enum,omitempty"`
	// Meanings is no part of the draft, but editors show it beside each value of Enum.
	Meanings   []string               `json:"enumDescriptions,omitempty"`
	Examples   []string               `json:"examples,omitempty"`
	Items      *jsonSchema            `json:"items,omitempty"`
	Properties map[string]*jsonSchema `json:"properties,omitempty"`
	Patterns   map[string]*jsonSchema `json:"patternProperties,omitempty"`
	// Others is false, or the schema of any other property.
	Others   any           `json:"additionalProperties,omitempty"`
	Required []string      `json:"required,omitempty"`
	AnyOf    []*jsonSchema `json:"anyOf,omitempty"`
	AllOf    []*jsonSchema `json:"allOf,omitempty"`
}

// object takes no property but those given.
func object(properties map[string]*jsonSchema, required ...string) *jsonSchema {
	if properties == nil {
		properties = map[string]*jsonSchema{}
	}
	return &jsonSchema{Type: "object", Properties: properties, Others: false, Required: required}
}

// place puts a schema at a dotted path, and makes the groups on the way.
func (s *jsonSchema) place(path string, value *jsonSchema) {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		s.Properties[name] = value
		return
	}
	if s.Properties[name] == nil {
		s.Properties[name] = object(nil)
	}
	s.Properties[name].place(rest, value)
}
