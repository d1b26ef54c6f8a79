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
	Path     *string `json:"path"`
	Previous *string `json:"prevCommit"`
	Rows     *int64  `json:"numWrites"`
	Inserts  *int64  `json:"numInserts"`
	Updates  *int64  `json:"numUpdateWrites"`
	Deletes  *int64  `json:"numDeletes"`
	Errors   *int64  `json:"totalWriteErrors"`
	Bytes    *int64  `json:"totalWriteBytes"`
	Size     *int64  `json:"fileSizeInBytes"`
}

func (f *commitFile) content(d *decoder) *content {
	stats := value(f.Stats)
	write := &live.Write{Operation: value(f.Operation), Schema: d.intern(value(f.Extra)["schema"])}
	c := &content{told: live.Instant{Write: write}}
	c.told.Action = map[string]live.Action{"CLUSTER": live.Clustering, "COMPACT": live.Compaction}[write.Operation]

	write.Partitions = make([]live.PartitionWrite, 0, len(stats))
	for _, partition := range slices.Sorted(maps.Keys(stats)) {
		sum := live.PartitionWrite{Path: d.intern(partition)}
		for _, stat := range stats[partition] {
			name := path.Base(value(stat.Path))
			counts := stat.counts(name)
			sum.Add(counts)
			file := written{sum.Path, strings.Clone(name), value(stat.Size), counts.Rows}
			if counts.LogFiles > 0 {
				file.rows = counts.Inserts
			}
			c.written = append(c.written, file)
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
		counts.LogFiles, counts.LogBytes = 1, counts.Bytes
	case cmp.Or(value(s.Previous), "null") == "null":
		counts.BaseFiles, counts.NewGroups = 1, 1
	default:
		counts.BaseFiles = 1
	}
	return counts
}

// cleanFile is HoodieCleanMetadata.
type cleanFile struct {
	Earliest string `json:"earliestCommitToRetain"`
}

func (f *cleanFile) content(*decoder) *content {
	return &content{told: live.Instant{Cleaned: &live.Cleaned{EarliestRetained: f.Earliest}}}
}

// savepointFile is HoodieSavepointMetadata.
type savepointFile struct {
	At int64 `json:"savepointedAt"`
}

func (f *savepointFile) content(*decoder) *content {
	return &content{told: live.Instant{Saved: &live.Saved{At: time.UnixMilli(f.At).UTC()}}}
}

// planFile is HoodieCompactionPlan or HoodieRequestedReplaceMetadata. Any other file decodes to an empty one, if it is whole.
type planFile struct {
	Operations *[]plannedSlice `json:"operations"`
	Clustering *struct {
		Groups *[]struct {
			Slices *[]plannedSlice `json:"slices"`
		} `json:"inputGroups"`
	} `json:"clusteringPlan"`
}

type plannedSlice struct {
	Partition *string `json:"partitionPath"`
	ID        *string `json:"fileId"`
}

func (f *planFile) content(*decoder) *content {
	c, planned := &content{}, value(f.Operations)
	if f.Clustering != nil {
		c.told.Action = live.Clustering
		for _, group := range value(f.Clustering.Groups) {
			planned = append(planned, value(group.Slices)...)
		}
	}
	for _, slice := range planned {
		c.groups = append(c.groups, groupID{value(slice.Partition), value(slice.ID)})
	}
	return c
}
