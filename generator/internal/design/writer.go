package design

import (
	"cmp"
	"fmt"

	q "example.com/hudigen/questionnaire"
)

// HostsServices reports whether the writer can safely compact or cluster beside its own writes.
func (d *Design) HostsServices() bool {
	return d.Writer == StreamerContinuous || (d.Writer == FlinkSQL && d.Continuous())
}

// Checkpointed reports whether a job of ours must remember what it has read.
func (d *Design) Checkpointed() bool {
	if d.From(q.DataFrame) {
		return d.Continuous()
	}
	return !d.Writer.Streamer() && d.W.Source.Delivers == q.Changes && !d.Recomputes()
}

func (d *Design) chooseWriter() {
	i := &d.W.Ingest
	engine := d.engineRule()
	if d.applies(engine.value == q.Spark, "Flink pipelines are written in SQL", q.KeyIngestStyle) {
		style := q.StyleConfig
		if d.From(q.DataFrame) || d.SetsAside() || d.DeletesMissing() || d.keepsJob() || d.beyondStreamer() != "" && d.Source().ReadByOurJobs() && !d.keepsStreamer() {
			style = q.StyleCode
		}
		assumeChoice(d, q.KeyIngestStyle, &i.Style, style)
	}
	d.Writer = decide(d, q.DecideWriter, d.writerRule(engine.value), parseWriter,
		q.KeyIngestStyle, q.KeyEngine, q.KeySourceKind, q.KeyIngestMode)

	if (d.Writer == FlinkSQL) != (engine.value == q.Flink) {
		if d.W.Engine != q.Undecided {
			d.refuse(q.DecideWriter, fmt.Sprintf("%s does not run on %s", d.Writer, d.W.Engine), "change engine as well")
		}
		engine = because(q.Spark, "The writer runs on it.")
		if d.Writer == FlinkSQL {
			engine.value = q.Flink
		}
	}
	d.Engine = note(d, DecideEngine, engine, q.KeyEngine, q.KeySourceKind, q.KeyIngestMode, q.KeyIngestEvery, q.KeyRecordsMutable)

	d.applies(d.Writer == DataSource || d.Writer == StructuredStreaming, "this writer needs no code", q.KeyIngestLanguage)
}

func parseWriter(text string) (Writer, error) {
	name, err := oneOf(WriterNames())(text)
	return WriterNamed(name), err
}

// keepsJob reports whether the rules once gave the table a Spark job. It stays when the cause goes, since another writer would lose its place in the source.
func (d *Design) keepsJob() bool {
	past := d.pins.past
	return past != nil && WriterNamed(past.Decisions[q.DecideWriter]) == DataSource && d.Source().ReadByOurJobs() &&
		past.Basis.Answers[q.KeyIngestStyle]+past.Basis.Answers[q.KeyOverrides.Entry(string(q.DecideWriter))] == ""
}

// beyondStreamer says what a Spark job would do right here and Hudi's streamer would not, or gives "".
func (d *Design) beyondStreamer() string {
	switch {
	case d.Debezium():
		return "A generated Spark job reads each message's own schema, and remembers from batch to batch how far the feed has got. Hudi's streamer cannot."
	case d.ReadsDeliveries():
		return "A generated Spark job stops when it finds two deliveries of the same rows. Hudi's streamer would store both."
	case d.From(q.Files):
		return "A generated Spark job knows files by their names, and columns by theirs. Hudi's streamer goes by dates, and never reads a file that lands with an old one."
	case d.Pulls():
		return "A generated Spark job appends no row twice, and looks behind its cursor for rows that committed late. Hudi's streamer does neither."
	case d.Renames():
		return "A generated Spark job reads a column by the source's name, and stores it under another. Hudi's streamer cannot."
	case d.SetsAside():
		return "A generated Spark job can set a bad message aside, and replay it."
	case d.DeletesMissing():
		return "A generated Spark job compares the table with its source. Hudi's streamer sees no row that has left."
	case d.W.Records.Deletes == q.HardDeletes:
		return "A generated Spark job remembers deleted keys, so that an older version cannot bring one back. Hudi's streamer does not."
	}
	return ""
}

