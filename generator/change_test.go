package generator_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/change"
	lockfile "example.com/hudigen/generator/internal/lock"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const (
	indexed  = w.Dimension + "; size.projected=300GB; size.records_projected=1B"
	auto     = w.Dimension + "; partition.by=auto"
	autoDays = auto + "; reads.filters=[day]; partition.stable=true"
	uniform  = w.Dimension + w.MergeOnRead + "; ingest.every=1d; records.updates=uniform"
	bucketed = w.Dimension + w.Bucketed
)

func lockOf(t *testing.T, result *generator.Result) []byte {
	t.Helper()
	files, err := result.Render()
	require.NoError(t, err)
	return files[slices.IndexFunc(files, func(f generator.File) bool { return f.Path == generator.LockPath })].Data
}

func designed(t *testing.T, edits string) *generator.Result {
	t.Helper()
	result, err := generator.Derive(w.Answers(t, edits), nil)
	require.NoError(t, err)
	return result
}

// through makes a table and regenerates it after each further set of edits but the last, whose result it returns.
func through(t *testing.T, history ...string) *generator.Result {
	t.Helper()
	result := designed(t, history[0])
	for i := range history[1:] {
		require.False(t, result.MovesPins(), history[i])
		var err error
		result, err = generator.Open(w.Answers(t, strings.Join(history[:i+2], "; ")), nil, lockOf(t, result))
		require.NoError(t, err)
	}
	return result
}

// noFiles is a directory that has lost its generated files.
type noFiles struct{}

func (noFiles) Read(string) (*generator.File, error) { return nil, nil }
func (noFiles) Has(string) (bool, error)             { return false, nil }

func regenerated(t *testing.T, answers q.Answers, lock []byte) *generator.Regeneration {
	t.Helper()
	planned, err := generator.Regen(generator.RegenInput{Answers: answers, Stored: answers, Lock: lock, Dir: noFiles{}})
	require.NoError(t, err)
	return planned
}

func oneWay(result *generator.Result) (lines []string) {
	for _, c := range result.Changes() {
		if c.OneWay {
			lines = append(lines, c.Name+": "+c.From+" to "+c.To)
		}
	}
	return lines
}

func TestEstimatesLeavePinsAlone(t *testing.T) {
	for _, c := range []struct{ base, estimate, note string }{
		{bucketed, "size.projected=400GB", "buckets at 25; a new table would get 200"},
		{indexed, "size.records_projected=40B", "index file groups at 96; a new table would get 3815"},
		{indexed, "records.key_bytes=100", "index file groups at 96"},
		{indexed, "size.projected=20GB", "index at GLOBAL_RECORD_LEVEL_INDEX; a new table would get SIMPLE"},
		{indexed + "; -size.records_projected", "records.bytes=300", "at the size that Hudi picks"},
		{autoDays, "size.projected=900GB", "partitioning at day_month; a new table would get day"},
		{w.Events + "; partition.by=auto", "size.projected=9TB", "partitioning at none; a new table would get arrived_on"},
		{uniform, "size.projected=2TB", "table type at COPY_ON_WRITE"},
		{uniform + "; size.projected=2TB", "size.projected=200GB", "table type at MERGE_ON_READ"},
	} {
		// Nor does an answer move them that comes with the estimate, or after it.
		for _, later := range [][]string{{c.estimate}, {c.estimate + "; reads.lookback=1d"}, {c.estimate, "reads.lookback=1d"}} {
			result := through(t, append([]string{c.base}, later...)...)
			assert.Empty(t, oneWay(result), later)
			require.Len(t, result.Pinned(), 1, later)
			assert.Contains(t, result.Pinned()[0].Message, c.note)
		}
	}
}

func TestAPinCarriesWhatFollowsFromIt(t *testing.T) {
	kept := through(t, uniform+"; size.projected=2TB", "size.projected=200GB")
	assert.EqualValues(t, "inline", kept.Design.Compaction)
	assert.Equal(t, "MERGE_ON_READ", kept.Properties["hoodie.datasource.write.table.type"])

	months := through(t, autoDays, "size.projected=900GB")
	assert.EqualValues(t, 36, months.Design.PartitionCount)
	assert.Equal(t, "day_month", months.Properties["hoodie.datasource.write.partitionpath.field"])

	outgrown := through(t, auto, "size.projected=9TB") // a new table would have to name a column
	assert.Contains(t, fmt.Sprint(outgrown.Open()), "unpartitioned-large")
	assert.Empty(t, oneWay(outgrown), "a first record index loses nothing")
	assert.EqualValues(t, "GLOBAL_RECORD_LEVEL_INDEX", outgrown.Design.Index)
}

