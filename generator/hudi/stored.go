package hudi

// What hoodie.properties calls the settings that a writer spells otherwise.
const (
	TableOwnVersion       = "hoodie.table.version"
	TableOwnKey           = "hoodie.table.recordkey.fields"
	TableOwnPartitions    = "hoodie.table.partition.fields"
	TableOwnPrecombine    = "hoodie.table.precombine.field"
	TableOwnGenerator     = "hoodie.table.keygenerator.class"
	TableOwnGeneratorType = "hoodie.table.keygenerator.type"
	TableOwnPayload       = "hoodie.compaction.payload.class"
	TableOwnLegacyPayload = "hoodie.table.legacy.payload.class"
	TableOwnMergeMode     = "hoodie.record.merge.mode"
	TableOwnPartialMode   = "hoodie.table.partial.update.mode"
	TableOwnIndexes       = "hoodie.table.metadata.partitions"
)

// More of what hoodie.properties stores.
const (
	TableOwnFirstVersion = "hoodie.table.initial.version"
	TableOwnDatabase     = "hoodie.database.name"
	TableOwnStrategy     = "hoodie.record.merge.strategy.id"
	TableOwnChecksum     = "hoodie.table.checksum"
	TableOwnArchive      = "hoodie.archivelog.folder"
	TableOwnTimeline     = "hoodie.timeline.path"
	TableOwnHistory      = "hoodie.timeline.history.path"
	TableOwnLayout       = "hoodie.timeline.layout.version"
	TableOwnSchema       = "hoodie.table.create.schema"
	TableOwnMergePrefix  = "hoodie.record.merge.property."
)
