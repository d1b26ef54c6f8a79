package record

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// maxOptions is as many rows as a reader compares at a glance.
const maxOptions = 5

func option[T ~string](value T, gains, costs string) q.Option {
	return q.Option{Value: string(value), Gains: gains, Costs: costs}
}

// fixedOptions holds every value of the decisions that have a fixed set.
var fixedOptions = map[q.DecisionName][]q.Option{
	q.DecideWriter: {
		option(design.StreamerOnce.Name, "No code; keeps its own place", "Logic is limited to one SELECT"),
		option(design.StreamerContinuous.Name, "No code; tidies as it writes", "Logic is limited to one SELECT"),
		option(design.DataSource.Name, "Any logic, in the team's code", "Code to keep up"),
		option(design.SparkSQL.Name, "The pipeline is plain SQL", "One ordering column at most"),
		option(design.StructuredStreaming.Name, "Spark's own streaming API", "Code to keep; upkeep delays writes"),
		option(design.FlinkSQL.Name, "The lowest latency", "A Flink cluster; fewer indexes"),
	},
	q.DecideTableVersion: {
		option("9", "Every feature of Hudi 1.2", "Readers need Hudi 1.1 or later"),
		option("8", "Hudi 1.0 can read it", "Copy-on-write only"),
		option("6", "Hudi 0.14 can read it", "Copy-on-write only; older timeline"),
	},
	q.DecideTableType: {
		option(design.CopyOnWrite, "Plain files; no compaction", "An update rewrites its whole file"),
		option(design.MergeOnRead, "An update is a cheap append", "Compaction; reads merge or lag"),
	},
	q.DecideOperation: {
		option(design.BulkInsert, "The cheapest write", "Each commit adds new files"),
		option(design.Insert, "Tops up small files", "Rewrites them to do so"),
		option(design.Upsert, "Updates rows by key", "Looks up every key"),
		option(design.InsertOverwrite, "A run can be repeated", "A run must bring whole partitions"),
		option(design.InsertOverwriteTable, "Rows gone upstream go too", "Each run writes everything"),
	},
	q.DecideIndex: {
		option(design.Simple, "Nothing to keep", "Reads all keys where it writes"),
		option(design.GlobalSimple, "Rows may move; no upkeep", "Reads all keys in the table"),
		option(design.Bloom, "Skips files by key range", "Slow with random keys"),
		option(design.GlobalBloom, "Rows may move", "Checks every file's filter"),
		option(design.RecordIndex, "Cost follows the batch", "Rows must not move"),
		option(design.GlobalRecordIndex, "Cost follows the batch", "Sized once, for all keys"),
		option(design.Bucket, "No look-up at all", "The count is fixed for good"),
	},
	q.DecideCompaction: {
		option(design.Async, "No commit waits", "Shares the writer's resources"),
		option(design.Inline, "Nothing more to run", "Some commits take much longer"),
		option(design.Standalone, "Has its own resources", "A second job, and a lock"),
		option(design.NoService, "No upkeep", "Logs grow for ever"),
	},
	q.DecideClustering: {
		option(design.NoService, "Each row is written once", "Nothing merges files afterwards"),
		option(design.Async, "Large files; no commit waits", "Shares the writer's resources"),
		option(design.Inline, "Large files", "Some commits take much longer"),
	},
	q.DecideMetaFields: {
		option(design.KeepMetaFields, "Updates and incremental reads", "Five more columns in each row"),
		option(design.DropMetaFields, "Smaller rows", "Append-only for good"),
	},
	q.DecideFileFormat: {
		option(design.Parquet, "Every engine reads it", "None"),
		option(design.ORC, "Suits a stack built on ORC", "Workarounds; fewer readers"),
	},
	q.DecideConcurrency: {
		option(design.SingleWriter, "No lock", "No other job may write"),
		option(design.Optimistic, "Safe for many writers", "A lock; a clash fails one"),
		option(design.NonBlocking, "No writer retries", "Merge-on-read buckets only"),
	},
	q.DecideLock: {
		option(design.DynamoDBLock, "No server to run", "A DynamoDB table; the AWS bundle"),
		option(design.ZooKeeperLock, "Long in use; any storage", "A ZooKeeper to run"),
		option(design.HiveLock, "Uses the metastore", "Each job must name it alike"),
		option(design.StorageLock, "No service at all", "The youngest provider"),
		option(design.FileSystemLock, "No service at all", "Not meant for production"),
		option(design.InProcessLock, "Nothing to set up", "Guards one process only"),
		option(design.NoLock, "Nothing to set up", "Guards nothing"),
	},
}