func TestAnswersAndOverridesMovePins(t *testing.T) {
	for want, history := range map[string][]string{
		"record key: id to [id, shop_id]":               {w.Dimension, "records.key=[id, shop_id]"},
		"ordering: updated_at to none":                  {w.Dimension, "records.ordering=[]"},
		"partial updates: off to on":                    {w.Dimension, "records.partial=true"},
		"partitioning: none to day":                     {w.Dimension, w.Daily},
		"partitioning: day_month = month of day to day": {autoDays, "size.projected=900GB", w.Daily},
		"partitioning: day to day_day = day of day": {
			w.Events + w.Daily + "; columns=[{name: day, type: date}]", "columns=[{name: day, type: timestamp}]",
		},
		"path style: hive to hive, escaped":                                   {w.Events + "; partition.by=[{column: dt, grain: day}]", "partition.by=[{column: dt, values: 9}]"},
		"table name: things to stuff":                                         {w.Dimension, "table.name=stuff"},
		"table type: COPY_ON_WRITE to MERGE_ON_READ":                          {uniform, "size.projected=2TB", "ingest.every=1h"},
		"table type: MERGE_ON_READ to COPY_ON_WRITE":                          {w.Dimension + "; !table_type=MERGE_ON_READ", "-overrides"},
		"table version: 9 to 6":                                               {w.Dimension, "reads.engines=[athena]"},
		"bucket index: 25 buckets to 200 buckets":                             {bucketed, "size.projected=400GB", "!buckets=200"},
		"bucket index: 25 buckets to none":                                    {bucketed, "records.key_set=growing"},
		"bucket index: none to 25 buckets":                                    {w.Dimension + w.MergeOnRead, w.Bucketed},
		"meta fields: keep to drop":                                           {w.Events + "; records.key=[id]", "!meta_fields=drop"},
		"file format: parquet to orc":                                         {w.Dimension, "!file_format=orc"},
		"change capture: off to on":                                           {w.Dimension, "reads.patterns=[changes]"},
		"record index: GLOBAL_RECORD_LEVEL_INDEX with 96 file groups to none": {indexed, "!index=SIMPLE"},
	} {
		result := through(t, history...)
		assert.Equal(t, []string{want}, oneWay(result))
		rewrites := result.AllowRewrite("We must.")
		require.Len(t, rewrites, 1+strings.Count(want, "day_day"), want) // that case retypes its column too
		assert.GreaterOrEqual(t, len(rewrites[0].Steps), 3, want)

		lock := lockOf(t, result)
		again, err := generator.Open(w.Answers(t, strings.Join(history, "; ")), nil, lock)
		require.NoError(t, err)
		assert.Empty(t, again.Changes(), want)
		held, err := lockfile.Parse(lock)
		require.NoError(t, err)
		assert.Equal(t, rewrites, held.Past.Rewrites, want)
		assert.Equal(t, string(lock), string(lockOf(t, again)), want)
	}
}

func TestOverridesThatKeepTheTable(t *testing.T) {
	keeping := func(made, edits string) map[q.Key]string {
		return regenerated(t, w.Answers(t, made+"; "+edits), lockOf(t, designed(t, made))).Refusals.Keeping
	}
	assert.Equal(t, map[q.Key]string{"overrides.table_type": "COPY_ON_WRITE"}, keeping(w.Dimension, w.MergeOnRead))
	assert.Empty(t, oneWay(through(t, w.Dimension, w.MergeOnRead+"; !table_type=COPY_ON_WRITE")))
	assert.Empty(t, keeping(w.Dimension, "records.key=[seq]"))
	assert.Empty(t, keeping(w.Dimension, "!file_format=orc"))
	assert.Empty(t, keeping(w.Dimension, "reads.engines=[athena]"), "Athena could not read it")
}

