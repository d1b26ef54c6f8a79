package design

import (
	"cmp"
	"fmt"

	q "example.com/hudigen/questionnaire"
)

// HostsServices reports whether the writer can safely compact or cluster beside its own writes.
func (d *Design) HostsServices() bool {
	return d.Writer.HostsServices && (d.Continuous() || !d.Writer.RunsToEnd)
}

// Checkpointed reports whether a job of ours must remember what it has read.
func (d *Design) Checkpointed() bool {
	if d.Source().TeamCode {
		return d.Continuous()
	}
	return !d.Writer.KeepsPlaceInCommits && d.Workload.Source.Delivers == q.Changes && !d.Recomputes()
}

func (d *Design) chooseWriter() {
	i := &d.Workload.Ingest
	engine := d.engineRule()
	if d.applies(engine.value == q.Spark, "Flink pipelines are written in SQL", q.KeyIngestStyle) {
		style := q.StyleConfig
		if d.Source().TeamCode || d.SetsAside() || d.DeletesMissing() || d.keepsJob() || d.jobAdvantage() != "" && d.Source().ReadByOurJobs() && !d.keepsStreamer() {
			style = q.StyleCode
		}
		assumeChoice(d, q.KeyIngestStyle, &i.Style, style)
	}
	d.Writer = decide(d, q.DecideWriter, d.writerRule(engine.value), parseWriter,
		q.KeyIngestStyle, q.KeyEngine, q.KeySourceKind, q.KeyIngestMode)

	if d.Writer.Engine != engine.value {
		if d.Workload.Engine != q.Undecided {
			d.refuse(q.DecideWriter, fmt.Sprintf("%s does not run on %s", d.Writer, d.Workload.Engine), "change engine as well")
		}
		engine = because(d.Writer.Engine, "The writer runs on it.")
	}
	decideWithoutOverride(d, DecideEngine, engine, q.KeyEngine, q.KeySourceKind, q.KeyIngestMode, q.KeyIngestEvery, q.KeyRecordsMutable)

	d.applies(d.Writer.RunsTeamCode, "this writer needs no code", q.KeyIngestLanguage)
}

func parseWriter(text string) (Writer, error) {
	name, err := oneOf(WriterNames())(text)
	return WriterNamed(name), err
}

// keepsJob reports whether the rules once gave the table a Spark job. It stays when the cause goes, since another writer would lose its place in the source.
func (d *Design) keepsJob() bool {
	past := d.pins.past
	return past != nil && past.Writer().Style == q.StyleCode && d.Source().ReadByOurJobs() &&
		past.Basis.Answers[q.KeyIngestStyle]+past.Basis.Answers[q.KeyOverrides.Entry(string(q.DecideWriter))] == ""
}

// jobAdvantage says what a Spark job would do right here and Hudi's streamer would not, or gives "".
func (d *Design) jobAdvantage() string {
	switch {
	case d.Workload.InDatabase():
		return "One generated Spark job gives each table its turn, so Spark starts once for all, and a table that fails stops no other."
	case d.Debezium():
		return "A generated Spark job reads each message's own schema, and remembers from batch to batch how far the feed has got. Hudi's streamer cannot."
	case d.ReadsDeliveries():
		return "A generated Spark job stops when it finds two deliveries of the same rows. Hudi's streamer would store both."
	case d.Source().Listed:
		return "A generated Spark job knows files by their names, and columns by theirs. Hudi's streamer goes by dates, and never reads a file that lands with an old one."
	case d.Pulls():
		return "A generated Spark job appends no row twice, and looks behind its cursor for rows that committed late. Hudi's streamer does neither."
	case d.Renames():
		return "A generated Spark job reads a column by the source's name, and stores it under another. Hudi's streamer cannot."
	case d.SetsAside():
		return "A generated Spark job can set a bad message aside, and replay it."
	case d.DeletesMissing():
		return "A generated Spark job compares the table with its source. Hudi's streamer sees no row that has left."
	case d.Workload.Records.Deletes == q.HardDeletes:
		return "A generated Spark job remembers deleted keys, so that an older version cannot bring one back. Hudi's streamer does not."
	}
	return ""
}

// asksForFlink reports whether the team has named Flink, whichever writer an override gives.
func (d *Design) asksForFlink() bool { return d.Workload.Engine == q.Flink }

