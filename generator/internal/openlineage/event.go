// Package openlineage writes a pipeline's lineage as an OpenLineage job event, and reads its table back.
package openlineage

import (
	"cmp"
	"strings"

	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/questionnaire/column"
)

// Path is the file's place in a pipeline directory.
const Path = "lineage.json"

const (
	// producer has no version, so that a new release changes no file by itself.
	producer     = "https://example.com/hudigen"
	spec         = "https://openlineage.io/spec/"
	jobNamespace = "hudigen"
)

type event struct {
	EventTime string    `json:"eventTime"`
	Producer  string    `json:"producer"`
	SchemaURL string    `json:"schemaURL"`
	Job       identity  `json:"job"`
	Inputs    []dataset `json:"inputs"`
	Outputs   []dataset `json:"outputs"`
}

type identity struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

type dataset struct {
	identity
	Facets facets `json:"facets,omitzero"`
}

type facets struct {
	Documentation *documentation `json:"documentation,omitempty"`
	Ownership     *ownership     `json:"ownership,omitempty"`
	Schema        *schema        `json:"schema,omitempty"`
	ColumnLineage *columnLineage `json:"columnLineage,omitempty"`
}

type facet struct {
	Producer  string `json:"_producer"`
	SchemaURL string `json:"_schemaURL"`
}

func facetOf(version, name string) facet {
	name += "DatasetFacet"
	return facet{producer, spec + "facets/" + version + "/" + name + ".json#/$defs/" + name}
}

type documentation struct {
	facet
	Description string `json:"description"`
}

type ownership struct {
	facet
	Owners []owner `json:"owners"`
}

type owner struct {
	Name string `json:"name"`
}

type schema struct {
	facet
	Fields []field `json:"fields"`
}

type field struct {
	Name        string  `json:"name"`
	Type        string  `json:"type,omitempty"`
	Description string  `json:"description,omitempty"`
	Fields      []field `json:"fields,omitempty"`
}

// Write gives the file. decided, a date, is the event's time.
func Write(p lineage.Pipeline, l lineage.Lineage, decided string) string {
	table := dataset{identity: identity{lineage.HudiKind, lineage.TableName(p.Table)}}
	table.Facets = facets{
		Ownership: &ownership{facetOf("1-0-1", "Ownership"), []owner{}},
		Schema:    schemaOf(l.Schema().Columns), ColumnLineage: columnsOf(l),
	}
	if p.Owner != "" {
		table.Facets.Ownership.Owners = []owner{{p.Owner}}
	}
	if p.Description != "" {
		table.Facets.Documentation = &documentation{facetOf("1-0-1", "Documentation"), p.Description}
	}
	e := event{
		EventTime: cmp.Or(decided, "1970-01-01") + "T00:00:00Z", Producer: producer, SchemaURL: spec + "2-0-2/OpenLineage.json#/$defs/JobEvent",
		Job: identity{jobNamespace, p.Name}, Outputs: []dataset{table},
	}
	for _, name := range l.Tables {
		e.Inputs = append(e.Inputs, dataset{identity: identify(name)})
	}
	if columns := p.Source.Titles.AsSent(p.Source.Columns); len(columns) > 0 {
		if p.Source.Wrapped {
			row := column.Type{Kind: column.Struct, Fields: columns}
			columns = []column.Column{{Name: "before", Type: row}, {Name: "after", Type: row}, {Name: "op", Type: column.Type{Kind: column.String}}, {Name: "source"}}
		}
		e.Inputs[0].Facets.Schema = schemaOf(columns)
	}
	return layOut(e)
}

// identify has the kind of source as the namespace, since a generated file knows no environment's hosts.
func identify(table string) identity {
	if kind, name, ok := strings.Cut(table, ":"); ok {
		return identity{kind, name}
	}
	return identity{lineage.HudiKind, table}
}

func schemaOf(columns []column.Column) *schema {
	return &schema{facetOf("1-2-0", "Schema"), fieldsOf(columns)}
}

func fieldsOf(columns []column.Column) []field {
	fields := []field{}
	for _, c := range columns {
		f := field{Name: c.Name, Type: c.Type.String(), Description: c.Comment}
		if c.Type.Kind == column.Struct {
			f.Type, f.Fields = string(column.Struct), fieldsOf(c.Type.Fields)
		}
		fields = append(fields, f)
	}
	return fields
}
