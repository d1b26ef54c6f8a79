package design

import (
	"fmt"
	"strconv"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

// CurrentTableVersion is what Hudi writes from 1.1 on.
const CurrentTableVersion = releases.LatestTableVersion

func (d *Design) chooseArchetype() {
	rule := because(Dimension, "Rows stand for things, and the table is not divided by time.")
	switch {
	case !d.Mutable() && d.Workload.Source.Delivers == q.Changes:
		rule = because(Event, "Rows are only ever added.")
	case d.Partitioning.ByTime():
		rule = because(Fact, "Rows can be replaced, and the table is divided by time.")
	}
	d.Archetype = decideWithoutOverride(d, DecideArchetype, rule, q.KeyRecordsMutable, q.KeySourceDelivers, q.KeyPartitionBy)
}

func (d *Design) chooseTableVersion() {
	rule := because(strconv.Itoa(d.ReadableVersion()), "It is the highest that Hudi %s, the oldest reader, opens.", d.Workload.Reads.OldestHudi)
	if d.WritableVersion() < d.ReadableVersion() {
		rule = because(strconv.Itoa(d.WritableVersion()), "It is the highest that Hudi %s, the writer, knows.", d.Release())
	}
	version := decide(d, q.DecideTableVersion, rule, oneOf(TableVersions), q.KeyReadsOldestHudi, q.KeyReadsTrino, q.KeyReadsEngines, q.KeyRuntimeHudi)
	d.TableVersion, _ = strconv.Atoi(version) // every one of TableVersions is a number

	// In older tables Hudi runs MySQL's payload class itself, which cannot compare a file and a position.
	if d.TableVersion < CurrentTableVersion && d.Workload.Source.Envelope == q.DebeziumMySQL {
		d.Merge.ByDebeziumPayload = false
	}

	d.checkLoneKey()
}

// checkLoneKey refuses one key column beside several partition levels where Hudi does. Releases
// before 1.1 disagree on how such a key is written, so later ones write it at their own table version alone.
func (d *Design) checkLoneKey() {
	if d.KeepsKeys() || d.HudiBefore(q.Hudi111) || d.TableVersion == CurrentTableVersion || len(d.Merge.Key) != 1 || d.KeyGenerator() != ComplexKeys {
		return
	}
	if d.TableExists() && d.pins.past.OneWay.KeyGenerator == ComplexKeys && d.pins.past.OneWay.TableVersion < CurrentTableVersion && len(d.pins.past.OneWay.Key) == 1 {
		d.conflict(q.KeyRuntimeHudi, fmt.Sprintf("the table has one key column beside several partition levels. Hudi %s refuses to write it, and with that check off stores every key a second time", d.Release()),
			fmt.Sprintf("stay on %s or before; a newer release needs a new table", q.Hudi102))
		return
	}
	d.conflict(q.KeyPartitionBy, fmt.Sprintf("at table version %d Hudi refuses one key column beside several partition levels", d.TableVersion),
		"keep one level, or add a column that never changes to records.key", q.KeyRecordsKey, q.KeyReadsOldestHudi, q.KeyReadsEngines)
}

func (d *Design) chooseTableType() {
	d.TableType = decide(d, q.DecideTableType, d.tableTypeRule(), oneOf(TableTypes),
		q.KeyRecordsMutable, q.KeyOperationsExperience, q.KeyIngestEvery, q.KeyRecordsUpdates, q.KeySizeProjected, q.KeyReadsOldestHudi, q.KeyReadsEngines)
}

// UpdatesEverywhere reports whether updates land all over a large table.
func (d *Design) UpdatesEverywhere() bool {
	return d.Workload.Records.Updates == q.Uniform && d.Workload.Size.Projected >= largeTable
}

func (d *Design) tableTypeRule() choice[TableType] {
	w := d.Workload
	every := q.FormatDuration(w.Ingest.Every)
	switch {
	case d.Archetype == Event:
		return because(CopyOnWrite, "The pipeline only adds rows, so readers can have plain files.")
	case !d.Mutable():
		return because(CopyOnWrite, "No row is updated in place, so there is nothing to merge and readers get plain files.")
	case d.VersionBarsLogs():
		return because(CopyOnWrite, "At table version %d, older readers would merge the logs of Hudi %s wrongly.", d.TableVersion, w.Runtime.Hudi)
	case d.NeedsBaseFiles():
		return because(CopyOnWrite, "One of the readers would miss the changes in a merge-on-read table's logs, or fail on them.")
	case d.Writer.FlinkJob() && d.Continuous():
		return because(MergeOnRead, "Flink commits every %s, and rewriting files that often would stall the stream.", every)
	case d.MeasuredTiny():
		return because(CopyOnWrite, "As measured it stays within a few files, so rewriting them costs less than logs and their compaction would.")
	case d.MeasuredUnchanging():
		return because(CopyOnWrite, "As measured its rows are never updated or deleted, so logs would spare nothing.")
	case w.Operations.Experience == q.FirstTime:
		return because(CopyOnWrite, "For a first Hudi table, having no compaction to run and one way to read outweighs cheaper writes.")
	case w.Ingest.Every >= Day && !d.UpdatesEverywhere():
		return because(CopyOnWrite, "With one write every %s, rewriting the touched files costs little, and every read stays cheap.", every)
	case w.Ingest.Every >= Day:
		return because(MergeOnRead, "Updates land all over %s, so even one write every %s would rewrite most of it.", w.Size.Projected, every)
	}
	return because(MergeOnRead, "Updates come every %s; appending them to logs spares rewriting a whole file for each changed row.", every)
}

func (d *Design) chooseMetaFields() {
	rule := because(KeepMetaFields, "Updates and incremental reads need them, and they cannot be added later.")
	d.MetaFields = decide(d, q.DecideMetaFields, rule, oneOf(MetaFieldUses), q.KeyRecordsMutable, q.KeyRecordsKey, q.KeyRecordsBytes, q.KeyReadsPatterns)
}

// MayDropMetaFields reports whether dropping the meta fields is safe and worth offering.
func (d *Design) MayDropMetaFields() bool {
	size := d.Workload.Records.Bytes
	return !d.Mutable() && len(d.Merge.Key) > 0 && size > 0 && size < tinyRecord && !d.Reads(q.Incremental, q.ChangeFeed)
}

func (d *Design) chooseFileFormat() {
	rule := because(Parquet, "Every reader opens it, and zstd makes it smaller and quicker to read than Hudi's default gzip.")
	d.FileFormat = decide(d, q.DecideFileFormat, rule, oneOf(FileFormats), q.KeyReadsEngines)
	if d.FileFormat == ORC && d.Writer.FlinkJob() {
		d.refuse(q.DecideFileFormat, "Hudi's Flink connector works with Parquet", "remove the override, or write with Spark")
	}
}
