package design

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Rows describes the columns on their way from the source to the table.
type Rows struct {
	// Feed holds the columns that a change feed adds to the declared ones.
	Feed []column.Column
	// Written holds the table's columns, or nil when the answers do not tell them:
	// the source's or the transform's, then the feed's, then those that we compute.
	Written []column.Column
}

// Columns that Hudi's Debezium sources, Debezium's flattening and DMS add to a row.
const (
	OperationColumn   = "_change_operation_type"
	LSNColumn         = "_event_lsn"
	BinFileColumn     = "_event_bin_file"
	BinPositionColumn = "_event_pos"
	OriginTimeColumn  = "_event_origin_ts_ms"
	FlatDeletedColumn = "__deleted"
	FlatTimeColumn    = "__source_ts_ms"
	DMSOpColumn       = "Op"
	DMSTimeColumn     = "dms_commit_time"
	DMSSequenceColumn = "dms_change_seq"
)

// OrderColumn grows with each change to a row of a mirror.
const OrderColumn = "_event_order"

// Columns that only Hudi's own Debezium sources add.
const (
	commitLSNColumn   = "_event_commit_lsn"
	scnColumn         = "_event_scn"
	processedColumn   = "_upstream_event_processed_ts_ms"
	shardColumn       = "db_shard_source_partition"
	schemaColumn      = "db_schema_source_partition"
	transactionColumn = "_event_tx_id"
	xminColumn        = "_event_xmin"
	rowColumn         = "_event_row"
)

// Patterns gives the format of a computed partition value, the same in Spark and Flink.
var Patterns = map[q.Grain]string{q.Hourly: "yyyy-MM-dd-HH", q.Daily: "yyyy-MM-dd", q.Monthly: "yyyy-MM", q.Yearly: "yyyy"}

// sequenceColumn holds a MySQL change's file and position as one text.
const sequenceColumn = "_event_seq"

// DeletedColumn is the boolean that Hudi takes as a delete under any way of merging.
const DeletedColumn = "_hoodie_is_deleted"

func plainColumn(name string, kind column.Kind, comment string) column.Column {
	return column.Column{Name: name, Type: column.Type{Kind: kind}, Comment: comment}
}

func notNull(c column.Column) column.Column {
	c.NotNull = true
	return c
}

func (d *Design) feedColumns() []column.Column {
	operation := notNull(plainColumn(OperationColumn, column.String, "c, u, d, or r for a snapshot"))
	origin := plainColumn(OriginTimeColumn, column.BigInt, "When the database made the change, in epoch milliseconds")
	processed := plainColumn(processedColumn, column.BigInt, "When Debezium read the change, in epoch milliseconds")
	shard := plainColumn(shardColumn, column.String, "The connector's name for the database")

	var feed, streamerOnly []column.Column
	switch d.Workload.Source.Envelope {
	case q.DebeziumPostgres:
		feed = []column.Column{operation, origin, notNull(plainColumn(LSNColumn, column.BigInt, "The change's place in the write-ahead log; 0 for a snapshot"))}
		streamerOnly = []column.Column{
			processed, shard,
			plainColumn(schemaColumn, column.String, "The source table's schema"),
			plainColumn(transactionColumn, column.BigInt, "The change's transaction"),
			plainColumn(xminColumn, column.BigInt, "The replication slot's xmin"),
		}
	case q.DebeziumMySQL:
		feed = []column.Column{
			operation, origin,
			notNull(plainColumn(BinFileColumn, column.String, "The binary log that holds the change")),
			notNull(plainColumn(BinPositionColumn, column.BigInt, "The change's place in that log")),
		}
		streamerOnly = []column.Column{
			processed, shard,
			plainColumn(rowColumn, column.Int, "The row within the log's event"),
			plainColumn(sequenceColumn, column.String, "The log's number and the place, as one text"),
		}
	case q.DebeziumSQLServer:
		feed = []column.Column{operation, origin, plainColumn(commitLSNColumn, column.String, "The place of the change's commit in the transaction log")}
	case q.DebeziumOracle:
		feed = []column.Column{operation, origin, plainColumn(scnColumn, column.String, "The change's system change number")}
	case q.DebeziumFlat:
		feed = []column.Column{
			plainColumn(FlatDeletedColumn, column.String, "true on a delete"),
			notNull(plainColumn(FlatTimeColumn, column.BigInt, origin.Comment)),
		}
	case q.DMS:
		feed = []column.Column{plainColumn(DMSOpColumn, column.String, "I, U or D; empty in the full load")}
	}
	switch order := "Grows with each change to the row"; {
	case d.HasStreamerColumns():
		feed = append(feed, streamerOnly...)
	case d.OrdersByFeed && d.Debezium():
		feed = append(feed, notNull(plainColumn(OrderColumn, column.BigInt, order)))
	case d.OrdersByFeed:
		feed = append(feed, plainColumn(DMSTimeColumn, column.String, "When the database committed the change, or the full load began"),
			plainColumn(DMSSequenceColumn, column.String, "DMS's number for the change; empty in the full load"), notNull(plainColumn(OrderColumn, column.String, order)))
	}
	return feed
}

