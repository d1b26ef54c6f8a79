package shape

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// KafkaColumns names the columns in which the writer gives a message's partition and offset, or is nil if it does not.
func KafkaColumns(d *design.Design) []string {
	switch {
	case !d.InKafkaOrder():
		return nil
	case d.Writer.Streamer():
		return []string{hudi.KafkaPartitionColumn, hudi.KafkaOffsetColumn}
	}
	return []string{"kafka_partition", "kafka_offset"}
}

// connectJSON is a message of Kafka Connect's, with both parts left as text.
var connectJSON = []column.Column{{Name: "schema", Type: column.Type{Kind: column.String}}, {Name: "payload", Type: column.Type{Kind: column.String}}}

// feed plans the way from Debezium's messages to rows of the declared columns.
type feed struct {
	*design.Design
	// described means that each message comes with its schema; else Spark has decoded it, and only its types are known.
	described bool
}

func debezium(d *design.Design) Steps {
	f := feed{d, d.SeesSchemas()}
	changes := f.changes()
	if f.HearsOfEmptySnapshots() {
		changes.about += " An empty snapshot comes as one with no row in it."
		changes.checks = append(changes.checks, "IF(op = 'r', after IS NOT NULL, true)")
	}
	steps := Steps{f.messages(), changes}
	if f.InKafkaOrder() {
		steps = append(steps, f.ordered(), f.latest())
	}
	if len(d.W.Columns) == 0 {
		return append(steps, f.undeclared())
	}
	return append(steps, f.schemas(), f.values(), f.traits(), f.texts(), f.judged(), f.typed())
}

func (f feed) messages() step {
	st := step{name: "messages", does: []string{"reads Debezium's messages"}}
	if names := KafkaColumns(f.Design); names != nil {
		st.columns = []string{as(names[0], "kafka_partition"), as(names[1], "kafka_offset")}
	}
	payload, fields := "payload", "get_json_object(schema, '"+f.fieldsPath()+"')"
	if !f.described {
		payload, fields = "to_json(struct(*), map('ignoreNullFields', 'false'))", "typeof(struct(*))"
		row := "struct(*)"
		if f.Wrapped() {
			fields, row = "typeof(after)", "IF(op = 'd', before, after)"
		}
		if len(f.W.Columns) == 0 {
			st.columns = append(st.columns, row+" AS row")
		}
	}
	st.columns = append(st.columns, fields+" AS fields")
	if !f.Wrapped() {
		st.columns = append(st.columns, payload+" AS image", "from_json("+payload+", 'map<string, string>') AS source")
		return st
	}
	st.columns = append(st.columns, "inline(array(from_json("+payload+",\n"+
		"  'op string, before string, after string, source map<string, string>, ts_ms bigint, ts_us bigint, "+design.Stamp+" string')))")
	return st
}

// fieldsPath leads from a message's schema to the list of the row's fields.
func (f feed) fieldsPath() string {
	switch {
	case !f.Wrapped():
		return "$.fields"
	case f.W.Source.Format == q.AvroRegistry:
		return "$.fields[0].type[1].fields"
	}
	return "$.fields[0].fields"
}

func as(value, name string) string {
	if value == name {
		return name
	}
	return value + " AS " + name
}

func (f feed) cells(image string) string {
	return "transform_keys(from_json(" + image + ", 'map<string, string>'), (name, cell) -> " + f.cellName("name") + ")"
}

