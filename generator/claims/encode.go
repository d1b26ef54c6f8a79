package claims

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// encode gives the query that does to rows what their producer would. The pipeline has to undo it.
func (m *maker) encode() string {
	d := m.d
	if d.Debezium() && !d.Writer.FlinkJob() {
		return "SELECT " + strings.Join(m.messages(), ", ") + " FROM " + View
	}
	var columns []string
	for _, c := range m.columns {
		switch _, fed := column.Find(d.Rows.Feed, c.Name); {
		case !fed:
			columns = append(columns, sent(d, c)+" AS "+sqltext.Name(d.Titles().Of(c.Name)))
		case c.Name != design.OrderColumn || d.Writer.FlinkJob():
			columns = append(columns, sqltext.Name(c.Name))
		}
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + View
}

// titled gives a column's value with the source's names for its fields.
func titled(d *design.Design, c column.Column, value string) string {
	if sent := shape.LooseType(d.SentTitles().AsSent([]column.Column{c})[0].Type); sent != shape.LooseType(c.Type) {
		return "CAST(" + value + " AS " + sent + ")"
	}
	return value
}

// sent gives a column as the source's format carries it.
func sent(d *design.Design, c column.Column) string {
	name, kind, format := titled(d, c, logged(d, c)), c.Type.Kind, d.Workload.Source.Format
	moment := kind == column.Timestamp || kind == column.TimestampNTZ
	switch {
	case len(d.Workload.Columns) == 0 || d.Writer.FlinkJob(): // Flink's formats decode for themselves
		return name
	case moment && shape.StreamsAvroFiles(d):
		return "unix_micros(CAST(" + name + " AS TIMESTAMP))"
	case moment && format == q.JSON:
		return "replace(CAST(" + name + " AS STRING), ' ', 'T')"
	case format == q.CSV && (kind == column.Array || kind == column.Map || kind == column.Struct):
		return "to_json(" + name + ")"
	case format == q.CSV:
		return "CAST(" + name + " AS STRING)"
	}
	return name
}
