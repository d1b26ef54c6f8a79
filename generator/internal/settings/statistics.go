package settings

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// statistics chooses the columns whose least and greatest value the metadata table holds for each file and partition.
func (b *builder) statistics() {
	if len(b.d.Personal()) > 0 {
		b.impersonalStatistics()
	} else {
		b.neededStatistics()
	}
}

// neededStatistics spares each commit those that no query uses. Until the team names its filters, any column may be one.
func (b *builder) neededStatistics() {
	d := b.d
	_, switched := d.Workload.Properties[hudi.ColumnStats]
	_, listed := d.Workload.Properties[hudi.ColumnStatsList]
	switch {
	case len(d.Workload.Reads.Filters) == 0, switched, listed, d.Adopted != nil, d.HudiBefore(q.Hudi120), !d.Writer.OnSpark():
	case len(d.FiltersWithin()) == 0 && !d.Reads(q.Lookup) && !d.Expires():
		b.set(Tuning, hudi.ColumnStats, false, "Queries filter on the partition alone, and statistics would slow every commit. Add a column to reads.filters to get them.")
	default:
		columns := slices.DeleteFunc(words.Distinct(d.FiltersWithin(), d.Merge.Key, []string{d.Expiry.By}), func(name string) bool { return name == "" })
		if len(columns) > 0 {
			b.set(Tuning, hudi.ColumnStatsList, commas(columns), "Queries can skip files by these. Hudi would keep statistics on 32 columns, at a cost to every commit.")
		}
	}
}

// bloomFilter shrinks the filter in each file. One stays, so that a BLOOM index can still open the file.
func (b *builder) bloomFilter() {
	if d := b.d; d.Index != design.Bloom && d.Index != design.GlobalBloom && d.MetaFields == design.KeepMetaFields && d.Adopted == nil {
		b.set(Tuning, hudi.BloomFalseHits, 0.1, "Only a BLOOM index reads a file's filter of keys, which by default takes 5 bytes a row or more, and 430KB at least.")
	}
}

func (b *builder) impersonalStatistics() {
	d := b.d
	if columns := d.StatisticsColumns(); len(columns) > 0 {
		b.set(Platform, hudi.ColumnStatsList, commas(columns), "Hudi would otherwise copy personal values into its statistics. Queries can skip files by these columns.")
		return
	}
	b.set(Platform, hudi.ColumnStats, false, "Hudi would otherwise copy personal values into its statistics.")
	if _, apart := catalogue.For(d.Release()).Lookup(hudi.PartitionStats); apart {
		b.set(Platform, hudi.PartitionStats, false, "This release switches those of partitions apart.")
	}
}
