package design

import "example.com/hudigen/generator/hudi"

// Stamp is the field that the generated connector adds to each message. It vouches for the settings that leave no other trace.
const Stamp = "hudigen"

// StreamerKafkaColumns are what the streamer adds to a message when it is asked for offsets.
var StreamerKafkaColumns = []string{hudi.KafkaPartitionColumn, hudi.KafkaOffsetColumn, hudi.KafkaTimeColumn, hudi.KafkaKeyColumn}

// PlaceholderText is what Debezium sends for a large value that an update left alone, unless the replica identity is full.
const PlaceholderText = "__debezium_unavailable_value"

// PlaceholderUUID is the placeholder in an array of UUIDs.
const PlaceholderUUID = "b68a35a7-17ad-35b3-af2a-ae46edb4545a"

// UnsignedType is the type that holds MySQL's BIGINT UNSIGNED.
const UnsignedType = "decimal(20,0)"

// PlaceholderForms are the JSON texts of the placeholder in a column of text, of bytes, of arrays and of hstore.
var PlaceholderForms = []string{
	PlaceholderText, "X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==",
	`["` + PlaceholderText + `"]`, `["X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=="]`, `["` + PlaceholderUUID + `"]`,
	"[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]",
	`{"` + PlaceholderText + `":"` + PlaceholderText + `"}`,
}

// Blank matches the values that Debezium makes up for a required column of which it knows nothing.
const Blank = `^(|0|0[.]0+|false|AA==|[{][}]|\[]|1970-01-01T00:00:00[.0]*Z|00:00:00Z|P0Y0M0DT0H0M0S|[0-]{36}|.*"value":"AA==".)$`

// StopPrefix opens the message with which a job refuses a batch.
const StopPrefix = "Nothing was written: "

// Stop gives the whole of such a message.
func Stop(cause string) string { return StopPrefix + cause }

const (
	replay  = " Then see \"The job refuses a message\" in the decision record."
	rebuild = " See \"Rebuilding the table\" in the decision record."
)

// Why a job refuses a message of a change feed, each with its fix. Those that start in lower case follow a column's name.
const (
	NoChange       = "A message is not a Debezium change with its schema. Give the connector the settings of conf/debezium.properties, value.converter.schemas.enable=true among them, and a new topic."
	NoFlatFields   = "A message lacks __deleted or __ts_us. Give the connector the transforms of conf/debezium.properties, and a new topic."
	Truncated      = "The source table was truncated." + rebuild
	NewSnapshot    = "The connector has taken another full snapshot, as it does when it has lost its place, so deletes may be missing." + rebuild
	OtherTopic     = "SOURCE_NAME is not the topic that this table was read from, or has fewer partitions, and the streamer cannot follow that." + rebuild
	ClockBehind    = "A full snapshot has begun at a time before earlier changes, so the connector's clock has gone back. Set it right." + rebuild
	OtherConnector = "A message comes from a connector that lacks the settings of conf/debezium.properties, and may drop a TRUNCATE or change values. Give it those settings." + replay
	OrExisting     = "If the connector is to stay as it is and the table is never truncated, set source.connector to existing."
	PlaceholderIn  = "holds Debezium's placeholder for a large value. Set REPLICA IDENTITY FULL, as sql/source.sql does." + replay
	Placeholder    = "A column " + PlaceholderIn
	MayBeNull      = "holds its default, which this connector also sends for NULL. Set value.converter.replace.null.with.default=false, or for Avro ignore.default.for.nullables=true, and the transform of conf/debezium.properties." + replay
	Inexact        = "comes in a form that loses digits or months. Set time.precision.mode, decimal.handling.mode and interval.handling.mode as conf/debezium.properties does." + replay
	Unsigned       = "has overflowed a signed number. Set bigint.unsigned.handling.mode=precise in the connector, and write with Spark." + replay
	Unfit          = "Declare a type that holds the database's values, by hudigen regen, which says whether that takes a new table. Or correct the row in the database." + replay
	KeyOnly        = "A change lacks the row as it was before, which this table needs. Set REPLICA IDENTITY FULL, as sql/source.sql does." + rebuild
	Moved          = "A row has changed its partition, and this table's index would keep it in both. Set partition.stable to false in hudigen.yaml, for a global index."
	KeyChanged     = "An update has changed records.key, and the old row would stay. Set message.key.columns as conf/debezium.properties does." + rebuild
	NoDMSOrder     = "A row lacks " + DMSTimeColumn + " or " + DMSSequenceColumn + ". Give DMS the settings of conf/dms.properties and the rule of conf/dms.json, and load the table again."
	DMSKeyOnly     = "A delete carries only its key, and this table needs the whole row. Set REPLICA IDENTITY FULL on the source table, and load it again."
)

// What a job says on either side of a list of columns.
var (
	UnknownColumns = [2]string{"The source has columns that hudigen.yaml lacks: ", ". Add them to columns; source.transform can leave one out. If one has a default or replaces another, take an incremental snapshot too."}
	MissingColumns = [2]string{"The source does not send these columns: ", ". Take them out of columns, and run hudigen regen with --allow-rewrite; the table itself can stay. PostgreSQL sends no generated column; compute it in source.transform."}
)

// What a job says of rows that it cannot write as the design has them.
const (
	TwoRowsOfAKey = "The source gives different rows for one key. Name the column that tells the newest in records.ordering, or have source.transform keep one."
	WhichAreNew   = "The source has more rows than the table for one value of the cursor, and the job cannot tell which are new, as the others have changed. " +
		"Write the new ones with --backfill, and it goes on. That value is "
	TiedWithDelete = "A row has the ordering value of its key's delete and other values, so it may be an old version or a new one. " +
		"If the source sends its changes in order, set records.late_by to 0. If the key is to stay deleted, hand --backfill a delete with a larger value."
	ErasuresLapsed = "Another writer may have deleted rows since this job's last commit, and the table's history no longer shows which. " +
		"Hand those deletes to --backfill, or any row that the table has if there were none, and the job goes on."
	TwoDeliveries      = "SOURCE_PATH holds two deliveries of the same rows. Leave only the newest there, and run again. Other files repeat rows or keys of "
	DeliveriesApart    = "SOURCE_PATH holds two deliveries. Leave only the newest there, or if they are one, copy its files again in one go. Over half of ingest.every passed before "
	KeyInTwoPartitions = "One key is in two partitions of this batch, and the table's index would lose a row. Mend the source; " +
		"or set partition.stable to false if rows move, or add the partition to records.key if the key repeats."
)
