package jobplan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Reader is how the job reads its source.
type Reader struct {
	Kind   q.SourceKind
	Format q.Format
	// Messages means that the source gives Kafka's messages, which the job decodes.
	Messages bool
	// Streams means that the source is read as a stream.
	Streams bool
	// ByPath means that the source gives the names of files, and each batch reads them by their own schemas or headers.
	ByPath bool
	// Titles holds the columns that a CSV header calls something else.
	Titles []Option
	// A file may lack a column of WhileUnfilled as long as the table has no value in it, and never one of ForTransform.
	WhileUnfilled, ForTransform []string
	// A file may lack any if all its rows are Marked as hard deletes, by the column Marker.
	Marker, Marked string
	// Renamed leads from the names that the rows are read with to the table's.
	Renamed []shape.Renaming
	// ByID means that each batch is decoded by the registry's schemas for its messages.
	ByID bool
	// Sifts means that the source gives whole messages, and each batch decodes them and sets the bad ones aside.
	Sifts bool
	// Schema holds the columns to read with, as DDL; it is empty if the source describes itself.
	Schema  []string
	Options []Option
	Cursor  string
	// Message is the Protobuf message's name.
	Message string
	// OptionalColumns are added, as null text, to a batch that lacks them.
	OptionalColumns []string
	// Capped means that a batch has at most BATCH_CAP messages.
	Capped bool
	// Placed means that each message keeps its partition and offset.
	Placed bool
	// Run is SQL for the run of the connector that sent a message, if each message keeps that.
	Run string
	// AsText means that an Avro message is handed on as Kafka Connect's JSON would be, beside its schema.
	AsText bool
	// Notices is set if the topic has the connector's notifications too.
	Notices *Notices
}

// Template names the reader's template in each language.
func (r Reader) Template() string {
	if r.Format == q.CSV {
		return "read-csv"
	}
	return "read-" + string(r.Kind)
}

// InBatches reports whether the job has a read_batch, which turns what the source gives into rows.
func (r Reader) InBatches() bool { return r.ByPath || r.ByID || r.Sifts }

// Mode is what a decoder does with a message that does not fit.
func (r Reader) Mode() string { return words.Either(r.Sifts, "PERMISSIVE", "FAILFAST") }

// Mend says what to do about a CSV header that lacks a column.
func (Reader) Mend() string {
	return "Mend the file; or in hudigen.yaml correct source.separator, give a renamed column's title in source.headers, or declare a new one in columns."
}

// MendLack says what to do about a file that lacks a column whose values matter.
func (Reader) MendLack() string {
	return "Add each to the file, empty if that is meant; or if the source has dropped one, take it out of columns in hudigen.yaml."
}

// Option is an option of Spark's reader.
type Option struct{ Name, Value string }

func reader(d *design.Design, plan shape.Plan, flow Flow) Reader {
	s := d.Workload.Source
	r := Reader{
		Kind: s.Kind, Format: s.Format, Messages: d.Source().KafkaClient, Streams: flow == Batches || flow == Sink, ByID: s.Format == q.AvroRegistry,
		Schema: shape.DDL(plan.Wire), Renamed: plan.Renamed, Cursor: cmp.Or(s.Headers[s.Cursor], s.Cursor), Message: s.Class[strings.LastIndexAny(s.Class, ".$")+1:],
	}
	r.Placed, r.AsText = d.InKafkaOrder(), r.ByID && d.Debezium() && d.SeesSchemas()
	r.Notices = notices(d)
	switch {
	case d.SetsAside():
		r.Options, r.Sifts = []Option{{"startingOffsets", string(s.Start)}, {"failOnDataLoss", "true"}, {"includeHeaders", "true"}}, true
		if s.Format == q.JSON {
			r.Schema = append(r.Schema, unfitColumn+" string")
		}
	case resent(d) != nil:
		r.Options, r.Run = []Option{{"startingOffsets", string(s.Start)}, {"failOnDataLoss", "true"}, {"includeHeaders", "true"}}, connectorRun
	case r.Messages:
		r.Options = []Option{{"startingOffsets", string(s.Start)}, {"failOnDataLoss", "true"}}
	case d.Source().Timeline && r.Streams && d.HudiBefore(q.Hudi102):
		r.Options = []Option{{hudi.IncrementalFallback, "true"}} // the later default; without it, rows of archived commits are never read
	case s.Format == q.Parquet:
		r.Options, r.ByPath = []Option{{"mergeSchema", "true"}}, flow == Batches
		if r.ByPath && d.Mutable() {
			r.watchColumns(d)
			r.ForTransform = nil // its query fails by itself
		}
		if s.Envelope == q.DMS {
			r.OptionalColumns = column.Names(shape.SentByDMS(d)) // the full load's files lack the marker
		}
	case s.Format == q.JSON:
		r.Options = []Option{{"mode", "FAILFAST"}}
	case s.Format == q.CSV:
		r.Options = []Option{{"header", "true"}, {"escape", `"`}, {"multiLine", "true"}, {"sep", s.Separator.Mark()}}
		r.ByPath = true
		r.watchColumns(d)
	}
	r.Capped = d.LeastBatchCap() > 0
	return r
}

// watchColumns plans what the job does about a file that lacks a declared column.
func (r *Reader) watchColumns(d *design.Design) {
	headers := d.Workload.Source.Headers
	for _, name := range column.Names(d.Workload.Columns) {
		if !d.CopiesColumns(name) {
			r.ForTransform = append(r.ForTransform, name)
		} else if !d.Merge.Partial { // there, a null keeps the stored value
			r.WhileUnfilled = append(r.WhileUnfilled, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		r.Titles = append(r.Titles, Option{name, headers[name]})
	}
	if marker := d.Merge.Marker; d.Merge.RemovesRows() && slices.Contains(r.WhileUnfilled, marker.Column) && headers[marker.Column] == "" {
		r.Marker, r.Marked = marker.Column, shape.Marked(marker)
	}
}
