"""All that differs between pipelines. The templates in writers/python/constants give the values.

A job is made of its entry module and the definitions that it reaches. An `if` that tests only these
constants, joined by `not`, `and`, `or` or `== "text"`, is settled then, and the job holds the branch that applies.
The Go package jobplan says more about each.
"""

from typing import Literal

# Settings
UP_TO_PIPELINE: str  # from the folder of the entry file
BUNDLE: str  # "" for a job that writes nothing
REQUIRED: tuple[str, ...]
DEFAULTS: dict[str, str]
STATIC_CONF: dict[str, str]
SESSION_CONF: dict[str, str]
BOUND_OPTIONS: dict[str, str]  # format strings over the settings
HAS_RUN_DATE: bool

# A job for the tables of a database
MANY_TABLES: bool
TABLES: dict[str, str]  # each one's job, which is "" for the main one
SECTION: str  # of a table's file in job/tables
STAYS_UP: bool
NOTICES: str  # follows the prefix in the name of their topic
FAILED_GAUGE: str
CHECKED_GAUGE: str
UNDECLARED_GAUGE: str
METRICS_PREFIX: str
OWN_SQL: dict[str, str]
TITLES_SENT: dict[str, str]  # what messages call the columns that the table calls something else
DECLARED: dict[str, str]
NESTED: dict[str, str]
BITS_TYPE: str
LOG_PLACE: list[str]  # the columns of a log that say when and where the database made a change, the time first
CONNECTOR_RUN: str

# From the source to the commits
FLOW: Literal["batch", "batches", "sink", "cursor", "overlap", "recompute"]
CONTINUOUS: bool
EVERY_SECONDS: int
SKIPS_REPLAYS: bool
STOP_PREFIX: str

# Reading
SOURCE: Literal["files", "kafka", "jdbc", "hudi", "dataframe"]
FORMAT: str
STREAMS: bool
BY_PATH: bool  # the source gives the names of files
BY_ID: bool  # a message names its schema in a registry
AVRO_AS_TEXT: bool
SCHEMA: list[str]
CAPPED: bool
READ_OPTIONS: dict[str, str]
PARSE_MODE: str
PROTOBUF_MESSAGE: str
PLACE_COLUMNS: list[str]  # a message's partition and offset, if the rows keep them
OPTIONAL_COLUMNS: list[str]
TITLES: dict[str, str]
HEADER_ADVICE: str
WHILE_UNFILLED: list[str]
FOR_TRANSFORM: list[str]
ONLY_DELETES: list[str]  # the column that marks a hard delete and the condition, if files have it under that name
LACK_ADVICE: str
RENAMED: list[tuple[str, str, str]]

# Files in job/, each "" if there is none
SELECT_SQL: str
FINISH_SQL: str
MARKS_SQL: str
PARALLELISM_KEY: str
COMPARE_SQL: str
REPEATS_SQL: str
RUNS_LOGIC: bool
SORTED_BY: list[str]

# The catalog
COMMENTS: dict[str, str]
COMMENT_LIMIT: int
CATALOG_OPTIONS: dict[str, str]

# Bad messages
SETS_ASIDE: bool
WHOLE_MESSAGE: str
SCHEMA_ID: str
NO_ROW: str
REASON: str
FOLDER_NAME: str
KEPT_SCHEMA: str
IS_WHOLE: str
GAUGE: str
METRICS_KEY: str

# Rows that a new snapshot lacks
CHANGED_FILE: str  # "" unless the source is a stream of files
SWEEPS: bool
READS_STATEMENTS: bool
ORDER_COLUMN: str
MARKER_COLUMN: str
MARKER_VALUE: str
NOTICE_VALUE: str  # "" unless the topic has the connector's notifications
NOTICE_ID: int
NOTICE_SCHEMA: str

# Cursors
CURSOR: str
CURSOR_SQL: str
OVERLAP_SECONDS: int
PULL_DIGEST: str
STORED_CURSOR: str
MADE_UP: list[str]

# Overwriting and recomputing
EMPTIES: bool
DAY_COLUMN: str
LEVELS: list[str]
UNNAMEABLE: str
OPERATION_KEY: str
PATHS_KEY: str
DELETE_OPTIONS: dict[str, str]

# The Spark SQL writer
WRITES_SQL: bool
TABLE_NAME: str
PARTITION_ORDER: list[str]  # empty unless there are several partition columns
DURABLE: list[str]

