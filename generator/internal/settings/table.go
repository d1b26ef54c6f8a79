package settings

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

func commas(names []string) string { return strings.Join(names, ",") }

func (b *builder) table() {
	d := b.d
	b.set(Table, hudi.TableName, d.StoredName(), "Stored with the table; a writer with another name is refused.")
	b.set(Table, hudi.WriteTableType, d.TableType, "%s", b.reasonFor(q.DecideTableType))
	b.set(Table, hudi.TableType, d.TableType, "The same again: Hudi creates the table by the key above, and checks its settings by this one.")
	b.version()

	if len(d.Merge.Key) > 0 {
		b.set(Table, hudi.RecordKey, commas(d.Merge.Key), "What identifies a row.")
	}
	if !d.Partitioning.Partitioned() {
		b.set(Table, hudi.KeyGenerator, hudi.NonpartitionedKeyGenerator, "No partitions. Unless it is named, the streamer may look for a partition field.")
	}
	b.layout()
}

// layout states the directories and the meta fields, whose keys both engines share.
func (b *builder) layout() {
	d := b.d
	if d.Partitioning.Partitioned() {
		b.set(Table, hudi.PartitionPath, commas(d.Partitioning.Columns()), "%s partitions in three years, of about %s each.",
			q.Count(d.Partitioning.Count), d.Partitioning.BytesEach)
		b.set(Table, hudi.HiveStylePaths, true, "Directories are named column=value, which every reader understands.")
	}
	if d.Partitioning.ByCategory() {
		b.set(Table, hudi.EscapePaths, true, "A value with a slash in it stays one directory.")
	}
	if d.MetaFields == design.DropMetaFields {
		b.set(Table, hudi.PopulateMetadata, false, "%s", b.reasonFor(q.DecideMetaFields))
	}
}

func (b *builder) version() {
	b.set(Table, hudi.TableVersion, b.d.TableVersion, "%s", b.reasonFor(q.DecideTableVersion))
	b.set(Table, hudi.AutoUpgrade, false, "One write by a newer release would otherwise upgrade the table and lock older readers out.")
}

// Payload names the class that merges two versions of a row, or "" for Hudi's own merging.
func Payload(d *design.Design) string {
	switch {
	case d.KeptMerging().Payload != "":
		return d.KeptMerging().Payload
	case d.Merge.Partial:
		return hudi.PartialUpdatePayload
	case !d.Merge.ByDebeziumPayload:
		return defaultPayload(d)
	case d.Workload.Source.Envelope == q.DebeziumMySQL:
		return hudi.MySQLDebeziumPayload
	}
	return hudi.PostgresDebeziumPayload
}

func (b *builder) merging() {
	m := b.d.Merge
	if len(m.Ordering) > 0 {
		b.set(Table, hudi.OrderingFields, commas(m.Ordering), "%s", b.reasonFor(design.DecideMerging))
	}
	switch {
	case m.Partial:
		b.set(Table, hudi.PayloadClass, Payload(b.d), "A column that an update leaves null keeps its stored value.")
	case m.ByDebeziumPayload:
		b.set(Table, hudi.PayloadClass, Payload(b.d), "Makes Debezium's deletes remove the row.")
	}
	b.deleteMarker()
	b.changeCapture(hudi.ChangeCapture)
}

func (b *builder) deleteMarker() {
	if m := b.d.Merge; m.StoredMarker() != "" && !m.ByDebeziumPayload {
		b.set(Table, hudi.DeleteField, m.Marker.Column, "The column that marks a delete.")
		b.set(Table, hudi.DeleteMarker, m.Marker.Equals, "A row with this value there removes the stored row.")
	}
}

func (b *builder) fileFormat() {
	if b.d.FileFormat == design.Parquet {
		b.set(Tuning, hudi.ParquetCodec, "zstd", "Smaller and quicker to read than Hudi's default, gzip.")
		return
	}
	b.set(Table, hudi.BaseFileFormat, "ORC", "%s", b.reasonFor(q.DecideFileFormat))
	b.set(Tuning, hudi.RowWriter, false, "Hudi's row writer cannot write ORC.")
}

func (b *builder) changeCapture(key string) {
	if b.d.Merge.ChangeCapture {
		b.set(Table, key, true, "Readers want each change with the row before and after it.")
	}
}
