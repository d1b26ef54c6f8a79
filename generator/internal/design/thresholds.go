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
	// defaultSize stands in for a prototype's unknown size.
	defaultSize = 10 * q.GB

	// SmallTable is the size below which joining each batch against the stored
	// keys costs less than keeping an index.
	SmallTable = 100 * q.GB
	// largeTable is the size from which rewriting files or scanning keys dominates a write.
	largeTable = q.TB
	// unpartitionedLimit is the size from which scans need partitions to prune.
	unpartitionedLimit = 500 * q.GB
	// unpartitionedLookupLimit is the same for reads by key, which the index prunes.
	unpartitionedLookupLimit = 2 * q.TB
	// SmallPartition is the size below which a partition cannot fill one file.
	SmallPartition = 100 * q.MB
	// smallFilesLimit is the size from which an append-only table must merge its small files.
	smallFilesLimit = 500 * q.GB
	// smallFilesCadence is the cadence below which commits alone pile up small files.
	smallFilesCadence = time.Hour
	// flinkCadence is the cadence below which Spark's start-up for each batch dominates.
	flinkCadence = 5 * time.Minute

	// BucketSize is what one bucket, a single file group, should hold.
	BucketSize = 2 * q.GB
	// IndexFileGroupSize is what one file group of a record index should hold.
	IndexFileGroupSize = 500 * q.MB
	// MaxFileGroups is the most buckets or index file groups that Hudi's file names can number.
	MaxFileGroups = 99_999_999
	// indexEntryBytes is one entry of a record index whose key has usualKeyBytes.
	indexEntryBytes = 50
	// usualKeyBytes is the length of a UUID as text.
	usualKeyBytes = 36
	// tinyRecord is the record size below which the meta fields are a large share of a row.
	tinyRecord = 200 * q.Bytes(1)

	// SafeCommits keeps the active timeline, at about six entries a commit,
	// well under the 5,000 entries at which it slows down.
	SafeCommits = 500
	// defaultLookback covers a reader that is down for a weekend.
	defaultLookback = 48 * time.Hour
	// DefaultRetainedCommits is what Hudi's cleaner keeps unless told otherwise.
	DefaultRetainedCommits = 10
	// minActiveCommits is the least that archival leaves on the active timeline.
	minActiveCommits = 100
	// CommitsPerCompaction is Hudi's default, which the design keeps.
	CommitsPerCompaction = 5
	// CommitsPerClustering is Hudi's default, which the design keeps.
	CommitsPerClustering = 4
)
