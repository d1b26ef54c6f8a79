package tables

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/live"
)

// content is what is kept of a timeline file.
type content struct {
	// told has the fields that come from the file. Its action is set if only the file shows it.
	told    live.Instant
	written []written
	// groups are those that a commit replaced, or that a plan is to rewrite.
	groups  []groupID
	problem string
}

type groupID struct{ partition, id string }

// written is a file as its commit has it.
type written struct {
	partition, name string
	bytes, rows     int64
}

// value reads a field that Hudi may leave null.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}

func (d *decoder) decode(action live.Action, done bool, data []byte) (*content, error) {
	var file interface{ content(*decoder) *content }
	switch {
	case done && action.Writes():
		file = &commitFile{}
	case done && action == live.Clean:
		file = &cleanFile{}
	case done && action == live.Savepoint:
		file = &savepointFile{}
	case action == live.Rollback, action == live.Restore:
		file = &undoFile{}
	case action == live.ReplaceCommit && len(data) == 0: // An overwrite has no plan.
		return &content{}, nil
	default:
		file = &planFile{}
	}
	if err := d.unmarshal(data, file); err != nil {
		return nil, err
	}
	return file.content(d), nil
}

// commitFile is HoodieCommitMetadata, or HoodieReplaceCommitMetadata.
type commitFile struct {
	Stats     *map[string][]writeStat `json:"partitionToWriteStats"`
	Replaced  *map[string][]string    `json:"partitionToReplaceFileIds"`
	Extra     *map[string]string      `json:"extraMetadata"`
	Operation *string                 `json:"operationType"`
}

type writeStat struct {
	Path         *string `json:"path"`
	Previous     *string `json:"prevCommit"`
	Rows         *int64  `json:"numWrites"`
	Inserts      *int64  `json:"numInserts"`
	Updates      *int64  `json:"numUpdateWrites"`
	Deletes      *int64  `json:"numDeletes"`
	Errors       *int64  `json:"totalWriteErrors"`
	Bytes        *int64  `json:"totalWriteBytes"`
	Size         *int64  `json:"fileSizeInBytes"`
	MinEventTime *int64  `json:"minEventTime"`
	MaxEventTime *int64  `json:"maxEventTime"`
	Runtime      *struct {
		Scan   *int64 `json:"totalScanTime"`
		Create *int64 `json:"totalCreateTime"`
		Upsert *int64 `json:"totalUpsertTime"`
	} `json:"runtimeStats"`
}

func (f *commitFile) content(d *decoder) *content {
	extra, stats := value(f.Extra), value(f.Stats)
	write := &live.Write{Operation: value(f.Operation), Schema: d.intern(extra["schema"])}
	if delete(extra, "schema"); len(extra) > 0 {
		write.Extra = extra
	}
	c := &content{told: live.Instant{Write: write}}
	c.told.Action = map[string]live.Action{"CLUSTER": live.Clustering, "COMPACT": live.Compaction}[write.Operation]

	write.Partitions = make([]live.PartitionWrite, 0, len(stats))
	for _, partition := range slices.Sorted(maps.Keys(stats)) {
		sum := live.PartitionWrite{Path: d.intern(partition)}
		for _, stat := range stats[partition] {
			name := path.Base(value(stat.Path))
			if stat.Path != nil {
				c.written = append(c.written, written{sum.Path, strings.Clone(name), value(stat.Size), value(stat.Rows)})
			}
			sum.Add(stat.counts(name))
			stat.addTimes(write)
		}
		if len(stats[partition]) > 0 {
			write.Add(sum.Counts)
			write.Partitions = append(write.Partitions, sum)
		}
	}
	for partition, ids := range value(f.Replaced) {
		for _, id := range ids {
			c.groups = append(c.groups, groupID{partition, id})
		}
	}
	write.Replaced = len(c.groups)
	return c
}

func (s writeStat) counts(name string) live.Counts {
	counts := live.Counts{
		Bytes: value(s.Bytes), Rows: value(s.Rows), Errors: value(s.Errors),
		Inserts: value(s.Inserts), Updates: value(s.Updates), Deletes: value(s.Deletes),
	}
	file, ok := parseDataName(name)
	switch {
	case !ok:
	case file.log:
		counts.LogFiles, counts.LogBytes, counts.LogRows = 1, counts.Bytes, counts.Rows
	case cmp.Or(value(s.Previous), "null") == "null":
		counts.BaseFiles, counts.NewGroups = 1, 1
	default:
		counts.BaseFiles = 1
	}
	return counts
}

