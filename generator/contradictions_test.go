package generator_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// exclusive lists statements of which a record may make either, and never both.
var exclusive = [][2]string{
	// Sizes
	{`It holds \S+ today`, "Nobody has confirmed.*\n\n(- .*\n)*- .*`size.history`\\): `0"},
	{`Without .size.history.`, `it makes \S+ partitions? of about`},
	{`Partitioning\*\*: none`, `In three years it makes|Rows move|\*\*Partitions\*\*: over`},
	{`of record index`, `Index file groups: not pinned|### Index: (GLOBAL_)?(SIMPLE|BLOOM|BUCKET)`},

	// Runs and history
	{`once, by hand`, `(runs?|commits?) a day|always up|Time since the last commit|commits?(, Hudi's default)?, or about`},
	{`at each time of the schedule`, `(runs?|commits?) a day|commits?(, Hudi's default)?, or about`},
	{`that is always up`, `A Spark run|Spark runs? a day`},

	// What happens to rows
	{`rows are only ever added`, `\*\*Ordering\*\*|\*\*Rows move|removes the stored one|an update rewrites|replaces what it delivers`},
	{`a run replaces what it delivers`, `\*\*Ordering\*\*|an update rewrites|one ordering column|hudigen's benchmark`},
	{`Record key\*\*: id and day\n`, "An update with another `day`"},
	{`Rows stay in their partition`, `\*\*Rows move`},
	{"`partition.stable`\\): `true`", `\*\*Rows move|A row can change partition`},
	{`removes the stored one`, `stays in the table, and every reader|deletes remove nothing|records.deletes.\): .none`},
	{`\*\*Deletes hold`, `deletes-forgotten|deleted-rows-can-return|set ingest.style to config`},
	{`none; the last write wins`, `Merging: newest wins|\*\*Deletes hold`},
	{`A column added upstream\*\*: It stops the job`, `A column added upstream\*\*: (If it is nullable|It does not stop|It is left out|It reaches)`},

	// Table type and upkeep
	{`Table type\*\*: copy-on-write`, `Pending compaction|until that file is compacted|A second job compacts|million rows with [^,]*, merge-on-read|_ro\b`},
	{`Table type\*\*: merge-on-read`, `Cost: copy-on-write only|compaction .none|million rows with [^,]*, Hudi's default copy`},
	{`Clustering: none`, `Clustering sorts|merges the small ones`},
	{`Meta fields\*\*: dropped`, `Time travel and incremental reads|(for|and|,) incremental reads[.,]`},

	// Other writers and services
	{`Concurrency: SINGLE_WRITER`, `Commits lost to another writer|A second job compacts|another job changes`},
	{`Concurrency: (OPTIMISTIC|NON_BLOCKING)`, `One run at a time|lock .none`},
	{"catalogs `none`", `mor-table-names|Glue's catalog|\|"sync"\|`},

	// What is settled
	{`Open warning`, `No risk is known|None is known|Open questions\n\nNone`},
	{`open questions?\]`, `Open questions\n\nNone`},
	{`Without .(table.)?columns.: whether the columns that this record names exist`, `not null \|`},
}

func TestNoRecordContradictsItself(t *testing.T) {
	rare, ok := recordOf(workloadtest.Answers(t, workloadtest.Events+"; records.key=[id]; !meta_fields=drop"))
	require.True(t, ok)
	records := append([]recorded{rare}, randomRecords()...)
	for _, pair := range exclusive {
		one, other := regexp.MustCompile(pair[0]), regexp.MustCompile(pair[1])
		said, denied := false, false
		for _, r := range records {
			a := one.FindString(r.text)
			if a == "" && denied {
				continue
			}
			b := other.FindString(r.text)
			if said, denied = said || a != "", denied || b != ""; a != "" && b != "" {
				assert.Failf(t, "a contradiction", "%q beside %q in the record of\n%s", a, b, r)
				break
			}
		}
		assert.True(t, said, "no record says %s", pair[0])
		assert.True(t, denied, "no record says %s", pair[1])
	}
}

