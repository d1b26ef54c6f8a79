// Package shape plans how a source's rows become the table's rows on Spark:
// unwrapping a change, converting types, the team's transform, computed
// columns and checks. The plan is SQL, so every Spark writer shares it.
package shape

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Plan is the way from the source to the table.
type Plan struct {
	// Wire holds the columns that the source is read with, or nil when it describes itself.
	Wire []column.Column
	// Renamed comes before any step.
	Renamed []Renaming
	// Before ends with the team's transform; After follows the team's code.
	Before, After Steps
	// Marks gives what a job must remember of a batch, if anything, for the view earlier of the next.
	Marks Steps
	// DropsNewColumns means that a column added upstream is left out until it is declared.
	DropsNewColumns bool
}

// For plans the rows of a design.
func For(d *design.Design) Plan {
	p := Plan{Wire: wireColumns(d)}
	if arrivesTitled(d) {
		p.Renamed = Renamings(d)
	}
	var converting []string
	if d.Debezium() {
		p.Before = debezium(d)
	} else if converting = conversions(d); converting != nil {
		p.Before = Steps{{name: "typed", does: []string{"restores the declared types"}, columns: converting}}
	}
	if d.Workload.Source.Envelope == q.DMS {
		p.Before = append(p.Before, dms(d)...)
	}
	if d.DropsResent() {
		p.Marks = marks(d)
	}
	if !d.Transform.Empty() {
		p.Before = append(p.Before, step{name: "transformed", does: []string{"runs the team's transform"}, query: d.Transform})
	}
	if d.DeletesDroppedRows() {
		p.Before = append(p.Before, deleteFiltered(d, p.Before[len(p.Before)-2].name))
	}
	p.DropsNewColumns = d.FixedSchema() || converting != nil || d.Debezium() && len(d.Workload.Columns) > 0

	last := step{name: "finished", columns: append([]string{"*"}, computed(d)...)}
	for _, level := range d.Partitioning.Computed() {
		last.does = append(last.does, "computes "+level.Column)
	}
	if d.Merge.ComputesDeleted && !d.DeletesLateRows() {
		last.does = append(last.does, "marks deletes")
	}
	check := Check
	if !d.Transform.Empty() || d.Writer.RunsTeamCode {
		check = checkAfterJoins
	}
	if last.checks = CheckPartitions(d, check); last.checks != nil {
		last.does = append(last.does, "refuses a partition value that would not read back")
	}
	if len(d.Merge.Ordering) > 0 && !orderingEnforced(d, len(p.Before)+len(last.checks) > 0 || len(last.columns) > 1 || d.Purges()) {
		last.does = append(last.does, "refuses a null ordering value")
		for _, name := range d.Merge.Ordering {
			last.checks = append(last.checks, check(sqltext.Name(name)+" IS NOT NULL", "The ordering column "+name+" is null"))
		}
	}
	if StreamsAvroFiles(d) && len(p.Before) == 0 && len(last.does) == 0 {
		last.does = append(last.does, "copies each row, since Avro's reader puts the next one in the same object")
	}
	if len(last.does) > 0 {
		p.After = Steps{last}
	}
	if d.ChecksKeys() {
		p.After = append(p.After, onePartitionEach(d))
	}
	if d.Writer.Streamer() && d.Erases() && len(d.ErasedBy()) > 0 {
		p.After = append(p.After, withoutErased(d))
	}
	if d.Writer.Streamer() && d.Expires() {
		p.After = append(p.After, keepExpiredOut(d))
	}
	if d.Writer.Streamer() && d.Workload.Source.Format == q.JSON && len(p.All()) > 0 && !d.Debezium() {
		p.refuseMalformed()
	}
	return p
}

// All gives every step, for a writer that runs no code of the team's.
func (p Plan) All() Steps { return slices.Concat(p.Before, p.After) }

// corruptColumn is where Spark puts JSON that it could not read, if the schema has such a column.
const corruptColumn = "_corrupt_record"

// refuseMalformed stops a batch with bad JSON. Once there is a transformer,
// the streamer would otherwise store it as nulls.
func (p *Plan) refuseMalformed() {
	valid := step{name: "valid", does: []string{"refuses malformed JSON"}, checks: []string{Check(corruptColumn+" IS NULL", "A record is not JSON of the declared types")}}
	for _, c := range p.Wire {
		valid.columns = append(valid.columns, sqltext.Name(c.Name))
	}
	if len(p.Before) > 0 && p.Before[0].query.Empty() {
		p.Before[0].checks = append(valid.checks, p.Before[0].checks...)
		p.Before[0].does = append(valid.does, p.Before[0].does...)
	} else {
		p.Before = append(Steps{valid}, p.Before...)
	}
	p.Wire = append(slices.Clip(p.Wire), column.Column{Name: corruptColumn, Type: column.Type{Kind: column.String}})
}

// orderingEnforced reports whether a null ordering value is refused
// without our check. Stored, such a value would break the row's next update.
func orderingEnforced(d *design.Design, transformed bool) bool {
	if d.OrdersByFeed && d.Transform.Empty() && !d.Writer.RunsTeamCode {
		return true
	}
	if !d.Writer.Streamer() {
		return false
	}
	if d.Merge.ByDebeziumPayload || d.Workload.Source.Format == q.Protobuf {
		return true
	}
	return !transformed && (d.Source().KafkaClient || d.Source().Listed) && d.Workload.Source.Format == q.JSON &&
		!slices.ContainsFunc(d.Merge.Ordering, func(name string) bool {
			c, _ := column.Find(d.Rows.Written, name)
			return !c.NotNull
		})
}

// Check gives a WHERE condition that keeps every row, and fails the query on one that breaks the given one.
func Check(condition, complaint string) string {
	return fmt.Sprintf("assert_true(%s, %s) IS NULL", condition, sqltext.Literal(complaint))
}

// checkAfterJoins adds a condition that Spark cannot move. It would otherwise try the check on rows that the team's join drops.
func checkAfterJoins(condition, complaint string) string {
	return Check(condition+" OR spark_partition_id() < 0 /* never; keeps this after any join */", complaint)
}

func computed(d *design.Design) []string {
	var columns []string
	for _, level := range d.Partitioning.Computed() {
		from := sqltext.Name(level.From)
		if level.From == q.Arrival {
			from = "current_timestamp()"
		}
		columns = append(columns, design.PartitionValue(level.Grain, from)+" AS "+sqltext.Name(level.Column))
	}
	if d.Merge.ComputesDeleted && !d.DeletesLateRows() { // which computes it in a later step
		columns = append(columns, Marked(d.Merge.Marker)+" AS "+design.DeletedColumn)
	}
	return columns
}

// Marked gives the condition, never null, that a row carries the marker.
func Marked(marker q.Marker) string {
	return fmt.Sprintf("CAST(%s AS STRING) <=> %s", sqltext.Name(marker.Column), sqltext.Literal(marker.Equals))
}

// DDL lists columns as Spark's readers take a schema.
func DDL(columns []column.Column) []string {
	fields := make([]string, len(columns))
	for i, c := range columns {
		fields[i] = sqltext.Name(c.Name) + " " + c.Type.String()
	}
	return fields
}
