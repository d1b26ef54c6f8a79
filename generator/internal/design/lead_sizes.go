package design

import (
	"cmp"
	"math"
	"time"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const (
	// likelyGrowth is how many times today's size a table is taken to reach, where the user has no better guess.
	likelyGrowth = 3
	// longestHistory is where the estimate stops for a table that hardly grows.
	longestHistory = 10 * Year
	// metaBytes is what Hudi's own columns add to a stored row, and textBytes what a text takes there.
	metaBytes, textBytes = 24, 20
	// usualItems is how many entries an array or a map is taken to have.
	usualItems = 4
)

// deriveSizes works out the figures that few people know from those that they gave, so that all agree.
func (d *Design) deriveSizes() {
	w := d.Workload
	s := w.Size
	if s.Now > 0 {
		d.lead(q.KeySizeProjected, func(l *q.Lead) {
			l.Likely, l.Why = max(defaultSize, Roughly[q.Bytes](likelyGrowth*float64(s.Now))).String(), "A guess from today's size"
		})
	}
	if s.Now > 0 && d.Partitioning.ByTime() && !d.Partitioning.ByArrival() {
		length, why := history(s.Now, s.Projected), "how long today's size took at the rate of the next three years"
		if kept := w.Records.Keep.For.About().Round(Day); kept > 0 && kept < length {
			length, why = kept, "as long as rows are kept"
		}
		d.deriveAnswer(q.KeySizeHistory, span(length), why)
	}
	switch {
	case w.IsMeasured() || w.Has(q.KeySizeRecordsProjected):
	case s.Now > 0 && s.RecordsNow > 0:
		d.deriveAnswer(q.KeyRecordsBytes, rowSize(float64(s.Now)/float64(s.RecordsNow)), "today's size over today's rows")
	case d.Rows.Written != nil && d.AtLeast(q.Production):
		d.deriveAnswer(q.KeyRecordsBytes, rowSize(metaBytes+storedBytes(d.Rows.Written)), "a guess from the columns' types")
	}
	if length := d.keyBytes(); length > 0 && d.Index.Record() {
		d.deriveAnswer(q.KeyRecordsKeyBytes, length, "from the types of the key's columns")
	}
}

// history gives whole months, or whole years from two years on.
func history(now, later q.Bytes) time.Duration {
	length, unit := min(float64(longestHistory), float64(Horizon)*float64(now)/float64(max(1, later-now))), 30*Day
	if length >= float64(2*Year) {
		unit = Year
	}
	return max(1, time.Duration(math.Round(length/float64(unit)))) * unit
}

func rowSize(bytes float64) int64 { return int64(Roughly[q.Bytes](min(max(1, bytes), float64(q.GB)))) }

// storedBytes guesses at a row in Parquet: a number at its full width, and a short text.
func storedBytes(columns []column.Column) (sum float64) {
	for _, c := range columns {
		switch t := c.Type; t.Kind {
		case column.Boolean, column.TinyInt, column.SmallInt:
			sum++
		case column.Int, column.Float, column.Date:
			sum += 4
		case column.String, column.Binary:
			sum += textBytes
		case column.Struct:
			sum += storedBytes(t.Fields)
		case column.Array, column.Map:
			sum += usualItems * storedBytes([]column.Column{{Type: *t.Element}})
		default:
			sum += 8
		}
	}
	return sum
}

// keyBytes gives the key's length as Hudi writes it, or 0 if a column's type is not known. Text counts as a UUID.
func (d *Design) keyBytes() (sum int) {
	digits := map[column.Kind]int{column.Boolean: 5, column.TinyInt: 3, column.SmallInt: 5, column.Int: 10, column.Date: 10, column.BigInt: 19}
	for _, name := range d.Merge.Key {
		kind := d.kindOf(name)
		if kind == "" {
			return 0
		}
		if sum += cmp.Or(digits[kind], usualKeyBytes); len(d.Merge.Key) > 1 {
			sum += len(name + ":,")
		}
	}
	return sum
}
