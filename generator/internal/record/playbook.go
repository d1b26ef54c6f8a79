package record

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

// playbook says what to do in each situation that this pipeline can meet.
func (p Pipeline) playbook() []Point {
	d := p.Design
	var list points
	list.add(true, either(d.Continuous(), "The job stopped", "A run failed"), "%s Readers never see an unfinished commit. In Spark SQL, %s shows what happened.",
		resume(d), Code(lastInstants(d)))
	list.add(d.SyncsTo(q.CatalogHive, q.CatalogGlue, q.CatalogBigQuery) && d.Engine == q.Spark, "The catalog sync failed",
		"The job fails, but its rows are committed. Mend the catalog; the next commit that has rows syncs again.")
	list.add(d.Engine == q.Flink, "Stopping it on purpose", "Run `flink stop --savepointPath DIR JOB_ID`, and start it again from that savepoint.")
	list.add(d.Engine == q.Flink, "It keeps restarting", "A row that cannot be read%s fails the job each time. The JobManager's log names it.",
		either(d.Mutable(), ", or whose key or ordering value is null,", ""))
	list.add(d.Concurrency == design.Optimistic, "A commit lost a conflict", "Two writers touched one file group. Run the one that failed again.")
	list.add(d.Lock == design.FileSystemLock, "The lock is never released", "A writer died holding it. Stop every writer and remove `.hoodie/lock` under the table.")

	list.add(d.From(q.Files) && d.Engine == q.Spark, "A file cannot be read", "The batch fails each time. %s", either(d.Writer.SparkJob() && d.Checkpointed(),
		"The checkpoint names the file, so mend it in place.", "Mend or remove the file."))
	list = append(list, feedPlaybook(d)...)
	if d.From(q.Kafka) {
		list.add(d.W.Source.Envelope == q.NoEnvelope && d.Engine == q.Spark && !d.SetsAside(), "A message cannot be read",
			"It fails its batch each time. If `columns` is right and the message is wrong, set `source.bad_records` to `set-aside`%s.",
			either(d.Writer.SparkJob(), ": the job goes on from its checkpoint", ", which takes another writer; `regen` gives the steps"))
		list.add(d.SetsAside(), "Messages were set aside", "Each line under `SET_ASIDE_PATH/waiting` has the reason, the offset and the value in base64. Mend `columns` or the value, "+
			"move the folder into `SET_ASIDE_PATH/replay`, and start the job again. It moves what it has read to `replayed`. Delete the folders that you do not want.")
		list.add(d.InKafkaOrder(), "Offsets have expired", "%s", either(d.Sweeps(),
			"Go on as if the connector had lost its place, with a new `CHECKPOINT_PATH`.", "Rebuild the table: a snapshot alone would not bring the deletes that were lost."))
		list.add(!d.InKafkaOrder(), "Offsets have expired", "The lost messages must be sent again from their origin. To go on without them, %s.", pastLoss(d))
	}
	list.add(p.Writer().KeepsCheckpoint() && d.Engine == q.Spark, "Reading the source afresh",
		"Give the job a new `CHECKPOINT_PATH`, never an emptied one.%s", either(d.Mutable(), "", " Rows that the table holds already are appended again."))

	if p.dropsNewColumns() {
		list.add(true, "Adding a column", "%s it last in `columns` as nullable%s, and render the directory again as its README says.%s Older rows read as null.",
			either(d.Debezium(), "Once the job has stopped for it, put", "Put"),
			either(d.Transform.Empty(), "", ", pass it through the transform"), either(d.Continuous(), " Then restart the job.", ""))
	}
	list.add(true, "Wrong rows were written", "%s Until it is cleaned, the time-travel query in `%s` shows the table as it was.", repair(d), QueriesPath)

	list = append(list, p.loading()...)

	var harms []string
	if d.Index.Record() {
		harms = append(harms, "drops the record index")
	}
	if d.TableVersion < d.WritableVersion() {
		harms = append(harms, "upgrades the table past its oldest reader")
	}
	if d.Concurrency != design.SingleWriter {
		harms = append(harms, "takes no lock")
	}
	list.add(harms != nil, "Changing the table by hand", "%s the session the settings of `%s`. With Hudi's defaults, a `DELETE` or a procedure that writes %s.",
		either(d.Concurrency == design.SingleWriter, "Stop the writer, and give", "Give"),
		either(d.Concurrency == design.SingleWriter, launch.BundlePath, launch.AllWritersPath), and(harms))
	return list
}

func resume(d *design.Design) string {
	switch {
	case d.Writer == design.FlinkSQL && d.DropsResent():
		return "Start it with `bin/submit.sh --restore PATH`, naming its last checkpoint or savepoint. If it has none, rebuild the table."
	case d.Writer == design.FlinkSQL:
		return "Start it with `bin/submit.sh --restore PATH`, naming its last checkpoint or savepoint, or with `--fresh` if it has none" +
			either(d.Mutable(), ".", ", which appends again all that it reads again.")
	case d.Recomputes():
		return "Start it again: it writes what still differs."
	case d.W.Source.Delivers != q.Changes:
		return "Run it again" + either(d.Transform.UsesRunDate(), " with the same `RUN_DATE`", "") + "."
	case d.From(q.DataFrame) && !d.Checkpointed():
		return "Run it again" + either(d.Mutable(), ".", ", unless it committed: its rows would be there twice.")
	}
	return "Start it again: it goes on from its last commit."
}

func pastLoss(d *design.Design) string {
	switch {
	case d.Writer.Streamer():
		return "put " + Code(hudi.KafkaFailOnLoss+"=false") + " in `EXTRA_PROPERTIES_FILE` for one run"
	case d.Writer == design.FlinkSQL:
		return "start with `--fresh`"
	}
	return "read the source afresh"
}

func repair(d *design.Design) string {
	switch {
	case d.Transform.UsesRunDate() && d.W.Source.Delivers != q.Changes:
		return "Mend the source, and run each such day again."
	case d.W.Source.Delivers != q.Changes:
		return "Deliver the right ones, and run again."
	case d.Recomputes():
		return "Mend the source or the transform, and the next run carries that over."
	case d.Mutable() && d.W.Source.Envelope != q.NoEnvelope:
		return "Correct them in the source database, and the feed carries that over."
	case len(d.Merge.Ordering) > 0:
		return "Send the right ones through the source, with a larger " + codes(d.Merge.Ordering) + "."
	case d.Mutable():
		return "Send the right ones through the source."
	}
	return "The pipeline only appends, so removing them takes another writer."
}
