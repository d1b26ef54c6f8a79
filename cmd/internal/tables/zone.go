package tables

import (
	"cmp"
	"slices"
	"time"

	"example.com/hudigen/generator/live"
)

// clockTime reads an id as if its writer's zone were UTC. It gives zero for an id that is no date.
func clockTime(id string) time.Time {
	const seconds, millis = len("yyyyMMddHHmmss"), len("yyyyMMddHHmmssSSS")
	if len(id) < seconds || id[0] == '0' {
		return time.Time{}
	}
	at, _ := time.Parse("20060102150405.000", id[:seconds]+"."+(id + "000")[seconds:millis]) // zero if it fails
	return at
}

// offset gives the zone in which an instant's id is the time at which its file was written, if there is such a zone.
func (i *instant) offset() (time.Duration, bool) {
	// skew allows for the writer's clock, and for the time from choosing an id to writing the file.
	const skew = 2 * time.Minute
	id, file := i.id, i.files[requested]
	if i.completionID != "" {
		id, file = i.completionID, i.files[completed]
	}
	ahead := clockTime(id).Sub(file.Modified)
	offset := ahead.Round(15 * time.Minute)
	partHours := []float64{-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75}
	isZone := offset%time.Hour == 0 && offset >= -12*time.Hour && offset <= 14*time.Hour || slices.Contains(partHours, offset.Hours())
	return offset, isZone && (ahead-offset).Abs() <= skew
}

// zoneOffsets gives how far the writer's clock was ahead of UTC at each instant, which summer time changes. An instant
// that does not show it takes its neighbour's. If most of the newest do not, the files were copied, and UTC stands in.
func zoneOffsets(instants timeline, utc bool) []time.Duration {
	const newest = 10
	offsets := make([]time.Duration, len(instants))
	var current time.Duration
	asked, shown := 0, 0
	for _, one := range slices.Backward(instants) {
		if asked == newest || one.action == live.Savepoint || clockTime(one.id).IsZero() {
			continue
		}
		asked++
		if offset, ok := one.offset(); ok {
			if shown++; shown == 1 {
				current = offset
			}
		}
	}
	if utc || 2*shown < asked {
		return offsets
	}
	for i, one := range slices.Backward(instants) {
		if offset, ok := one.offset(); ok {
			current = offset
		}
		offsets[i] = current
	}
	return offsets
}

// keptTimes reports whether the files still have the times at which they were written. Most instants'
// first files are then seconds younger than their ids, and lie as far apart; a copy writes them together.
func keptTimes(instants timeline, offsets []time.Duration) bool {
	var lags []time.Duration
	var first, last *instant
	for i, one := range instants {
		if began := clockTime(one.id); one.files[requested].Name != "" && !began.IsZero() {
			lags, first, last = append(lags, one.files[requested].Modified.Sub(began.Add(-offsets[i])).Abs()), cmp.Or(first, one), one
		}
	}
	if first == nil {
		return true
	}
	slices.Sort(lags)
	byFiles, byIDs := last.files[requested].Modified.Sub(first.files[requested].Modified), clockTime(last.id).Sub(clockTime(first.id))
	return lags[(len(lags)-1)/2] < 30*time.Second && byFiles+time.Second >= byIDs/4
}

// date gives an instant its times. A file's time counts only if the instant's first file has kept its own.
func (i *instant) date(told *live.Instant, offset time.Duration, original bool) {
	at := func(id string) time.Time {
		if clock := clockTime(id); !clock.IsZero() {
			return clock.Add(-offset)
		}
		return time.Time{}
	}
	told.Began = at(i.id)
	kept := original && i.files[requested].Modified.Sub(told.Began).Abs() < 10*time.Minute
	notBefore := func(moment time.Time) time.Time { // An object store's times are whole seconds.
		return slices.MaxFunc([]time.Time{moment, told.Began}, time.Time.Compare)
	}
	if kept && i.files[inflight].Name != "" {
		told.Started = notBefore(i.files[inflight].Modified)
	}
	switch {
	case i.stage != completed:
	case i.completionID != "":
		told.Ended = notBefore(at(i.completionID))
	case kept, told.Began.IsZero(), i.action == live.Savepoint:
		told.Ended = notBefore(i.files[completed].Modified)
	default:
		told.Ended = told.Began
	}
}
