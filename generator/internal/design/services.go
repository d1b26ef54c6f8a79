package design

import (
	"fmt"

	q "example.com/hudigen/questionnaire"
)

// LiftsCompactionLimit reports whether Hudi's limit on one round's IO would leave logs behind.
func (d *Design) LiftsCompactionLimit() bool {
	return d.TableType == MergeOnRead && d.Workload.Size.Projected >= largeTable
}

// SmallFilesPileUp reports whether appends alone would leave too many small files.
func (d *Design) SmallFilesPileUp() bool {
	every := d.Workload.Ingest.Every
	return d.Workload.Size.Projected >= smallFilesLimit || (every > 0 && every < smallFilesCadence)
}

func (d *Design) chooseCompaction() {
	rule := because(Inline, "This writer cannot safely compact beside its writes, so every %dth commit compacts before it ends.", CommitsPerCompaction)
	switch {
	case d.TableType == CopyOnWrite:
		rule = because(NoService, "Copy-on-write has no logs to compact.")
	case d.HostsServices():
		rule = because(Async, "The writer stays up and compacts on a thread of its own after every %d commits, so no commit waits.", CommitsPerCompaction)
	case d.Writer.WritesBatches && d.Workload.Operations.Experience == q.Experienced && !d.Workload.InDatabase():
		rule = because(Standalone, "An experienced team can run a second job, and then no write waits for a compaction.")
	}
	d.Compaction = decide(d, q.DecideCompaction, rule, oneOf(Compactions), q.KeyIngestMode, q.KeyIngestStyle, q.KeyOperationsExperience)

	const fix = "remove the override"
	switch {
	case d.TableType == CopyOnWrite && d.Compaction != NoService:
		d.refuse(q.DecideCompaction, "a copy-on-write table has no logs to compact", fix+", or override table_type too")
	case d.TableType == MergeOnRead && d.Compaction == NoService:
		d.refuse(q.DecideCompaction, "without compaction a merge-on-read table's logs grow for ever", fix)
	case d.Compaction == Inline && d.HostsServices():
		d.refuse(q.DecideCompaction, fmt.Sprintf("%s stays up, and then cannot compact inline", d.Writer), fix)
	case d.Compaction != Inline && d.Compaction != NoService && d.Workload.InDatabase():
		d.refuse(q.DecideCompaction, "the job of a whole database compacts inline", fix+"; ingest.job keeps a slow table from holding up the others")
	case d.Compaction == Standalone && !d.Writer.OnSpark():
		d.refuse(q.DecideCompaction, "the standalone compactor is a Spark job", fix)
	}
}

func (d *Design) settleSmallFiles() {
	if !d.applies(d.Archetype == Event, "only an append-only table piles up small files", q.KeyOperationsSmallFiles) {
		return
	}
	handling := q.IgnoreSmallFiles
	switch {
	case d.Partitioning.ByCategory() && d.Writer.TopsUpFiles:
		handling = q.MergeInline
	case d.ReadBy(q.Redshift): // which cannot follow clustering
		if d.SmallFilesPileUp() && d.Writer.TopsUpFiles {
			handling = q.MergeInline
		}
	case d.SmallFilesPileUp():
		handling = q.MergeInBackground
	}
	assumeChoice(d, q.KeyOperationsSmallFiles, &d.Workload.Operations.SmallFiles, handling)
}

func (d *Design) chooseOperation() {
	d.settleSmallFiles()
	rule := d.operationRule()
	d.Operation = decide(d, q.DecideOperation, rule, oneOf(Operations), q.KeyRecordsMutable, q.KeySourceDelivers, q.KeyOperationsSmallFiles)

	appends := d.Operation == Insert || d.Operation == BulkInsert
	switch {
	case d.Operation == rule.value:
	case d.Mutable():
		d.refuse(q.DecideOperation, "only upsert updates and deletes rows", "remove the override, or set records.mutable to false")
	case d.Archetype != Event || !appends:
		d.refuse(q.DecideOperation, fmt.Sprintf("%s does not do what this source needs, which is %s", d.Operation, rule.value),
			"remove the override, and change records.mutable or source.delivers")
	case d.Writer.FlinkJob() && d.Continuous():
		d.refuse(q.DecideOperation, "Flink refuses bulk_insert in a stream", "remove the override")
	}
}

func (d *Design) operationRule() choice[Operation] {
	switch w := d.Workload; {
	case d.Mutable():
		return because(Upsert, "Each row replaces the stored one with its key, or is added.")
	case w.Source.Delivers == q.Partitions:
		return because(InsertOverwrite, "A run replaces the partitions that it brings and no others, so it is safe to repeat.")
	case w.Source.Delivers == q.Snapshot:
		return because(InsertOverwriteTable, "A run brings the whole table and replaces it in one commit.")
	case d.Writer.FlinkJob() && d.Continuous():
		return because(Insert, "It is how a Flink stream appends.")
	case w.Operations.SmallFiles == q.MergeInline:
		return because(Insert, "Each write tops up the small files that are there, so none pile up.")
	}
	return because(BulkInsert, "Rows are only added, so the cheapest write will do: no look-up, and no file rewritten.")
}

func (d *Design) chooseClustering() {
	rule := because(NoService, "Each write sizes its own files.")
	switch handling := d.Workload.Operations.SmallFiles; {
	case handling == q.IgnoreSmallFiles:
		rule = because(NoService, "Small files are left as they are.")
	case handling != q.MergeInBackground:
	case d.HostsServices():
		rule = because(Async, "Each commit adds new files; the writer merges the small ones after every %d commits, on a thread of its own.", CommitsPerClustering)
	default:
		rule = because(Inline, "Each commit adds new files, and this writer cannot cluster beside its writes, so every %dth commit merges them before it ends.", CommitsPerClustering)
	}
	d.Clustering = decide(d, q.DecideClustering, rule, oneOf(Clusterings), q.KeyOperationsSmallFiles, q.KeySizeProjected, q.KeyIngestEvery, q.KeyPartitionBy)
	if d.Clustering == NoService {
		return
	}
	d.SortColumns = d.FiltersWithin()
	switch {
	case d.Clustering != Inline && d.Workload.InDatabase():
		d.refuse(q.DecideClustering, "the job of a whole database clusters inline", "write inline")
	case !d.Writer.FlinkJob():
	case d.Archetype != Event:
		d.refuse(q.DecideClustering, "Flink clusters only an append-only table; elsewhere the plan stays pending and cleaning stops", "remove the override")
	case d.Clustering == Inline && d.Continuous():
		d.refuse(q.DecideClustering, "a Flink stream cannot cluster inline", "write async")
	}
}