// Each list is of the ways in which a record gives one figure.
var sameFigure = map[string][]string{
	"size":       {`is designed for (\S+)`, `Storage\*\*: (\S+) in three`, `a scan has all (\S+)`, `(?:At|at|all over|reaches|grows to) (\S+[MGTP]B)\b`},
	"history":    {`can go back (\d+[hdy])[.,]`, `can go back \d+ commits?(?:, Hudi's default)?, or about (\w+)`, `replaced in the last (\d+[mhdy])\b`, `the table keeps (\w+) of history`},
	"partitions": {`it makes (?:at least )?(\S+) partitions`, `opens all (\S+) partitions`, `B in (\S+) partitions is`, `gives (\S+) partitions`},
	"version":    {`Table version\*\*: (\d)`, `### Table version: (\d)`, `the table has version (\d)`, `stays at version (\d)`},
}

// ofTheRules matches what is said of a choice that the table does not have, and the sizes of its parts.
var ofTheRules = regexp.MustCompile(`and say: ".*|at \S+ a bucket|and \S+ a file group`)

func TestARecordGivesEachFigureAlike(t *testing.T) {
	for figure, ways := range sameFigure {
		way, repeated := regexp.MustCompile(strings.Join(ways, "|")), 0
		for _, r := range randomRecords() {
			var values []string
			for _, match := range way.FindAllStringSubmatch(ofTheRules.ReplaceAllString(r.text, ""), -1) {
				values = append(values, strings.Join(match[1:], ""))
			}
			repeated += min(1, max(0, len(values)-1))
			require.LessOrEqual(t, len(slices.Compact(values)), 1, "%s is %v in the record of\n%s", figure, values, r)
		}
		assert.Positive(t, repeated, figure)
	}
}

func TestARecordKeepsTheHistoryThatItsReadersAreAllowedToLag(t *testing.T) {
	lags := regexp.MustCompile(`(?s)### Lookback: (\w+).*can go back (?:[^.]*or about )?(\d+[mhdy])\b.*reader's lag\*\*: over (\w+)`)
	compared := 0
	for _, r := range randomRecords() {
		match := lags.FindStringSubmatch(r.text)
		if match == nil {
			continue
		}
		var spans [3]time.Duration
		for i := range spans {
			var err error
			spans[i], err = q.ParseDuration(match[i+1])
			require.NoError(t, err)
		}
		lookback, kept, lag := spans[0], spans[1], spans[2]
		require.True(t, lookback <= kept && lag < kept && 2*lag > kept, "%v in the record of\n%s", match[1:], r)
		require.Equal(t, lookback < kept, strings.Contains(r.text, "more than the lookback asks"), r)
		compared++
	}
	assert.Positive(t, compared)
}

func TestARecordAsksAboutSizesThatDisagree(t *testing.T) {
	for edits, want := range map[string]string{
		"size.now=20GB; size.history=1y; size.records_now=1M; size.records_projected=50M; records.bytes=400": "",
		"size.now=300GB": "`size.projected` (50GB) is less than `size.now` (300GB)",
		"size.records_now=1B; size.records_projected=50M": "`size.records_now` (1B) is more than the 50M rows",
		"size.records_projected=1B; records.bytes=4KB":    "1B rows of 4KB make 3.7TB, not the 50GB",
		"size.records_projected=100B":                     "100B rows cannot fit in 50GB",
		"size.now=0; size.records_now=1M":                 "`size.now` is 0, and `size.records_now` is 1M",
		"size.now=0; size.history=1y":                     "`size.now` is 0, and `size.history`",
		"size.now=20GB; size.history=0":                   "`size.history` is 0, so no partition is counted for the 20GB",
	} {
		r, ok := recordOf(workloadtest.Answers(t, workloadtest.Dimension+workloadtest.Daily+"; "+edits))
		require.True(t, ok, edits)
		assert.Equal(t, want != "", strings.Contains(r.text, "Which size is right?"), edits)
		assert.Contains(t, r.text, want)
	}
}
