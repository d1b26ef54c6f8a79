package jobplan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	q "example.com/hudigen/questionnaire"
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
	// Tied is the refusal of a row that has its delete's ordering value, and differs from it in more than the columns of NotContent.
	Tied       string
	NotContent []string
	// Erased is set if another writer deletes rows, and the job lists those too.
	Erased *Erased
	// MergeFiles files of under SmallBytes are merged into one.
	MergeFiles, SmallBytes int
}

// Erased is how a job finds the keys that another writer has deleted: it compares the table with what it was before such a commit.
type Erased struct {
	// Key is the option that marks the pipeline's own commits, by the instant up to which it has looked. Hudi stores the options under Prefix.
	Key, PrefixKey, Prefix, AsOfKey string
	// Removing matches the operations that take rows away uncounted, and Tidying those that count the deletes of earlier commits.
	Removing, Tidying string
	// Entry makes a line of the list from a stored row, and Same matches two such lines, was and has.
	Entry []string
	Same  string
	// Watched is a file that says that commits have been marked, so that the job stops with Lapsed once the timeline has none.
	Watched, Lapsed string
}

// DeletedFor gives the list of a design's jobs, or nil if they keep none.
func DeletedFor(d *design.Design) *Deleted {
	if !d.RemembersDeletes() {
		return nil
	}
	hashed := func(names []string) string {
		return "sha2(concat_ws(',', " + each(names, "hex(string(%s))") + "), 256)"
	}
	place := "string(NULL)"
	if !d.Index.Global() && d.Partitioning.Partitioned() {
		place = hashed(d.Partitioning.Columns())
	}
	list := &Deleted{
		Folder: ".hoodie/hudigen/deleted", Schema: "hudigen_key string, hudigen_place string, hudigen_ordering array<string>, hudigen_alone boolean, hudigen_row string",
		Key: hashed(d.Merge.Key), Place: place,
		Values: "array(" + each(d.Merge.Ordering, "string(%s)") + ")", Marked: shape.Marked(d.Merge.Marker),
		Ordering: shape.Paths(d.Merge.Ordering), Filters: !d.ComesInOrder(), MergeFiles: 50, SmallBytes: 32_000_000,
		NotContent: notContent(d), Tied: sqltemplate.Stop("tied with delete"),
	}
	if d.ListsErasures() {
		list.Erased = &Erased{
			Key: commitPrefix + "looked", PrefixKey: hudi.CommitMetaPrefix, Prefix: commitPrefix, AsOfKey: hudi.AsOfInstant,
			Removing: "DELETE|OVERWRITE", Tidying: "COMPACT|CLUSTER",
			Entry:   []string{list.Key + " AS hudigen_key", list.Place + " AS hudigen_place", list.Values + " AS hudigen_ordering", "true AS hudigen_alone"},
			Same:    "was.hudigen_key = has.hudigen_key AND was.hudigen_place <=> has.hudigen_place",
			Watched: ".hoodie/hudigen/watched", Lapsed: sqltemplate.Stop("erasures lapsed"),
		}
	}
	return list
}

// notContent names the columns that mark a delete, and those that may differ when a row is read again.
func notContent(d *design.Design) []string {
	names := append(d.SourcelessColumns(), design.DeletedColumn, d.Merge.Marker.Column)
	for _, level := range d.Partitioning.Computed() {
		if level.From == q.Arrival {
			names = append(names, level.Column)
		}
	}
	return names
}
