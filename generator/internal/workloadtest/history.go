package workloadtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/live"
)

// History is a made-up table of a design, for the edges of inspect's judgement. golden/engine/findings has real ones.
type History struct {
	*live.Table
	// Now is when the last commit ended.
	Now time.Time
}

// InstantID gives the id of an instant that begins at a time.
func InstantID(at time.Time) string {
	return strings.Replace(at.Format("20060102150405.000"), ".", "", 1)
}

// Commits gives a table with so many commits a gap apart, and one file if there are any. Each takes a tenth of that, and inserts a thousand rows.
func Commits(d *design.Design, count int, gap time.Duration) *History {
	o := d.OneWay()
	h := &History{Now: time.Date(2030, 1, 31, 8, 0, 0, 0, time.UTC), Table: &live.Table{
		Path: "s3://lake/things", Name: o.TableName, Type: string(o.TableType), Version: o.TableVersion, Metadata: &live.Metadata{},
		Properties: hudi.Properties{
			hudi.TableOwnKey: strings.Join(o.Key, ","), hudi.OrderingFields: strings.Join(o.Ordering, ","), hudi.TableOwnIndexes: "files,record_index",
			hudi.TableOwnPartitions: strings.Join(d.Partitioning.Columns(), ","), hudi.BaseFileFormat: string(o.FileFormat),
			hudi.ChangeCapture: fmt.Sprint(o.ChangeCapture), hudi.PopulateMetadata: fmt.Sprint(o.MetaFields == design.KeepMetaFields),
		},
	}}
	const share = 10
	for n := range count {
		h.Add(live.Commit, time.Duration(count-1-n)*gap+gap/share, gap/share).Write = &live.Write{
			Operation: strings.ToUpper(string(d.Operation)), Counts: live.Counts{Inserts: 1000, Rows: 1000, Bytes: 100_000},
		}
	}
	h.Metadata.Timeline.Instants = []live.Instant{{ID: InstantID(h.Now), Action: live.DeltaCommit, State: live.Completed, Began: h.Now}}
	if count > 0 {
		h.Files("", 1, 1_000_000)
	}
	return h
}

// Add puts an instant on the timeline that began so long before Now. One that took no time is in flight.
func (h *History) Add(action live.Action, ago, took time.Duration) *live.Instant {
	began := h.Now.Add(-ago)
	instant := live.Instant{ID: InstantID(began), Action: action, State: live.Inflight, Began: began, Modified: began}
	if took > 0 {
		instant.State, instant.Started, instant.Ended, instant.CompletionID = live.Completed, began.Add(took/2), began.Add(took), InstantID(began.Add(took))
	}
	at, _ := slices.BinarySearchFunc(h.Timeline.Instants, instant.ID, func(i live.Instant, id string) int { return strings.Compare(i.ID, id) })
	h.Timeline.Instants = slices.Insert(h.Timeline.Instants, at, instant)
	h.Timeline.Files += 3
	return &h.Timeline.Instants[at]
}

// Files gives a partition so many old base files of a size, in which a row takes 100 bytes.
func (h *History) Files(path string, count int, bytes int64) *live.Partition {
	p := live.Partition{Path: path}
	for n := range count {
		p.Groups = append(p.Groups, live.FileGroup{ID: fmt.Sprintf("f%d-0", n), Base: &live.DataFile{Instant: "2020", Bytes: bytes, Rows: bytes / 100}})
	}
	if len(h.Snapshot.Partitions) == 1 && h.Snapshot.Partitions[0].Path == "" {
		h.Snapshot.Partitions = nil
	}
	h.Snapshot.Partitions = append(h.Snapshot.Partitions, p)
	return &h.Snapshot.Partitions[len(h.Snapshot.Partitions)-1]
}

// Each changes every completed commit.
func (h *History) Each(change func(n int, commit *live.Instant)) {
	for n := range h.Timeline.Instants {
		if i := &h.Timeline.Instants[n]; i.Write != nil {
			change(n, i)
		}
	}
}
