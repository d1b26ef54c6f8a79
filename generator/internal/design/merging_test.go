package design_test

import (
	"testing"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

func TestMerging(t *testing.T) {
	type merge struct {
		ordering, marker string
		deletes          q.Deletes
		payload, compute bool
	}
	const marked = dim + "; records.delete_when={column: op, equals: X}"
	table[merge]{
		marked:                            {"updated_at", "", q.NoDeletes, false, false},
		marked + "; records.deletes=soft": {"updated_at", "opX", q.SoftDeletes, false, false},
		marked + "; records.deletes=hard; records.partial=true": {"updated_at", "opX", q.HardDeletes, false, true},
		marked + w.DMS:   {"_event_order", "OpD", q.HardDeletes, false, false},
		dim + w.Postgres: {"_event_order", "_change_operation_typed", q.HardDeletes, false, false},
		dim + w.Postgres + "; records.mutable=false": {"", "", q.NoDeletes, false, false},
	}.check(t, func(d *design.Design) merge {
		m := d.Merge
		return merge{design.Join(m.Ordering), m.Marker.Column + m.Marker.Equals, m.Deletes, m.ByDebeziumPayload, m.ComputesDeleted}
	})

	table[bool]{
		dim + "; reads.patterns=[changes]":     true,
		dim + "; reads.patterns=[incremental]": false,
	}.check(t, func(d *design.Design) bool { return d.Merge.ChangeCapture })
}

func TestWrittenColumns(t *testing.T) {
	const narrow = events + "; columns=[{name: id, type: int}]"
	table[string]{
		events + "; -columns":            "",
		narrow + "; source.envelope=dms": "id, Op",
		narrow + "; partition.by=[{column: d, grain: day, from: arrival}]":                                                 "id, d",
		narrow + "; source.transform=SELECT id AS n FROM <SRC>":                                                            "",
		narrow + "; source.envelope=dms; source.transform=SELECT id AS n FROM <SRC>; table.columns=[{name: n, type: int}]": "n",
	}.check(t, func(d *design.Design) string { return design.Join(column.Names(d.Rows.Written)) })
}
