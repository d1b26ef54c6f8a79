package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

type pins = design.OneWay

// The one-way decisions that other code names.
const (
	recordKey    = "record key"
	ordering     = "ordering"
	partitioning = "partitioning"
	bucketIndex  = "bucket index"
	recordIndex  = "record index"
	deleteMarker = "delete marker"
	none         = "none"
)

// facet is one one-way decision. blueprints/change/decisions.tmpl says what changing it takes.
type facet struct {
	name  string
	value func(pins) string
	// inPlace means that the table can take a change. Otherwise it takes a new one.
	inPlace bool
	// follows names the decisions whose change speaks for this one's.
	follows []string
	// keep gives the overrides that would keep a value, if any can.
	keep func(pins) overrides
}

type overrides map[q.DecisionName]any

// facets lists those that need a new table first.
var facets = []facet{
	{name: recordKey, value: func(o pins) string { return list(o.Key) }},
	{name: ordering, value: func(o pins) string { return list(o.Ordering) }},
	{name: partitioning, value: func(o pins) string { return cmp.Or(o.Partitioning.String(), none) }},
	{name: "key generator", value: func(o pins) string { return string(o.KeyGenerator) }, follows: []string{recordKey, partitioning}},
	{name: "key encoding", value: func(o pins) string { return o.KeyEncoding }, follows: []string{recordKey, partitioning}},
	{name: "merge mode", value: func(o pins) string { return string(o.MergeMode) }, follows: []string{ordering}},
	{
		name: "payload class", value: func(o pins) string { return cmp.Or(o.Payload[strings.LastIndex(o.Payload, ".")+1:], none) },
		follows: []string{ordering, "merge mode"},
	},
	{name: "partial updates", value: func(o pins) string { return onOff(o.PartialUpdates) }},
	{name: deleteMarker, value: func(o pins) string { return cmp.Or(o.DeleteMarker, none) }, follows: []string{recordKey, "partial updates"}},
	{name: "path style", value: func(o pins) string { return o.PathStyle }, follows: []string{partitioning}},
	{
		name: bucketIndex,
		value: func(o pins) string {
			return words.Either(o.Index == design.Bucket, words.Counted(o.Buckets, "bucket"), none)
		},
		keep: func(o pins) overrides { return keepIndex(o, q.DecideBuckets, o.Buckets) },
	},
	{
		name: "meta fields", value: func(o pins) string { return string(o.MetaFields) },
		keep: func(o pins) overrides { return overrides{q.DecideMetaFields: o.MetaFields} },
	},
	{
		name: "file format", value: func(o pins) string { return string(o.FileFormat) },
		keep: func(o pins) overrides { return overrides{q.DecideFileFormat: o.FileFormat} },
	},
	{name: "change capture", value: func(o pins) string { return onOff(o.ChangeCapture) }},
	{name: "table name", value: func(o pins) string { return o.TableName }, inPlace: true},
	{
		name: "table type", value: func(o pins) string { return string(o.TableType) }, inPlace: true,
		keep: func(o pins) overrides { return overrides{q.DecideTableType: o.TableType} },
	},
	{
		name: "table version", value: func(o pins) string { return fmt.Sprint(o.TableVersion) }, inPlace: true,
		keep: func(o pins) overrides { return overrides{q.DecideTableVersion: o.TableVersion} },
	},
	{
		name: recordIndex, value: func(o pins) string { return words.Either(o.Index.Record(), indexOf(o), none) }, inPlace: true,
		keep: func(o pins) overrides { return keepIndex(o, q.DecideIndexFileGroups, o.IndexFileGroups) },
	},
}

// change has no Cost if the two agree.
func (f facet) change(from, to pins) Change {
	c := Change{Name: f.name, From: f.value(from), To: f.value(to), OneWay: true}
	if c.From != c.To {
		c.Cost = facts{From: from, To: to}.text("cost of " + f.name)
	}
	return c
}

// steps gives those that a change of this decision has of its own, one a line.
func (f facet) steps(from, to pins) string {
	if passages().Lookup("steps of "+f.name) == nil {
		return ""
	}
	return facts{From: from, To: to}.text("steps of " + f.name)
}

// Beside gives every one-way decision of a table next to another design's. Cost is empty where they agree.
func Beside(table, other design.OneWay) (rows []Change) {
	for _, f := range facets {
		rows = append(rows, f.change(table, other))
	}
	return rows
}

// Moved gives the one-way decisions that a design would move, with the cost of each.
func Moved(table, other design.OneWay) (changes []Change) {
	for _, f := range moved(table, other) {
		changes = append(changes, f.change(table, other))
	}
	return changes
}

// moved lists the one-way decisions that differ.
func moved(from, to pins) []facet {
	var found []facet
	for _, f := range facets {
		spokenFor := slices.ContainsFunc(found, func(g facet) bool { return slices.Contains(f.follows, g.name) })
		// Hudi takes up a first record index or delete marker by itself, and nothing is lost.
		first := (f.name == recordIndex && !from.Index.Record()) || (f.name == deleteMarker && from.DeleteMarker == "")
		if f.value(from) != f.value(to) && !spokenFor && !first {
			found = append(found, f)
		}
	}
	return found
}

// Moves reports whether d differs from an earlier design in a one-way decision.
func Moves(before *design.Past, d *design.Design) bool {
	return len(moved(before.OneWay, d.OneWay())) > 0 || repeatsRows(before, d)
}

// Keeping gives the overrides that would undo the one-way changes in d, or nil if there are changes that none can.
func Keeping(before *design.Past, d *design.Design) map[q.DecisionName]string {
	keeping := map[q.DecisionName]string{}
	for _, f := range moved(before.OneWay, d.OneWay()) {
		if f.keep == nil {
			return nil
		}
		for name, value := range f.keep(before.OneWay) {
			if now, _ := d.Decision(name); now.Value != fmt.Sprint(value) {
				keeping[name] = fmt.Sprint(value)
			}
		}
	}
	return keeping
}

func keepIndex(o pins, size q.DecisionName, n int64) overrides {
	if n > 0 {
		return overrides{q.DecideIndex: o.Index, size: n}
	}
	return overrides{q.DecideIndex: o.Index}
}

func indexOf(o pins) string {
	if o.IndexFileGroups == 0 {
		return string(o.Index)
	}
	return fmt.Sprintf("%s with %s", o.Index, words.Counted(o.IndexFileGroups, "file group"))
}

// list brackets several columns, so that "from a, b to c" reads one way.
func list(names []string) string {
	if len(names) > 1 {
		return "[" + design.Join(names) + "]"
	}
	return cmp.Or(design.Join(names), none)
}

func onOff(on bool) string { return words.Either(on, "on", "off") }
