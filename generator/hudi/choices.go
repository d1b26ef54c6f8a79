package hudi

// The choices of MergeMode.
const (
	CommitTimeOrdering = "COMMIT_TIME_ORDERING"
	EventTimeOrdering  = "EVENT_TIME_ORDERING"
	CustomMerging      = "CUSTOM"
)

// The choices of CleanPolicy.
const (
	KeepCommits  = "KEEP_LATEST_COMMITS"
	KeepHours    = "KEEP_LATEST_BY_HOURS"
	KeepVersions = "KEEP_LATEST_FILE_VERSIONS"
)

// RecordIndexPartition is how TableOwnIndexes lists a record index.
const RecordIndexPartition = "record_index"
