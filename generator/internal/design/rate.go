package design

import (
	"cmp"
	"time"

	q "example.com/hudigen/questionnaire"
)

const (
	// PeakFactor allows for growth and busy hours, which no average shows.
	PeakFactor = 10
	// usualMaxEvents is how many messages the streamer reads in a round unless it is told otherwise.
	usualMaxEvents q.Count = 5_000_000
	// leastNewShare is the share of its rows that a table is taken to get in three years, even if it does not grow.
	leastNewShare = 0.1
	// dailyChangedShare is the share of its rows that a table with updates all over is taken to have changed in a day.
	dailyChangedShare = 0.01
)

// RowBytes gives the size of a stored row. One of unknown size counts as tiny, which errs toward more rows.
func (d *Design) RowBytes() q.Bytes {
	if records := d.Records(); records > 0 {
		return max(1, d.Workload.Size.Projected/q.Bytes(records))
	}
	return tinyRecord
}

// StoredRows is Records, or else a guess.
func (d *Design) StoredRows() q.Count {
	return max(1, cmp.Or(d.Records(), q.Count(d.Workload.Size.Projected/tinyRecord)))
}

// RowsOver gives how many new rows and how many changes the source brings in a length of time. Whole partitions and snapshots count once.
func (d *Design) RowsOver(length time.Duration) (added, changed float64) {
	w, stored, days := d.Workload, float64(d.StoredRows()), float64(length)/float64(Day)
	now := float64(cmp.Or(w.Size.RecordsNow, q.Count(w.Size.Now/d.RowBytes())))
	added = max(stored-now, leastNewShare*stored) / float64(Horizon/Day)
	if kept := w.Records.Keep.For.About(); kept > 0 { // rows are then replaced as they expire
		added = max(added, stored*float64(Day)/float64(kept))
	}
	switch daily := float64(w.Size.DailyRows); {
	case daily > 0:
		added = min(added, daily/2) // growth is a guess, and must not crowd out the updates
		changed = daily - added
	case w.IsMeasured() && w.Has(q.KeyMeasuredInserts):
		added, changed = float64(w.Measured.Inserts), float64(w.Measured.Updates)+float64(w.Measured.Deletes)
	case !d.Mutable():
	case d.UpdatesRecent():
		changed = added
	default:
		changed = dailyChangedShare * stored
	}
	if !d.Mutable() {
		added, changed = added+changed, 0
	}
	added, changed = added*days, changed*days
	switch {
	case w.Source.Delivers == q.Snapshot && d.Mutable():
		return added, stored
	case w.Source.Delivers == q.Snapshot:
		return stored, 0
	case w.Source.Delivers == q.Partitions:
		return max(added, stored/float64(max(1, d.Partitioning.Count))), 0
	}
	return added, changed
}

// UpdatesRecent reports whether updates are taken to land in recent rows. If nobody knows, they do in a table that is divided by time.
func (d *Design) UpdatesRecent() bool {
	updates := d.Workload.Records.Updates
	return updates == q.Recent || updates != q.Uniform && d.Partitioning.ByTime()
}

// LeastBatchCap gives the messages that a writer which stays up must be free to take for one commit, or 0 if it has no limit.
// The job of a database has none: each table's turn takes all that there is.
func (d *Design) LeastBatchCap() q.Count {
	if !d.Source().Capped || !d.Continuous() || !d.Writer.OnSpark() || d.Workload.InDatabase() {
		return 0
	}
	added, changed := d.RowsOver(d.Workload.Ingest.Every)
	return max(usualMaxEvents, Roughly[q.Count](PeakFactor*(added+changed)))
}
