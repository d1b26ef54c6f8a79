package design

// Archetype picks the blueprint.
type Archetype string

// The archetypes.
const (
	Event     Archetype = "event"
	Dimension Archetype = "dimension"
	Fact      Archetype = "fact"
)

// TableType is how Hudi stores an update.
type TableType string

// The table types.
const (
	CopyOnWrite TableType = "COPY_ON_WRITE"
	MergeOnRead TableType = "MERGE_ON_READ"
)

// Operation is what a commit does with its rows.
type Operation string

// The operations.
const (
	Upsert               Operation = "upsert"
	Insert               Operation = "insert"
	BulkInsert           Operation = "bulk_insert"
	InsertOverwrite      Operation = "insert_overwrite"
	InsertOverwriteTable Operation = "insert_overwrite_table"
)

// Service is where compaction or clustering runs.
type Service string

// The places for a service. Only compaction can stand alone.
const (
	NoService  Service = "none"
	Inline     Service = "inline"
	Async      Service = "async"
	Standalone Service = "standalone"
)

// Index is how a write finds the file that holds a key.
type Index string

// The indexes.
const (
	Simple            Index = "SIMPLE"
	GlobalSimple      Index = "GLOBAL_SIMPLE"
	Bloom             Index = "BLOOM"
	GlobalBloom       Index = "GLOBAL_BLOOM"
	Bucket            Index = "BUCKET"
	RecordIndex       Index = "RECORD_LEVEL_INDEX"
	GlobalRecordIndex Index = "GLOBAL_RECORD_LEVEL_INDEX"
)

// Global reports whether i looks for a key in every partition.
func (i Index) Global() bool { return i == GlobalSimple || i == GlobalBloom || i == GlobalRecordIndex }

// Record reports whether i is kept in the metadata table.
func (i Index) Record() bool { return i == RecordIndex || i == GlobalRecordIndex }

// MetaFields says whether each row carries Hudi's five bookkeeping columns.
type MetaFields string

// The choices for meta fields.
const (
	KeepMetaFields MetaFields = "keep"
	DropMetaFields MetaFields = "drop"
)

// FileFormat is the format of the base files.
type FileFormat string

// The file formats.
const (
	Parquet FileFormat = "parquet"
	ORC     FileFormat = "orc"
)

// Concurrency is how writers keep out of each other's way.
type Concurrency string

// The concurrency modes.
const (
	SingleWriter Concurrency = "SINGLE_WRITER"
	Optimistic   Concurrency = "OPTIMISTIC_CONCURRENCY_CONTROL"
	NonBlocking  Concurrency = "NON_BLOCKING_CONCURRENCY_CONTROL"
)

// Lock is the provider of the table's lock.
type Lock string

// The lock providers.
const (
	NoLock         Lock = "none"
	DynamoDBLock   Lock = "dynamodb"
	ZooKeeperLock  Lock = "zookeeper"
	HiveLock       Lock = "hive"
	StorageLock    Lock = "storage"
	FileSystemLock Lock = "filesystem"
	InProcessLock  Lock = "in-process"
)

// The values that an override may name, for each decision that has a fixed set.
var (
	TableVersions = []string{"6", "8", "9"}
	TableTypes    = []TableType{CopyOnWrite, MergeOnRead}
	Operations    = []Operation{Upsert, Insert, BulkInsert, InsertOverwrite, InsertOverwriteTable}
	Compactions   = []Service{NoService, Inline, Async, Standalone}
	Clusterings   = []Service{NoService, Inline, Async}
	Indexes       = []Index{Simple, GlobalSimple, Bloom, GlobalBloom, Bucket, RecordIndex, GlobalRecordIndex}
	MetaFieldUses = []MetaFields{KeepMetaFields, DropMetaFields}
	FileFormats   = []FileFormat{Parquet, ORC}
	Concurrencies = []Concurrency{SingleWriter, Optimistic, NonBlocking}
	Locks         = []Lock{NoLock, DynamoDBLock, ZooKeeperLock, HiveLock, StorageLock, FileSystemLock, InProcessLock}
)
