package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const (
	day = 24 * time.Hour
	// telltale is how long changes must have been counted before a lasting choice rests on them: a week has every weekday's work.
	telltale = 7 * day
	// settledDays is how long a table's inserts must take to double it, for its set of keys to count as bounded.
	settledDays = 10 * 365
	// worthDividing is the size below which a table is left whole, though its source is partitioned.
	worthDividing = 10 * q.GB
)

// cascades reports whether a foreign key changes the table's rows with nothing in the log.
func (e entry) cascades() bool { return e.feed() == q.DebeziumMySQL && e.source.cascades }

// facts gives the answers that name a table in its database, and those that were measured there.
func (f *File) facts(m member) map[q.Key]string {
	t := m.source
	facts := map[q.Key]string{q.KeySourceTable: strconv.Quote(m.whole())}
	if m.feed() == q.DebeziumPostgres && !t.partitioned && t.partitions == nil && t.identity != "" && t.identity != string(q.IdentityDefault) {
		facts[q.KeySourceReplicaIdentity] = t.identity
	}
	if m.cascades() {
		facts[q.KeySourceCascades] = "true"
	}
	if f.live == nil {
		return facts
	}
	facts[q.KeyMeasuredDate] = f.live.Date
	if t.figures.Bytes != nil {
		facts[q.KeyMeasuredSize] = q.Bytes(*t.figures.Bytes).String()
	}
	if t.figures.Rows != nil {
		facts[q.KeyMeasuredRows] = strconv.FormatInt(*t.figures.Rows, 10)
	}
	for key, count := range map[q.Key]*int64{q.KeyMeasuredInserts: t.figures.Inserts, q.KeyMeasuredUpdates: t.figures.Updates, q.KeyMeasuredDeletes: t.figures.Deletes} {
		if count != nil && f.live.Counted > 0 {
			facts[key] = strconv.FormatInt(f.live.daily(*count), 10)
		}
	}
	return facts
}

// daily turns a count into a rate. What was counted in less than a day is not scaled up, as it may be one burst.
func (c *Catalogue) daily(count int64) int64 {
	return int64(math.Ceil(float64(count) / max(1, float64(c.Counted)/float64(day))))
}

func (f *File) figureNotes() []string {
	if f.live == nil {
		return nil
	}
	notes := slices.Clone(f.live.Notes)
	if counted := f.live.Counted; counted > 0 && counted < day {
		notes = append(notes, "The server has counted changes for less than a day, so the rates may be too low.")
	}
	return notes
}

// layout gives the answers that a table with a key shows of its workload. None of them can lead to a wrong row.
func (f *File) layout(source *sqlTable, t *table, key []column.Column) map[q.Key]string {
	facts, figures := map[q.Key]string{}, source.figures
	// A feed sends a change of the key as a delete and an insert, so a row never leaves the partition of a key column.
	if by := t.named(t.partitions); len(by) == 1 && (figures.Bytes == nil || q.Bytes(*figures.Bytes) >= worthDividing) &&
		slices.Contains([]column.Kind{column.Date, column.Timestamp, column.TimestampNTZ}, by[0].Type.Kind) && slices.Contains(column.Names(key), by[0].Name) {
		facts[q.KeyPartitionBy], facts[q.KeyPartitionStable] = fmt.Sprintf("[{column: %q, grain: month}]", by[0].Name), "true"
	}
	if f.live != nil && f.live.Counted >= telltale && figures.Rows != nil && figures.Inserts != nil &&
		*figures.Updates > 0 && f.live.daily(*figures.Inserts)*settledDays < *figures.Rows {
		facts[q.KeyRecordsKeySet] = string(q.Bounded)
	}
	return facts
}
