package record

import (
	"fmt"
	"slices"
	"time"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// The starting points for revisiting a design.
const (
	silentCadences   = 3
	pendingFor       = 30 * time.Minute
	logsPerFileGroup = 20
	timelineEntries  = 5_000
	smallFilePercent = 30
	manyPartitions   = 10_000
	// nearlyPercent of a limit leaves time to act.
	nearlyPercent = 80
)

// Condition is a reason to revisit the design. Its text is Markdown.
type Condition struct {
	Signal, Threshold, Try, Undo string
	// Metric shows the signal, or else Query does, as Look explains.
	// With none of them the condition is an event, not something to monitor.
	Metric, Query, Look string
	// Alert has a name if Prometheus watches the metric.
	Alert Alert

	decisions []q.DecisionName
}

func about(names ...q.DecisionName) []q.DecisionName { return names }

// watching gives the conditions that call a decision into question, or else the first, which any decision can cause.
func watching(all []Condition, name q.DecisionName) []Condition {
	var found []Condition
	for i := range all {
		if slices.Contains(all[i].decisions, name) {
			found = append(found, all[i])
		}
	}
	if len(found) == 0 {
		return all[:1]
	}
	return found
}

// conditions gives the revisit conditions, from which the monitoring checklist is made too.
func conditions(d *design.Design) []Condition {
	list := slices.Concat(paceConditions(d), asideConditions(d), mergeConditions(d), layoutConditions(d), sharingConditions(d))
	for i, c := range list {
		if list[i] = onRelease(d, c); list[i].Metric != "" {
			list[i].Query, list[i].Look = "", ""
		}
	}
	return list
}

func paceConditions(d *design.Design) []Condition {
	gap := d.W.Ingest.Every
	slow := Condition{
		Signal: "Commit time", Threshold: "p95 above " + spanOf(gap), Try: "Give the writer more cores and memory", Undo: "Yes",
		Metric: durationGauge(d).String(), Query: commitTimeQuery,
		Alert:     slowAlert(d, "HudiSlowCommits", durationGauge(d), gap, "Until then each commit has more to write than the last, and the table falls behind its source."),
		decisions: about(design.DecideEngine, q.DecideWriter, q.DecideOperation, q.DecideTableType),
	}
	if d.Mutable() && d.TableType == design.CopyOnWrite && d.TableVersion == design.CurrentTableVersion {
		slow.Try, slow.Undo = slow.Try+"; then change to merge-on-read", "Yes; the type at a cost"
	}
	return []Condition{slow, {
		Signal: "Time since the last commit", Threshold: "over " + spanOf(silentCadences*gap),
		Try: "See whether the job is " + either(d.Continuous(), "up", "being started") +
			either(d.Engine == q.Flink, " and its checkpoints complete", " and the source has new rows"), Undo: "Yes",
		Metric: progressGauge(d).String(), Query: lastCommitQuery, Alert: silenceAlert(d, progressGauge(d), silentCadences*gap), decisions: about(q.DecideWriter),
	}}
}

func asideConditions(d *design.Design) []Condition {
	if !d.SetsAside() {
		return nil
	}
	waiting := hudiGauge(d, design.SetAsideMetric, "counted when the job starts and with each batch")
	c := Condition{
		Signal: "Messages set aside", Threshold: "any", Try: "Read their reasons, then replay or delete them", Undo: "Yes",
		Metric: waiting.String(), Look: "List `SET_ASIDE_PATH/waiting`.",
	}
	if alerts(d, waiting) {
		c.Alert = Alert{Name: "HudiMessagesSetAside", Severity: "warning", Expr: series(d, waiting) + " > 0", causes: "The table lacks their rows until then."}
	}
	return []Condition{c}
}

func mergeConditions(d *design.Design) []Condition {
	if !d.Mutable() {
		return nil
	}
	list := []Condition{{
		Signal: "Rows that differ from the source", Threshold: "any, in a sample of 1,000 keys",
		Try:  either(len(d.Merge.Ordering) == 0, "Find a column that tells the newer version", "Check that the ordering value grows with every change of a row"),
		Undo: "No: other ordering means a new table", Look: "Look these keys up in the source.", Query: sampleQuery(d), decisions: about(design.DecideMerging),
	}}
	if d.Mirror() {
		list[0] = Condition{
			Signal: list[0].Signal, Threshold: "any", Try: "Rebuild the table from a new snapshot", Undo: "Yes",
			Look: "Run `bin/submit.sh --verify`, which lists them and exits 1.", decisions: list[0].decisions,
		}
	}
	if d.Index == design.Bucket {
		list = append(list, Condition{
			Signal: "Largest file of a bucket", Threshold: "over " + (2 * max(design.BucketSize, d.Partitioning.BytesEach/q.Bytes(d.Buckets))).String(),
			Try: "Plan a table with more buckets", Undo: "No", Query: sizeQuery(d, "max(bytes) AS largest_bytes"), decisions: about(q.DecideIndex, q.DecideBuckets),
		})
	} else {
		lookUp := hudiGauge(d, hudi.LookUpMetric, "in milliseconds")
		list = append(list, Condition{
			Signal: "Time to read the source and look up keys", Threshold: "p95 above " + spanOf(d.W.Ingest.Every/2),
			Try: either(d.Index.Record(), "Give the writer more cores; then rebuild the index larger", "Change to a record index"), Undo: "Yes",
			Metric: lookUp.String(), Query: commitTimeQuery,
			Alert: slowAlert(d, "HudiSlowKeyLookUp", lookUp, d.W.Ingest.Every/2, "The time includes reading the source, so rule a slow source out in Spark's web UI."),
			Look: "It is less than this time of a whole commit. If that is over the threshold, " +
				either(d.Engine == q.Flink, "look for back pressure before the index operators in Flink's web UI.", "add up the stages before the write in Spark's web UI."),
			decisions: about(q.DecideIndex),
		})
	}
	if d.Index.Record() {
		list = append(list, indexCondition(d))
	}
	if d.TableType == design.MergeOnRead {
		try := either(d.Compaction == design.Standalone, "Run `bin/compact.sh` more often", "Give the writer more cores and memory")
		list = append(list, Condition{
			Signal: "Pending compaction", Threshold: "older than " + spanOf(pendingFor), Try: try, Undo: "Yes",
			Metric: pendingGauge(d).String(), Query: compactionQuery, Alert: pendingAlert(d, pendingGauge(d)), decisions: about(q.DecideCompaction),
		}, Condition{
			Signal: "Log files in one file group", Threshold: fmt.Sprint(logsPerFileGroup, " or more"), Try: "Compact after fewer commits", Undo: "Yes",
			Query: groupsWhere(fmt.Sprint("num_delta_files >= ", logsPerFileGroup)), decisions: about(q.DecideCompaction, q.DecideTableType),
		})
	}
	return list
}

func indexCondition(d *design.Design) Condition {
	c := Condition{
		Signal: "Rows in the table", Threshold: "1.6 times the first load", Try: "Rebuild the index with more file groups", Undo: "Yes, by another rebuild",
		Query: "SELECT count(*) AS row_count FROM " + view(d), decisions: about(q.DecideIndexFileGroups),
	}
	if d.IndexFileGroups > 0 {
		c.Threshold = fmt.Sprintf("%s, which is %d%% of what the index holds", roughly(indexCapacity(d, d.IndexFileGroups)/100*nearlyPercent), nearlyPercent)
	}
	if d.Index == design.RecordIndex {
		c.Signal = "Rows in the largest partition"
		c.Query += " GROUP BY _hoodie_partition_path ORDER BY row_count DESC LIMIT 1"
	}
	return c
}

func layoutConditions(d *design.Design) []Condition {
	growth := Condition{
		Signal: "Partitions", Threshold: "over " + q.Count(max(manyPartitions, d.Partitioning.Count)).String(),
		Try: "Drop old partitions; then plan a coarser scheme", Undo: "No",
		Query: partitionsQuery, decisions: about(design.DecidePartitioning),
	}
	if !d.Partitioning.Partitioned() {
		limit, _ := d.UnpartitionedLimitFor()
		growth.Signal, growth.Threshold = "Table size", "over "+max(limit, d.W.Size.Projected).String()
		growth.Try, growth.Query = "Plan a partitioned table", sizeQuery(d, "sum(bytes) AS table_bytes")
	}
	list := []Condition{growth}
	if d.Archetype == design.Event || d.Clustering != design.NoService {
		list = append(list, Condition{
			Signal: "Small files", Threshold: fmt.Sprintf("over %d%% of all files are under %s", smallFilePercent, design.SmallPartition),
			Try: either(d.Clustering == design.NoService, "Set `operations.small_files` to `background`", "Check that clustering finishes; then commit less often"), Undo: "Yes",
			Query:     sizeQuery(d, fmt.Sprintf("100 * count_if(bytes < %d) / count(*) AS percent_small", int64(design.SmallPartition))),
			decisions: about(q.DecideClustering, q.DecideOperation),
		})
	}
	list = append(list, Condition{
		Signal: "Active timeline entries", Threshold: "over " + q.Count(timelineEntries).String(),
		Try: "Find the pending instant or savepoint that holds archival up; then shorten the lookback", Undo: "Cleaned history is gone",
		Query: timelineQuery, decisions: about(q.DecideLookback),
	})
	if d.Reads(q.Incremental, q.ChangeFeed) {
		lag := (d.Retention.Lookback / 100 * nearlyPercent).Truncate(lagUnit(d))
		list = append(list, Condition{
			Signal: "A reader's lag", Threshold: "over " + spanOf(lag),
			Try: "Speed the reader up, or lengthen `reads.lookback`", Undo: "Yes",
			Look: "Each incremental reader's checkpoint must be later than this.", Query: agoQuery(lag), decisions: about(q.DecideLookback),
		})
	}
	return list
}

func lagUnit(d *design.Design) time.Duration {
	if d.Retention.Lookback < design.Day {
		return time.Minute
	}
	return time.Hour
}

func sharingConditions(d *design.Design) []Condition {
	writers := Condition{
		Signal: "Other writers", Threshold: "any, even a single backfill", Try: "List it in `operations.other_writers` before it runs", Undo: "Yes",
		decisions: about(q.DecideConcurrency, q.DecideLock),
	}
	if d.Concurrency != design.SingleWriter {
		writers.Signal, writers.Threshold = "Commits lost to another writer", "more than 1 in 20"
		writers.Try, writers.Look = "Run the writers at different times", "Every failed write is rolled back in the end; "+
			"`grep -cE 'HoodieWriteConflictException|HoodieLockException'` on the writers' logs tells those that lost."
		writers.Metric, writers.Query = conflictGauge(d).String(), rollbackQuery
	}
	return []Condition{writers, {
		Signal: "New readers", Threshold: fmt.Sprintf("any besides %s, or on a Hudi before %s", either(readers(d) == "", "the writer's engine", readers(d)), firstReader[d.TableVersion]),
		Try: "Add it to `reads.engines` or `reads.oldest_hudi`, and read the findings", Undo: "Yes, unless a one-way decision moves",
		decisions: about(q.DecideTableVersion, q.DecideFileFormat, q.DecideMetaFields, design.DecideCatalogs),
	}}
}
