package design

import (
	"time"

	q "example.com/hudigen/questionnaire"
)

// Day and Year are the calendar that estimates use.
const (
	Day  = 24 * time.Hour
	Year = 365 * Day
)

const (
	// Horizon is how far ahead sizes and partition counts look.
	Horizon = 3 * Year
	// DefaultSize stands in for a prototype's unknown size.
	DefaultSize = 10 * q.GB

	// SmallTable is the size below which joining each batch against the stored
	// keys costs less than keeping an index.
	SmallTable = 100 * q.GB
	// LargeTable is the size from which rewriting files or scanning keys dominates a write.
	LargeTable = q.TB
	// UnpartitionedLimit is the size from which scans need partitions to prune.
	UnpartitionedLimit = 500 * q.GB
	// UnpartitionedLookupLimit is the same for reads by key, which the index prunes.
	UnpartitionedLookupLimit = 2 * q.TB
	// SmallPartition is the size below which a partition cannot fill one file.
	SmallPartition = 100 * q.MB
	// SmallFilesLimit is the size from which an append-only table must merge its small files.
	SmallFilesLimit = 500 * q.GB
	// SmallFilesCadence is the cadence below which commits alone pile up small files.
	SmallFilesCadence = time.Hour
	// FlinkCadence is the cadence below which Spark's start-up for each batch dominates.
	FlinkCadence = 5 * time.Minute

	// BucketSize is what one bucket, a single file group, should hold.
	BucketSize = 2 * q.GB
	// IndexFileGroupSize is what one file group of a record index should hold.
	IndexFileGroupSize = 500 * q.MB
	// IndexEntryBytes is one entry of a record index whose key has UsualKeyBytes.
	IndexEntryBytes = 50
	// UsualKeyBytes is the length of a UUID as text.
	UsualKeyBytes = 36
	// TinyRecord is the record size below which the meta fields are a large share of a row.
	TinyRecord = 200 * q.Bytes(1)

	// SafeCommits keeps the active timeline, at about six entries a commit,
	// well under the 5,000 entries at which it slows down.
	SafeCommits = 500
	// DefaultLookback covers a reader that is down for a weekend.
	DefaultLookback = 48 * time.Hour
	// DefaultRetainedCommits is what Hudi's cleaner keeps unless told otherwise.
	DefaultRetainedCommits = 10
	// MinActiveCommits is the least that archival leaves on the active timeline.
	MinActiveCommits = 100
	// CommitsPerCompaction is Hudi's default, which the design keeps.
	CommitsPerCompaction = 5
	// CommitsPerClustering is Hudi's default, which the design keeps.
	CommitsPerClustering = 4
)
