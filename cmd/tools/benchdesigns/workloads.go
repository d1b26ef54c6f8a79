package main

import "strings"

var workloads = []workload{
	{
		name: "Updates all over", kind: "uniform", fewerBytes: 5, named: "lookup",
		answers: unpartitioned + uniform + "records.bytes: 54\nreads: {engines: [spark], patterns: [scan, lookup]}",
		stated:  options(keyed, ordered), tuned: options(lean, logs, smallIndex),
	},
	{
		name: "Recent updates", kind: "recent", fewerBytes: 3,
		answers: daily + "records: {mutable: true, key: [id], ordering: [version], updates: recent}\nreads: {engines: [spark], filters: [day]}",
		stated:  options(keyed, ordered, byDay), tuned: options(lean, logs),
	},
	{
		name: "Appends", kind: "appends", fewerBytes: 2.5, named: "filter",
		answers: daily + appended + "reads: {engines: [spark], filters: [amount]}",
		stated:  options(keyed, byDay), tuned: options(lean, sorted),
	},
}

const (
	keyed   = "table.name=bench datasource.write.recordkey.field=id"
	ordered = "table.ordering.fields=version"
	byDay   = "datasource.write.partitionpath.field=day"

	lean = `parquet.compression.codec=zstd metadata.index.column.stats.enable=false metadata.streaming.write.enabled=false
		parquet.bloom.filter.enabled=false index.bloom.fpp=0.1`
	logs = `datasource.write.table.type=MERGE_ON_READ compact.inline=true logfile.data.block.format=parquet
		write.record.merge.custom.implementation.classes=org.apache.hudi.DefaultSparkRecordMerger`
	smallIndex = `index.type=GLOBAL_RECORD_LEVEL_INDEX metadata.global.record.level.index.enable=true
		metadata.global.record.level.index.min.filegroup.count=2 metadata.global.record.level.index.max.filegroup.count=2`
	sorted = `datasource.write.operation=bulk_insert bulkinsert.user.defined.partitioner.sort.columns=amount
		bulkinsert.user.defined.partitioner.class=org.apache.hudi.execution.bulkinsert.RowCustomColumnsSortPartitioner`
)

// options reads words of the form key=value, whose keys lack Hudi's prefix.
func options(lists ...string) map[string]string {
	all := map[string]string{}
	for _, word := range strings.Fields(strings.Join(lists, " ")) {
		key, value, _ := strings.Cut(word, "=")
		all["hoodie."+key] = value
	}
	return all
}
