package design

import (
	"cmp"
	"slices"

	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
	q "example.com/hudigen/questionnaire"
)

// ReadsDeliveries reports whether each run takes all the files of its source for one whole delivery.
func (d *Design) ReadsDeliveries() bool {
	return d.Source().Listed && d.Workload.Source.Delivers != q.Changes
}

// GathersFiles reports whether the transform sums rows up, or picks a day's, and so may well read files that gather over time.
func (d *Design) GathersFiles() bool {
	return d.Transform.UsesRunDate() || slices.ContainsFunc(d.Traced().Columns, func(c lineage.Column) bool { return c.Total })
}

// DeliveredKey gives the source's columns that tell one row of the table from another, or nil if the source's own do not.
func (d *Design) DeliveredKey() []string {
	columns := slices.Clone(d.SourceKey())
	if len(columns) == 0 || d.Transform.UsesRunDate() || d.Partitioning.ByArrival() {
		return nil
	}
	for _, level := range d.Partitioning.Levels {
		columns = append(columns, cmp.Or(level.From, level.Column))
	}
	if columns = words.Distinct(columns); !d.Declares(columns...) || !d.CopiesColumns(columns...) {
		return nil
	}
	return columns
}

// KeyShowsDeliveries reports whether one key in two files is enough to show two deliveries.
func (d *Design) KeyShowsDeliveries() bool {
	return d.DeliveredKey() != nil && !d.GathersFiles() && len(d.Traced().Rows) == 0
}

func (d *Design) settleDeliveries() {
	_ = d.applies(d.ReadsDeliveries() && d.Writer.SparkJob(), "no Spark job reads whole deliveries of files", q.KeySourceFiles) &&
		d.applies(!d.Transform.UsesRunDate(), "the transform picks a day's rows from all the files", q.KeySourceFiles) &&
		d.applies(!d.KeyShowsDeliveries(), "a key in two files shows a second delivery", q.KeySourceFiles)
}
