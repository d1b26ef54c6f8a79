package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Partitioning is the table's directory scheme and what it comes to.
type Partitioning struct {
	Levels []q.Level
	// Count is the number of partitions at the horizon; 1 when there are no levels.
	Count     int64
	BytesEach q.Bytes
	// Stable means that a mutable row never moves to another partition.
	Stable bool
}

// Partitioned reports whether there are any levels.
func (p Partitioning) Partitioned() bool { return len(p.Levels) > 0 }

// Columns names the partition columns.
func (p Partitioning) Columns() []string {
	names := make([]string, len(p.Levels))
	for i, level := range p.Levels {
		names[i] = level.Column
	}
	return names
}

// Computed gives the levels whose column the pipeline adds.
func (p Partitioning) Computed() []q.Level {
	return slices.DeleteFunc(slices.Clone(p.Levels), func(l q.Level) bool { return l.From == "" })
}

// ByTime reports whether any level is a time.
func (p Partitioning) ByTime() bool {
	return slices.ContainsFunc(p.Levels, func(l q.Level) bool { return l.Grain != "" })
}

// ByCategory reports whether any level is not a time.
func (p Partitioning) ByCategory() bool {
	return slices.ContainsFunc(p.Levels, func(l q.Level) bool { return l.Grain == "" })
}

// ByArrival reports whether any level is the time of writing.
func (p Partitioning) ByArrival() bool {
	return slices.ContainsFunc(p.Levels, func(l q.Level) bool { return l.From == q.Arrival })
}

// RowsMove reports whether an update can change a row's partition.
func (d *Design) RowsMove() bool {
	return d.Mutable() && d.Partitioning.Partitioned() && !d.Partitioning.Stable
}

// OutsideKey names the columns that decide the partition and are not in the key.
func (d *Design) OutsideKey() []string {
	var names []string
	for _, l := range d.Partitioning.Levels {
		origin := cmp.Or(l.From, l.Column)
		if !slices.Contains(d.Merge.Key, origin) && !slices.Contains(d.Merge.Key, l.Column) && !slices.Contains(names, origin) {
			names = append(names, origin)
		}
	}
	return names
}

// UnpartitionedLimitFor gives the limit that applies to this table's reads, and whether the table is past it.
func (d *Design) UnpartitionedLimitFor() (limit q.Bytes, past bool) {
	if d.Reads(q.Lookup) && !d.Reads(q.Scan) {
		return unpartitionedLookupLimit, d.Workload.Size.Projected > unpartitionedLookupLimit
	}
	return unpartitionedLimit, d.Workload.Size.Projected >= unpartitionedLimit
}

// grainSpan is the length of one partition; a month is a twelfth of a year.
var grainSpan = map[q.Grain]time.Duration{q.Hourly: time.Hour, q.Daily: Day, q.Monthly: Year / 12, q.Yearly: Year}

func (d *Design) choosePartitioning() {
	levels := d.chooseLevels()
	count := d.partitionCount(levels)
	d.Partitioning = Partitioning{Levels: levels, Count: count, BytesEach: d.Workload.Size.Projected / q.Bytes(count)}
	d.checkLevels()

	if d.applies(len(levels) > 0, "the table has no partitions", q.KeyPartitionStable, q.KeyPartitionBalanced) &&
		d.applies(d.Mutable(), "rows are never updated", q.KeyPartitionStable, q.KeyPartitionBalanced) {
		d.applies(!d.Partitioning.ByArrival(), "an update arrives later than its row, so it always moves it", q.KeyPartitionStable)
	}
	d.Partitioning.Stable = d.Workload.Partition.Stable
	d.applies(d.TextLevels() != nil, "no column of text names a directory", q.KeyPartitionOddValues)
}

