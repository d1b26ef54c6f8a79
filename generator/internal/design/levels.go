package design

import (
	"fmt"
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// checkLevels refuses partition schemes that cannot be written, or that would lose rows.
func (d *Design) checkLevels() {
	p := d.Partitioning
	for i, level := range p.Levels {
		if slices.Index(p.Columns(), level.Column) < i {
			d.conflict(q.KeyPartitionBy, level.Column+" is a level twice", "keep one of them")
		}
		if message, fix := d.levelFault(level); message != "" {
			d.conflict(q.KeyPartitionBy, message, fix, q.KeyColumns)
		}
	}
	if d.Workload.Source.Delivers != q.Partitions || !d.AtLeast(q.Prototype) {
		return
	}
	if !p.Partitioned() {
		d.conflict(q.KeyPartitionBy, "each run delivers whole partitions, but the table has none, so a run would replace all of it",
			"name the column that a run covers, such as [{column: dt, grain: day}], or set source.delivers to snapshot", q.KeySourceDelivers)
	}
	if p.ByArrival() {
		d.conflict(q.KeyPartitionBy, "each run replaces the partitions that it brings, and by arrival two runs of one day would replace each other",
			"name the column that a run covers, such as [{column: dt, grain: day}]", q.KeySourceDelivers)
	}
}

func (d *Design) levelFault(level q.Level) (message, fix string) {
	kind, from := d.kindOf(level.Column), d.kindOf(level.From)
	taken := slices.ContainsFunc(d.Rows.Written, func(c column.Column) bool { return strings.EqualFold(c.Name, level.Column) })
	unfit := []column.Kind{column.Timestamp, column.TimestampNTZ, column.Binary, column.Array, column.Map, column.Struct}
	switch {
	case level.From != "" && (taken || level.From == level.Column):
		return fmt.Sprintf("the pipeline would compute %s from %s, but a column of that name exists", level.Column, level.From),
			fmt.Sprintf("give the level a new name: {column: %s_part, grain: %s, from: %s}", level.Column, level.Grain, level.From)
	case level.From != q.Arrival && from != "" && !IsTime(from):
		return fmt.Sprintf("%s is computed from %s, which is %s", level.Column, level.From, from),
			"declare it as a date or a timestamp, or convert it in source.transform"
	case level.From != q.Arrival && from == column.Date && level.Grain == q.Hourly:
		return level.From + " is a date and has no hours", "use the grain day, or a timestamp column"
	case level.From == "" && slices.Contains(unfit, kind) && !d.KeepsKeys():
		return fmt.Sprintf("%s is %s, whose values cannot name directories", level.Column, kind),
			"give a timestamp a grain; otherwise choose a text, number or date column"
	}
	return "", ""
}

// TextLevels names the columns whose text becomes a directory's name.
func (d *Design) TextLevels() (names []string) {
	for _, level := range d.Partitioning.Levels {
		asGiven := level.From == "" && (level.Grain == "" || !d.KeepsKeys() || !d.Adopted.Keys.Special()) // an adopted table's key generator may format a time
		if kind := d.kindOf(level.Column); asGiven && (kind == column.String || kind == "") {
			names = append(names, level.Column)
		}
	}
	return names
}

// GuardedLevels names those at whose odd values the job stops.
func (d *Design) GuardedLevels() []string {
	if d.Workload.Partition.OddValues == q.WriteOdd {
		return nil
	}
	return d.TextLevels()
}

// SeeEscapes lists the readers that get a partition's value as its directory spells it: they go by the catalog, and Hudi's sync does not undo the escapes.
func (d *Design) SeeEscapes() []q.Reader {
	if !d.escapesPaths() {
		return nil
	}
	all := []q.Reader{q.Trino, q.Presto, q.Athena, q.Redshift, q.ReaderHive}
	return slices.DeleteFunc(all, func(r q.Reader) bool { return !d.ReadBy(r) })
}

func (d *Design) escapesPaths() bool {
	return d.Partitioning.ByCategory() && (!d.KeepsKeys() || d.Adopted.Keys.Escaped)
}

// WritesEscapes reports whether the job lets through a text that its path escapes.
func (d *Design) WritesEscapes() bool {
	return d.escapesPaths() && d.TextLevels() != nil && !d.StopsAtEscapes()
}

// StopsAtEscapes reports whether the job stops at a value that a path escapes.
func (d *Design) StopsAtEscapes() bool { return d.GuardedLevels() != nil && len(d.SeeEscapes()) > 0 }

// MayHoldEscapes reports whether it does, but the same table has been written without that check.
func (d *Design) MayHoldEscapes() bool {
	past := d.pins.past
	return past != nil && (past.MayHoldEscapes || d.pins.tookEscapes) && d.StopsAtEscapes() &&
		past.OneWay.Partitioning.String() == PinLevels(d.Partitioning.Levels).String()
}