// An earlier release is stood in for by a lock with other values than today's rules give.
func TestANewerHudigenLeavesPinsAlone(t *testing.T) {
	const feed = w.Dimension + w.MergeOnRead + w.Postgres
	older := strings.NewReplacer(
		"MERGE_ON_READ", "COPY_ON_WRITE", "compaction: inline", "compaction: none", "[_event_order]", "[seq]", "lookback: 2d", "lookback: 1d",
	).Replace(string(lockOf(t, designed(t, feed))))
	for _, edits := range []string{feed, feed + "; operations.metrics=datadog"} {
		result, err := generator.Open(w.Answers(t, edits), nil, []byte(older))
		require.NoError(t, err)
		assert.Equal(t, []change.Change{{Name: "lookback", From: "1d", To: "2d", Because: "this release of hudigen decides otherwise"}}, result.Changes())
		assert.Equal(t, "seq", result.Properties["hoodie.table.ordering.fields"])
		assert.Contains(t, fmt.Sprint(result.Pinned()), "table type at COPY_ON_WRITE")
		assert.Contains(t, fmt.Sprint(result.Open()), "keeps the table ordered by seq")
	}
}

// revised regenerates a table as the release before the checked feeds left it, with further edits.
func revised(t *testing.T, made, edits string) *generator.Regeneration {
	t.Helper()
	older := strings.Replace(string(lockOf(t, designed(t, made))), "revision: 9", "revision: 2", 1)
	return regenerated(t, w.Answers(t, made+edits), []byte(older))
}

func TestTheUpgradeEndsAsTheTableNeeds(t *testing.T) {
	const mirror = w.Dimension + w.Postgres
	for _, c := range []struct{ made, edits, last string }{
		{mirror, "", "Run bin/submit.sh --verify"},
		{mirror, "; records.key=[id, shop_id]", "the steps for the new table"},
		{mirror + "; records.mutable=false; -records.key", "", "the same table and checkpoint"},
	} {
		steps := revised(t, c.made, c.edits).Upgrade
		require.NotEmpty(t, steps)
		assert.Contains(t, steps[len(steps)-1], c.last)
	}
	for _, made := range []string{w.Dimension, w.Dimension + w.DMS + "; accept.truncate-unseen=Never."} {
		assert.Empty(t, revised(t, made, "").Upgrade, made)
	}
	assert.Empty(t, regenerated(t, w.Answers(t, mirror), lockOf(t, designed(t, mirror))).Upgrade)
}

func TestTheUpgradeAsksAboutADeliverysFiles(t *testing.T) {
	const keyless = w.Events + "; source.delivers=snapshot"
	assert.Contains(t, fmt.Sprint(revised(t, keyless, "").Upgrade), "set source.files to several")
	assert.Empty(t, revised(t, keyless, "; source.files=several").Upgrade)
}

func TestTheUpgradeAsksAboutPartitionValues(t *testing.T) {
	const byCountry = w.Events + "; partition.by=[{column: country, values: 20}]"
	assert.Contains(t, fmt.Sprint(revised(t, byCountry, "").Upgrade), "a value of country that is empty. If")
	assert.Contains(t, fmt.Sprint(revised(t, byCountry+"; reads.engines=[trino]", "").Upgrade), "a path must escape")
	assert.Empty(t, revised(t, byCountry, "; partition.odd_values=write").Upgrade)
	assert.Empty(t, regenerated(t, w.Answers(t, byCountry), lockOf(t, designed(t, byCountry))).Upgrade)
}