// appendMissing appends the columns that have does not hold yet.
func appendMissing(have []column.Column, more ...column.Column) []column.Column {
	have = slices.Clip(have)
	for _, c := range more {
		if _, ok := column.Find(have, c.Name); !ok {
			have = append(have, c)
		}
	}
	return have
}

func (d *Design) settleColumns() {
	w := &d.Workload
	if d.FixedSchema() || d.Debezium() && !d.madeWithoutColumns() || d.Writer.DeclaresTable {
		d.requireColumns(q.KeyColumns, w.Columns)
	}
	written := w.Columns
	if w.Source.Transform != "" {
		written = w.Table.Columns
		d.parseTransform()
		if d.Writer.FlinkJob() || (d.Writer.Streamer() && d.FixedSchema()) {
			d.requireColumns(q.KeyTableColumns, written)
		}
	}
	d.Rows.Feed = appendMissing(w.Columns, d.feedColumns()...)[len(w.Columns):]
	if len(written) > 0 {
		d.Rows.Written = appendMissing(written, d.feedColumns()...)
	}
}

// madeWithoutColumns reports whether the table exists, and has so far taken its columns from the source.
func (d *Design) madeWithoutColumns() bool {
	return d.TableExists() && d.pins.past.Basis.Answers[q.KeyColumns] == ""
}

func (d *Design) requireColumns(key q.Key, columns []column.Column) {
	if d.requireToBuild(key) && d.Workload.Has(key) && len(columns) == 0 {
		d.conflict(key, "this writer and format need the columns, and the list is empty", "list each column with its name and type")
	}
}

func (d *Design) parseTransform() {
	dialect := sqltext.Spark
	if d.Writer.FlinkJob() {
		dialect = sqltext.Flink
	}
	var err error
	d.Transform, err = sqltext.Parse(d.Workload.Source.Transform, dialect)
	if errors.Is(err, sqltext.ErrTooLarge) {
		d.refuseTransform(err, simplifyFix)
	} else if err != nil {
		d.refuseTransform(err, "write one SELECT that reads FROM "+sqltext.SourceMark)
	}
	if d.Transform.UsesRunDate() && d.Continuous() {
		d.conflict(q.KeySourceTransform, "a continuous writer has no "+sqltext.RunDateMark, "take it out, or make ingest.mode scheduled", q.KeyIngestMode)
	}
}

const simplifyFix = "make it simpler, or move part of it into a view or an upstream pipeline"

func (d *Design) refuseTransform(why error, fix string) {
	d.conflict(q.KeySourceTransform, "the transform cannot be used: "+why.Error(), fix)
}

// completeRows adds the columns that the pipeline computes, and checks that a
// transform keeps those of the feed.
func (d *Design) completeRows() {
	var lost []string
	passes, err := lineage.Check(d.Transform)
	if err != nil {
		d.refuseTransform(err, simplifyFix)
	}
	for _, c := range d.Rows.Feed {
		needed := slices.Contains(d.Merge.Ordering, c.Name) || d.Merge.Marker.Column == c.Name
		if needed && !d.Transform.Empty() && !passes(c.Name) {
			lost = append(lost, c.Name)
		}
	}
	if marker := d.Merge.Marker.Column; d.Rows.Written == nil && marker != "" && !slices.Contains(lost, marker) && !d.Transform.Empty() && !passes(marker) {
		lost = append(lost, marker) // Hudi would take a missing marker for no delete
	}
	if len(lost) > 0 {
		d.conflict(q.KeySourceTransform, fmt.Sprintf("the transform drops %s, by which changes are ordered or deleted", strings.Join(lost, " and ")),
			"add "+Join(lost)+" to its SELECT list", q.KeySourceEnvelope)
	}
	if d.Rows.Written == nil {
		return
	}
	if !d.Transform.Empty() {
		d.Rows.Written = slices.DeleteFunc(slices.Clone(d.Rows.Written), func(c column.Column) bool {
			_, fed := column.Find(d.Rows.Feed, c.Name)
			return fed && !passes(c.Name)
		})
	}
	for _, level := range d.Partitioning.Computed() {
		d.Rows.Written = appendMissing(d.Rows.Written, levelColumn(level))
	}
	if d.Merge.ComputesDeleted {
		d.Rows.Written = appendMissing(d.Rows.Written, deletedColumn())
	}
}

func levelColumn(level q.Level) column.Column {
	return plainColumn(level.Column, column.String, fmt.Sprintf("The %s of %s, in UTC", level.Grain, level.From))
}

func deletedColumn() column.Column {
	return plainColumn(DeletedColumn, column.Boolean, "Tells Hudi to delete the row")
}
