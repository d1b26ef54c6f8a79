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

// facet is one one-way decision.
type facet struct {
	name  string
	value func(pins) string
	plan  func(from, to pins) plan
	// follows names the decisions whose change speaks for this one's.
	follows []string
	// keep gives the overrides that would keep a value, if any can.
	keep func(pins) map[q.DecisionName]any
}

// facets lists those that need a new table first.
var facets = []facet{
	{name: recordKey, value: func(o pins) string { return list(o.Key) }, plan: planKey},
	{name: ordering, value: func(o pins) string { return list(o.Ordering) }, plan: planOrdering},
	{
		name: partitioning, value: func(o pins) string { return cmp.Or(o.Partitioning.String(), none) },
		plan: anew("the value is part of every file's path"),
	},
	{
		name: "key generator", value: func(o pins) string { return string(o.KeyGenerator) },
		plan: anew("it made every stored key and path"), follows: []string{recordKey, partitioning},
	},
	{
		name: "key encoding", value: func(o pins) string { return o.KeyEncoding },
		plan: anew("no update would match a stored key"), follows: []string{recordKey, partitioning},
	},
	{
		name: "merge mode", value: func(o pins) string { return string(o.MergeMode) },
		plan: anew("Hudi fixes it with the first commit"), follows: []string{ordering},
	},
	{
		name: "payload class", value: func(o pins) string { return cmp.Or(o.Payload[strings.LastIndex(o.Payload, ".")+1:], none) },
		plan: anew("Hudi fixes the way of merging with the first commit"), follows: []string{ordering, "merge mode"},
	},
	{name: "partial updates", value: func(o pins) string { return onOff(o.PartialUpdates) }, plan: anew("Hudi fixes the way of merging with the first commit")},
	{
		name: deleteMarker, value: func(o pins) string { return cmp.Or(o.DeleteMarker, none) },
		plan: anew("Hudi stores the marker with the table, and goes on deleting by that one"), follows: []string{recordKey, "partial updates"},
	},
	{
		name: "path style", value: func(o pins) string { return o.PathStyle },
		plan: anew("it spelled every file's path"), follows: []string{partitioning},
	},
	{
		name: bucketIndex, plan: anew("the count decides which file holds each key"),
		value: func(o pins) string {
			return words.Either(o.Index == design.Bucket, words.Counted(o.Buckets, "bucket"), none)
		},
		keep: func(o pins) map[q.DecisionName]any { return keepIndex(o, q.DecideBuckets, o.Buckets) },
	},
	{
		name: "meta fields", value: func(o pins) string { return string(o.MetaFields) }, plan: anew("they are in every stored row, or in none"),
		keep: func(o pins) map[q.DecisionName]any { return map[q.DecisionName]any{q.DecideMetaFields: o.MetaFields} },
	},
	{
		name: "file format", value: func(o pins) string { return string(o.FileFormat) }, plan: anew("every stored file is in the old one"),
		keep: func(o pins) map[q.DecisionName]any { return map[q.DecisionName]any{q.DecideFileFormat: o.FileFormat} },
	},
	{name: "change capture", value: func(o pins) string { return onOff(o.ChangeCapture) }, plan: anew("Hudi fixes it with the first commit")},
	{name: "table name", value: func(o pins) string { return o.TableName }, plan: planName},
	{
		name: "table type", value: func(o pins) string { return string(o.TableType) }, plan: planType,
		keep: func(o pins) map[q.DecisionName]any { return map[q.DecisionName]any{q.DecideTableType: o.TableType} },
	},
	{
		name: "table version", value: func(o pins) string { return fmt.Sprint(o.TableVersion) }, plan: planVersion,
		keep: func(o pins) map[q.DecisionName]any {
			return map[q.DecisionName]any{q.DecideTableVersion: o.TableVersion}
		},
	},
	{
		name: recordIndex, plan: planRecordIndex,
		value: func(o pins) string { return words.Either(o.Index.Record(), indexOf(o), none) },
		keep:  func(o pins) map[q.DecisionName]any { return keepIndex(o, q.DecideIndexFileGroups, o.IndexFileGroups) },
	},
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
	overrides := map[q.DecisionName]string{}
	for _, f := range moved(before.OneWay, d.OneWay()) {
		if f.keep == nil {
			return nil
		}
		for name, value := range f.keep(before.OneWay) {
			if now, _ := d.Decision(name); now.Value != fmt.Sprint(value) {
				overrides[name] = fmt.Sprint(value)
			}
		}
	}
	return overrides
}

func keepIndex(o pins, size q.DecisionName, n int64) map[q.DecisionName]any {
	overrides := map[q.DecisionName]any{q.DecideIndex: o.Index}
	if n > 0 {
		overrides[size] = n
	}
	return overrides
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
