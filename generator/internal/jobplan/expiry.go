package jobplan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
)

// Expiry is how --expire finds old rows, and how the other jobs keep them out afterwards.
type Expiry struct {
	// Period and By are the answer, for messages.
	Period, By string
	// Folder is under the table's path. The name of each file in it is a date before which rows have expired.
	Folder string
	// Day, Late, Unreadable and PartitionEnd are SQL over a row. Late has ${DAY} for the last of those dates, and FirstKept for RUN_DATE.
	Day, Late, FirstKept string
	// Unreadable is the condition of text that is no date. It is empty for a column that has no such values.
	Unreadable string
	// Drops means that a partition of expired rows goes as a whole. PartitionEnd, if it is set, must have expired too,
	// since another writer may be adding rows to it.
	Drops        bool
	PartitionEnd string
	// MovingKey is a row's key as one value, if a late row must pass to replace a stored one.
	MovingKey string
	PathsKey  string
	SetsAside bool
}

const dayMark = "DATE '${DAY}'"

// ExpiryFor gives the expiry of a design's jobs, or nil if rows are kept for good.
func ExpiryFor(d *design.Design) *Expiry {
	if !d.Expires() {
		return nil
	}
	of := d.Expiry
	e := &Expiry{
		Period: of.For.Words(), By: of.By, Folder: ".hoodie/" + shape.ExpiredFolder(of), SetsAside: d.SetsAside(),
		Day: shape.RowDay(of), Late: shape.IsLate(d, dayMark), FirstKept: shape.FirstKept(of, dayMark),
		Drops: d.Partitioning.Partitioned() && (d.Leased() || of.Level.Column != ""), PathsKey: hudi.PartitionsToDelete,
	}
	if !design.IsTime(of.Kind) && !of.InMilliseconds() {
		e.Unreadable = "string(" + shape.Path(of.By) + ") != '' AND " + e.Day + " IS NULL"
	}
	if e.Drops && !d.Leased() {
		e.PartitionEnd = shape.LastDay(of.Level)
	}
	if of.Moves {
		e.MovingKey = "array(" + each(d.Merge.Key, "string(%s)") + ")"
	}
	return e
}
