package jobplan

import (
	"math"
	"strconv"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	q "example.com/hudigen/questionnaire"
)

// Purge is how a task takes rows out of the table, and then their bytes. Hudi runs each service around an empty commit.
type Purge struct {
	// Options are those of all its commits. The others are added to delete, to compact every log, to finish a pending clustering, and to clean.
	// Each is key=value: check would take a dictionary for the whole configuration of another writer.
	Options, Deleting, Compacting, Clustering, Cleaning []string
	// Partitions has the partition columns, as SQL.
	Partitions []string
	// RepeatsKeys means that rows may share a key and a partition.
	RepeatsKeys bool
	// LocksByFileSystem means that the release's lock manager takes Hadoop's file system.
	LocksByFileSystem bool
	// WatchesOthers means that the job lists other writers' deletes from the history, and so must look before that ends.
	WatchesOthers bool
	// Owed is a file under the table's path, which is there while a purge is unfinished.
	Owed string
	// SyncLeases is where a sync holds its lease, or "" if the table has no metadata of XTable's.
	SyncLeases string
	// Cost says what readers lose.
	Cost string
}

// PurgeFor gives nil for a design that neither erases nor expires.
func PurgeFor(d *design.Design) *Purge {
	if !d.Purges() {
		return nil
	}
	key := func(name string) string { return hudi.NameIn(d.Release(), name) }
	p := &Purge{
		Options: []string{
			// These commits store no place in the source, and must not push out the last one that does.
			hudi.ArchiveAutomatic + "=false",
			hudi.CompactInline + "=false", hudi.CompactScheduleInline + "=false", hudi.ClusterInline + "=false", hudi.ClusterScheduleInline + "=false",
		},
		Deleting:   []string{hudi.Operation + "=delete"},
		Clustering: []string{hudi.ClusterInline + "=true", hudi.ClusterAfterCommits + "=" + strconv.Itoa(math.MaxInt32)},
		Cleaning: []string{
			hudi.CleanAutomatic + "=true", key(hudi.CleanAfterCommits) + "=1", key(hudi.CleanIncremental) + "=false",
			key(hudi.CleanPolicy) + "=KEEP_LATEST_COMMITS", key(hudi.CleanCommits) + "=1",
		},
		Partitions: shape.Paths(d.Partitioning.Columns()), RepeatsKeys: !d.Mutable() && len(d.Merge.Key) > 0,
		LocksByFileSystem: d.HudiBefore(q.Hudi102), WatchesOthers: d.ListsErasures(), Owed: owedFile, Cost: purgeCost(d),
	}
	if d.NeedsXTable() {
		p.SyncLeases = syncLeases
	}
	if d.MetaFields == design.KeepMetaFields {
		p.Deleting = append(p.Deleting, hudi.RowsAreLocated+"=true")
	}
	if p.RepeatsKeys && !d.HudiBefore(q.Hudi111) {
		p.Deleting = append(p.Deleting, hudi.MergeHandle+"="+hudi.EveryRowMergeHandle)
	}
	if d.TableType == design.MergeOnRead {
		p.Compacting = []string{hudi.CompactInline + "=true", hudi.CompactAfterCommits + "=1", hudi.CompactionStrategy + "=" + hudi.UnboundedCompaction}
		if !d.HudiBefore(q.Hudi102) {
			p.Compacting = append(p.Compacting, hudi.ServicesIncremental+"=false")
		}
	}
	return p
}

func purgeCost(d *design.Design) string {
	sentences := []string{
		"Removing the bytes ends the whole table's history: time travel to any earlier moment is refused, and a running query may fail.",
		"An incremental reader that is behind loses the versions in between, or fails, so let it catch up first.",
	}
	if d.Merge.ChangeCapture {
		sentences = append(sentences, "The change logs go too, so a reader of changes must start again from a snapshot.")
	}
	if d.NeedsXTable() {
		sentences = append(sentences, "XTable's metadata goes too, so its readers have no table until bin/sync.sh has run.")
	}
	return strings.Join(sentences, " ")
}
