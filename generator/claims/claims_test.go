package claims

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

const mutable = `
name: t
stage: prototype
source: {kind: files, format: parquet}
columns: [{name: id, type: int}, {name: ts, type: int}, {name: region, type: string}, {name: note, type: string}, {name: op, type: string}]
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: true, key: [id], ordering: [ts], partial: true, deletes: hard, delete_when: {column: op, equals: D}}
partition: {by: [{column: region, values: 5}], stable: false}
operations: {other_writers: [], experience: some}
`

func plan(t *testing.T, text string, sets ...string) *Plan {
	t.Helper()
	answers, err := q.Parse("answers.yaml", []byte(text))
	require.NoError(t, err)
	for pair := range slices.Chunk(sets, 2) {
		require.NoError(t, answers.Set(q.Key(pair[0]), pair[1]))
	}
	d := design.Derive(answers)
	return For(d, settings.For(d).Properties(), time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC))
}

func example(t *testing.T, name string) *Plan {
	t.Helper()
	text, err := q.Example(name)
	require.NoError(t, err)
	return plan(t, string(text))
}

func record(id, version int) Row {
	return Row{"id": fmt.Sprint(id), "ts": fmt.Sprint(7 + version), "region": "north", "note": fmt.Sprint(id, "v", version), "op": "U"}
}

func with(r Row, name, value string) Row { return Row{name: value}.over(r) }

// faithful is the evidence of a table that does all that the mutable design says.
func faithful(p *Plan) Evidence {
	sparse := record(patched, changed)
	delete(sparse, "note")
	special := map[row]Row{
		{id: deleted, version: changed, round: second}: with(record(deleted, changed), "op", "D"),
		{id: moved, version: changed, round: second}:   with(record(moved, changed), "region", "south"),
		{id: patched, version: changed, round: second}: sparse,
	}
	e := Evidence{Samples: map[string]Rows{}, Options: p.written, OwnReading: true}
	for _, sample := range p.Samples {
		var r row
		_, _ = fmt.Sscanf(sample.Name, "%d.%d.%d", &r.round, &r.id, &r.version)
		made, ok := special[r]
		if !ok {
			made = record(r.id, r.version)
		}
		e.Samples[sample.Name] = Rows{Columns: []string{"id", "ts", "region", "note", "op"}, Rows: []Row{made}}
	}
	var loadedRows []Row
	for id := doubled; id <= untouched; id++ {
		loadedRows = append(loadedRows, record(id, loaded))
	}
	changes := []Row{record(updated, changed), sparse.over(record(patched, loaded)), with(record(moved, changed), "region", "south")}
	kept := []Row{record(doubled, loaded), record(overtaken, loaded)}
	last := slices.Concat(changes, kept, []Row{record(untouched, latest)})
	e.Rounds = []Seen{
		{Reads: map[Read]Rows{Snapshot: {Rows: loadedRows}}, Partitions: []string{"region=north"}},
		{
			Reads: map[Read]Rows{Snapshot: {Rows: slices.Concat(changes, kept, []Row{record(untouched, loaded)})}, SinceFirst: {Rows: changes}},
			Stored: hudi.Properties{
				hudi.TableName: "t", hudi.TableType: "MERGE_ON_READ", hudi.TableOwnVersion: "9", hudi.TableOwnKey: "id", hudi.OrderingFields: "ts", hudi.TableOwnPartitions: "region",
			},
		},
		{Reads: map[Read]Rows{Snapshot: {Rows: last}, ReadOptimized: {Rows: last}, AsOfFirst: {Rows: loadedRows}}, Actions: []string{"deltacommit", "commit"}},
	}
	return e
}

func statuses(verdicts []Verdict) map[string]Status {
	byID := map[string]Status{}
	for _, v := range verdicts {
		byID[v.ID] = v.Status
	}
	return byID
}

// put makes a read show these rows for a key.
func put(round int, read Read, id int, rows ...Row) func(*Evidence) {
	return func(e *Evidence) {
		others := where(e.Rounds[round].Reads[read].Rows, not(like([]string{"id"}, record(id, loaded))))
		e.Rounds[round].Reads[read] = Rows{Rows: append(others, rows...)}
	}
}

func TestEachClaimNoticesItsOwnFault(t *testing.T) {
	p := plan(t, mutable)
	faults := map[string]func(*Evidence){
		"one-row-a-key":    put(second, Snapshot, updated, record(updated, loaded), record(updated, changed)),
		"newest-wins":      put(first, Snapshot, doubled, record(doubled, stale)),
		"late-row-loses":   put(second, Snapshot, overtaken, record(overtaken, stale)),
		"hard-delete":      put(second, Snapshot, deleted, record(deleted, loaded)),
		"partial-update":   put(second, Snapshot, patched, record(patched, changed)),
		"row-moves":        put(second, Snapshot, moved, record(moved, changed)),
		"repeated-run":     put(third, Snapshot, deleted, record(deleted, changed)),
		"partitions":       func(e *Evidence) { e.Rounds[first].Partitions = []string{"north"} },
		"compaction":       func(e *Evidence) { e.Rounds[third].Actions = []string{"deltacommit"} },
		"time-travel":      put(third, AsOfFirst, updated, record(updated, changed)),
		"incremental-read": put(second, SinceFirst, untouched, record(untouched, loaded)),
		"table-properties": func(e *Evidence) { delete(e.Rounds[second].Stored, hudi.OrderingFields) },
	}
	verdicts := p.Judge(faithful(p))
	require.Len(t, verdicts, len(faults))
	for _, v := range verdicts {
		assert.Equal(t, Passed, v.Status, "%+v", v)
		e := faithful(p)
		faults[v.ID](&e)
		assert.Equal(t, Failed, statuses(p.Judge(e))[v.ID], v.ID)
	}
}