func (d *Design) engineRule() choice[q.Engine] {
	w := d.Workload
	switch {
	case w.Engine != q.Undecided:
		return because(w.Engine, "The team runs it.")
	case w.InDatabase():
		return because(q.Spark, "One Spark job writes all the tables.")
	case !d.Mutable() && d.Continuous() && w.Ingest.Every > 0 && w.Ingest.Every < flinkCadence && d.Source().KafkaClient && len(w.Columns) > 0 && !d.SetsAside() && !d.keepsJob():
		return d.flinkUnlessRefused(because(q.Flink, "Appends from Kafka every %s come faster than Spark's batches pay off.", q.FormatDuration(w.Ingest.Every)))
	}
	return because(q.Spark, "Nothing here needs Flink's latency, and Spark has Hudi's widest choice of sources and indexes.")
}

func (d *Design) writerRule(engine q.Engine) choice[Writer] {
	writer := d.writerFor(engine, d.Workload.Ingest.Style)
	if writer.Style == q.StyleCode && !d.Workload.Has(q.KeyIngestStyle) && !d.Source().TeamCode {
		return because(writer, "%s", cmp.Or(d.jobAdvantage(), "A generated Spark job has written the table so far, and knows its place in the source."))
	}
	return choice[Writer]{writer, writer.reason, writer.reason}
}

// writerFor gives the engine's writer of a style. Of two, it is the one that runs in the workload's mode.
func (d *Design) writerFor(engine q.Engine, style q.Style) (chosen Writer) {
	for _, w := range Writers {
		inMode := d.Continuous() && w.StaysUp || !d.Continuous() && w.RunsToEnd
		if w.Engine == engine && (w.Style == "" || w.Style == style) && (chosen.Name == "" || inMode) {
			chosen = w
		}
	}
	return chosen
}

// codeWouldServe reports whether ingest.style could be code.
func (d *Design) codeWouldServe() bool { return d.whyUnfit(d.writerFor(q.Spark, q.StyleCode)) == "" }

// whyUnfit says why a writer cannot serve this source and mode, or "" if it can.
func (d *Design) whyUnfit(writer Writer) string {
	w := d.Workload
	switch {
	case w.InDatabase() && writer.Style != q.StyleCode:
		return "only a generated Spark job writes a whole database"
	case w.Source.Envelope.Untried() && !writer.SparkJob():
		return "only a generated Spark job reads the changes of SQL Server or Oracle"
	case d.Continuous() && !writer.StaysUp:
		return writer.Name + " runs to an end, and ingest.mode is continuous"
	case w.Ingest.Mode == q.Scheduled && !writer.RunsToEnd:
		return writer.Name + " stays up, and ingest.mode is scheduled"
	case d.Source().TeamCode && !writer.RunsTeamCode:
		return "a DataFrame comes from the team's code, and " + writer.Name + " runs none"
	case d.Source().readers == streamerAlone && !writer.Streamer():
		return fmt.Sprintf("only Hudi's streamer reads a source of the kind %s", w.Source.Kind)
	case d.Source().readers == noSparkConnector && writer.SparkJob():
		return fmt.Sprintf("Spark has no connector of its own for %s", w.Source.Kind)
	case d.Source().Queried && writer.HasStreamingSink:
		return "Spark cannot stream from JDBC"
	case d.SetsAside() && !writer.SparkJob():
		return "only a generated Spark job can set a message aside, as source.bad_records asks"
	case d.DeletesMissing() && !writer.WritesBatches:
		return writer.Name + " reads only new and changed rows, so one that has left the source would stay; if it should, set source.missing_rows to keep"
	case writer.Streamer() && d.InKafkaOrder() && !d.keepsStreamer():
		return "the streamer remembers nothing from batch to batch, so a message that is sent again would bring a deleted row back, and a new topic would leave one behind"
	}
	return ""
}

// checkPair keeps to the pairs of source and writer that can work.
func (d *Design) checkPair() {
	if d.Overridden(q.DecideWriter) {
		if why := d.whyUnfit(d.Writer); why != "" {
			d.refuse(q.DecideWriter, why, "choose another writer, or remove the override")
		}
		return
	}
	if why := d.whyUnfit(d.writerFor(q.Flink, "")); why != "" {
		ruleOut(d, q.KeyEngine, why, q.Flink)
	}
	if d.Writer.Style == "" {
		return
	}
	for _, choice := range q.About(q.KeyIngestStyle).Choices {
		style := q.Style(choice.Value)
		if why := d.whyUnfit(d.writerFor(d.Writer.Engine, style)); why != "" {
			ruleOut(d, q.KeyIngestStyle, why, style)
		}
	}
}