# Hard deletes
IS_DELETE: str
ORDERING: list[str]
REMEMBERS_DELETES: bool
DELETED_FOLDER: str
DELETED_SCHEMA: str
KEY_DIGEST: str
PARTITION_DIGEST: str
ORDERING_TEXTS: str
DROPS_OUTDATED: bool
BACKFILLS: bool
MERGE_FILES: int
SMALL_BYTES: int
NOT_CONTENT: list[str]
TIED_WITH_DELETE: str

# Other writers' deletes
LISTS_ERASURES: bool
LOOKED_KEY: str
LOOKED_OPTIONS: dict[str, str]
AS_OF_KEY: str
REMOVING: str
TIDYING: str
ERASED_ENTRY: list[str]
SAME_ENTRY: str
WATCHED_FILE: str
ERASURES_LAPSED: str

# The job's place in its source
COMMIT_PREFIX_KEY: str
COMMIT_PREFIX: str
PLACE_KEY: str
GUARDS_CHECKPOINT: bool
SKIPS_ONLY: bool  # no row is appended, so a new path is harmless
CHECKPOINT_LOST: str
CHECKPOINT_AHEAD: str

# The lease
LEASED: bool
LEASE_PREFIX: str
RENEW_SECONDS: int
LAPSE_SECONDS: int
LEASE_TAKEN: str
LEASE_LOST: str

# The fence, where a lock stands in for the lease
FENCED: bool
FENCES_EACH_ROUND: bool
BATCH_PREFIX: str
BATCH_RENEW_SECONDS: int
BATCH_LAPSE_SECONDS: int
BATCH_STALLED: str

# Loads, backfills and savepoints
COLUMNS: dict[str, str]
NEEDED: list[str]
STAND_INS: dict[str, str]
DROPS_UNDECLARED: bool
COMPUTED: dict[str, str]
CHECKS: list[str]
KEY_CHECK: str
UNIQUE: list[str]
KEYED: list[str]
MERGES_PARTIALLY: bool
OPERATION: str
ROW_WRITER_KEY: str
LOAD_OPTIONS: dict[str, str]
KEEPS_CHECKPOINT: bool
BLANKS: bool  # a backfill replaces whole rows

# Loading an append-only table
APPENDS: bool
LOADS_AFTER_WRITER: bool
LOAD_WAITS: bool
SOURCE_IN_FOLDER: bool
ROW_KEY: list[str]
ROW_DIGEST: str

# Removing rows and their bytes
PURGES: bool
PURGE_OPTIONS: list[str]
DELETING: list[str]
COMPACTING: list[str]  # empty for a table without logs
CLUSTERING: list[str]
CLEANING: list[str]
PARTITION_COLUMNS: list[str]
REPEATS_KEYS: bool
LOCKS_BY_FILE_SYSTEM: bool
WATCHES_OTHERS: bool  # LISTS_ERASURES, for any table
OWED_FILE: str
SYNC_LEASES: str  # under TABLE_PATH; "" without XTable
PURGE_COST: str

# Erasing people, and keeping them out
ERASES: bool
ERASED_FOLDER: str
ERASED_DIGEST: str
ERASED_BY: list[list[str]]
ERASED_KEY: list[str]
ERASED_IDENTITY: list[str]
PERSONAL: list[str]
BASE_FORMAT: str
TABLE_NAME_KEY: str
SCRUBS_SET_ASIDE: bool

# Comparing a mirror with its source
FEED: dict[str, str]
TRANSFORM: str
KEY: list[str]
KEEPS_DELETED: bool

# The compactor
LOCK_KEY: str

# Expiring old rows
EXPIRES: bool
EXPIRING: list[str]  # the tables of a database that do
EXPIRED_FOLDER: str  # under TABLE_PATH
KEPT_FOR: str
KEPT_BY: str
ROW_DAY: str
FIRST_KEPT: str  # with ${DAY} for the day of the run
IS_LATE: str  # with ${DAY} for the date up to which rows have expired
IS_EXPIRED: str  # by today's date
MOVING_KEY: str  # "" if no update moves a row's date
UNREADABLE_DAY: str  # "" for a column of dates or times
DROPS_PARTITIONS: bool
EXPIRES_SET_ASIDE: bool
PARTITION_END: str  # "" if no other job writes meanwhile
