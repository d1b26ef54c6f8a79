package jobplan

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
)

// Deleted is how a job remembers hard deletes. Hudi keeps nothing of a deleted row, so an older version would bring it back.
// The list is Parquet files of Schema. It is written before the commit, since a batch is not always offered again after it.
type Deleted struct {
	// Folder is under the table's path. Outside .hoodie, Hudi would take it for a partition.
	Folder, Schema string
	// Key, Values and Marked are SQL over a row: a digest of its key, its ordering as texts, and whether it is a delete.
	Key, Values, Marked string
	// Place is a digest of its partition, or null if the index finds a key anywhere. It is apart from Key, since the index may change.
	Place string
	// Ordering has the columns, as SQL.
	Ordering []string
	// Filters means that the job drops the versions that the list outdates. That includes one with the delete's own ordering value,
	// unless the delete came in one batch with such a version, as half of an update. In a Backfill, that too is old.
	Filters, Backfill bool
	// MergeFiles files of under SmallBytes are merged into one.
	MergeFiles, SmallBytes int
}

// DeletedFor gives the list of a design's jobs, or nil if they keep none.
func DeletedFor(d *design.Design) *Deleted {
	if !d.RemembersDeletes() {
		return nil
	}
	hashed := func(names []string) string {
		return "sha2(concat_ws(',', " + each(names, "hex(string(%s))", ", ") + "), 256)"
	}
	place := "string(NULL)"
	if !d.Index.Global() && d.Partitioning.Partitioned() {
		place = hashed(d.Partitioning.Columns())
	}
	return &Deleted{
		Folder: ".hoodie/hudigen/deleted", Schema: "hudigen_key string, hudigen_place string, hudigen_ordering array<string>, hudigen_alone boolean",
		Key: hashed(d.Merge.Key), Place: place,
		Values: "array(" + each(d.Merge.Ordering, "string(%s)", ", ") + ")", Marked: shape.Marked(d.Merge.Marker),
		Ordering: shape.Paths(d.Merge.Ordering), Filters: !d.ComesInOrder(), MergeFiles: 50, SmallBytes: 32_000_000,
	}
}
