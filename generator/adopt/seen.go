package adopt

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/inspect"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

// Look reads the table at a path. It gives nil if there is only its hoodie.properties to go by.
type Look func(path string) (*live.Table, error)

// writes gives what the table's writers have committed, the latest first.
func (t *Table) writes() (writes []*live.Write) {
	if t.seen == nil {
		return nil
	}
	for _, i := range slices.Backward(t.seen.Timeline.Instants) {
		if i.Action.Ingests() && i.Write != nil {
			writes = append(writes, i.Write)
		}
	}
	return writes
}

// readHistory answers from the table's own files what its configuration has left open.
func (t *Table) readHistory() {
	fill := func(key q.Key, value string) {
		if value != "" && !t.inferred.Has(key) {
			t.answer(key, value)
		}
	}
	if t.stored != nil {
		fill(q.KeyStorage, string(t.stored.Storage()))
	}
	writes := t.writes()
	if len(writes) == 0 {
		return
	}
	if !t.inferred.Has(q.KeyRecordsMutable) && !t.given.Has(q.KeyRecordsMutable) && !t.given.Has(q.KeySourceDelivers) {
		fill(t.seenOperation(writes))
	}
	mutable := t.given.Records.Mutable || !t.given.Has(q.KeyRecordsMutable) && t.inferred.Records.Mutable
	for _, a := range inspect.Workload(t.seen) {
		if a.Key != q.KeyRecordsUpdates || mutable {
			fill(a.Key, a.Measured)
		}
	}
}

// seenOperation gives the answer that says how rows are written, or no value if the commits leave that open.
func (t *Table) seenOperation(writes []*live.Write) (q.Key, string) {
	later := writes[:len(writes)-1] // the oldest may be a first load
	only := func(operations ...design.Operation) bool {
		return len(later) > 0 && !slices.ContainsFunc(later, func(w *live.Write) bool {
			return !slices.Contains(operations, design.Operation(strings.ToLower(w.Operation)))
		})
	}
	switch {
	case only(design.InsertOverwrite):
		return q.KeySourceDelivers, string(q.Partitions)
	case only(design.InsertOverwriteTable):
		return q.KeySourceDelivers, string(q.Snapshot)
	case only(design.Insert, design.BulkInsert):
		return q.KeyRecordsMutable, "false"
	case slices.ContainsFunc(writes, func(w *live.Write) bool {
		return strings.HasPrefix(strings.ToLower(w.Operation), string(design.Upsert))
	}):
		return q.KeyRecordsMutable, "true"
	}
	return q.KeyRecordsMutable, ""
}

// readLatestColumns takes the schema of the latest commit that has one. A commit that only deletes may have none.
func (t *Table) readLatestColumns(schema ReadSchema) bool {
	for _, w := range t.writes() {
		if !strings.Contains(w.Schema, `"fields"`) {
			continue
		}
		columns, notes, err := schema(w.Schema)
		if err != nil {
			return false
		}
		t.columns, t.latestColumns = columns, true
		for _, note := range notes {
			t.caution("In the latest commit's schema, " + strings.TrimSuffix(note, ".") + ".")
		}
		return true
	}
	return false
}

// seenValues gives the values of one partition level. It has none unless each column is one level of folders.
func (t *Table) seenValues(level int) []string {
	if t.seen == nil {
		return nil
	}
	values := map[string]bool{}
	for _, p := range t.seen.Snapshot.Partitions {
		folders := strings.Split(p.Path, "/")
		if len(folders) != len(t.partitions) {
			return nil
		}
		values[strings.TrimPrefix(folders[level], t.partitions[level]+"=")] = true
	}
	return slices.Sorted(maps.Keys(values))
}

// grainOf gives the grain of values that are all dates as a pipeline writes them, but for the folder of nulls. Four digits alone may be anything.
func grainOf(values []string) q.Grain {
	values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "__HIVE_DEFAULT_PARTITION__" || v == "default" })
	for grain, layout := range map[q.Grain]string{q.Hourly: "2006-01-02-15", q.Daily: time.DateOnly, q.Monthly: "2006-01"} {
		if len(values) > 0 && !slices.ContainsFunc(values, func(v string) bool { _, err := time.Parse(layout, v); return err != nil }) {
			return grain
		}
	}
	return ""
}

// seenWithoutBuckets reports whether the file groups show that there is no bucket index. A bucket's id starts with its number
// in eight digits, as a few random ids do too.
func (t *Table) seenWithoutBuckets() bool {
	if t.seen == nil || t.seen.HashedBuckets {
		return false
	}
	groups, numbered := 0, 0
	for _, p := range t.seen.Snapshot.Partitions {
		for _, g := range p.Groups {
			if groups++; bucketID.MatchString(g.ID) {
				numbered++
			}
		}
	}
	const chance = 1000
	return numbered*chance < groups
}

var (
	bucketID = regexp.MustCompile(`^000\d{5}`)
	// The file groups of a partitioned record index have their partition in their ids.
	globalIndexID = regexp.MustCompile(`^record-index-\d+-\d+$`)
)

func (t *Table) indexSeenGlobal() bool {
	if t.seen == nil {
		return false
	}
	groups := t.seen.Metadata.RecordIndex()
	return len(groups) > 0 && !slices.ContainsFunc(groups, func(g live.FileGroup) bool { return !globalIndexID.MatchString(g.ID) })
}
