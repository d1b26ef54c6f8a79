package hudi

// Keys that tell how far a table's upkeep may lag.
const (
	ArchiveAutomatic     = "hoodie.archive.automatic"
	MetadataCompactAfter = "hoodie.metadata.compact.max.delta.commits"
	RecordIndexGroupSize = "hoodie.metadata.record.index.max.filegroup.size"
	FlinkCompactTrigger  = "compaction.trigger.strategy"
)

// FilesPartition is how TableOwnIndexes lists the metadata table's listing of files.
const FilesPartition = "files"
