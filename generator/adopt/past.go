package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Past gives the table as a lock would have it. The answers fill in what the configuration leaves open.
func (t *Table) Past(answers q.Answers) *design.Past {
	fresh := design.Derive(answers)
	o, keys, merging := t.pins, t.keys, t.merging
	if t.asked[q.KeyTableName] != "" {
		o.TableName = fresh.Workload.Table.Name
	}
	if t.asked[q.KeyRecordsKey] != "" {
		o.Key = answers.Records.Key
	}
	if t.asked[q.KeyRecordsOrdering] != "" {
		o.Ordering = answers.Records.Ordering
	}
	if !fresh.Mutable() { // nothing is merged, yet a writer must repeat what the table stores
		if len(o.Ordering) > 0 {
			merging.Precombine = o.Ordering
		}
		if o.PartialUpdates {
			merging.Payload = hudi.PartialUpdatePayload
		}
		o.Ordering, o.PartialUpdates, o.DeleteMarker = nil, false, ""
	}
	if fresh.Merge.ComputesDeleted {
		o.DeleteMarker = ""
	}
	o.Partitioning, _ = t.levels(answers, fresh)
	if keys.Generator == "" {
		keys.Generator = design.GeneratorFor(o.Key, len(o.Partitioning))
		if keys.Generator == design.NonpartitionedKeys && t.stored == nil && t.role() != config.Flink {
			keys.Class = hudi.NonpartitionedKeyGenerator
		}
	}
	switch {
	case o.Index == design.Bucket || o.Index.Record():
	case !t.indexKnown && fresh.Overridden(q.DecideIndex):
		o.Index, o.Buckets = fresh.Index, fresh.Buckets
		if fresh.Overridden(q.DecideIndexFileGroups) {
			o.IndexFileGroups = fresh.IndexFileGroups
		}
	case fresh.Overridden(q.DecideIndex):
	case fresh.Writer.FlinkJob() && fresh.Index == design.Bucket:
		o.Index = design.GlobalRecordIndex // Flink's only other index
	case !fresh.Writer.FlinkJob() && t.role() == config.Flink && fresh.Mutable() && o.TableType == design.MergeOnRead:
		o.Index = design.GlobalRecordIndex // Flink puts new rows in log files, where Spark's other indexes do not look
	}
	return &design.Past{
		OneWay: o.WithSpelling(keys, merging), Decisions: map[q.DecisionName]string{design.DecideEngine: string(t.inferred.Engine)},
		Adopted: &design.Adopted{Keys: &keys, Merging: &merging, Stated: t.stated},
	}
}

// levels gives the table's partition columns as the answers describe them, and whether they do.
func (t *Table) levels(answers q.Answers, fresh *design.Design) (design.Levels, bool) {
	for _, levels := range [][]q.Level{answers.Partition.By.Levels, fresh.Partitioning.Levels} {
		if t.get(hudi.PartitionPath).doubt != "" && t.keys.Generator != design.NonpartitionedKeys ||
			slices.Equal(design.Partitioning{Levels: levels}.Columns(), t.partitions) && (len(levels) > 0 || len(answers.Partition.By.Levels) == 0) {
			return design.PinLevels(levels), true
		}
	}
	levels := make(design.Levels, len(t.partitions))
	for i, name := range t.partitions {
		levels[i] = design.Level{Column: name, Values: 1}
	}
	return levels, false
}

// Require marks as required the answers that the configuration should have shown and does not.
func (t *Table) Require(standings map[q.Key]q.Standing) {
	for key, hint := range t.asked {
		if standing := standings[key]; standing.Idle == "" {
			standing.Required, standing.Moot, standing.Default, standing.Hint = true, false, "", hint
			standings[key] = standing
		}
	}
}

// Hints says what is known of the answers that are still to give, in the order of the questions.
func (t *Table) Hints(answers q.Answers) (hints []q.Figure) {
	for _, key := range q.Keys() {
		if t.asked[key] != "" && !answers.Has(key) {
			hints = append(hints, q.Figure{Label: string(key), Value: t.asked[key]})
		}
	}
	return hints
}

// Obstacles gives what keeps any pipeline with these answers from writing the table.
func (t *Table) Obstacles(d *design.Design, past *design.Past) (conflicts []q.Conflict) {
	if why, _ := t.loneKey(past.OneWay); why != "" {
		conflicts = append(conflicts, q.Conflict{
			Key: "--from", Message: "the table has the complex key generator and one key column, and " + why,
			Fix: "design a new table without --from, and copy the rows into it",
		})
	}
	if t.upgraded() && d.Release() != q.Hudi0150 {
		conflicts = append(conflicts, q.Conflict{
			Key: q.KeyRuntimeHudi, Message: fmt.Sprintf("Hudi %s does not write table version %d", d.Release(), upgradedVersion),
			Fix: "write " + string(q.Hudi0150) + ", and move to a newer release after the first run",
		})
	}
	return conflicts
}