func (d *Design) partitionRule() choice[[]q.Level] {
	w := d.Workload
	size := w.Size.Projected
	switch by := w.Partition.By; {
	case len(by.Levels) > 0:
		return because(by.Levels, "The team chose the scheme.")
	case !by.Auto && w.Has(q.KeyPartitionBy):
		return because([]q.Level(nil), "The team chose to have no partitions.")
	case !by.Auto:
		return because([]q.Level(nil), "A prototype starts without partitions.")
	}
	if len(w.Reads.Filters) > 0 && IsTime(d.kindOf(w.Reads.Filters[0])) {
		daily := []q.Level{{Column: w.Reads.Filters[0], Grain: q.Daily}}
		perDay := size / q.Bytes(d.partitionCount(daily))
		// A run that brings one whole day would replace the rest of its month.
		if perDay < SmallPartition && w.Source.Delivers != q.Partitions {
			return because([]q.Level{{Column: daily[0].Column, Grain: q.Monthly}},
				"Most queries filter on %s, and a day of it is only %s, so a partition is a month.", daily[0].Column, perDay)
		}
		return because(daily, "Most queries filter on %s, and a day of it is %s.", daily[0].Column, perDay)
	}
	limit, past := d.UnpartitionedLimitFor()
	if !past {
		return because([]q.Level(nil), "No date is known to lead the filters, and %s is within the %s that these reads manage without partitions.", size, limit)
	}
	if d.Mutable() {
		d.conflict(q.KeyPartitionBy, fmt.Sprintf("a mutable table of %s needs a partition column, and no filter shows one", size),
			"name a column that never changes, such as [{column: created_on, grain: day}], or write [] for none", q.KeySizeProjected, q.KeyReadsFilters)
		return because([]q.Level(nil), "No column is known to partition by.")
	}
	return because([]q.Level{{Column: "arrived_on", Grain: q.Daily, From: q.Arrival}},
		"At %s the table needs partitions, and no date is known to lead the filters.", size)
}

func (d *Design) kindOf(name string) column.Kind {
	if d.pins.kinds != nil {
		return d.pins.kinds[name]
	}
	c, _ := column.Find(d.Rows.Written, name)
	return c.Type.Kind
}

// fitLevel computes a column where the named one would not do as a directory:
// its values are finer than the grain, or Flink needs text.
func (d *Design) fitLevel(level q.Level) q.Level {
	if level.Grain == "" || level.From != "" || !IsTime(d.kindOf(level.Column)) {
		return level
	}
	if d.kindOf(level.Column) == column.Date && level.Grain == q.Daily && !d.Writer.FlinkJob() {
		return level
	}
	return q.Level{Column: level.Column + "_" + string(level.Grain), Grain: level.Grain, From: level.Column}
}

// partitionCount multiplies the levels. Time levels of one origin nest (a day
// lies in one month), so only the finest of them counts.
func (d *Design) partitionCount(levels []q.Level) int64 {
	count := int64(1)
	spans := map[string]int64{}
	for _, level := range levels {
		if span, ok := grainSpan[level.Grain]; ok {
			origin := level.From
			if slices.ContainsFunc(levels, func(l q.Level) bool { return l.Column == origin && l.From == "" && l.Grain != "" }) {
				origin = "" // computed from a column that is a level itself
			}
			n := int64(Horizon/span) + ceilDiv(int64(d.Workload.Size.History), int64(span))
			if keep := d.Workload.Records.Keep; keep.By != "" && (keep.By == level.Column || keep.By == level.From) {
				n = min(n, ceilDiv(int64(keep.For.About()), int64(span))+1)
			}
			spans[origin] = max(spans[origin], n)
		} else {
			count = cappedProduct(count, max(1, int64(level.Values)))
		}
	}
	for _, n := range spans {
		count = cappedProduct(count, n)
	}
	return count
}

func ceilDiv(a, b int64) int64 {
	if a%b == 0 {
		return a / b
	}
	return a/b + 1
}

// cappedProduct multiplies positive numbers and stops at the largest.
func cappedProduct(a, b int64) int64 {
	if b != 0 && a > math.MaxInt64/b {
		return math.MaxInt64
	}
	return a * b
}

// IsTime reports whether a column of the kind holds dates or timestamps.
func IsTime(kind column.Kind) bool {
	return kind == column.Date || kind == column.Timestamp || kind == column.TimestampNTZ
}

// PartitionValue gives the Spark SQL that computes a level's value from an expression.
func PartitionValue(grain q.Grain, from string) string {
	return "date_format(" + from + ", '" + Patterns[grain] + "')"
}
