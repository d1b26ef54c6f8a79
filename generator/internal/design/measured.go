package design

import (
	"math"

	q "example.com/hudigen/questionnaire"
)

const (
	// leastGrowth is how many times its rows a measured table is taken to reach, however quiet it has been.
	leastGrowth = 2
	// mostGrowth keeps a young database's first load from counting as its daily inserts.
	mostGrowth = 10
	// leastMeasuredSize is the smallest size in three years that is worth telling from another.
	leastMeasuredSize = q.GB
	// telltaleRows is how many rows it takes for their size to outweigh that of the database's empty pages.
	telltaleRows = 1000
	// usualRecord stands in for the size of a row in a table with fewer.
	usualRecord = 400
	// mostMeasured keeps a wild rate from overflowing a size or a count.
	mostMeasured = 1e17
)

// FromMeasurements reports whether the database's statistics stand in for an answer.
func (d *Design) FromMeasurements(key q.Key) bool { return d.measured[key] }

// MeasuredTiny reports whether the table does not fill one file today, and is not seen to grow past a few.
func (d *Design) MeasuredTiny() bool {
	s := d.Workload.Size
	return d.FromMeasurements(q.KeySizeNow) && s.Now < SmallPartition && s.Projected <= leastMeasuredSize
}

// MeasuredUnchanging reports whether the database has counted neither an update nor a delete, in a table that could be rewritten if that changed.
func (d *Design) MeasuredUnchanging() bool {
	w := d.Workload
	return w.IsMeasured() && w.Has(q.KeyMeasuredUpdates) && w.Measured.Updates+w.Measured.Deletes == 0 && w.Size.Projected < SmallTable
}

// estimateFromMeasurements takes a row to be as large as in the database, which errs high, and its rates to last.
func (d *Design) estimateFromMeasurements() {
	w := &d.Workload
	m, rowBytes := w.Measured, float64(usualRecord)
	d.measured = map[q.Key]bool{}
	switch {
	case w.Has(q.KeyRecordsBytes):
		rowBytes = float64(w.Records.Bytes)
	case m.Rows >= telltaleRows && m.Size > 0:
		rowBytes = max(1, float64(m.Size)/float64(m.Rows))
	}
	rows := float64(m.Rows)
	if rows == 0 { // a table that was never analysed has a size, and no count
		rows = float64(m.Size) / rowBytes
	}
	days, daily := float64(Horizon/Day), float64(m.Inserts)
	if d.Merge.Deletes == q.HardDeletes {
		daily -= float64(m.Deletes)
	}
	later := max(1, leastGrowth*rows, min(mostGrowth*rows, rows+daily*days))
	if d.Log() {
		later += (float64(m.Updates) + float64(m.Deletes)) * days
	}

	estimate(d, q.KeySizeNow, &w.Size.Now, max(float64(m.Size), float64(m.Rows)*rowBytes))
	estimate(d, q.KeySizeRecordsNow, &w.Size.RecordsNow, rows)
	if w.Has(q.KeySizeProjected) {
		estimate(d, q.KeyRecordsBytes, &w.Records.Bytes, rowBytes)
	} else {
		estimate(d, q.KeySizeRecordsProjected, &w.Size.RecordsProjected, later)
	}
	d.Standings[q.KeySizeProjected] = q.Standing{}
	estimate(d, q.KeySizeProjected, &w.Size.Projected, max(float64(leastMeasuredSize), float64(w.Size.Now), float64(w.Size.RecordsProjected)*rowBytes))
}

// estimate gives an answer a default that stands in for it.
func estimate[T q.Bytes | q.Count](d *Design, key q.Key, field *T, value float64) {
	assumeChoice(d, key, field, Roughly[T](value))
	d.measured[key] = !d.Workload.Has(key)
}

// Roughly rounds to two figures, in the unit in which the amount prints.
func Roughly[T q.Bytes | q.Count](value float64) T {
	unit, step := 1.0, 1000.0
	if _, size := any(T(0)).(q.Bytes); size {
		step = float64(q.KB)
	}
	value = min(value, mostMeasured)
	for value/unit >= step {
		unit *= step
	}
	if value/unit >= 100 {
		unit *= 10
	} else if value/unit < 10 && unit > 1 {
		unit /= 10
	}
	return T(math.Round(math.Round(value/unit) * unit))
}
