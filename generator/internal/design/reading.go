package design

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// fewFiles is the size below which a look-up may as well read every file.
const fewFiles = q.GB

// FiltersWithin names the columns that queries filter on, but for those that pick a partition.
func (d *Design) FiltersWithin() []string {
	return slices.DeleteFunc(slices.Clone(d.Workload.Reads.Filters), func(name string) bool {
		return slices.Contains(d.Partitioning.Columns(), name)
	})
}

// SortsBatchesBy names the columns by which the job sorts the rows that it appends. Parquet's readers then skip most pages of a file.
func (d *Design) SortsBatchesBy() []string {
	if d.Operation != BulkInsert || d.Clustering != NoService || d.FileFormat != Parquet || !d.Writer.WritesBatches || d.Writer.SparkSQLJob() {
		return nil
	}
	return slices.DeleteFunc(d.FiltersWithin(), func(name string) bool {
		return strings.Contains(name, ".") || slices.Contains([]column.Kind{column.Array, column.Map, column.Struct}, d.kindOf(name))
	})
}

// indexServesReaders reports whether a table that its writer could join against should have a record index for its readers' sake.
// A table that was made without one stays so: building it reads every key, and pins its size.
func (d *Design) indexServesReaders() bool {
	return d.Reads(q.Lookup) && d.ReadBy(q.ReaderSpark) && len(d.Merge.Key) == 1 && !d.HudiBefore(q.Hudi120) && d.ReadableVersion() == CurrentTableVersion &&
		d.Records() > 0 && d.Workload.Size.Projected > fewFiles && !d.OfForeignJob() && (!d.TableExists() || d.pins.past.OneWay.Index.Record())
}
