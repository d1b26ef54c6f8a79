package shape

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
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

// feed is what the blueprints in sql/spark are filled in with. They lead from Debezium's messages to rows of the declared columns.
type feed struct {
	sqltemplate.Feed
	// Described means that each message comes with its schema; else Spark has decoded it, and only its types are known.
	Described bool
	// DropsEmptySnapshots leaves out the message that stands for a snapshot with no row.
	DropsEmptySnapshots bool
	// From is the relation that the step reads.
	From string
	// blanks takes what is particular to the table, if the query is to be shared with others.
	blanks *Blanks
}

func feedOf(d *design.Design) feed {
	return feed{Feed: sqltemplate.Feed{Design: d}, Described: d.SeesSchemas()}
}

// step gives the one whose blueprint has that name.
func (f feed) step(name string, does ...string) step { return step{name: name, does: does, feed: &f} }

func debezium(d *design.Design) Steps {
	f := feedOf(d)
	f.DropsEmptySnapshots = d.HearsOfEmptySnapshots()
	steps := Steps{f.step("messages", readsMessages), f.step("changes")}
	if d.InKafkaOrder() {
		steps = append(steps, f.step("ordered", "keeps each row's last change"), f.step("latest"))
	}
	if len(d.Workload.Columns) == 0 {
		return append(steps, f.step("typed"))
	}
	return append(steps, f.step("schemas"), f.step("described"), f.step("traits"), f.step("texts"),
		f.step("judged", "stops at a change that would leave the table unlike its source"), f.step("typed", "restores the declared types"))
}

const readsMessages = "reads Debezium's messages"

// marks gives the query for what a job remembers of each partition after a batch.
func marks(d *design.Design) Steps {
	f := feedOf(d)
	return Steps{
		f.step("messages", readsMessages), f.step("changes"), f.step("marked"), f.step("largest"),
		f.step("marks", "gives what the next batch must know of each partition of the topic"),
	}
}

// ExistingConnector reports whether the messages may lack the generated connector's mark.
func (f feed) ExistingConnector() bool { return f.Workload.Source.Connector == q.ExistingConnector }

// KeepsLast reports whether only the last change of each row in a batch is written.
func (f feed) KeepsLast() bool { return f.InKafkaOrder() && f.SourceKey() != nil && !f.Merge.Partial }

// KafkaItems selects a message's partition and offset under the names that later steps know.
func (f feed) KafkaItems() []string {
	if f.Shared() && f.Log() {
		return []string{ConnectorRun}
	}
	names := KafkaColumns(f.Design)
	if names == nil || !f.Writer.Streamer() {
		return names
	}
	return []string{names[0] + " AS kafka_partition", names[1] + " AS kafka_offset"}
}

// StreamerCells lists what the streamer adds to a flat row that it has decoded.
func (f feed) StreamerCells() []string {
	if f.Described || !f.Writer.Streamer() || !f.InKafkaOrder() {
		return nil
	}
	return []string{hudi.KafkaPartitionColumn, hudi.KafkaOffsetColumn, hudi.KafkaTimeColumn, hudi.KafkaKeyColumn}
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
	from := f.FeedOrigin(c)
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
		if f.Wrapped() || len(f.Workload.Columns) > 0 || c.Name == design.OrderColumn { // a flat row has the others in it
			items = append(items, f.feedColumn(c)+" AS "+sqltext.Name(c.Name))
		}
	}
	return items
}
