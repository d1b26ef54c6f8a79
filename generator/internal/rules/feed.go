package rules

import (
	"fmt"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

var feedRules = []Rule{
	{
		ID: "mirror-ordering", Severity: q.Warning,
		Explanation: "A mirror that was made with another ordering than " + design.OrderColumn + " keeps it, since Hudi stores it with the table. Only a new table can have the right one.",
		check: func(d *design.Design) []hit {
			if !d.Mirror() || d.OrdersByFeed {
				return nil
			}
			ordering := words.And(d.Merge.Ordering)
			harm := "a later snapshot cannot mend a row, and after a failover new changes may lose to stored ones"
			switch {
			case ordering == "":
				ordering, harm = "arrival alone", "an old change that comes again replaces a newer one"
			case len(d.OwnOrdering()) > 0:
				harm = "of two overlapping transactions, the earlier one's change can win"
			}
			move := "hudigen regen --set 'records.ordering=[" + design.OrderColumn + "]'"
			if d.Writer.Streamer() && d.InKafkaOrder() {
				move += " --set ingest.style=code"
			}
			return found(
				fmt.Sprintf("hudigen.lock keeps the table ordered by %s, so %s.", ordering, harm),
				"Run bin/submit.sh --verify to see whether rows differ. For a new table, and the steps that fill it, run this in the pipeline's directory: `"+move+" --allow-rewrite 'REASON'`.",
				on(q.KeyRecordsOrdering, q.KeySourceEnvelope))
		},
	},
	{
		ID: "replica-identity", Severity: q.Warning,
		Explanation: "By default Postgres logs only the key of a deleted row. An index that is not global also needs the partition value, so the job stops at such a change.",
		check: func(d *design.Design) []hit {
			if d.W.Source.Envelope != q.DebeziumPostgres || d.LocatedBy() == nil {
				return nil
			}
			return found(
				fmt.Sprintf("The %s index needs %s to find a row, so the job stops at a change that lacks the old row, or that moves it.", d.Index, words.And(d.LocatedBy())),
				"Run sql/source.sql, which sets REPLICA IDENTITY FULL, and accept this; or set partition.stable to false for a global index.",
				on(q.KeyPartitionStable, q.KeyRecordsKey, q.KeySourceEnvelope), scheme(d), behind(d, q.DecideIndex))
		},
	},
	{
		ID: "truncate-unseen", Severity: q.Warning,
		Explanation: "A flattened feed, DMS's files and Debezium on its defaults carry no TRUNCATE, so no job can follow one. Debezium's defaults also send a numeric NaN as null, and MySQL's years below 100 as recent ones.",
		check: func(d *design.Design) []hit {
			if !d.Mirror() || d.Merge.Deletes == q.NoDeletes || d.Wrapped() && d.W.Source.Connector != q.ExistingConnector {
				return nil
			}
			return found(
				"This feed does not report a TRUNCATE, so the rows of one would stay.",
				"If the source table is never truncated, accept this. Otherwise feed it by the connector that hudigen writes for debezium-postgres or debezium-mysql.",
				on(q.KeySourceEnvelope, q.KeySourceConnector))
		},
	},
}
