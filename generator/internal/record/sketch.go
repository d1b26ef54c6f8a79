package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Sketch tells the workload as a Hudi table, and teaches the ideas on the way.
// Each entry is a paragraph of plain text.
func Sketch(d *design.Design) []string {
	return []string{
		fmt.Sprintf("Your rows come from %s, and %s would write them %s. A Hudi table is a directory of Parquet files with a log beside them, "+
			"the timeline. Each write is one commit on it: readers see all of a commit or none of it, and one that fails is rolled back.",
			source(d), writer(d), cadence(d)),
		sketchRows(d), sketchFiles(d), sketchType(d), sketchReads(d),
		"Choose " + either(d.Mutable(), "the key, the ordering field and the partitioning", "the partitioning, and any key,") +
			" with care: a change there means writing a new table. Most other settings can change between two runs.",
	}
}

func sketchRows(d *design.Design) string {
	m := d.Merge
	if !d.Mutable() {
		what := map[q.Delivery]string{
			q.Partitions: "Each run replaces whole partitions", q.Snapshot: "Each run replaces the whole table", q.Changes: "Your rows are only ever added",
		}[d.W.Source.Delivers]
		return what + ", so you can skip the three things that updates need: a record key that names a row, an ordering field that says " +
			"which version is newer, and an index that finds a key's file. " + either(len(m.Key) == 0, "Hudi makes up a key for each row.", "Your key is stored, but never looked up.")
	}
	key := either(len(m.Key) == 0, "such as an order's id", "here "+and(m.Key))
	ordering := either(len(m.Ordering) == 0, "such as the time of the last change", "here "+and(m.Ordering))
	return fmt.Sprintf("Your rows change, so each needs a record key that names it, %s. When two versions of a row meet, the ordering field, %s, "+
		"decides: the larger value wins, even if it came first. To find the file that holds a key, the writer asks an index. "+
		"A small table can simply read its own keys; from about %s it pays to keep a map of them.", key, ordering, design.SmallTable)
}

func sketchFiles(d *design.Design) string {
	text := "Rows live in file groups. A write never changes a file: it adds a new version of the group, called a file slice, and the cleaner " +
		"removes old slices later, here after " + spanOf(d.Retention.Lookback) + ". "
	switch {
	case d.Clustering != design.NoService:
		text += "Commits this frequent leave many small files, so a service called clustering merges them."
	case !d.Mutable() && d.W.Source.Delivers != q.Changes:
		text += "The files that a run replaces stay until then, so a bad run can be undone."
	case d.Mutable():
		text += "A key stays in its file group, so an update touches only that one."
	}
	return strings.TrimSpace(text)
}

func sketchType(d *design.Design) string {
	decision, _ := d.Decision(q.DecideTableType)
	return "There are two table types. Copy-on-write rewrites a file to change a row in it, so writes cost more and reads are plain. " +
		"Merge-on-read appends the change to a log, which readers merge until compaction folds it in. " +
		fmt.Sprintf("Yours would start as %s. %s", typeNames[d.TableType], either(decision.OverrideReason == "", decision.Reason, "That is your override."))
}

func sketchReads(d *design.Design) string {
	return "You can read it in three ways. A snapshot query sees the table as of the latest commit, or of an earlier one. " +
		"An incremental query gives only the rows written since a commit, so the next job need not scan everything. " +
		"A read-optimized query skips the logs of a merge-on-read table" +
		either(d.TableType == design.MergeOnRead, ": it is quicker, and as old as the last compaction.", "; on yours it is the same as a snapshot.")
}