func override(name q.DecisionName) q.Key { return q.KeyOverrides.Entry(string(name)) }

// movers names the answers that can move each one-way decision, the likeliest first.
var movers = map[string][]q.Key{
	"record key": {q.KeyRecordsKey}, "ordering": {q.KeyRecordsOrdering}, "partitioning": {q.KeyPartitionBy},
	"partial updates": {q.KeyRecordsPartial}, "delete marker": {q.KeyRecordsDeleteWhen, q.KeyRecordsDeletes, q.KeySourceEnvelope},
	"bucket index": {override(q.DecideBuckets), override(q.DecideIndex)}, "record index": {override(q.DecideIndexFileGroups), override(q.DecideIndex)},
	"meta fields": {override(q.DecideMetaFields)}, "file format": {override(q.DecideFileFormat)}, "change capture": {q.KeyReadsPatterns},
	"table name": {q.KeyTableName}, "table type": {override(q.DecideTableType)}, "table version": {override(q.DecideTableVersion)},
}

// Contradictions gives the answers that would move a one-way decision of the table.
func (t *Table) Contradictions(d *design.Design, past *design.Past) (conflicts []q.Conflict) {
	answers, wished := d.Given, d.OneWay()
	if fresh := design.Derive(answers); answers.Has(q.KeyPartitionBy) {
		if _, fits := t.levels(answers, fresh); !fits {
			wished.Partitioning = design.PinLevels(fresh.Partitioning.Levels)
		}
	}
	for _, c := range change.Moved(past.OneWay, wished) {
		keys := movers[c.Name]
		if keys == nil {
			keys = []q.Key{override(q.DecideLayout)}
		}
		key := keys[max(0, slices.IndexFunc(keys, answers.Has))]
		fix := "take it out"
		switch {
		case key == q.KeyPartitionBy:
			fix = cmp.Or(t.asked[key], fix)
		case key == q.KeyReadsPatterns && past.OneWay.ChangeCapture:
			fix = "add " + string(q.ChangeFeed)
		case key == q.KeyReadsPatterns:
			fix = "take " + string(q.ChangeFeed) + " out"
		case key == q.KeyRecordsOrdering && len(past.Adopted.Merging.Precombine) > 0:
			c.From = "none (it names " + design.Join(past.Adopted.Merging.Precombine) + ", but its way of merging lets the last write win)"
		}
		if answers.Has(key) {
			set := strings.ReplaceAll(string(key)+"="+answers.Text(key), "'", `'\''`)
			fix += ". To make the change, adopt the table as it is, then run this in the pipeline's directory: `hudigen regen --set '" + set + "' --allow-rewrite 'REASON'`"
		}
		conflicts = append(conflicts, q.Conflict{
			Key: key, Message: fmt.Sprintf("the table's %s is %s, and this answer would make it %s. %s", strings.TrimPrefix(c.Name, "table "), c.From, c.To, c.Cost),
			Fix: fix,
		})
	}
	return conflicts
}

// was gives the decisions that are free to change, as the job had them.
func (t *Table) was() map[q.DecisionName]string {
	on := func(name string) bool { return t.ofJobs(name).on() }
	was := map[q.DecisionName]string{
		q.DecideOperation:   string(t.shownOperation()),
		q.DecideIndex:       t.ofJobs(hudi.IndexType).text,
		q.DecideConcurrency: t.ofJobs(hudi.ConcurrencyMode).text,
		q.DecideLock:        string(locks[t.ofJobs(hudi.LockProvider).text].lock),
	}
	if was[q.DecideIndex] == hudi.OlderRecordIndex {
		was[q.DecideIndex] = string(design.GlobalRecordIndex)
	}
	switch {
	case on(hudi.ClusterInline):
		was[q.DecideClustering] = string(design.Inline)
	case on(hudi.ClusterAsync), on(hudi.FlinkClusterAsync):
		was[q.DecideClustering] = string(design.Async)
	}
	switch {
	case t.pins.TableType == design.CopyOnWrite:
	case on(hudi.CompactInline):
		was[q.DecideCompaction] = string(design.Inline)
	case on(hudi.CompactScheduleInline):
		was[q.DecideCompaction] = string(design.Standalone)
	case on(hudi.CompactAsync), on(hudi.FlinkCompactAsync):
		was[q.DecideCompaction] = string(design.Async)
	}
	maps.DeleteFunc(was, func(_ q.DecisionName, value string) bool { return value == "" })
	return was
}