func TestARowThatNeverArrivedIsNotDeleted(t *testing.T) {
	p := plan(t, mutable)
	e := faithful(p)
	put(first, Snapshot, deleted)(&e)
	assert.Equal(t, Failed, statuses(p.Judge(e))["hard-delete"])
}

func TestRowsThatATransformSpoilsLeaveTheirClaimUnchecked(t *testing.T) {
	p := plan(t, mutable)
	for id, spoil := range map[string]struct {
		sample row
		rows   []Row
	}{
		"hard-delete":    {row{id: deleted, version: changed, round: second}, nil},
		"late-row-loses": {row{id: overtaken, version: stale, round: second}, []Row{record(overtaken, latest)}},
		"row-moves":      {row{id: moved, version: changed, round: second}, []Row{record(moved, changed)}},
	} {
		e := faithful(p)
		e.Samples[spoil.sample.name()] = Rows{Rows: spoil.rows}
		assert.Equal(t, Unchecked, statuses(p.Judge(e))[id], id)
	}
}

func TestAColumnThatVariesIsNotCompared(t *testing.T) {
	p := plan(t, mutable)
	e := faithful(p)
	put(second, Snapshot, updated, with(record(updated, changed), "note", "now"))(&e)
	require.Equal(t, Failed, statuses(p.Judge(e))["newest-wins"])
	e.Again = Rows{Columns: []string{"note"}, Rows: []Row{with(record(doubled, loaded), "note", "later")}}
	assert.Equal(t, Passed, statuses(p.Judge(e))["newest-wins"])
}

func TestAStopFailsTheClaimsWhoseKeysAreMissing(t *testing.T) {
	p := plan(t, mutable, "records.partial", "false")
	options := maps.Clone(p.written)
	delete(options, hudi.DeleteMarker)
	byID := statuses(p.Judge(Evidence{Options: options, Stop: &Stop{Cause: "it threw"}}))
	assert.Equal(t, []Status{Failed, Failed, Unchecked}, []Status{byID["runs"], byID["hard-delete"], byID["newest-wins"]})

	for _, v := range p.Judge(Evidence{Options: options, Stop: &Stop{Cause: "no such table", Absent: true}}) {
		assert.Equal(t, Unchecked, v.Status, v.ID)
	}
}

func TestOverwritingMustSpareOtherPartitions(t *testing.T) {
	p := example(t, "daily-sales")
	batches := [][]Row{{{"dt": "1", "n": "a"}}, {{"dt": "2", "n": "b"}}, {{"dt": "1", "n": "c"}}}
	judge := func(last ...Row) []Status {
		e := Evidence{Samples: map[string]Rows{}}
		for round, table := range [][]Row{batches[0], slices.Concat(batches[0], batches[1]), last} {
			e.Samples[batchName(round)] = Rows{Columns: []string{"dt", "n"}, Rows: batches[round]}
			e.Rounds = append(e.Rounds, Seen{Reads: map[Read]Rows{Snapshot: {Rows: table}}})
		}
		byID := statuses(p.Judge(e))
		return []Status{byID["replaces-partition"], byID["repeated-run"]}
	}
	assert.Equal(t, []Status{Passed, Passed}, judge(batches[1][0], batches[2][0]))
	assert.Equal(t, []Status{Failed, Passed}, judge(batches[2][0]))
	assert.Equal(t, []Status{Failed, Failed}, judge(slices.Concat(batches...)...))
}

func TestValuesAreChosenToPassTheTransform(t *testing.T) {
	sales := example(t, "daily-sales").Rounds[second]
	assert.Equal(t, "2030-01-30", sales.RunDate)
	assert.Contains(t, sales.SQL, "CAST(1 AS int), CAST('2030-01-30 00:00:40' AS timestamp), CAST('2030-01-30' AS string)")

	p := plan(t, mutable, "records.key", "[ref]", "source.transform",
		"SELECT concat('r', id) AS ref, ts, region, op FROM <SRC> WHERE note IN ('a', 'b') AND ts > 1000 -- AND id = 3")
	assert.Contains(t, p.Samples[0].SQL, "(CAST(11 AS int), CAST(1012 AS int), CAST('10' AS string), CAST('a' AS string), CAST('0' AS string))")
}