func (d *Design) engineRule() choice[q.Engine] {
	w := d.W
	switch {
	case w.Engine != q.Undecided:
		return because(w.Engine, "The team runs it.")
	case !d.Mutable() && d.Continuous() && w.Ingest.Every > 0 && w.Ingest.Every < flinkCadence && d.From(q.Kafka) && len(w.Columns) > 0 && !d.SetsAside() && !d.keepsJob():
		return d.flinkUnlessRefused(because(q.Flink, "Appends from Kafka every %s come faster than Spark's batches pay off.", q.FormatDuration(w.Ingest.Every)))
	}
	return because(q.Spark, "Nothing here needs Flink's latency, and Spark has Hudi's widest choice of sources and indexes.")
}

func (d *Design) writerRule(engine q.Engine) choice[Writer] {
	switch style := d.W.Ingest.Style; {
	case engine == q.Flink:
		return because(FlinkSQL, "On Flink, Hudi is written through SQL.")
	case style == q.StyleCode && !d.W.Has(q.KeyIngestStyle) && !d.From(q.DataFrame):
		return because(DataSource, "%s", cmp.Or(d.beyondStreamer(), "A generated Spark job has written the table so far, and knows its place in the source."))
	case style == q.StyleCode:
		return because(DataSource, "The team wants its own code around the write.")
	case style == q.StyleSQL:
		return because(SparkSQL, "The team wants the pipeline in SQL.")
	case style == q.StyleStream:
		return because(StructuredStreaming, "The team wants a Structured Streaming job.")
	case d.Continuous():
		return because(StreamerContinuous, "Hudi's streamer needs no code, stores its place in the source with each commit, and can tidy the table while it writes.")
	}
	return because(StreamerOnce, "Hudi's streamer needs no code and stores its place in the source with each commit, so each run goes on where the last one stopped.")
}

// obstacle says why a writer cannot serve this source and mode, or "" if it can.
func (d *Design) obstacle(writer Writer) string {
	w := d.W
	switch {
	case d.Continuous() && (writer == SparkSQL || writer == StreamerOnce):
		return writer.Name + " runs to an end, and ingest.mode is continuous"
	case w.Ingest.Mode == q.Scheduled && (writer == StructuredStreaming || writer == StreamerContinuous):
		return writer.Name + " stays up, and ingest.mode is scheduled"
	case d.From(q.DataFrame) && writer != DataSource && writer != StructuredStreaming:
		return "a DataFrame comes from the team's code, and " + writer.Name + " runs none"
	case d.Source().readers == streamerAlone && !writer.Streamer():
		return fmt.Sprintf("only Hudi's streamer reads a source of the kind %s", w.Source.Kind)
	case d.Source().readers == noSparkConnector && writer.SparkJob():
		return fmt.Sprintf("Spark has no connector of its own for %s", w.Source.Kind)
	case d.From(q.JDBC) && writer == StructuredStreaming:
		return "Spark cannot stream from JDBC"
	case d.SetsAside() && !writer.SparkJob():
		return "only a generated Spark job can set a message aside, as source.bad_records asks"
	case d.DeletesMissing() && writer != DataSource && writer != SparkSQL:
		return writer.Name + " reads only new and changed rows, so one that has left the source would stay; if it should, set source.missing_rows to keep"
	case writer.Streamer() && d.InKafkaOrder() && !d.keepsStreamer():
		return "the streamer remembers nothing from batch to batch, so a message that is sent again would bring a deleted row back, and a new topic would leave one behind"
	}
	return ""
}

// checkPair keeps to the pairs of source and writer that can work.
func (d *Design) checkPair() {
	if d.Overridden(q.DecideWriter) {
		if why := d.obstacle(d.Writer); why != "" {
			d.refuse(q.DecideWriter, why, "choose another writer, or remove the override")
		}
		return
	}
	if why := d.obstacle(FlinkSQL); why != "" {
		ruleOut(d, q.KeyEngine, why, q.Flink)
	}
	if d.Engine == q.Flink {
		return
	}
	streamer := StreamerOnce
	if d.Continuous() {
		streamer = StreamerContinuous
	}
	for style, writer := range map[q.Style]Writer{
		q.StyleConfig: streamer, q.StyleCode: DataSource, q.StyleSQL: SparkSQL, q.StyleStream: StructuredStreaming,
	} {
		if why := d.obstacle(writer); why != "" {
			ruleOut(d, q.KeyIngestStyle, why, style)
		}
	}
}

// RunsOwnCode reports whether the job calls a file of the team's: for the rows of a DataFrame source, or else after the transform.
func (d *Design) RunsOwnCode() bool {
	return !d.Writer.Streamer() && d.Writer != SparkSQL && d.Writer != FlinkSQL
}
