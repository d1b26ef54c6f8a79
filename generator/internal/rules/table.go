package rules

import (
	"fmt"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

var tableRules = []Rule{
	{
		Kind: finding.WriteAmplification,
		check: func(d *design.Design) []hit {
			if d.TableType != design.CopyOnWrite || !d.UpdatesEverywhere() {
				return nil
			}
			fix := "Set operations.experience to some, which gives merge-on-read, or write less often (ingest.every)."
			switch {
			case d.Overridden(q.DecideTableType):
				fix = "Remove overrides.table_type, or write less often (ingest.every)."
			case d.VersionBarsLogs():
				fix = "Write less often (ingest.every), or move the readers to Hudi 1.1 and raise reads.oldest_hudi, which allows merge-on-read."
			case d.NeedsBaseFiles():
				fix = "Write less often (ingest.every), or do without the readers in reads.engines that miss a merge-on-read table's logs."
			}
			return found(
				fmt.Sprintf("Updates land all over %s of copy-on-write files, so a commit may rewrite most of the table.", d.Workload.Size.Projected), fix,
				on(q.KeyOperationsExperience, q.KeyRecordsUpdates, q.KeySizeProjected), answersBehind(d, q.DecideTableType))
		},
	},
	{
		Kind: finding.SmallFilesPileUp,
		check: func(d *design.Design) []hit {
			w := d.Workload
			// An insert tops up small files on Spark, but not in a Flink stream.
			adds := d.Operation == design.BulkInsert || (!d.Writer.TopsUpFiles && w.Operations.SmallFiles == q.IgnoreSmallFiles)
			if !adds || d.Clustering != design.NoService || !d.SmallFilesPileUp() || w.Ingest.Every == 0 {
				return nil
			}
			fix := "Set operations.small_files to background or inline."
			if d.Overridden(q.DecideClustering) || d.Overridden(q.DecideOperation) {
				fix = "Remove the override of clustering or operation, and set operations.small_files to background or inline."
			}
			return found(
				fmt.Sprintf("A commit every %s adds files to a table that reaches %s, and nothing merges them, so queries keep slowing down.", span(w.Ingest.Every), w.Size.Projected), fix,
				on(q.KeyOperationsSmallFiles, q.KeyIngestEvery, q.KeySizeProjected))
		},
	},
	{
		Kind: finding.Note("compaction-io-cap",
			"Hudi limits one round of compaction to 500 GB of IO. From 1 TB on that can leave logs behind for good, so the design lifts the limit."),
		check: func(d *design.Design) []hit {
			if !d.LiftsCompactionLimit() {
				return nil
			}
			return found(
				fmt.Sprintf("At %s, Hudi's limit of 500GB of IO for one compaction could leave logs behind, so the design lifts it.", d.Workload.Size.Projected),
				"Give the job that compacts room for its largest round, and watch for pending compactions.",
				on(q.KeySizeProjected), answersBehind(d, q.DecideTableType))
		},
	},
	{
		Kind: finding.CompactionNotHosted,
		check: func(d *design.Design) (hits []hit) {
			for _, s := range []struct {
				name  q.DecisionName
				place design.Service
			}{{q.DecideCompaction, d.Compaction}, {q.DecideClustering, d.Clustering}} {
				if s.place == design.Async && !d.HostsServices() {
					hits = append(hits, found(
						fmt.Sprintf("This %s writer cannot host async %s, which would hang or never run.", d.Writer, s.name),
						fmt.Sprintf("Set overrides.%s to inline, or use the continuous streamer (ingest.mode continuous, ingest.style config).", s.name),
						answersBehind(d, s.name, q.DecideWriter))...)
				}
			}
			return hits
		},
	},
	{
		Kind: finding.Note("three-services",
			"When ingestion, compaction and clustering run in one job, a slow one delays the others."),
		check: func(d *design.Design) []hit {
			if d.Clustering == design.NoService || (d.Compaction != design.Inline && d.Compaction != design.Async) {
				return nil
			}
			return found(
				fmt.Sprintf("Ingestion, %s compaction and %s clustering share one job, so either service can delay a commit.", d.Compaction, d.Clustering),
				"Size the job for all three, or set overrides.clustering to none.",
				answersBehind(d, q.DecideClustering, q.DecideCompaction, q.DecideTableType))
		},
	},
	{
		Kind: finding.Warning("index-size-unknown",
			"A record index is sized once, when it is built. Without a record count Hudi sizes it for twice the first load, and a table that grows past that gets slow look-ups."),
		check: func(d *design.Design) []hit {
			if !d.Index.Record() || d.IndexFileGroups > 0 || d.Records() > 0 {
				return nil
			}
			return found(
				fmt.Sprintf("No record count is known, so Hudi will size the %s for twice the first load; if that falls short on the way to %s, it must be rebuilt.", d.Index, d.Workload.Size.Projected),
				"Give size.records_projected, or records.bytes.",
				on(q.KeySizeRecordsProjected, q.KeyRecordsBytes), answersBehind(d, q.DecideIndex))
		},
	},
	{
		Kind: finding.BucketKeysGrow,
		check: func(d *design.Design) []hit {
			var causes []string
			if d.Workload.Records.KeySet == q.Growing {
				causes = append(causes, "new keys keep coming")
			}
			if d.Partitioning.Partitioned() && !d.Workload.Partition.Balanced {
				causes = append(causes, "partitions differ in size")
			}
			if d.Index != design.Bucket || !d.Mutable() || len(causes) == 0 {
				return nil
			}
			return found(
				fmt.Sprintf("The bucket count is fixed at %s for good, but %s, so buckets can grow far past %s.", q.Count(d.Buckets), words.And(causes), design.BucketSize),
				"Remove overrides.index, or correct records.key_set and partition.balanced.",
				answersBehind(d, q.DecideIndex), on(q.KeyRecordsKeySet, q.KeyPartitionBalanced, q.KeyPartitionBy))
		},
	},
	{
		Kind: finding.BucketClustering,
		check: func(d *design.Design) []hit {
			if d.Index != design.Bucket || d.Clustering == design.NoService {
				return nil
			}
			return found(
				fmt.Sprintf("The BUCKET index fixes each key's file, so %s clustering fails when it first runs.", d.Clustering),
				"Set overrides.clustering to none, or choose another index in overrides.index.",
				answersBehind(d, q.DecideClustering, q.DecideIndex))
		},
	},
	{
		Kind: finding.MetaFieldsNeeded,
		check: func(d *design.Design) []hit {
			var needs []string
			switch {
			case d.Mutable():
				needs = append(needs, "updates")
			case len(d.Merge.Key) == 0:
				needs = append(needs, "generated keys")
			}
			if d.Reads(q.Incremental, q.ChangeFeed) {
				needs = append(needs, "readers of what changed")
			}
			if d.MetaFields != design.DropMetaFields || len(needs) == 0 {
				return nil
			}
			return found(
				fmt.Sprintf("The meta fields are dropped, but %s fail without them.", words.And(needs)),
				"Remove overrides.meta_fields.",
				answersBehind(d, q.DecideMetaFields), on(q.KeyRecordsKey, q.KeyReadsPatterns, q.KeyRecordsMutable))
		},
	},
	{
		Kind: finding.ORCNeedsWorkarounds,
		check: func(d *design.Design) []hit {
			if d.FileFormat != design.ORC {
				return nil
			}
			return found(
				"With ORC every Spark reader must switch its vectorised reader off, writes take a slower path, and other engines may not open the table.",
				"Remove overrides.file_format to write Parquet.",
				answersBehind(d, q.DecideFileFormat))
		},
	},
}