// changes gives each message the same columns, whatever its envelope.
func (f feed) changes() step {
	op, image, sent, stamp := "op", "IF(op = 'd', before, after)", "coalesce(ts_us, ts_ms * 1000)", design.Stamp
	st := step{name: "changes", columns: []string{"*"}, about: "sent is when Debezium handled the change, in microseconds."}
	if f.Wrapped() {
		st.columns = append(st.columns, image+" AS image", f.cells("IF(op = 'u', before, NULL)")+" AS old_cells")
		st.checks = []string{Check("op IS NOT NULL AND fields IS NOT NULL", design.Stop(design.NoChange))}
		// The connector leaves this field null, so that it shows whether the converter puts defaults in place of nulls.
		st.columns = append(st.columns, stamp+" IS NOT NULL AND NOT source['snapshot'] <=> 'false' AS keeps_nulls")
	} else {
		op, image, stamp = "coalesce(source['__op'], IF(source['"+design.FlatDeletedColumn+"'] = 'true', 'd', 'u'))", "image", "source['"+design.Stamp+"']"
		sent = "coalesce(CAST(source['__ts_us'] AS bigint), CAST(source['__ts_ms'] AS bigint) * 1000)"
		st.columns = append(st.columns, op+" AS op", stamp+" AS "+design.Stamp, stamp+" IS NOT NULL AS keeps_nulls")
		st.checks = []string{
			Check("image IS NOT NULL AND fields IS NOT NULL", design.Stop(design.NoChange)),
			Check("source['"+design.FlatDeletedColumn+"'] IS NOT NULL AND "+sent+" IS NOT NULL", design.Stop(design.NoFlatFields)),
		}
	}
	st.columns = append(st.columns, f.cells(image)+" AS cells", sent+" AS sent")
	if f.InKafkaOrder() {
		st.about += " place sorts as the database's log does."
		st.columns = append(st.columns, f.place()+" AS place", sent+" - kafka_offset AS lift",
			fmt.Sprintf("IF(%s = 'r', NULL, lpad(%s, 19, '0') || %s) AS newest", op, sent, f.place()))
	}
	if begins := "source['" + f.SnapshotField() + "'] LIKE 'first%'"; f.Sweeps() {
		st.columns = append(st.columns, "IF("+begins+", "+sent+", NULL) AS began")
	} else if f.SeesSnapshots() {
		st.checks = append(st.checks, Check("kafka_offset = 0 OR ("+begins+") IS NOT TRUE", design.Stop(design.NewSnapshot)))
	}
	if f.Wrapped() {
		if f.Merge.Deletes != q.NoDeletes {
			st.checks = append(st.checks, Check("op != 't'", design.Stop(design.Truncated)))
		}
		st.checks = append(st.checks, "IF(op IN ('r', 'c', 'u', 'd'), true, op IS NULL)")
	}
	return st
}

// place is null for a row of an incremental snapshot, which has no place in the log.
func (f feed) place() string {
	switch f.W.Source.Envelope {
	case q.DebeziumPostgres: // by the commit before the change's own, since the changes of transactions interleave
		return "lpad(coalesce(get_json_object(source['sequence'], '$[0]'), source['lsn']), 20, '0') || lpad(source['lsn'], 20, '0')"
	case q.DebeziumMySQL:
		return "nullif(source['file'], '') || lpad(source['pos'], 20, '0') || lpad(source['row'], 10, '0')"
	}
	return "lpad(source['" + design.FlatTimeColumn + "'], 20, '0')"
}

func (f feed) ordered() step {
	st := step{
		name: "ordered", does: []string{"keeps each row's last change"},
		about: "A change's order is the time at which it was sent, raised where need be above that of the message before it. " +
			"So it follows Kafka's order, and also holds from one topic or server to the next.",
		columns: []string{"*", "kafka_offset + max(lift) OVER so_far AS " + design.OrderColumn, "max(newest) OVER so_far AS newest_so_far"},
		from:    "%s\nWINDOW so_far AS (PARTITION BY kafka_partition ORDER BY kafka_offset ROWS UNBOUNDED PRECEDING)",
	}
	if f.DropsResent() {
		st.columns = []string{
			"*", "kafka_offset + greatest(max(lift) OVER so_far, earlier_lift) AS " + design.OrderColumn,
			"greatest(max(newest) OVER so_far, earlier_newest) AS newest_so_far",
		}
		st.from = strings.Replace(st.from, "\n", "\nLEFT JOIN (\n  SELECT kafka_partition, lift AS earlier_lift, newest AS earlier_newest\n  FROM ("+f.earlierMarks()+")\n) USING (kafka_partition)\n", 1)
	}
	return st
}

