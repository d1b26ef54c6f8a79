package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// statistics says whether the metadata table holds each column's least and greatest value. It never lists columns: when such
// a list changes, Hudi keeps what it has and fills in nothing, and a filter then misses whole partitions. Switching is safe.
func (b *builder) statistics() {
	d := b.d
	_, listed := d.Workload.Properties[hudi.ColumnStatsList]
	switch {
	case len(d.Personal()) > 0:
		b.set(Platform, hudi.ColumnStats, false, "Hudi would otherwise copy personal values into its statistics.")
		if _, apart := catalogue.For(d.Release()).Lookup(hudi.PartitionStats); apart {
			b.set(Platform, hudi.PartitionStats, false, "This release switches those of partitions apart.")
		}
	case listed, d.Adopted != nil, d.HudiBefore(q.Hudi120), !d.Writer.OnSpark():
	case len(d.Workload.Reads.Filters) > 0 && len(d.FiltersWithin()) == 0 && !d.Reads(q.Lookup) && !d.Expires():
		b.set(Tuning, hudi.ColumnStats, false, "Queries filter on the partition alone, and statistics would slow every commit. Add a column to reads.filters to get them.")
	}
}

// bloomFilter shrinks the filter in each file. One stays, so that a BLOOM index can still open the file.
func (b *builder) bloomFilter() {
	if d := b.d; d.Index != design.Bloom && d.Index != design.GlobalBloom && d.MetaFields == design.KeepMetaFields && d.Adopted == nil {
		b.set(Tuning, hudi.BloomFalseHits, 0.1, "Only a BLOOM index reads a file's filter of keys, which by default takes 430KB and up, and a seventh of a narrow table.")
	}
}
