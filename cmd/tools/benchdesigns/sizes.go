package main

import (
	"cmp"
	"fmt"
	"slices"

	q "example.com/hudigen/questionnaire"
)

const sizeHeading = "| Workload | Rows | Bytes a row | Rows a commit | Model | Measured |\n|---|--:|--:|--:|--:|--:|"

// furthest is the factor by which the model may miss.
const furthest = 2

// sizeCase is a table whose answers give its real size, so that the model speaks of the commits that are measured.
type sizeCase struct {
	name, kind          string
	rows, batch, hashes int
	answers             string
	// byScript marks a case that runs from bin/submit.sh, with the resources that it was given.
	byScript bool
	format   string
}

const (
	scans       = "reads: {engines: [spark]}\n"
	changing    = fromCode + unpartitioned + uniform + scans
	copyOnWrite = "overrides: {table_type: {value: COPY_ON_WRITE, reason: benchmark}}\n"
	manyGroups  = "overrides: {index: {value: GLOBAL_RECORD_LEVEL_INDEX, reason: benchmark}, index_file_groups: {value: '86', reason: benchmark}}\n"
	fromJSON    = "source: {kind: files, format: json}\n" +
		"columns: [{name: id, type: string}, {name: day, type: string}, {name: version, type: bigint}, {name: amount, type: int}, {name: country, type: string}, {name: note, type: string}]\n"
)

var sizeCases = []sizeCase{
	{name: "Merge-on-read", kind: "uniform", rows: 1_000_000, batch: 1000, hashes: 1, answers: changing},
	{name: "Merge-on-read, large batches", kind: "uniform", rows: 200_000, batch: 50_000, hashes: 40, answers: changing},
	{name: "Copy-on-write", kind: "uniform", rows: 200_000, batch: 1000, hashes: 40, answers: changing + copyOnWrite},
	{name: "86 index file groups", kind: "uniform", rows: 200_000, batch: 1000, hashes: 1, answers: changing + manyGroups},
	{name: "Appends", kind: "appends", rows: 200_000, batch: 500_000, hashes: 1, answers: fromCode + unpartitioned + appended + scans},
	{name: "Appends of JSON", kind: "appends", rows: 200_000, batch: 100_000, hashes: 40, answers: fromJSON + unpartitioned + appended + scans, format: "json"},
	{name: "Whole runs", kind: "uniform", rows: 200_000, batch: 1000, hashes: 1, answers: changing, byScript: true},
	{
		name: "Not fitted: 20 partitions", kind: "uniform", rows: 10 * usualRows, batch: 100_000, hashes: 3, byScript: true,
		answers: fromCode + "partition: {by: [{column: day, values: 20}], stable: true}\n" + uniform + scans,
	},
}

func (c sizeCase) String() string { return c.name }

func (c sizeCase) run(b bench) error {
	rowBytes := 43 + 11*c.hashes
	answers := c.answers + fmt.Sprintf("size: {now: %dKB, projected: %[1]dKB, records_now: %d, records_projected: %[2]d, daily_rows: %d}\n", c.rows*rowBytes>>10, c.rows, 24*c.batch)
	if !c.byScript { // in place of --load, which makes full files
		answers += fmt.Sprintf("properties: {hoodie.copyonwrite.record.size.estimate: '%d'}\n", rowBytes)
	}
	result, err := b.generate(answers)
	if err != nil {
		return err
	}
	r, expected := result.Resources, result.Resources.CommitSeconds
	p := plan{Name: "design", Kind: c.kind, Rows: c.rows, Batches: slices.Repeat([]int{c.batch}, cycle), NoteHashes: c.hashes, SourceFormat: cmp.Or(c.format, "parquet")}
	if r.Executors*r.ExecutorCores != 2 {
		return fmt.Errorf("the job is sized for %d cores, and this benchmark has two", r.Executors*r.ExecutorCores)
	}
	if c.byScript {
		p.Cluster, expected = fmt.Sprintf("local-cluster[%d,%d,%d]", r.Executors, r.ExecutorCores, r.ExecutorMemoryGB<<10), expected+r.StartSeconds
	}
	m, err := b.measure(p)
	if err != nil {
		return err
	}
	took := mean(m.Rounds, "write")
	fmt.Printf("| %s | %s | %.0f | %s | %.1f s | %.1f s |\n", c.name, q.Count(c.rows), m.Stored/float64(c.rows), q.Count(c.batch), expected, took)
	if max(took/expected, expected/took) > furthest {
		return fmt.Errorf("the model is out by more than a factor of %d", furthest)
	}
	return nil
}