// latest numbers each row's changes from the last, so that one which a later change makes good cannot stop the job.
func (f feed) latest() step {
	st := step{
		name: "latest", about: "A message that is older than one before it, both by the clock and in the log, has been sent again.",
		columns: []string{"*"},
		checks:  []string{"NOT coalesce(sent < CAST(left(newest_so_far, 19) AS bigint) AND place < substr(newest_so_far, 20), false)"},
	}
	if !f.keepsLast() {
		return st
	}
	order := design.OrderColumn + " DESC"
	if !f.OrdersByFeed { // Hudi would let the snapshot's row lose, and the change would be lost with it
		order = "op = 'r', " + order
	}
	versions := "PARTITION BY " + strings.Join(lookUp("cells", f.SourceKey()), ", ")
	st.columns = append(st.columns, fmt.Sprintf("row_number() OVER (%s ORDER BY %s) AS age", versions, order))
	if where := f.locatingCells("cells"); where != "" {
		st.columns = append(st.columns, fmt.Sprintf("min(%[1]s) OVER (%[2]s) != max(%[1]s) OVER (%[2]s) AS moved", where, versions))
	}
	return st
}

func (f feed) keepsLast() bool { return f.InKafkaOrder() && f.SourceKey() != nil && !f.Merge.Partial }

func lookUp(in string, names []string) []string {
	found := make([]string, len(names))
	for i, name := range names {
		found[i] = in + "[" + sqltext.Literal(strings.ToLower(name)) + "]"
	}
	return found
}

// locatingCells gives the declared columns that the index needs beside the key, as one array; or "".
func (f feed) locatingCells(in string) string {
	names := slices.DeleteFunc(f.LocatedBy(), func(name string) bool { _, ok := column.Find(f.W.Columns, name); return !ok })
	if len(names) == 0 {
		return ""
	}
	return "array(" + strings.Join(lookUp(in, names), ", ") + ")"
}

// feedColumn gives the SQL for one of the feed's own columns.
func (f feed) feedColumn(c column.Column) string {
	switch c.Name {
	case design.OperationColumn:
		return "op"
	case design.OrderColumn:
		if f.InKafkaOrder() {
			return design.OrderColumn
		}
		return "sent"
	case design.LSNColumn: // a transaction that was open when the snapshot began has places below the snapshot's
		return "IF(op = 'r', 0, CAST(source['lsn'] AS bigint))"
	case design.BinFileColumn:
		return "coalesce(source['file'], '')"
	case design.BinPositionColumn:
		return "coalesce(CAST(source['pos'] AS bigint), 0)"
	}
	from := f.Fed(c)
	parts := make([]any, len(from.From))
	for i, path := range from.From {
		if name, within := strings.CutPrefix(path, "source."); within || !f.Wrapped() {
			path = "source['" + name + "']"
		}
		parts[i] = path
	}
	if from.Expression != "" {
		return fmt.Sprintf(from.Expression, parts...)
	}
	return fmt.Sprintf("CAST(%s AS %s)", parts[0], c.Type)
}

func (f feed) feedColumns() []string {
	var items []string
	for _, c := range f.Rows.Feed {
		if f.Wrapped() || len(f.W.Columns) > 0 || c.Name == design.OrderColumn { // a flat row has the others in it
			items = append(items, f.feedColumn(c)+" AS "+sqltext.Name(c.Name))
		}
	}
	return items
}

// undeclared gives the rows of a table that takes its columns from the messages, as Debezium types them.
func (f feed) undeclared() step {
	problems := slices.Concat(f.connectorProblems(), []problem{{"exists(map_values(cells), cell -> " + isPlaceholder("cell") + ")", sqltext.Literal(design.Placeholder)}})
	return step{
		name: "typed", columns: append([]string{"row.*"}, f.feedColumns()...),
		checks: []string{"assert_true(op = 'd' OR (" + firstOf(problems) + ") IS NULL, " + sqltext.Literal(design.Stop("")) + " || " + firstOf(problems) + ") IS NULL"},
	}
}
