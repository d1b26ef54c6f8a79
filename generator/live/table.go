// Package live holds what the files of a live Hudi table show, as plain values. It judges nothing.
package live

import (
	"time"

	"example.com/hudigen/generator/hudi"
)

// Table is one table at one moment.
type Table struct {
	// Path is where it is, with no secret.
	Path string
	// Properties is its hoodie.properties, from which Name, Type and Version come.
	Properties hudi.Properties
	Name, Type string
	Version    int
	// ReadAt is when the timeline was listed.
	ReadAt time.Time
	// Offset is how far the writer's clock was ahead of UTC at the newest instant. Each time here is corrected already.
	Offset time.Duration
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
	// Locks are the files of the file-system lock and of the storage lock. The latter stays after its release.
	Locks []File
	// Leases are renewed by a job of ours for as long as it runs.
	Leases []File
}

// LeasePrefix starts the name of a lease, in the table's folder.
const LeasePrefix = ".hudigen-writer-"

// Trace is something that a writer left for an instant, with the time of its last change.
type Trace struct {
	Instant  string
	Modified time.Time
}

// File is a file, by its path below the table.
type File struct {
	Path     string
	Bytes    int64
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
