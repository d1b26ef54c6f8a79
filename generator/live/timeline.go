package live

import "time"

// Timeline is a table's active timeline.
type Timeline struct {
	// Instants are in the order in which they began, each once, in its furthest state.
	Instants []Instant
	// Files counts the timeline's files, which is up to three an instant.
	Files int
	// Damaged files could not be decoded. Their instants are there, without what the file would have said.
	Damaged []Damage
	Archive Archive
}

// Damage is a file that cannot be decoded, by its path below the table.
type Damage struct {
	Path string
	// Instant is empty for a file that is no instant's.
	Instant string
	Problem string
}

// Archive is what has left the active timeline. It is zero if nothing has.
type Archive struct {
	Files int
	Bytes int64
	// Modified is when instants were last archived.
	Modified time.Time
	// First and Last are the oldest and the newest archived instant. Table version 6 does not show them.
	First, Last string
}

// Action is what an instant does. A compaction and a clustering keep these names once they are
// complete, though their files then say commit and replacecommit.
type Action string

// The actions.
const (
	Commit        Action = "commit"
	DeltaCommit   Action = "deltacommit"
	ReplaceCommit Action = "replacecommit"
	Compaction    Action = "compaction"
	LogCompaction Action = "logcompaction"
	Clustering    Action = "clustering"
	Clean         Action = "clean"
	Rollback      Action = "rollback"
	Restore       Action = "restore"
	Savepoint     Action = "savepoint"
	Indexing      Action = "indexing"
)

// Ingests reports whether the action is a writer's, and not a table service's.
func (a Action) Ingests() bool { return a == Commit || a == DeltaCommit || a == ReplaceCommit }

// Writes reports whether the action writes data files.
func (a Action) Writes() bool {
	return a.Ingests() || a == Compaction || a == LogCompaction || a == Clustering
}

// State is how far an instant has come.
type State string

// The states.
const (
	Requested State = "requested"
	Inflight  State = "inflight"
	Completed State = "completed"
)

// Instant is one action on the timeline.
type Instant struct {
	// ID is Hudi's name for it, yyyyMMddHHmmssSSS on the writer's clock. A savepoint has the ID of the write that it keeps.
	ID     string
	Action Action
	State  State
	// CompletionID is the same for its end. Table version 6 has none.
	CompletionID string
	// Began is ID as a time. It is zero for an ID that is no date, as a bootstrap's and the metadata table's first.
	Began time.Time
	// Started is when it became inflight, which for an upsert is after its keys were looked up. It is zero
	// before then, and if the files have lost their times in a copy.
	Started time.Time
	// Ended is zero while it is pending. At table version 6 it is the completed file's time, or Began after such a copy.
	Ended time.Time
	// Modified is the time of its furthest state's file.
	Modified time.Time

	// Write is there for a completed action that writes.
	Write *Write
	// Cleaned is there for a completed clean.
	Cleaned *Cleaned
	// Saved is there for a completed savepoint.
	Saved *Saved
}

// Write is what a commit says of itself.
type Write struct {
	// Operation is Hudi's word: UPSERT, INSERT, BULK_INSERT, DELETE, INSERT_OVERWRITE, COMPACT, CLUSTER and so on.
	Operation string
	// Counts is the sum over Partitions.
	Counts
	// Partitions are in the order of their paths.
	Partitions []PartitionWrite
	// Replaced counts the file groups that it dropped.
	Replaced int
	// Schema is Avro's JSON, and may be empty.
	Schema string
}

// PartitionWrite is a commit's work in one partition.
type PartitionWrite struct {
	Path string
	Counts
}

// Counts adds up write statistics.
type Counts struct {
	// BaseFiles and LogFiles were written. NewGroups of the base files began a file group.
	BaseFiles, LogFiles, NewGroups int32
	// Bytes were written, LogBytes of them to log files.
	Bytes, LogBytes int64
	// Rows were written, those copied unchanged included.
	Rows                      int64
	Inserts, Updates, Deletes int64
	// Errors counts the rows that could not be written.
	Errors int64
}

// Add adds other counts to these.
func (c *Counts) Add(other Counts) {
	c.BaseFiles += other.BaseFiles
	c.LogFiles += other.LogFiles
	c.NewGroups += other.NewGroups
	c.Bytes += other.Bytes
	c.LogBytes += other.LogBytes
	c.Rows += other.Rows
	c.Inserts += other.Inserts
	c.Updates += other.Updates
	c.Deletes += other.Deletes
	c.Errors += other.Errors
}

// Cleaned is what a clean did.
type Cleaned struct {
	// EarliestRetained is the oldest instant that can still be read. A policy that counts versions leaves it empty.
	EarliestRetained string
}

// Saved is when a savepoint was made.
type Saved struct{ At time.Time }
