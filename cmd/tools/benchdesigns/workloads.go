package main

import "strings"

var workloads = []workload{
	{
		name: "Updates all over", kind: "uniform", fewerBytes: 5, named: "lookup",
		answers: unpartitioned + uniform + "reads: {engines: [spark], patterns: [scan, lookup]}",
		stated:  options(keyed, ordered),
	},
	{
		name: "Recent updates", kind: "recent", fewerBytes: 3,
		answers: daily + "records: {mutable: true, key: [id], ordering: [version], updates: recent}\nreads: {engines: [spark], filters: [day]}",
		stated:  options(keyed, ordered, byDay),
	},
	{
		name: "Appends", kind: "appends", fewerBytes: 2.5, named: "filter",
		answers: daily + appended + "reads: {engines: [spark], filters: [amount]}",
		stated:  options(keyed, byDay),
	},
}

const (
	keyed   = "table.name=bench datasource.write.recordkey.field=id"
	ordered = "table.ordering.fields=version"
	byDay   = "datasource.write.partitionpath.field=day"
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
