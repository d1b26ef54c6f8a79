package design_test

import (
	"testing"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
)

func levels(d *design.Design) string { return d.OneWay().Partitioning.String() }

func TestAutoPartitioning(t *testing.T) {
	const (
		auto    = events + "; partition.by=auto"
		enough  = "; size.projected=109500MB" // 100 MB on each of 1,095 days
		arrival = "arrived_on = day of arrival"
	)
	table[string]{
		auto + "; reads.filters=[day]" + enough:                         "day",
		auto + "; reads.filters=[day]; size.projected=109499MB":         "day_month = month of day",
		auto + "; reads.filters=[day]; source.delivers=partitions":      "day",
		auto + "; reads.filters=[updated_at]" + enough:                  "updated_at_day = day of updated_at",
		auto + "; reads.filters=[day]" + enough + flink:                 "day_day = day of day",
		auto + "; reads.filters=[country, day]" + enough:                "",
		auto + "; reads.filters=[dt]" + enough:                          "",
		auto + "; reads.filters=[day]; -columns" + enough:               "",
		auto + "; size.projected=499GB":                                 "",
		auto + "; size.projected=500GB":                                 arrival,
		auto + "; reads.patterns=[lookup]; size.projected=2TB":          "",
		auto + "; reads.patterns=[lookup]; size.projected=2049GB":       arrival,
		auto + "; reads.patterns=[lookup, scan]; size.projected=500GB":  arrival,
		events + "; -partition.by; size.projected=1TB":                  arrival,
		events + "; -partition.by; size.projected=1TB; stage=prototype": "",
	}.check(t, levels)
}

func TestPartitionCount(t *testing.T) {
	const by = events + "; partition.by="
	table[int64]{
		events: 1,
		by + "[{column: updated_at, grain: hour}]": 26_280,
		events + w.Daily:                                                                       1_095,
		events + w.Daily + "; size.history=1y":                                                 1_460,
		by + "[{column: day, grain: month}]":                                                   36,
		by + "[{column: day, grain: month}]; size.history=2y":                                  60,
		by + "[{column: day, grain: year}]":                                                    3,
		by + "[{column: country, values: 20}, {column: day, grain: day}]":                      21_900,
		by + "[{column: y, grain: year, from: day}, {column: m, grain: month, from: day}]":     36,
		by + "[{column: y, grain: year, from: day}, {column: day, grain: day}]":                1_095,
		by + "[{column: y, grain: year, from: day}, {column: m, grain: month, from: arrival}]": 108,
	}.check(t, func(d *design.Design) int64 { return d.Partitioning.Count })
}
