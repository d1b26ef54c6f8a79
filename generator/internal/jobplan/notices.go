package jobplan

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// Notices is how a job learns of a snapshot that has no rows. The connector sends its notifications to the topic, each with its content as the key.
// The job takes the one about an empty table for the last row of a snapshot, and drops the rest.
type Notices struct {
	// Value is SQL for a message's value: that row for such a notification, and null for any other.
	Value string
	// With Avro, the row is JSON of Schema behind a header with ID, which no registry gives out.
	ID     uint32
	Schema string
}

func notices(d *design.Design) *Notices {
	if !d.HearsOfEmptySnapshots() {
		return nil
	}
	n := &Notices{ID: 1<<32 - 1, Schema: `{"fields": [{"fields": [], "type": ["null", {"fields": []}]}]}`}
	field := func(path string) string { return "get_json_object(string(key), '$." + path + "')" }
	row := `{"op": "r", "ts_ms": %1$s, "source": {"snapshot": "last", "ts_ms": %1$s, "lsn": 0, "file": "none", "pos": 0, "row": 0}}`
	header := fmt.Sprintf("X'00%08X' || ", n.ID)
	if d.Workload.Source.Format == q.JSON {
		header, row = "", `{"schema": `+n.Schema+`, "payload": `+row+"}"
	}
	about := "lower(" + field("additional_data.scanned_collection") + ") = " + sqltext.Literal(strings.ToLower(d.Workload.Source.Table))
	if d.Workload.InDatabase() { // whose tables share this SQL, and may differ only in case
		about = field("additional_data.scanned_collection") + " = source_table"
	}
	empty := []string{
		field("aggregate_type") + " = 'Initial Snapshot'",
		field("type") + " = 'TABLE_SCAN_COMPLETED'",
		about,
		field("additional_data.total_rows_scanned") + " = '0'",
	}
	n.Value = fmt.Sprintf("CASE WHEN %s IS NULL THEN value WHEN %s THEN %sbinary(format_string(%s, %s)) END",
		field("additional_data.connector_name"), strings.Join(empty, " AND "), header, sqltext.Literal(row), field("timestamp"))
	return n
}
