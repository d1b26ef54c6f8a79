package tables

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/live"
)

func (r *reader) listWriters(ctx context.Context) (live.Writers, error) {
	const heartbeatFolder, markerFolder = ".heartbeat", ".temp"
	found, err := r.walk(ctx, metaFolder, []string{heartbeatFolder, markerFolder}, func(int) {})
	heartbeats, markers := map[string]time.Time{}, map[string]time.Time{}
	for folder, files := range found {
		kind, below, _ := strings.Cut(strings.TrimPrefix(folder, metaFolder+"/"), "/")
		id, _, _ := strings.Cut(below, "/")
		for _, file := range files {
			if kind == heartbeatFolder && isID(file.Name) {
				heartbeats[file.Name] = file.Modified
			} else if kind == markerFolder && isID(id) && file.Modified.After(markers[id]) {
				markers[id] = file.Modified
			}
		}
	}
	return live.Writers{Heartbeats: traces(heartbeats), Markers: traces(markers)}, err
}

func traces(times map[string]time.Time) (sorted []live.Trace) {
	for _, id := range slices.Sorted(maps.Keys(times)) {
		sorted = append(sorted, live.Trace{Instant: id, Modified: times[id]})
	}
	return sorted
}
