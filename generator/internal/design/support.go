package design

import q "example.com/hudigen/questionnaire"

// checkSupport names what has a design but no pipeline that we can generate.
func (d *Design) checkSupport() {
	w := d.W
	d.checkFlink()
	d.checkRelease()
	d.checkPlatform()
	if d.Writer.Streamer() && d.From(q.HudiTable) && w.Source.Delivers != q.Changes {
		d.unsupported(q.KeyIngestStyle, "the streamer reads only the changed rows of a Hudi table, and overwriting with those would lose the rest",
			"write sql or code", q.KeySourceKind, q.KeySourceDelivers)
	}
	if d.Writer.Streamer() && w.Source.Format == q.Protobuf && (!d.Transform.Empty() || len(d.Partitioning.Computed()) > 0 || d.Merge.ComputesDeleted) {
		d.unsupported(q.KeyIngestStyle, "the streamer takes the table's columns from the Protobuf class, and would drop those that the pipeline computes",
			"write code", q.KeySourceFormat, q.KeySourceTransform, q.KeyPartitionBy)
	}
	if d.FromEvents() && w.Source.Delivers != q.Changes {
		d.unsupported(q.KeySourceDelivers, "notifications reach a run in any grouping, so overwriting with one run's files would lose rows",
			"write changes, or make source.kind files", q.KeySourceKind)
	}
	if d.Writer.Streamer() && d.From(q.JDBC) && w.Source.Delivers == q.Changes && w.Has(q.KeyRecordsMutable) && !d.Mutable() {
		d.unsupported(q.KeyIngestStyle, "the streamer notes its JDBC cursor before it reads the rows, so an append-only table would get those that arrive in between twice",
			"write code or sql, or make records.mutable true and name a key", q.KeySourceKind, q.KeyRecordsMutable)
	}
	if d.Debezium() && len(w.Columns) == 0 && d.Partitioning.ByTime() && !d.Partitioning.ByArrival() {
		d.unsupported(q.KeyColumns, "Debezium sends dates as integers, and without the columns' types the partitions would be named by those",
			"list the columns", q.KeySourceEnvelope, q.KeyPartitionBy)
	}
}