func TestALaterReaderWaitsForALookAtThePartitions(t *testing.T) {
	const (
		byCountry = w.Events + "; partition.by=[{column: country, values: 20}]"
		trino     = "; reads.engines=[trino]; reads.trino=483"
		looked    = "; accept.partitions-unchecked=It has none."
	)
	unchecked := func(made, edits string) (*generator.Result, q.Severity) {
		result := regenerated(t, w.Answers(t, made+edits), lockOf(t, designed(t, made))).Result
		if i := slices.IndexFunc(result.Findings, func(f q.Finding) bool { return f.ID == "partitions-unchecked" }); i >= 0 {
			return result, result.Findings[i].Severity
		}
		return result, ""
	}
	for _, c := range []struct {
		made, edits string
		want        q.Severity
	}{
		{byCountry, trino, q.Error},
		{byCountry + trino + "; partition.odd_values=write", "; partition.odd_values=stop", q.Error},
		{byCountry, trino + looked, q.Warning},
		{byCountry, trino + "; partition.odd_values=write", ""},
		{byCountry + trino, "; reads.engines=[trino, hive]", ""},
		{byCountry, "; ingest.every=2h", ""},
		{w.Events + trino + "; columns=n int, at timestamp; reads.filters=[n]; partition.by=[{column: n, values: 20}]", "; source.transform=SELECT * FROM <SRC>", ""},
		{w.Events, trino + "; partition.by=[{column: country, values: 20}]", ""}, // which is a new table
	} {
		result, got := unchecked(c.made, c.edits)
		assert.Equal(t, c.want, got, c.made+c.edits)
		assert.Equal(t, c.want == q.Error, result.Blocked(), c.made+c.edits)
	}

	// The next regen writes the same files, and still wants the reason.
	accepted, _ := unchecked(byCountry, trino+looked)
	lock := lockOf(t, accepted)
	assert.Equal(t, string(lock), string(lockOf(t, regenerated(t, w.Answers(t, byCountry+trino+looked), lock).Result)))
	assert.True(t, regenerated(t, w.Answers(t, byCountry+trino), lock).Result.Blocked())

	// The reason does not outlast the check.
	stale := w.Answers(t, byCountry+looked)
	_, err := generator.Regen(generator.RegenInput{Answers: stale, Stored: stale, Lock: lock, Dir: noFiles{}})
	assert.ErrorContains(t, err, "no longer holds")
}

func TestAChangeNamesOnlyItsCause(t *testing.T) {
	const base = w.Dimension + "; reads.lookback=7d; ingest.every=5m"
	const edits = "ingest.every=15m; size.now=1GB; reads.engines=[trino]; reads.trino=483; table.owner=us"
	want := []change.Change{
		{Name: "lookback", From: "41h", To: "125h", Because: "the cadence is now 15m"},
		{Name: "catalogs", From: "none", To: "hive", Because: "reads.engines is now [trino]"},
	}
	after := through(t, base, edits)
	assert.Equal(t, want, after.Changes())
	assert.Equal(t, want, change.Between(w.Design(t, base).Past(), w.Design(t, base+"; "+edits)), "without a lock")
}

func TestTheLockTakesOneLineForEachColumn(t *testing.T) {
	size := func(n int) int {
		columns := make([]string, n)
		for i := range columns {
			columns[i] = fmt.Sprintf("{name: c%d, type: int}", i)
		}
		return strings.Count(string(lockOf(t, designed(t, w.Events+"; columns=["+strings.Join(columns, ", ")+"]"))), "\n")
	}
	assert.Equal(t, size(1)+9_999, size(10_000))
}

func TestRandomTablesSurviveNewEstimates(t *testing.T) {
	estimates := map[q.Key][]string{
		q.KeySizeProjected: {"1GB", "90GB", "600GB", "3TB", "80TB"}, q.KeySizeRecordsProjected: {"1M", "40B"},
		q.KeySizeHistory: {"0", "2y"}, q.KeyRecordsBytes: {"100", "4KB"},
	}
	r := rand.New(rand.NewPCG(9, 0))
	tables, pinned := 0, 0
	for range 400 {
		answers := w.Random(r)
		first, err := generator.Derive(answers, nil)
		if err != nil || first.Blocked() || len(first.Unsupported) > 0 || answers.Stage == q.Exploring {
			continue
		}
		answers = answers.Clone()
		for _, key := range q.Keys() {
			if values := estimates[key]; values != nil {
				require.NoError(t, answers.Set(key, values[r.IntN(len(values))]))
			}
		}
		second, err := generator.Open(answers, nil, lockOf(t, first))
		require.NoError(t, err, "%s", answers.Marshal())
		require.Empty(t, oneWay(second), "%s", answers.Marshal())
		if second.Blocked() { // more history can mean too many partitions
			require.Contains(t, fmt.Sprint(second.Findings), "partition-count-excessive")
			continue
		}
		third, err := generator.Open(answers, nil, lockOf(t, second))
		require.NoError(t, err)
		require.Equal(t, string(lockOf(t, second)), string(lockOf(t, third)), "a second run changes nothing")
		tables, pinned = tables+1, pinned+min(1, len(second.Pinned()))
	}
	assert.Greater(t, tables, 100)
	assert.Greater(t, pinned, 10)
}
