package record

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// consequences says what the team and its readers will live with when all goes well.
func (p Pipeline) consequences() []Point {
	d, r := p.Design, p.Design.Retention
	var list points
	kept := span(r.Lookback)
	switch {
	case r.HudiDefaults:
		kept = fmt.Sprintf("%d commits, Hudi's default, or about %s", design.DefaultRetainedCommits, span(design.DefaultRetainedCommits*d.W.Ingest.Every))
	case !r.ByHours:
		kept = count(r.Commits, "commit") + ", or about " + kept
	}
	list.add(true, "History", "Time travel%s can go back %s.%s", either(d.MetaFields == design.KeepMetaFields, " and incremental reads", ""), kept,
		either(r.ByHours, "", " Every commit counts, so "+either(len(d.W.Operations.OtherWriters) > 0, "those of the other writers, and any extra run,", "extra runs")+" shorten that."))

	m := d.Merge
	marked := fmt.Sprintf("A row whose %s is %s", Code(m.Marker.Column), Code(m.Marker.Equals))
	list.add(m.Deletes == q.HardDeletes, "Deletes", "%s removes the stored one. Its bytes stay in storage until that file is %s.",
		marked, either(d.TableType == design.MergeOnRead, "compacted and then cleaned", "cleaned"))
	list.add(m.Deletes == q.SoftDeletes, "Deletes", "%s stays in the table, and every reader must filter it out as `%s` does.", marked, QueriesPath)
	list.add(d.RemembersDeletes(), "Deletes hold", "The job keeps a digest of each deleted key with its %s, under `.hoodie/hudigen/deleted`. Only a larger value brings the key back%s.",
		codes(m.Ordering), either(d.ComesInOrder(), " in a backfill; the source's own changes come in order", ""))
	list.add(d.Recomputes(), "Each run compares", "It reads all of the source and of this table, and writes the rows that differ%s.", either(d.DeletesMissing(),
		". A row that the source does not give is deleted, in a commit just before, even if it was loaded or backfilled", ""))
	list.add(d.DeletesMissing() && d.OthersErase(), "Erase upstream", "As `source.missing_rows` asks, the table equals its source, so a row that is erased here alone is written again.")
	list.add(d.W.Source.MissingRows == q.KeepMissing && d.W.Has(q.KeySourceMissingRows), "Rows outlast their source", "As `source.missing_rows` asks, a row that leaves the source stays as it last was.")
	list.add(d.ReadsDeliveries() && d.Writer.SparkJob(), "One delivery at a time", "A run reads all of `SOURCE_PATH`. It stops if other files repeat half of one file's rows, so remove a delivery before the next.")
	list.add(d.SetsAside(), "Bad messages are set aside", "The job goes on without one that it cannot read, and keeps it whole under `SET_ASIDE_PATH/waiting` until it is replayed or removed.")
	fed := d.W.Source.Envelope != q.NoEnvelope
	list.add(fed && d.Mutable() && m.Deletes == q.NoDeletes, "Deletes", "The feed's deletes remove nothing: each is stored as an update of its row.")
	list.add(fed && !d.Mutable(), "Every change is a row", "Updates and deletes are appended like inserts, so the current state takes a query for each key's last change.")
	list.add(d.InKafkaOrder(), "After the connector crashes", "It sends its last changes again. Their rows pass through those versions once more, and end as the database has them.")
	list.add(d.Derived() && !d.Mutable(), "Every change is a row", "As `records.mutable` is false, the table follows what is written upstream: a new version is appended, and a delete removes nothing.")
	list.add(d.LooksBack() && !d.Mutable(), "Pulls overlap", "To find late commits, %s reads again the rows of at least %s behind the cursor, and appends those that the table lacks.",
		either(d.Continuous(), "the job from time to time", "each run"), span(design.CursorOverlap))
	list.add(d.LooksBack() && d.Mutable(), "Pulls overlap", "To find late commits, %s writes again the rows of at least %s behind the cursor, and those whose %s is null. Incremental readers get them again.%s",
		either(d.Continuous(), "the job from time to time", "each run"), span(design.CursorOverlap), Code(d.W.Source.Cursor),
		either(len(d.W.Operations.OtherWriters) > 0, " That undoes another writer's change or delete of such a row, so make it in the source too.", ""))
	list.add(m.Partial, "Partial updates", "A null keeps the stored value, so no update can set a column to null. An empty text or a 0 overwrites.")
	list.add(d.RowsMove(), "Rows move", "An update with another %s moves the row to that partition.", codes(d.Partitioning.Columns()))
	list.add(d.DayColumn() != "", "A run replaces its day", "Afterwards the partitions whose %s is `RUN_DATE` hold the transform's result and nothing else, even if that is empty.", Code(d.DayColumn()))
	list.add(d.Operation == design.InsertOverwrite && d.DayColumn() == "", "Partitions are replaced whole",
		"As `source.delivers` asks, a run replaces each partition that it has a row for, and no other. So it must bring all of such a partition.")
	list.add(d.Operation == design.InsertOverwriteTable, "The table is replaced whole", "A run that brings part of the data drops the rest.%s",
		either(d.EmptiesTable(), " One that finds no rows empties it.", ""))
	list.add(d.Partitioning.ByArrival(), "Partitions follow arrival", "A late or replayed row lands in the partition of the time at which it is written.")
	for _, level := range d.Partitioning.Computed() {
		list.add(level.From != q.Arrival, "Filter on "+Code(level.Column), "Only a filter on it skips partitions, so a query on %s should name both.", Code(level.From))
	}
	list.add(len(d.SortColumns) > 0, "Sorted files", "Clustering sorts by %s, so filters on that skip files once it has run.", codes(d.SortColumns))
	list.add(d.Concurrency == design.NonBlocking, "Read-optimized queries", "They find nothing until the first compaction.")
	list.add(d.Leased(), "One run at a time", "%s That holds among this pipeline's %s. Before any other job writes here, list it in `operations.other_writers`, which brings a lock.",
		oneAtATime(d), either(d.Engine == q.Flink, "starts by `bin/submit.sh`", "jobs"))
	list.add(d.Writer == design.FlinkSQL && !d.Mutable(), "Going back in the source",
		"Once the table has commits, `bin/submit.sh` wants `--restore` with the last checkpoint. Given an older one, or `--fresh`, the job appends again what it reads again.")
	list.add(true, "A column added upstream", "%s", p.newColumns())
	return slices.Concat(list, p.findings(inConsequences), releaseConsequences(d))
}

