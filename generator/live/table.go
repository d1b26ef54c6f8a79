// Package live holds what the files of a live Hudi table show, as plain values. It judges nothing.
package live

import (
	"time"

	"example.com/hudigen/generator/hudi"
)

// Table is one table at one moment. Its times are corrected for the writer's zone.
type Table struct {
	// Path is where it is, with no secret.
	Path string
	// Properties is its hoodie.properties, from which Name, Type and Version come.
	Properties hudi.Properties
	Name, Type string
	Version    int
	// ReadAt is when the timeline was listed.
	ReadAt time.Time
	// HashedBuckets means that it has a bucket index with consistent hashing, which its files' ids do not show.
	HashedBuckets bool

	Timeline Timeline
	Snapshot Snapshot
	Writers  Writers
	// Metadata is nil for a table that has no metadata table.
	Metadata *Metadata
}

// Writers holds what writers leave beside the timeline. It is listed a moment before, so it may name an instant that has just ended.
type Writers struct {
	// Heartbeats are renewed by a writer for as long as it works on the instant.
	Heartbeats []Trace
	// Markers name the files that a write has begun. They go when it ends or is rolled back.
	Markers []Trace
}

// Trace is something that a writer left for an instant, with the time of its last change.
type Trace struct {
	Instant  string
	Modified time.Time
}

// Metadata is the table in .hoodie/metadata. Its partitions are the indexes.
type Metadata struct {
	// Timeline has paths below the data table. At version 6, its own instants are a write's with three more digits.
	Timeline Timeline
	Snapshot Snapshot
}

// RecordIndex is the record index's file groups; none if there is no such index.
func (m *Metadata) RecordIndex() []FileGroup {
	if m != nil {
		for _, partition := range m.Snapshot.Partitions {
			if partition.Path == "record_index" {
				return partition.Groups
			}
		}
	}
	return nil
}
