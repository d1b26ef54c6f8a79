package design

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Declared holds the table's columns as the answers list them: without a feed's or computed ones. It is nil if they do not.
type Declared []column.Column

func declaredIn(a q.Answers) (q.Key, Declared) {
	if a.Source.Transform != "" {
		return q.KeyTableColumns, a.Table.Columns
	}
	return q.KeyColumns, a.Columns
}

// DeclaredIn gives the answer that holds the table's own columns.
func (d *Design) DeclaredIn() q.Key {
	key, _ := declaredIn(d.Given)
	return key
}

// Declared gives the columns that the answers declare for the table.
func (d *Design) Declared() Declared {
	_, columns := declaredIn(d.Given)
	return columns
}

// TracedPins gives the key's, the ordering's and the partitions' columns, as far as a transform whose result is not declared shows their types.
func (d *Design) TracedPins() (columns Declared) {
	if d.Transform.Empty() || d.Declared() != nil {
		return nil
	}
	for _, name := range words.Distinct(d.Merge.Key, d.OwnOrdering(), d.Partitioning.Columns()) {
		if c, _ := d.Traced().Column(name); c.Type.Kind != "" && !d.Lineage().Computes(name) {
			columns = append(columns, column.Column{Name: name, Type: c.Type})
		}
	}
	return columns
}

// MarshalYAML writes a column to a line, without comments.
func (columns Declared) MarshalYAML() (any, error) {
	bare := column.Clone(columns)
	dropComments(bare)
	lines := make([]string, len(bare))
	for i := range bare {
		lines[i] = column.FormatList(bare[i : i+1])
	}
	return lines, nil
}

func dropComments(columns []column.Column) {
	for i := range columns {
		inner := &columns[i].Type
		for inner.Element != nil {
			inner = inner.Element
		}
		columns[i].Comment = ""
		dropComments(inner.Fields)
	}
}

// UnmarshalYAML reads what MarshalYAML wrote.
func (columns *Declared) UnmarshalYAML(node *yaml.Node) error {
	var lines []string
	err := node.Decode(&lines)
	if err == nil {
		*columns, err = column.ParseList(strings.Join(lines, ","))
	}
	return err
}

// Recall fills in the columns of a lock that has only their digest, if the stored answers still match that.
func (p *Past) Recall(stored q.Answers) {
	key, columns := declaredIn(stored)
	same := func(key q.Key) bool { return (&Design{Given: stored}).Basis().Answers[key] == p.Basis.Answers[key] }
	switch {
	case p.Columns != nil || p.Traced != nil:
	case columns != nil && same(key):
		p.Columns = columns
	case stored.Source.Transform != "" && same(q.KeySourceTransform) && same(q.KeyColumns):
		p.Traced = DeriveUnder(stored, p).TracedPins()
	}
}
