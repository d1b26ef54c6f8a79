package design

import (
	"fmt"
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const orSpark = ", or set engine to spark"

// flinkRecordIndexVersion is the first table version with streaming writes to
// the metadata table, without which a job with the record index fails at its first commit.
const flinkRecordIndexVersion = 8

// refusals collects what a Flink job would not do correctly.
type refusals []q.Conflict

func (r *refusals) add(key q.Key, message, fix string, restsOn ...q.Key) {
	*r = append(*r, q.Conflict{Key: key, Message: message, Fix: fix, RestsOn: append(restsOn, q.KeyEngine)})
}

func (d *Design) checkFlink() {
	for _, c := range d.flinkRefusals() {
		d.unsupported(c.Key, c.Message, c.Fix, c.RestsOn...)
	}
}

// flinkUnlessRefused picks Flink for a team that has not decided, if Flink would have a pipeline.
func (d *Design) flinkUnlessRefused(flink choice[q.Engine]) choice[q.Engine] {
	answers := d.Given.Clone()
	if answers.Set(q.KeyEngine, string(q.Flink)) != nil {
		return flink
	}
	tried := Derive(answers)
	tried.pins = d.pins // a job that runs on Flink already is refused less
	if refused := tried.flinkRefusals(); len(refused) > 0 {
		return because(q.Spark, "The cadence would suit Flink, but %s.", refused[0].Message)
	}
	if tried.SyncsTo(q.CatalogHive, q.CatalogGlue) && !d.keepsFlink() {
		return because(q.Spark, "The cadence would suit Flink, but a Flink job goes on when its catalog sync fails.")
	}
	return flink
}

func (d *Design) flinkRefusals() refusals {
	if !d.Writer.FlinkJob() {
		return nil
	}
	var r refusals
	d.flinkRelease(&r)
	d.flinkPlatform(&r)
	d.flinkSource(&r)
	d.flinkSourceTypes(&r)
	d.flinkTransform(&r)
	d.flinkTable(&r)
	d.flinkCatalogs(&r)
	return r
}

func (d *Design) flinkSource(r *refusals) {
	s := d.Workload.Source
	switch {
	case d.Workload.Ingest.Mode == q.Scheduled && s.Delivers == q.Changes:
		r.add(q.KeyIngestMode, "a Flink job that ends forgets its place in the source, so the next run would read it all again", "write continuous"+orSpark)
	case d.Workload.Ingest.Mode == q.Scheduled:
		r.add(q.KeyEngine, "hudigen writes Flink jobs that stay up, and none that replaces partitions or a table", "write spark", q.KeyIngestMode)
	}
	switch {
	case d.Source().Queried:
		r.add(q.KeySourceKind, "Flink's JDBC connector reads a table once and cannot follow its changes", "send them through Debezium and Kafka"+orSpark)
	case d.Source().readers == noSparkConnector:
		r.add(q.KeyEngine, fmt.Sprintf("hudigen writes no Flink job that reads %s", s.Kind), "write spark", q.KeySourceKind)
	case s.Envelope == q.DMS:
		r.add(q.KeyEngine, "Flink reads files in no set order, and DMS's changes depend on it", "write spark", q.KeySourceEnvelope)
	case d.Debezium() && s.Format != q.JSON && s.Format != "" && !d.keepsFlink():
		r.add(q.KeySourceFormat, "Flink reads this format by the declared columns, and would store null for one that the database has renamed or does not send",
			"write json"+orSpark, q.KeySourceEnvelope)
	case s.Format == q.CSV:
		r.add(q.KeySourceFormat, "Flink takes a CSV file's header line for a row", "deliver parquet, json or avro"+orSpark)
	case d.Renames():
		r.add(q.KeyEngine, "hudigen's Flink job reads a column only by the name that it has in the table, and source.headers gives others", "write spark", q.KeySourceHeaders)
	case d.Source().Listed && d.Merge.Deletes == q.HardDeletes:
		r.add(q.KeyRecordsDeletes, "Flink reads files in no set order, so an older file could bring a deleted row back", "write soft"+orSpark, q.KeySourceKind)
	case (d.Source().Listed || d.Source().Timeline) && d.Mutable() && d.Workload.Has(q.KeyRecordsOrdering) && len(d.Merge.Ordering) == 0:
		r.add(q.KeyRecordsOrdering, "Flink reads files in no set order, so the last write need not be the newest", "name a column that grows with each change"+orSpark, q.KeySourceKind)
	}
}

// flinkTransform spares a stored pipeline, whose team may define the table through FLINK_SUBMIT_ARGS.
func (d *Design) flinkTransform(r *refusals) {
	if d.Transform.Empty() || d.keepsFlink() {
		return
	}
	if tables := d.Traced().Tables; len(tables) > 1 {
		r.add(q.KeySourceTransform, "the Flink job defines no table but its source, and the transform reads "+tables[1], "read only <SRC>"+orSpark)
	}
}

// containsKind reports whether a type, or one within it, is of any of the kinds.
func containsKind(t column.Type, kinds ...column.Kind) bool {
	return slices.Contains(kinds, t.Kind) || nestsKind(t, kinds...)
}

func nestsKind(t column.Type, kinds ...column.Kind) bool {
	return (t.Element != nil && containsKind(*t.Element, kinds...)) ||
		slices.ContainsFunc(t.Fields, func(f column.Column) bool { return containsKind(f.Type, kinds...) })
}

func (d *Design) flinkSourceTypes(r *refusals) {
	format := d.Workload.Source.Format
	if format == "" || format == q.Parquet {
		return
	}
	for _, c := range d.Workload.Columns {
		switch {
		case nestsKind(c.Type, column.Timestamp, column.TimestampNTZ), d.Debezium() && nestsKind(c.Type, column.Date):
			r.add(q.KeyColumns, fmt.Sprintf("Flink would misread the times nested in %s", c.Name), "declare them as the string or number that they travel as"+orSpark, q.KeySourceFormat)
		case format == q.Protobuf && containsKind(c.Type, column.Date, column.Decimal):
			r.add(q.KeyColumns, fmt.Sprintf("Flink reads no Protobuf field as %s, which %s is", c.Type, c.Name),
				"declare the field's own type, and convert it in source.transform", q.KeySourceFormat)
		}
	}
}

func (d *Design) flinkTable(r *refusals) {
	for _, level := range d.Partitioning.Levels {
		if kind := d.kindOf(level.Column); kind != "" && kind != column.String {
			r.add(q.KeyPartitionBy, fmt.Sprintf("Flink partitions by text columns only, and %s is %s", level.Column, kind),
				"declare it as string, or cast it in source.transform"+orSpark, q.KeyColumns)
		}
	}
	for _, name := range d.Merge.Key {
		const fix = "cast it to string in source.transform" + orSpark
		switch kind := d.kindOf(name); {
		case !d.Mutable():
		case kind == column.Timestamp, kind == column.TimestampNTZ, kind == column.Binary:
			r.add(q.KeyRecordsKey, fmt.Sprintf("Flink makes no exact key of %s, which is %s", name, kind), fix, q.KeyColumns)
		case kind == column.Date && d.Shared():
			r.add(q.KeyRecordsKey, fmt.Sprintf("Flink and Spark spell the date %s differently in a key, so another writer would repeat its rows", name), fix, q.KeyColumns)
		}
	}
	if d.Index == GlobalRecordIndex && d.TableVersion < flinkRecordIndexVersion {
		fix := "set overrides.index to BUCKET" + orSpark
		if d.RowsMove() || d.adopting() { // stored rows are in no buckets
			fix = "set engine to spark"
		}
		if !d.KnowsOldestReader() && !d.adopting() && !d.Overridden(q.DecideTableVersion) {
			fix += "; or, if the readers are recent, say so in reads.trino or reads.oldest_hudi"
		}
		r.add(q.KeyEngine, fmt.Sprintf("Flink cannot keep a record index at table version %d", d.TableVersion),
			fix, q.KeyReadsOldestHudi, q.KeyReadsEngines)
	}
	if d.Workload.Operations.SmallFiles == q.MergeInline && d.Clustering == NoService {
		r.add(q.KeyOperationsSmallFiles, "a Flink stream appends new files and tops up none", "write background")
	}
}

func (d *Design) flinkCatalogs(r *refusals) {
	for _, catalog := range d.Catalogs {
		if catalog != q.CatalogHive && catalog != q.CatalogGlue {
			r.add(q.KeyReadsCatalogs, fmt.Sprintf("Hudi's Flink connector has no sync to %s", catalog),
				"list the catalogs without it and run Hudi's sync tool for it apart"+orSpark, q.KeyReadsEngines)
		}
	}
	if d.SyncsTo(q.CatalogHive) && d.SyncsTo(q.CatalogGlue) {
		r.add(q.KeyReadsCatalogs, "Hudi's Flink connector syncs to a Hive metastore or to Glue, not to both", "keep one of the two"+orSpark)
	}
}

// flinkRelease keeps Flink to the release whose connector has been run.
func (d *Design) flinkRelease(r *refusals) {
	if d.HudiBefore(q.Hudi120) {
		r.add(q.KeyRuntimeHudi, fmt.Sprintf("hudigen writes Flink pipelines for Hudi %s alone", q.Hudi120), "write "+string(q.Hudi120)+orSpark)
	}
}

func (d *Design) flinkPlatform(r *refusals) {
	if d.OnPlatform() {
		r.add(q.KeyRuntimePlatform, "the request for "+d.PlatformName()+" starts a Spark job, not a Flink one",
			"write submit and point bin/submit.sh at a Flink cluster"+orSpark)
	}
}
