package change

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// checkedFeeds is the first revision of the lock whose jobs hold Debezium's messages to the generated connector, and a CSV file to its header.
const checkedFeeds = 3

// Upgrade gives what must be done, in order, before a pipeline of an earlier revision is deployed anew.
func Upgrade(revision int, before *design.Past, d *design.Design) []string {
	switch {
	case revision >= checkedFeeds:
		return nil
	case d.W.Source.Format == q.CSV:
		return []string{checkHeaders(d)}
	case !d.Debezium():
		return nil
	}
	var steps []string
	if d.Wrapped() {
		steps = append(steps, "Check source.table, which is "+d.W.Source.Table+", and have the database's owner run "+connector.SourceSQLPath+".")
	}
	settings := "Give the connector the settings of " + connector.DebeziumPath + ", but " + connector.KeptSettings + "."
	if d.W.Source.Format == q.AvroRegistry && len(d.W.Columns) > 0 {
		settings += " Decimals and intervals become text, so the registry must accept one incompatible schema if the table has any."
	}
	steps = append(steps,
		"Stop the connector. Let the job that is deployed read the rest of its messages, which the new job would refuse, then stop that too.",
		settings+" Start it.")
	if needsNewTable(before.OneWay, d.OneWay()) {
		return append(steps, "Go on with the steps for the new table.")
	}
	steps = append(steps, "Deploy this directory and start the job, with the same table and checkpoint.")
	if d.Mirror() {
		steps = append(steps, "Run bin/submit.sh --verify. Rows that were stored wrongly before stay so until the table is rebuilt.")
	}
	return steps
}

func checkHeaders(d *design.Design) string {
	if !d.Writer.Streamer() {
		return "CSV is now read by its header. Where a title differs from its column's name in more than case, accents, blanks and punctuation, give it in source.headers."
	}
	byPosition := "set " + hudi.CSVByPosition + " to true in properties"
	if d.FromEvents() {
		byPosition = "copy " + hudi.CloudOptions + " to properties, with enforceSchema true"
	}
	return "Check that the CSV files' header spells the declared columns in their order, as any other now stops the streamer. " +
		"If it does not, have the producer change it; or, to go on reading by position, " + byPosition + "."
}

func needsNewTable(from, to pins) bool {
	for _, f := range moved(from, to) {
		if f.plan(from, to).newTable {
			return true
		}
	}
	return false
}

// fillFromSource gives the steps that fill a mirror's new table, where the old one's rows may be wrong.
func fillFromSource(d *design.Design) []string {
	start := "Start " + writers(d) + " again"
	if d.Checkpointed() {
		start += ", with a new CHECKPOINT_PATH"
	}
	reload := "Stop the connector, delete what it has sent, and start it with its offsets reset, so that it takes a snapshot."
	if !d.Debezium() {
		reload = "Give DMS the settings of " + connector.DMSPath + " and the rule of " + connector.DMSRulesPath + ", and restart its task with a full load into an empty directory."
	}
	return []string{reload + " Do not copy the old table: it may have wrong rows.", start + ". When it has caught up, run bin/submit.sh --verify."}
}
