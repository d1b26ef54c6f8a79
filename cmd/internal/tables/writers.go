package tables

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// listWriters takes the files in the table's own folder, where our jobs keep their leases.
func (r *reader) listWriters(ctx context.Context, top []store.File) (writers live.Writers, err error) {
	found, err := r.walk(ctx, metaFolder, []string{".heartbeat", ".temp", ".locks", ".aux"}, func(int) {})
	if err != nil {
		return writers, err
	}
	meta, err := r.store.List(ctx, r.key(metaFolder))
	if err != nil {
		return writers, err
	}
	found[metaFolder] = meta.Files
	heartbeats, markers := map[string]time.Time{}, map[string]time.Time{}
	for folder, files := range found {
		kind, below, _ := strings.Cut(strings.TrimPrefix(folder+"/", metaFolder+"/"), "/")
		id, _, _ := strings.Cut(below, "/")
		for _, file := range files {
			switch {
			case kind == ".heartbeat" && isID(file.Name):
				heartbeats[file.Name] = file.Modified
			case kind == ".temp" && isID(id) && file.Modified.After(markers[id]):
				markers[id] = file.Modified
			case (kind == "" || kind == ".aux") && file.Name == "lock", kind == ".locks" && file.Name == "table_lock.json":
				writers.Locks = append(writers.Locks, live.File{Path: path.Join(folder, file.Name), Bytes: file.Bytes, Modified: file.Modified})
			}
		}
	}
	for _, file := range top {
		if strings.HasPrefix(file.Name, live.LeasePrefix) {
			writers.Leases = append(writers.Leases, live.File{Path: file.Name, Bytes: file.Bytes, Modified: file.Modified})
		}
	}
	for _, files := range [][]live.File{writers.Locks, writers.Leases} {
		slices.SortFunc(files, func(a, b live.File) int { return cmp.Compare(a.Path, b.Path) })
	}
	writers.Heartbeats, writers.Markers = traces(heartbeats), traces(markers)
	return writers, nil
}

func traces(times map[string]time.Time) (sorted []live.Trace) {
	for _, id := range slices.Sorted(maps.Keys(times)) {
		sorted = append(sorted, live.Trace{Instant: id, Modified: times[id]})
	}
	return sorted
}
