package openlineage

import (
	"bytes"
	"encoding/json"
	"strings"

	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/questionnaire/column"
)

// columnDepth is how deep a column lies: event, outputs, dataset, facets, facet, fields.
const columnDepth = 6

// layOut indents the event as far as its columns. Each of those takes one line, so that a diff shows which changed.
func layOut(e event) string {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(e) // text, lists and booleans always encode
	text, depth, quoted := compact.Bytes(), 0, false
	out := make([]byte, 0, 2*len(text))
	newLine := func() { out = append(append(out, '\n'), strings.Repeat("  ", depth)...) }
	for i := 0; i < len(text); i++ {
		c := text[i]
		if !quoted && (c == '}' || c == ']') {
			if depth--; depth < columnDepth && text[i-1] != '{' && text[i-1] != '[' {
				newLine()
			}
		}
		out = append(out, c)
		switch {
		case c == '\\':
			i++
			out = append(out, text[i])
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			if depth++; depth <= columnDepth && text[i+1] != '}' && text[i+1] != ']' {
				newLine()
			}
		case c == ',' && depth <= columnDepth:
			newLine()
		case c == ',' || c == ':':
			out = append(out, ' ')
		}
	}
	return escape.InJSON(string(out))
}

// Read gives the columns of each table that a file of ours describes. It gives none for any other file.
func Read(data []byte) map[string]lineage.Schema {
	var e event
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &e); err != nil {
		return nil
	}
	tables := map[string]lineage.Schema{}
	for _, output := range e.Outputs {
		f := output.Facets
		if f.Schema == nil || f.ColumnLineage == nil {
			return nil
		}
		s := lineage.Schema{Columns: columnsFrom(f.Schema.Fields), Complete: true}
		for name, o := range f.ColumnLineage.Fields {
			s.Complete = s.Complete && name != lineage.Rest && o.Unknown != unnamed
		}
		tables[output.Name] = s
	}
	return tables
}

func columnsFrom(fields []field) (columns []column.Column) {
	for _, f := range fields {
		c := column.Column{Name: f.Name, Type: column.Type{Kind: column.Struct, Fields: columnsFrom(f.Fields)}}
		if len(f.Fields) == 0 {
			c.Type, _ = column.ParseType(f.Type) // one that was not known stays so
		}
		columns = append(columns, c)
	}
	return columns
}