func (p Pipeline) dropsNewColumns() bool {
	return p.Shape.DropsNewColumns || p.Design.Writer == design.FlinkSQL
}

func (p Pipeline) newColumns() string {
	d := p.Design
	switch s := d.W.Source; {
	case d.From(q.Kafka) && s.Format == q.Avro:
		return "It must be declared in `columns` before any message carries it."
	case s.Format == q.CSV && d.Writer.Streamer():
		return "It stops the job until it is declared in `columns`, since each header must spell those in their order."
	case d.Debezium() && p.dropsNewColumns() && (d.SeesSchemas() || d.Writer != design.FlinkSQL):
		return "It stops the job, with nothing written, until it is declared in `columns`. So does one that is renamed or dropped."
	case p.dropsNewColumns():
		return "It does not stop the pipeline, but is left out until it is declared in `columns`."
	case s.Format == q.Protobuf:
		return "It is left out until the job is given the new " + either(d.Writer.Streamer(), "class", "descriptor set") + "."
	case !d.Transform.Empty():
		return "It reaches the table only if the transform selects it."
	case settings.UsesSink(d) || d.Continuous() && d.Writer.SparkJob() && d.From(q.HudiTable) && !d.Recomputes():
		return "If it is nullable, it reaches the table from the job's next restart on."
	}
	return "If it is nullable, it reaches the table by itself, and older rows read as null."
}

func oneAtATime(d *design.Design) string {
	if d.Engine == q.Flink {
		return fmt.Sprintf("A start is refused while the cluster has the last job. If the cluster does not know that job, it is refused until the table has been quiet for %d seconds.", d.ClaimSeconds())
	}
	return fmt.Sprintf("A run, load or backfill that overlaps another is refused. After a crash the next one waits up to %d seconds.", design.LeaseSeconds)
}

// risks says what can go wrong, the ways that raise no error first.
func (p Pipeline) risks() []Point {
	d := p.Design
	list := slices.Concat(p.findings(inRisks), sourceRisks(d), formatRisks(d), releaseRisks(d))
	untested := notRun(d)
	list.add(untested != "", "Not proven by hudigen's tests", "%s", untested)
	return list
}

func sourceRisks(d *design.Design) points {
	s := d.W.Source
	var list points
	list.add(d.From(q.Kafka), "Expired messages", "If the topic drops messages before they are read, the job fails and does not skip them. Its retention must outlast any outage.")
	list.add(d.Engine == q.Flink && d.SyncsTo(q.CatalogHive, q.CatalogGlue), "A failed sync is silent", "Flink syncs in the background, and reports a failure only in the JobManager's log.")
	list.add(d.From(q.Pulsar), "Subscriptions pile up", "Each start leaves one behind on the topic.")
	list.add(d.FromStream() && s.Start == q.Latest, "Earlier messages", "The first run starts at the end of the stream, so what it holds by then is never read.")
	return list
}

func formatRisks(d *design.Design) points {
	s := d.W.Source
	var moments []string
	for _, c := range d.W.Columns {
		if c.Type.Kind == column.Timestamp || c.Type.Kind == column.TimestampNTZ {
			moments = append(moments, c.Name)
		}
	}
	times := codes(moments)
	if len(moments) > 3 {
		times = "every timestamp column"
	}
	var list points
	list.add(s.Format == q.JSON && !d.Debezium() && moments != nil, "Timestamps in JSON", "The producer must send %s as ISO 8601 text; a number fails the write.", times)
	list.add(d.From(q.Kafka) && s.Format == q.Avro, "Bare Avro", "A message names no schema, so it must be written with exactly %s. Any other fails or is misread.",
		Code(settings.SourceSchemaPath))
	return list
}

// notRun says which parts of this pipeline hudigen's own tests have never run as they will run here.
func notRun(d *design.Design) string {
	var never []string
	if d.OnPlatform() {
		never = append(never, d.PlatformName())
	}
	if d.W.Storage != q.Local {
		never = append(never, words.Storages[d.W.Storage])
	}
	for _, bundle := range d.CloudBundles() {
		never = append(never, Code(bundle.Artifact))
	}
	if name := d.Source().NeverRun; name != "" {
		never = append(never, name)
	}
	if d.W.Source.Format == q.AvroRegistry {
		never = append(never, "a real schema registry")
	}
	for _, reader := range d.W.Reads.Engines {
		if reader != q.ReaderSpark && reader != q.ReaderFlink && !needsConversion(reader) {
			never = append(never, readerNames[reader]+" as a reader")
		}
	}
	text := ""
	if d.Writer.Streamer() || d.Writer == design.FlinkSQL {
		text = "They ran " + either(d.Writer.Streamer(), "the streamer", "Hudi's Flink connector") + " only on a pre-release build of Hudi " + string(q.Hudi120) + ". " + releaseNotRun(d)
	}
	if never != nil {
		text += "They have never run with " + joined(never, "or") + "."
	}
	return text
}
