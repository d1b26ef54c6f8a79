package design

import (
	q "example.com/hudigen/questionnaire"
)

func (d *Design) chooseIndex() {
	d.Index = decide(d, q.DecideIndex, d.indexRule(), oneOf(Indexes), q.KeyPartitionBy, q.KeyPartitionStable, q.KeySizeProjected,
		q.KeyRecordsMutable, q.KeyRecordsKeySet, q.KeyRecordsKeyOrder, q.KeyPartitionBalanced)

	switch {
	case d.Index == Bucket && d.Clustering != NoService:
		// The finding bucket-clustering says more than a refusal could.
	case !d.Mutable():
		if d.Index != Simple {
			d.refuse(q.DecideIndex, "no row is updated, so no index is ever consulted", "remove the override")
		}
	case d.Writer.FlinkJob() && d.Index != Bucket && d.Index != GlobalRecordIndex:
		d.refuse(q.DecideIndex, "Flink has no "+string(d.Index)+" index", "write BUCKET or GLOBAL_RECORD_LEVEL_INDEX")
	case d.Index == RecordIndex && !d.Partitioning.Partitioned():
		d.refuse(q.DecideIndex, "this index is kept for each partition, and the table has none", "write GLOBAL_RECORD_LEVEL_INDEX")
	}
}

func (d *Design) indexRule() choice[Index] {
	w := d.Workload
	size := w.Size.Projected
	partitioned := d.Partitioning.Partitioned()
	joinIsCheap := size < SmallTable && d.Writer.OnSpark()
	switch {
	case !d.Mutable():
		return because(Simple, "No row is updated, so the index is never consulted.")
	case d.RowsMove() && joinIsCheap:
		return because(GlobalSimple, "A row can change partition, so a key is looked for everywhere; at %s a join against the stored keys is cheap enough.", size)
	case d.RowsMove():
		return because(GlobalRecordIndex, "A row can change partition, so a key is looked for everywhere; this index finds it without reading the table.")
	case d.Mirror() && d.OutsideKey() != nil && joinIsCheap:
		return because(GlobalSimple, "A feed's delete may carry only the key, so a key is looked for everywhere; at %s a join against the stored keys is cheap enough.", size)
	case d.Mirror() && d.OutsideKey() != nil:
		return because(GlobalRecordIndex, "A feed's delete may carry only the key, so a key is looked for everywhere; this index finds it without reading the table.")
	case d.TableType == MergeOnRead && w.Records.KeySet == q.Bounded && (!partitioned || w.Partition.Balanced):
		return because(Bucket, "The set of keys is bounded and evenly spread, so a hash of the key can name its file with no look-up at all.")
	case !partitioned && joinIsCheap && d.indexServesReaders():
		return because(GlobalRecordIndex, "Readers fetch rows by their key, and this index lets Spark open one file and not all %s.", size)
	case !partitioned && joinIsCheap:
		return because(Simple, "At %s, joining each batch against the stored keys is cheap, and there is no index to keep.", size)
	case d.Writer.FlinkJob():
		return because(GlobalRecordIndex, "It is stored with the table, so it survives a restart that loses Flink's state.")
	case !partitioned:
		return because(GlobalRecordIndex, "With %s and no partitions, a join would read every stored key on each write; this index reads only the batch's.", size)
	case size >= largeTable && d.ReleaseLacks(q.DecideIndex, RecordIndex):
		return because(GlobalRecordIndex, "At %s a look-up should cost by the size of the batch, not of the table, and this is the one record index that Hudi %s has.", size, d.Release())
	case size >= largeTable:
		return because(RecordIndex, "Rows stay in their partition, and at %s a look-up should cost by the size of the batch, not of the table.", size)
	case w.Records.KeyOrder == q.Increasing:
		return because(Bloom, "Rows stay in their partition and keys increase, so each file's key range rules out most files.")
	}
	return because(Simple, "Rows stay in their partition, so a write joins against the touched partitions alone, about %s each.", d.Partitioning.BytesEach)
}

// ChecksKeys reports whether a batch with one key in two partitions must be refused: the partitioned record index would lose a row of it.
func (d *Design) ChecksKeys() bool {
	return d.Index == RecordIndex && len(d.Merge.Key) > 0 && d.OutsideKey() != nil
}

// Records gives the number of records at the horizon, or 0 if the answers do not tell.
func (d *Design) Records() q.Count {
	w := d.Workload
	if w.Size.RecordsProjected == 0 && w.Records.Bytes > 0 {
		return max(1, q.Count(w.Size.Projected/w.Records.Bytes))
	}
	return w.Size.RecordsProjected
}

// IndexEntry gives the size of one entry of a record index.
func (d *Design) IndexEntry() q.Bytes {
	return q.Bytes(indexEntryBytes + max(0, d.Workload.Records.KeyBytes-usualKeyBytes))
}

func (d *Design) sizeIndex() {
	if d.Index == Bucket {
		each := d.Partitioning.BytesEach
		rule := because(fileGroups(int64(each), BucketSize), "%s in one partition, at %s a bucket.", each, BucketSize)
		d.Buckets = decide(d, q.DecideBuckets, rule, fileGroupCount, q.KeySizeProjected, q.KeyPartitionBy)
	} else {
		d.refuse(q.DecideBuckets, "the index is "+string(d.Index)+", which has no buckets", "remove the override, or override index to BUCKET")
	}
	if !d.Index.Record() {
		d.refuse(q.DecideIndexFileGroups, "the index is "+string(d.Index)+", which has no file groups of its own", "remove the override")
		return
	}

	records, where := int64(d.Records()), ""
	if d.Index == RecordIndex {
		records, where = ceilDiv(records, d.Partitioning.Count), " in one partition"
	}
	rule := because(fileGroups(cappedProduct(records, int64(d.IndexEntry())), IndexFileGroupSize),
		"%s records%s, at %d bytes an entry and %s a file group.", q.Count(records), where, int64(d.IndexEntry()), IndexFileGroupSize)
	if records == 0 {
		rule = because(int64(0), "Without a record count it is not pinned, and Hudi sizes the index for twice the first load.")
	}
	d.IndexFileGroups = decide(d, q.DecideIndexFileGroups, rule, fileGroupCount,
		q.KeySizeRecordsProjected, q.KeyRecordsBytes, q.KeyRecordsKeyBytes, q.KeySizeProjected)
}

func fileGroups(bytes int64, each q.Bytes) int64 {
	return min(MaxFileGroups, max(1, ceilDiv(bytes, int64(each))))
}