func (s writeStat) addTimes(write *live.Write) {
	if s.Runtime != nil {
		write.Scan += time.Duration(value(s.Runtime.Scan)) * time.Millisecond
		write.Create += time.Duration(value(s.Runtime.Create)) * time.Millisecond
		write.Upsert += time.Duration(value(s.Runtime.Upsert)) * time.Millisecond
	}
	if at := time.UnixMilli(value(s.MinEventTime)).UTC(); s.MinEventTime != nil && (write.MinEventTime.IsZero() || at.Before(write.MinEventTime)) {
		write.MinEventTime = at
	}
	if at := time.UnixMilli(value(s.MaxEventTime)).UTC(); s.MaxEventTime != nil && at.After(write.MaxEventTime) {
		write.MaxEventTime = at
	}
}

// cleanFile is HoodieCleanMetadata.
type cleanFile struct {
	Earliest string `json:"earliestCommitToRetain"`
	Files    int    `json:"totalFilesDeleted"`
	Millis   int64  `json:"timeTakenInMillis"`
}

func (f *cleanFile) content(*decoder) *content {
	return &content{told: live.Instant{Cleaned: &live.Cleaned{EarliestRetained: f.Earliest, Files: f.Files, Took: time.Duration(f.Millis) * time.Millisecond}}}
}

// savepointFile is HoodieSavepointMetadata.
type savepointFile struct {
	By      string `json:"savepointedBy"`
	At      int64  `json:"savepointedAt"`
	Comment string `json:"comments"`
}

func (f *savepointFile) content(*decoder) *content {
	return &content{told: live.Instant{Saved: &live.Saved{At: time.UnixMilli(f.At).UTC(), By: f.By, Comment: f.Comment}}}
}

// undoFile is HoodieRollbackPlan, HoodieRollbackMetadata or HoodieRestoreMetadata. Of a restore's plan nothing is kept.
type undoFile struct {
	Planned *struct {
		ID string `json:"commitTime"`
	} `json:"instantToRollback"`
	rollbackFile
	Restored map[string][]*rollbackFile `json:"hoodieRestoreMetadata"`
}

type rollbackFile struct {
	Instants []string `json:"commitsRollback"`
	Files    int      `json:"totalFilesDeleted"`
}

func (f *undoFile) content(*decoder) *content {
	undone := &live.Undone{Instants: f.Instants, Files: f.Files}
	if f.Planned != nil {
		undone.Instants = []string{f.Planned.ID}
	}
	for _, id := range slices.Sorted(maps.Keys(f.Restored)) {
		undone.Instants = append(undone.Instants, id)
		for _, rollback := range f.Restored[id] {
			undone.Files += value(rollback).Files
		}
	}
	return &content{told: live.Instant{Undone: undone}}
}

// planFile is HoodieCompactionPlan or HoodieRequestedReplaceMetadata. Of a clean's plan nothing is kept.
type planFile struct {
	Operations *[]plannedSlice `json:"operations"`
	Clustering *struct {
		Groups *[]struct {
			Slices *[]plannedSlice `json:"slices"`
		} `json:"inputGroups"`
	} `json:"clusteringPlan"`
}

type plannedSlice struct {
	Partition *string   `json:"partitionPath"`
	ID        *string   `json:"fileId"`
	Logs      *[]string `json:"deltaFilePaths"`
}

func (f *planFile) content(*decoder) *content {
	c, planned := &content{}, value(f.Operations)
	if f.Clustering != nil {
		c.told.Action = live.Clustering
		for _, group := range value(f.Clustering.Groups) {
			planned = append(planned, value(group.Slices)...)
		}
	}
	if f.Operations != nil || f.Clustering != nil {
		c.told.Plan = &live.Plan{Groups: len(planned)}
	}
	for _, slice := range planned {
		c.groups = append(c.groups, groupID{value(slice.Partition), value(slice.ID)})
		c.told.Plan.LogFiles += len(value(slice.Logs))
	}
	return c
}
