package rules

import (
	"fmt"
	"regexp"
	"slices"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

const (
	// manyPartitions is the count from which listing and planning slow down.
	manyPartitions = 10_000
	// maxPartitions is the count past which planning and catalog syncs time out.
	maxPartitions = 50_000
	// maxLevels is the depth past which a level prunes less than it costs.
	maxLevels = 3
	// identifierValues is the most values that a column named like an id can have and still be a category.
	identifierValues = 1_000
	// busyHour is what an hour must bring to be worth a partition.
	busyHour = 10 * q.GB
)

var identifierName = regexp.MustCompile(`(?i:(^|_)(id|uuid|guid))$|[a-z0-9](Id|ID)$`)

var partitionRules = []Rule{
	{
		Kind: finding.PartitionFilterMismatch,
		check: func(d *design.Design) []hit {
			p, filters := d.Partitioning, d.Workload.Reads.Filters
			prunes := func(l q.Level) bool { return slices.Contains(filters, l.Column) || slices.Contains(filters, l.From) }
			if !p.Partitioned() || len(filters) == 0 || slices.ContainsFunc(p.Levels, prunes) {
				return nil
			}
			return found(
				fmt.Sprintf("Queries filter on %s, but the table is partitioned by %s, so each opens all %s partitions.", words.And(filters), words.And(p.Columns()), q.Count(p.Count)),
				fmt.Sprintf("Name a filtered column in partition.by, or have queries filter on %s too and add it to reads.filters.", p.Levels[0].Column),
				partitioningAnswers(d), on(q.KeyReadsFilters))
		},
	},
	{
		Kind: finding.PartitionsTooSmall,
		check: func(d *design.Design) []hit {
			p := d.Partitioning
			if !p.Partitioned() || p.BytesEach >= design.SmallPartition {
				return nil
			}
			return found(
				fmt.Sprintf("%s in %s partitions is %s each, under the %s that fills a file, so queries open many small files.", d.Workload.Size.Projected, q.Count(p.Count), p.BytesEach, design.SmallPartition),
				"In partition.by, use a coarser grain, fewer levels, or [] for none; or correct size.projected.",
				partitioningAnswers(d), on(q.KeySizeProjected, q.KeySizeHistory))
		},
	},
	{
		Kind: finding.PartitionSchemeChange,
		check: func(d *design.Design) []hit {
			if !d.Workload.Partition.ChangeLater {
				return nil
			}
			return found(
				fmt.Sprintf("The team plans another partition scheme later, which means rewriting up to %s into a new table and moving every reader.", d.Workload.Size.Projected),
				"Put the final scheme in partition.by now, and set partition.change_later to false.",
				on(q.KeyPartitionChangeLater, q.KeyPartitionBy))
		},
	},
	{
		Kind: finding.PartitionByIdentifier,
		check: func(d *design.Design) (hits []hit) {
			for _, l := range d.Partitioning.Levels {
				fix := fmt.Sprintf("Take %s out of partition.by; sorting or the index finds its values without a directory for each.", l.Column)
				switch {
				case l.Grain != "":
				case LooksLikeIdentifier(l.Column, l.Values):
					message := fmt.Sprintf("%s looks like an identifier and has %s values, so the table gains a small partition with each new one.", l.Column, l.Values)
					hits = append(hits, found(message, fix, on(q.KeyPartitionBy))...)
				case slices.Equal(d.Merge.Key, []string{l.Column}):
					message := fmt.Sprintf("%s is the whole record key, so each of its %s values gets a partition for one row.", l.Column, l.Values)
					hits = append(hits, found(message, fix, on(q.KeyPartitionBy, q.KeyRecordsKey))...)
				}
			}
			return hits
		},
	},
	{
		Kind: finding.PartitionCountHigh,
		check: func(d *design.Design) []hit {
			if count := d.Partitioning.Count; count < manyPartitions || count > maxPartitions {
				return nil
			}
			return partitionCount(d, fmt.Sprintf("from %s on, query planning and catalog syncs slow down", q.Count(manyPartitions)))
		},
	},
	{
		Kind: finding.PartitionCountExcessive,
		check: func(d *design.Design) []hit {
			if d.Partitioning.Count <= maxPartitions {
				return nil
			}
			return partitionCount(d, fmt.Sprintf("past %s, listing them costs more than pruning saves", q.Count(maxPartitions)))
		},
	},
	{
		Kind: finding.PartitionTooDeep,
		check: func(d *design.Design) []hit {
			p := d.Partitioning
			if len(p.Levels) <= maxLevels {
				return nil
			}
			return found(
				fmt.Sprintf("The scheme has %d levels (%s), and each one multiplies the directories to list.", len(p.Levels), design.Join(p.Columns())),
				fmt.Sprintf("Keep in partition.by at most the %d that most queries filter on.", maxLevels),
				on(q.KeyPartitionBy))
		},
	},
	{
		Kind: finding.PartitionHourly,
		check: func(d *design.Design) []hit {
			i := slices.IndexFunc(d.Partitioning.Levels, func(l q.Level) bool { return l.Grain == q.Hourly })
			each := d.Workload.Size.Projected / q.Bytes((design.Horizon + d.Workload.Size.History).Hours())
			if i < 0 || each >= busyHour {
				return nil
			}
			level := d.Partitioning.Levels[i]
			if answered := d.Workload.Partition.By.Levels; i < len(answered) { // under auto, only the lock has the level
				level = answered[i]
			}
			return found(
				fmt.Sprintf("An hour brings %s, under the %s that pays for 24 times as many partitions.", each, busyHour),
				fmt.Sprintf("In partition.by, give %s the grain day.", level.Column),
				on(q.KeyPartitionBy, q.KeySizeProjected, q.KeySizeHistory))
		},
	},
	{
		Kind: finding.UnpartitionedLarge,
		check: func(d *design.Design) []hit {
			limit, past := d.UnpartitionedLimitFor()
			// Under auto, the design of a new table itself asks for a column.
			if d.Partitioning.Partitioned() || !past || d.Workload.Partition.By.Auto && !d.TableExists() {
				return nil
			}
			return found(
				fmt.Sprintf("The table reaches %s with no partitions; the limit for these reads is %s, and adding partitions later means a new table.", d.Workload.Size.Projected, limit),
				"In partition.by, name a date column that queries filter on and that never changes.",
				on(q.KeyPartitionBy, q.KeySizeProjected, q.KeyReadsPatterns))
		},
	},
	{
		Kind: finding.PartitionValueChanges,
		check: func(d *design.Design) []hit {
			if !d.RowsMove() || d.Index.Global() {
				return nil
			}
			return found(
				fmt.Sprintf("A row's %s can change, and the %s index looks in one partition only, so an update would leave the old row behind.", words.And(d.Partitioning.Columns()), d.Index),
				"Remove overrides.index or name a global index there, or use a column that never changes in partition.by.",
				answersBehind(d, q.DecideIndex), on(q.KeyPartitionStable), partitioningAnswers(d))
		},
	},
	{
		Kind: finding.FlinkLateMovesDuplicate,
		check: func(d *design.Design) []hit {
			if !d.Writer.FlinkJob() || !d.RowsMove() {
				return nil
			}
			hits := found(
				fmt.Sprintf("A row's %s can change, and under Flink a late row with an earlier value leaves its key in two partitions.", words.And(d.Partitioning.Columns())),
				"Use a column that never changes in partition.by, or set engine to spark.",
				partitioningAnswers(d), on(q.KeyPartitionStable, q.KeyEngine))
			if d.ComesInOrder() {
				return milder(hits)
			}
			return unlessChosen(hits)
		},
	},
}

func partitionCount(d *design.Design, consequence string) []hit {
	p := d.Partitioning
	return found(
		fmt.Sprintf("Partitioning by %s gives %s partitions in three years; %s.", words.And(p.Columns()), q.Count(p.Count), consequence),
		"In partition.by, use a coarser grain or drop a level.",
		partitioningAnswers(d), on(q.KeySizeHistory))
}

// LooksLikeIdentifier reports whether a column with so many values is an id, and no category.
func LooksLikeIdentifier(column string, values q.Count) bool {
	return values > identifierValues && identifierName.MatchString(column)
}
