package design

import (
	"fmt"
	"slices"
	"strings"
	"time"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// FromStream reports whether the source is a stream of messages.
func (d *Design) FromStream() bool { return d.Source().Stream }

// FromEvents reports whether notifications announce the source's files.
func (d *Design) FromEvents() bool { return d.Source().Announced }

// Debezium reports whether the feed comes from Debezium, wrapped or flat.
func (d *Design) Debezium() bool { return d.Workload.Source.Envelope.Debezium() }

// Wrapped reports whether each message holds a row's before and after images.
func (d *Design) Wrapped() bool { return d.Workload.Source.Envelope.Wrapped() }

// HasStreamerColumns reports whether the table has the further columns that Hudi's own Debezium sources give.
func (d *Design) HasStreamerColumns() bool {
	return d.Writer.Streamer() && d.Wrapped() && d.Workload.Source.Format == q.AvroRegistry && !d.OrdersByFeed
}

// FixedSchema reports whether the source is read by the declared columns, so
// that a column added upstream is left out until it is declared.
func (d *Design) FixedSchema() bool {
	return slices.Contains([]q.Format{q.JSON, q.CSV, q.Avro}, d.Workload.Source.Format)
}

// CursorOverlap is the longest that a source's transaction may stay open and still have its rows pulled.
const CursorOverlap = time.Hour

// Pulls reports whether the source's changes are found by a cursor.
func (d *Design) Pulls() bool { return d.Workload.Source.Pulls() }

// RereadsBehindCursor reports whether a pull also reads the CursorOverlap behind its cursor.
// An append-only table must show which of those rows it has: by the cursor's values, and with no rows added or erased from elsewhere.
func (d *Design) RereadsBehindCursor() bool {
	return d.Pulls() && d.Writer.SparkJob() && (d.Mutable() || d.CopiesColumns(d.Workload.Source.Cursor) && !d.OthersAddRows() && !d.OthersErase())
}

// Appends reports whether each row that the table is given is added to it.
func (d *Design) Appends() bool { return !d.Mutable() && d.Workload.Source.Delivers == q.Changes }

// LoadsAfterWriter reports whether the writer's first run appends all that the source holds, whatever was loaded.
// Existing data then comes second, so that the load can leave out what the writer has brought.
func (d *Design) LoadsAfterWriter() bool {
	return d.Appends() && d.Writer.OnSpark() && !d.Source().TeamCode && !d.Source().TeamClass && !d.RereadsBehindCursor()
}

// SetAsideMetric counts the messages that wait under SET_ASIDE_PATH.
const SetAsideMetric = "hudigen.setAside"

// SetsAside reports whether the job goes on past a message that it cannot read.
func (d *Design) SetsAside() bool { return d.Workload.Source.BadRecords == q.SetAside }

// settleKind takes out the answers that the kind of source has no use for.
func (d *Design) settleKind() {
	d.applies(d.Source().Named != "", "this kind of source has no name", q.KeySourceName)
	d.applies(d.FromStream(), "the source is not a stream", q.KeySourceStart)

	s, possible := &d.Workload.Source, d.Source().formats
	if !d.applies(len(possible) > 1, "this kind of source has no choice of format", q.KeySourceFormat) {
		if len(possible) == 1 {
			s.Format = possible[0]
		}
		return
	}
	for _, format := range slices.Concat(fileFormats, messageFormats) {
		if !slices.Contains(possible, format) {
			ruleOut(d, q.KeySourceFormat, fmt.Sprintf("a %s source is one of %s", s.Kind, Join(possible)), format)
		}
	}
}

func (d *Design) checkSource() {
	d.checkSchedule()
	d.checkEnvelope()
	d.checkUntried()
	d.checkSkipped()
	d.checkHeaders()
	d.checkInDatabase()
	feed := d.Workload.Source.Envelope != q.NoEnvelope
	if !d.idle(q.KeySourceDelivers) && (feed || d.FromStream()) {
		ruleOut(d, q.KeySourceDelivers, "a stream or a change feed delivers changes", q.Partitions, q.Snapshot)
	}
	if !d.idle(q.KeySourceBadRecords) && feed {
		ruleOut(d, q.KeySourceBadRecords, "a database's changes must be applied in their order, with none left out", q.SetAside)
	}
}

func (d *Design) checkSkipped() {
	for _, name := range d.Workload.Source.SkipColumns {
		if slices.ContainsFunc(d.Workload.Columns, func(c column.Column) bool { return strings.EqualFold(d.Titles().Of(c.Name), name) }) {
			d.conflict(q.KeySourceSkipColumns, fmt.Sprintf("the connector would not send %.80q, and the job needs every column that is declared", name),
				"take it out of columns, or out of this list", q.KeyColumns)
		}
	}
}

func (d *Design) checkEnvelope() {
	s := &d.Workload.Source
	if s.Kind == "" || !d.idle(q.KeySourceFormat) && s.Format == "" {
		return
	}
	if s.Format != q.JSON && s.Format != q.AvroRegistry {
		ruleOut(d, q.KeySourceEnvelope, "Debezium's envelope comes as JSON or as Avro with a registry", q.Wrapped...)
	}
	if !slices.Contains([]q.Format{q.JSON, q.AvroRegistry, q.Parquet}, s.Format) {
		ruleOut(d, q.KeySourceEnvelope, "Debezium's flat rows come as JSON, Parquet, or Avro with a registry", q.DebeziumFlat)
	}
	if s.Format != q.Parquet && s.Format != q.CSV {
		ruleOut(d, q.KeySourceEnvelope, "DMS changes are read from Parquet or CSV files", q.DMS)
	}
}
