package explain

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	q "example.com/hudigen/questionnaire"
)

const (
	newTable = "a new table"
	restart  = "a restart of the writer"
	together = "stopping every writer, to change them together"
)

// decision is what a design decision is about, whatever the workload.
type decision struct {
	name q.DecisionName
	// setBy is the answer that settles it, if no override does.
	setBy        q.Key
	means, costs string
}

func catalogueOfDecisions() []decision {
	return []decision{
		{design.DecideArchetype, q.KeyRecordsMutable, "The kind of table, which picks the blueprint: event if rows are only added, fact if they change and belong to a period of time, else dimension.", ""},
		{design.DecideEngine, q.KeyEngine, "Whether Spark or Flink writes. Left undecided, it is Flink only for fast appends from Kafka.", "a new job on the same table"},
		{q.DecideWriter, "", "The program that writes the table: Hudi's streamer, a Spark job or Flink SQL. It follows from the engine, the mode and the style.", "a new job on the same table"},
		{q.DecideTableVersion, "", "The layout of the table's files. It is the highest that the writer and the oldest reader both open, and no write may raise it unasked.", "an upgrade or a downgrade, with every writer stopped"},
		{q.DecideTableType, "", "How an update is stored. Copy-on-write rewrites the file that holds the row; merge-on-read appends to a log, which is compacted later.", "stopping every writer, and no rewrite"},
		{design.DecidePartitioning, q.KeyPartitionBy, "The columns whose values name the table's directories. A filter on them skips whole directories, but each partition has files of its own, however small.", newTable},
		{design.DecideMerging, q.KeyRecordsOrdering, "Which of two versions of a row is kept: the one with the larger ordering value, or else the last one written.", newTable},
		{q.DecideOperation, "", "What a commit does with its rows: updates them by key, adds them, or replaces partitions or the whole table.", restart},
		{q.DecideIndex, "", "How a write finds the file that holds a key. Only a global index finds a row whose partition value has changed.", restart + "; to or from BUCKET, " + newTable},
		{q.DecideBuckets, "", "How many file groups each partition has under a bucket index: its bytes divided by " + design.BucketSize.String() + ".", newTable},
		{q.DecideIndexFileGroups, "", "The size of a record index, from the number of keys that it must hold in three years.", "building the index again, which reads every key"},
		{q.DecideCompaction, "", "Who folds a merge-on-read table's logs into its base files, and when.", restart},
		{q.DecideClustering, "", "Whether the small files of an append-only table are rewritten as large, sorted ones, and by whom.", restart},
		{q.DecideLookback, "", "How long old versions of files are kept for time travel and incremental readers. Too many commits in that time slow every write.", restart + "; what was cleaned is gone"},
		{q.DecideMetaFields, "", "Whether each row carries Hudi's five columns. Updates and incremental reads need them.", newTable},
		{q.DecideFileFormat, "", "The format of the base files.", newTable},
		{q.DecideLayout, "", "How a table adopted with `new --from` spells its keys and directories. It keeps its own unless this is `standard`.", newTable},
		{design.DecideCatalogs, q.KeyReadsCatalogs, "Where the writer registers the table, so that other engines find it by name. It follows from the readers.", restart},
		{q.DecideConcurrency, "", "How several writers share the table. A backfill or a standalone compactor counts as one.", together},
		{q.DecideLock, "", "The service that lets one writer commit at a time. It follows from the storage and from what runs already.", together},
	}
}

func decisions() []Topic {
	var list []Topic
	for _, d := range catalogueOfDecisions() {
		t := Topic{Name: string(d.name), Kind: "a design decision", Text: []string{d.means}}
		for _, o := range record.Options(d.name) {
			t.Values = append(t.Values, q.Choice{Value: o.Value, Means: o.Gains + ". Cost: " + strings.ToLower(o.Costs[:1]) + o.Costs[1:]})
		}
		t.note("A later change takes", d.costs)
		if d.setBy == "" {
			t.note("To choose yourself", "give `"+string(q.KeyOverrides.Entry(string(d.name)))+"` a value and a reason")
		} else {
			t.note("See the answer", "`"+string(d.setBy)+"`")
		}
		t.note("For your table", "`hudigen design DIR` gives the value and why")
		list = append(list, t)
	}
	return list
}