// tradeOffs gives the rows to compare, the decision's value first. It is empty for a decision that no override sets.
func tradeOffs(d *design.Design, decision design.Decision) []q.Option {
	all, wanted := fixedOptions[decision.Name], rivals(d, decision.Name)
	switch decision.Name {
	case q.DecideBuckets:
		all = amounts(d.Buckets, func(n int64) string { return "About " + (d.Partitioning.BytesEach / q.Bytes(n)).String() + " a bucket" })
	case q.DecideIndexFileGroups:
		all = amounts(d.IndexFileGroups, func(n int64) string { return "Holds " + roughly(indexCapacity(d, n)).String() + " keys" })
	case q.DecideLookback:
		all = lookbacks(d)
	}
	all = releaseOptions(d, decision.Name, all)
	if wanted == nil {
		for _, o := range all {
			wanted = append(wanted, o.Value)
		}
	}
	var rows []q.Option
	for _, value := range slices.Concat([]string{decision.Value, decision.Derived}, wanted) {
		is := func(o q.Option) bool { return o.Value == value }
		if i := slices.IndexFunc(all, is); i >= 0 && len(rows) < maxOptions && !slices.ContainsFunc(rows, is) {
			rows = append(rows, all[i])
		}
	}
	return rows
}

func values[T ~string](list ...T) []string {
	texts := make([]string, len(list))
	for i, value := range list {
		texts[i] = string(value)
	}
	return texts
}

// rivals names the values that someone might well propose for this table, or nil for all of them.
func rivals(d *design.Design, name q.DecisionName) []string {
	switch {
	case name == q.DecideWriter && d.Continuous():
		return values(design.StreamerContinuous.Name, design.StructuredStreaming.Name, design.DataSource.Name, design.FlinkSQL.Name)
	case name == q.DecideWriter:
		return values(design.StreamerOnce.Name, design.DataSource.Name, design.SparkSQL.Name)
	case name == q.DecideOperation && d.Archetype == design.Event:
		return values(design.BulkInsert, design.Insert)
	case name == q.DecideOperation:
		return values(design.Upsert, design.Insert)
	case name == q.DecideIndex && d.Engine == q.Flink:
		return values(design.GlobalRecordIndex, design.Bucket)
	case name == q.DecideIndex && d.RowsMove():
		return values(design.GlobalRecordIndex, design.GlobalSimple, design.GlobalBloom)
	case name == q.DecideIndex && d.Partitioning.Partitioned():
		return values(design.RecordIndex, design.Simple, design.Bloom, design.Bucket, design.GlobalRecordIndex)
	case name == q.DecideIndex:
		return values(design.GlobalRecordIndex, design.Simple, design.Bloom, design.Bucket)
	case name == q.DecideCompaction:
		return values(design.Async, design.Inline, design.Standalone)
	case name == q.DecideLock && d.W.Storage == q.S3:
		return values(design.DynamoDBLock, design.StorageLock, design.ZooKeeperLock, design.HiveLock)
	case name == q.DecideLock && d.OnObjectStore():
		return values(design.StorageLock, design.ZooKeeperLock, design.HiveLock)
	case name == q.DecideLock:
		return values(design.ZooKeeperLock, design.HiveLock, design.FileSystemLock)
	}
	return nil
}

// amounts sets a count of file groups beside its half and its double.
func amounts(n int64, gives func(int64) string) []q.Option {
	row := func(n int64, costs string) q.Option { return option(strconv.FormatInt(n, 10), gives(n), costs) }
	if n == 0 {
		return []q.Option{option("0", "Needs no estimate", "Fits twice the first load"), row(10, "A guess"), row(100, "A guess")}
	}
	rows := []q.Option{row(n, "Rests on the estimate"), row(2*n, "Twice the files to write")}
	if n > 1 {
		rows = append(rows, row(n/2, "Outgrown sooner"))
	}
	return rows
}

// indexCapacity gives the keys that so many file groups of a record index are meant to hold.
func indexCapacity(d *design.Design, fileGroups int64) int64 {
	return fileGroups * int64(design.IndexFileGroupSize/d.IndexEntry())
}

// roughly rounds a count down to two figures.
func roughly(n int64) q.Count {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return q.Count(n / unit * unit)
}

func lookbacks(d *design.Design) []q.Option {
	r := d.Retention
	var rows []q.Option
	for _, reach := range []time.Duration{r.Lookback, max(time.Hour, (r.Lookback / 2).Truncate(time.Hour)), r.SafeLimit} {
		gains, costs := "Readers may lag that long", "Old files stay that long"
		switch {
		case reach < r.Lookback:
			gains, costs = "Fewer old files to store", "Readers lose their place sooner"
		case reach > r.SafeLimit:
			costs = fmt.Sprintf("Over %d commits: a slow timeline", design.SafeCommits)
		case reach == r.SafeLimit:
			gains = "The most that is safe"
		}
		rows = append(rows, option(spanOf(reach), gains, costs))
	}
	return rows
}

// Options gives the trade-offs of a decision whose values are a fixed set.
func Options(name q.DecisionName) []q.Option { return slices.Clone(fixedOptions[name]) }
