package record

import (
	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

func feedSteps(d *design.Design) points {
	var list points
	switch {
	case d.Wrapped():
		n := connector.NamesFor(d)
		list.add(true, "Database", "Its owner has run `%s` for %s, and keeps the password of the user `%s`.", connector.SourceSQLPath, Code(d.W.Source.Table), connector.Role)
		list.add(d.W.Source.Connector == q.GeneratedConnector, "Debezium", "`%s` runs in Kafka Connect, whose environment has `%s` and the other values that it names. It writes the topic %s.",
			connector.DebeziumJSONPath, n.Variable("HOST"), Code(n.Topic))
	case d.Debezium():
		list.add(d.W.Source.Connector == q.GeneratedConnector, "Debezium", "The connector has the settings of `%s`.", connector.DebeziumPath)
	case d.W.Source.Envelope == q.DMS:
		list.add(true, "DMS", "The target endpoint has the settings of `%s`%s.", connector.DMSPath,
			either(d.OrdersByFeed, ", and the task's table mappings have the rule of `"+connector.DMSRulesPath+"`", ""))
	}
	list.add(d.Mirror() && !d.Wrapped(), "Replica identity", "If the source is PostgreSQL, its table has `REPLICA IDENTITY FULL`.")
	return list
}

// feedPlaybook says how to go on after the job has refused a message. The job's own words name these entries.
func feedPlaybook(d *design.Design) points {
	var list points
	if !d.Debezium() {
		return nil
	}
	mend := "The job's last words name the cause and the fix. "
	snapshot := "take an incremental snapshot" + either(d.Wrapped(), " as the end of `"+connector.SourceSQLPath+"` shows", "")
	switch {
	case !d.InKafkaOrder() || !d.OrdersByFeed || d.Writer == design.FlinkSQL || d.Merge.Partial || d.SourceKey() == nil:
		mend += "If that is in `hudigen.yaml`, start the job again. A message that is itself wrong stays in the source, so rebuild the table."
	case d.Writer.Streamer():
		mend += "If the message is itself wrong, " + snapshot + ", and run `bin/submit.sh --once` when it has ended. Only each row's last message is judged."
	default:
		mend += "If the message is itself wrong, " + snapshot + ", and when it has ended give the job a new `CHECKPOINT_PATH`. Only each row's last message is judged."
	}
	list.add(true, "The job refuses a message", "%s", mend)
	list.add(d.Sweeps(), "The connector has lost its place", "Stop it, %s, and start it again, so that it takes a snapshot. When that has ended, the job deletes the rows that it lacks. "+
		"If the topic is a new one too, give the job a new `CHECKPOINT_PATH`.", forget(d))
	list.add(true, "Rebuilding the table", "Stop the job and the connector. %s, %s, and start it again, so that it takes a snapshot. "+
		"Run the job on a new `TABLE_PATH`%s%s, and move the readers.", either(d.From(q.Kafka), "Delete the topic", "Empty the source"), forget(d),
		either(d.Writer.Streamer(), "", " and `CHECKPOINT_PATH`"), either(d.Mirror(), ", then `bin/submit.sh --verify`", ""))
	return list
}

// forget says how a connector is made to start anew.
func forget(d *design.Design) string {
	return "reset the connector's offsets" + map[q.Envelope]string{
		q.DebeziumPostgres: " and drop its slot", q.DebeziumMySQL: " and delete its schema history topic",
	}[d.W.Source.Envelope]
}
