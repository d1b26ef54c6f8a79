package design

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// Merge says how two versions of a row become one.
type Merge struct {
	Key      []string // empty when Hudi makes the keys
	Ordering []string // empty when the last write wins
	Deletes  q.Deletes
	// Marker is delete_when, or else the feed's own; it is empty without deletes or a way to tell them.
	Marker  q.Marker
	Partial bool
	// ByDebeziumPayload means that Hudi's payload class for the feed orders and deletes.
	ByDebeziumPayload bool
	// ComputesDeleted means that the pipeline turns the marker into DeletedColumn,
	// as it must for partial updates, which ignore a delete field and marker.
	ComputesDeleted bool
	ChangeCapture   bool
}

func (d *Design) feedOrdering() []string {
	switch d.W.Source.Envelope {
	case q.DebeziumPostgres:
		return []string{LSNColumn}
	case q.DebeziumMySQL:
		return []string{BinFileColumn, BinPositionColumn}
	case q.DebeziumFlat:
		return []string{FlatTimeColumn}
	}
	return nil
}

func (d *Design) feedMarker() q.Marker {
	switch d.W.Source.Envelope {
	case q.DebeziumPostgres, q.DebeziumMySQL:
		return q.Marker{Column: OperationColumn, Equals: "d"}
	case q.DebeziumFlat:
		return q.Marker{Column: FlatDeletedColumn, Equals: "true"}
	case q.DMS:
		return q.Marker{Column: DMSOpColumn, Equals: "D"}
	}
	return q.Marker{}
}

func (d *Design) chooseMerging() {
	r := &d.W.Records
	switch {
	case !d.Mutable():
	case d.Debezium() && d.Writer.Streamer():
		assume(d, q.KeyRecordsOrdering, &r.Ordering, d.feedOrdering(), listText(d.feedOrdering()))
	default:
		d.requireFrom(q.Prototype, q.KeyRecordsOrdering)
	}
	d.pinOrdering()

	m := Merge{Key: r.Key, Ordering: r.Ordering, Deletes: r.Deletes, Partial: r.Partial}
	if d.applies(d.feedMarker().Column == "", "the feed marks its own deletes", q.KeyRecordsDeleteWhen) {
		m.Marker = r.DeleteWhen
	} else if m.Deletes != q.NoDeletes {
		m.Marker = d.feedMarker()
	}
	hard := m.Deletes == q.HardDeletes && m.Marker.Column != ""
	// Hudi's properties parser would trim or shrink the white space of an odd marker.
	odd := m.Marker.Equals == "" || m.Marker.Equals != strings.Join(strings.Fields(m.Marker.Equals), " ") || strings.Contains(m.Marker.Equals, "${")
	m.ComputesDeleted = hard && (m.Partial || odd)
	m.ByDebeziumPayload = hard && !m.Partial && d.StreamerUnwraps() && slices.Equal(m.Ordering, d.feedOrdering())
	m.ChangeCapture = slices.Contains(d.W.Reads.Patterns, q.ChangeFeed)
	d.Merge = m

	if d.Mutable() {
		rule := because("last write wins", "No column tells which version is newer, so a late row replaces a newer one.")
		if len(m.Ordering) > 0 {
			rule = because("newest wins", "The version with the larger %s is kept, whatever the order of arrival.", strings.Join(m.Ordering, ", then "))
		}
		note(d, DecideMerging, rule, q.KeyRecordsOrdering, q.KeyRecordsKey, q.KeyRecordsDeletes, q.KeyRecordsPartial)
	}
}
