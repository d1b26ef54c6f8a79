package inspect

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

const (
	// skew is how many times the median a partition may be.
	skew = 10
	// Commits are wasteful from this many rows written for each that changed, if they write enough for that to take time.
	wasteful, enoughRows = 100, 100_000
)

var layoutRules = []rule{
	{
		finding.ErrorOrNote("partition-escaped", "A partition's value has a sign that its path escapes, so readers that go by a catalog, such as Trino, see a/b as a%2Fb. "+
			"It is an error if the pipeline's job stops at such a value, and else a note."),
		func(s *subject) *hit {
			escaped := slices.DeleteFunc(slices.Clone(s.Snapshot.Partitions), func(p live.Partition) bool { return !strings.Contains(p.Path, "%") })
			if len(escaped) == 0 || !strings.EqualFold(s.Properties[hudi.EscapePaths], "true") {
				return nil
			}
			refused := slices.IndexFunc(escaped, s.jobRefuses)
			return says("The table has %s with an escaped value: %s%s. Trino, Presto, Athena, Redshift and Hive show the escape, and a filter on the true value finds nothing.",
				counted(len(escaped), "partition"), escaped[max(refused, 0)].Path, andMore(len(escaped))).
				mend("For those readers, partition a new table by a cleaned copy of the column, or have them filter on the escaped value%s.",
					words.Either(refused < 0, "", " and set partition.odd_values to write")).
				mildIf(refused < 0)
		},
	},
	{
		finding.Note("many-small-files", "Over 30% of the base files, and 100 or more, are small and share a partition with others that they could be joined with. "+
			"It is left out where the record has that condition."),
		func(s *subject) *hit {
			if s.smallShare().State != Crossed || slices.ContainsFunc(s.conditions, func(c record.Condition) bool { return c.ID == "small-files" }) {
				return nil
			}
			return says("%s of %s are under %s and could be joined. Each write adds files of its own, as bulk_insert does, or the table has too many buckets.",
				q.Count(s.SmallFiles), counted(s.files.BaseFiles, "base file"), s.limits.SmallFile).
				mend("Unless the table has buckets, stop the writer and cluster it " + inSparkSQL).by(s.call("run_clustering", ""))
		},
	},
	{
		finding.Note("partition-skew", "Of ten partitions or more, the largest has over 100MB and ten times the median's bytes. Its tasks set the pace of a write."),
		func(s *subject) *hit {
			sizes := s.PartitionBytes
			if sizes == nil || sizes.Count < enoughPlaces || sizes.Max < float64(s.limits.SmallFile) || sizes.Max < skew*sizes.Median {
				return nil
			}
			largest := slices.MaxFunc(s.Snapshot.Partitions, func(a, b live.Partition) int { return cmp.Compare(partitionBytes(a), partitionBytes(b)) })
			return says("The partition %s has %s, and the median one %s. One value, or a missing one, is far more common than the rest.", largest.Path, q.Bytes(sizes.Max), q.Bytes(sizes.Median)).
				mend("If writes are slow, mend that value at the source, or plan a table with another partition column.")
		},
	},
	{
		finding.Note("write-amplification", "The latest commits wrote 100 rows or more for each that changed, and 100,000 each on average."),
		func(s *subject) *hit {
			commits := latest(s.routine(), record.PercentileCommits)
			sum := work(commits)
			if len(commits) < fewestSlow || sum.Rows < enoughRows*int64(len(commits)) || sum.Rows < wasteful*changed(sum) {
				return nil
			}
			return says("The last %s wrote %s, in %s, to change %s. Each copies every base file that it touches.",
				counted(len(commits), "commit"), counted(sum.Rows, "row"), q.Bytes(sum.Bytes), q.Count(changed(sum))).
				mend("If writes are slow or dear, commit less often. Merge-on-read appends updates to logs, and a lower %s spares files that inserts top up.", hudi.ParquetSmallLimit)
		},
	},
}

// jobRefuses reports whether the pipeline's job would stop at a row of an escaped partition. It lets through a time that its key generator formats.
func (s *subject) jobRefuses(p live.Partition) bool {
	if s.pipeline == nil || !s.pipeline.Design.StopsAtEscapes() {
		return false
	}
	d, values := s.pipeline.Design, strings.Split(p.Path, "/")
	for i, name := range d.Partitioning.Columns() {
		if i < len(values) && strings.Contains(values[i], "%") && slices.Contains(d.GuardedLevels(), name) {
			return true
		}
	}
	return false
}
