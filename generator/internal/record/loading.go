package record

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// loading is the playbook's part on existing data: the first load, backfills and rollbacks.
func (p Pipeline) loading() []Point {
	d := p.Design
	var list points
	if d.Writer == design.FlinkSQL {
		list.add(true, "The first load, and backfills", "The job has no separate load. Send the existing rows through its source%s, ahead of the changes%s.",
			either(d.Debezium(), " as the connector's snapshot", ""), either(len(d.Merge.Ordering) > 0 && !d.Debezium(), " or with their own "+codes(d.Merge.Ordering), ""))
		return list
	}
	if d.DeletesMissing() {
		list.add(true, "The first load, and backfills", "Neither is needed: each run writes whatever the table lacks.")
		return list
	}
	changes := d.W.Source.Delivers == q.Changes
	list.add(true, "The first load", "Before the writer's first run, `bin/submit.sh --load PATH` bulk-loads a Hudi table or files that have the table's columns%s. %s",
		either(d.Transform.Empty(), "", ", as they are after the transform"), loadKeeps(d))
	list.add(changes, "Handing over with no gap", "%s", handover(d))
	list.add(true, "A backfill", "%s `bin/submit.sh --backfill PATH` with data of the same form. %s%s",
		either(d.Concurrency == design.SingleWriter, "Stop the writer, and run", "Run"), backfillDoes(d),
		either(changes, " The writer's place in the source stays as it is.", ""))
	list.add(true, "Rolling back", "Before a risky change, stop %[1]s and run `bin/submit.sh --savepoint`, which prints an INSTANT. "+
		"To go back, stop %[1]s and run `bin/submit.sh --rollback INSTANT`: every later commit is deleted for good. %[2]s"+
		"A savepoint holds back cleaning and archival, so end with `bin/submit.sh --drop-savepoint INSTANT`.",
		either(d.Concurrency == design.SingleWriter, "the writer", "every writer"), p.placeAfterRollback())
	return list
}

func loadKeeps(d *design.Design) string {
	const refuses = "refuses a table that has commits."
	if !d.Mutable() {
		return "It " + refuses
	}
	return "It keeps " + either(len(d.Merge.Ordering) > 0, "the newest row", "any one row") + " of each key, " +
		either(d.Merge.Deletes == q.HardDeletes, "leaves out deleted keys, ", "") + "and " + refuses
}

func handover(d *design.Design) string {
	switch {
	case d.From(q.DataFrame, q.Custom):
		return "The load tells your source nothing: have it begin where the loaded data ends."
	case d.FromStream() && d.W.Source.Start == q.Latest:
		return "The writer starts at the end of the stream, so what is sent between the export and its first run is lost. " +
			"Pause the producers for that time, or set `source.start` to `earliest`."
	}
	const start = "The writer's first run reads all that the source holds. "
	if !d.Mutable() && d.LooksBack() {
		return start + "It leaves out the rows that were loaded as the source has them."
	}
	if !d.Mutable() {
		return start + "Load just the rows that are older than the oldest there, or they are stored twice."
	}
	order := "Take the export only once the source keeps every change, load it, and start the writer before the source drops any. "
	if len(d.Merge.Ordering) == 0 {
		return start + order + "Changes from before the export replace newer rows until it has caught up."
	}
	return start + order + "Changes that it reads again do no harm: the newest one of each key wins."
}

func backfillDoes(d *design.Design) string {
	switch {
	case d.Operation == design.InsertOverwriteTable:
		return "It replaces the whole table."
	case d.Operation == design.InsertOverwrite:
		return "It replaces the partitions that it has rows for."
	case !d.Mutable():
		return "It appends, so leave out the rows that the table holds."
	case len(d.Merge.Ordering) == 0:
		return "Its rows replace the stored ones, however old they are."
	}
	return "It adds missing keys, and replaces no row that has a larger " + codes(d.Merge.Ordering) + "." +
		either(d.RemembersDeletes(), " A key that was deleted since the export stays so.", either(d.Merge.RemovesRows(), " Leave out the keys that were deleted since the export.", ""))
}

func (p Pipeline) placeAfterRollback() string {
	const again = " and the next run reads again what came since, if the source still has it. "
	switch d := p.Design; {
	case p.Writer().KeepsCheckpoint():
		return "The savepoint has a copy of the checkpoint, beside `CHECKPOINT_PATH`. That is put back too," + again
	case d.Recomputes():
		return "The next run writes again all that differs. "
	case d.W.Source.Delivers != q.Changes || d.From(q.DataFrame):
		return "Then repeat the runs that came since. "
	}
	return "The writer's place in the source is kept in the commits, so it goes back too," + again
}
