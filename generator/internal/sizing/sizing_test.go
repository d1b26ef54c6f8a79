package sizing_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sizing"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const changing = w.Dimension + w.MergeOnRead + "; records.updates=uniform; records.bytes=400; size.projected=400GB"

func resources(t *testing.T, edits string) *sizing.Resources {
	t.Helper()
	d := w.Design(t, edits)
	require.Empty(t, d.Conflicts)
	return sizing.Of(d)
}

func cores(s sizing.Size) int { return s.Executors * s.ExecutorCores }

func TestMoreWorkGetsMoreCores(t *testing.T) {
	for _, pair := range [][2]string{
		{changing, "size.projected=4TB"},
		{changing, "ingest.every=10m"},
		{changing + w.Stream + "; ingest.style=config; ingest.every=10m", "!table_type=COPY_ON_WRITE"},
		{changing, "!index=SIMPLE; ingest.every=30m"},
		{changing + w.Daily + "; !index=SIMPLE", "!index=GLOBAL_SIMPLE"},
		{changing + w.Daily + "; records.updates=recent", "records.updates=uniform"},
		{w.Events + w.Stream, "size.daily_rows=5B"},
		{w.Events + w.Stream + "; size.daily_rows=1B; records.bytes=100", "records.bytes=2KB"},
	} {
		assert.Less(t, cores(resources(t, pair[0]).Size), cores(resources(t, pair[0]+"; "+pair[1]).Size), pair[1])
	}
	assert.Equal(t, sizing.Size{Executors: 1, ExecutorCores: 2, ExecutorMemoryGB: 4, DriverMemoryGB: 2, ShufflePartitions: 4}, resources(t, w.Events).Size)
}

func TestHistoryCountsWhatIsRewritten(t *testing.T) {
	const tenDays = changing + "; reads.lookback=10d; ingest.every=1d"
	assert.InEpsilon(t, int64(10*400*q.GB), int64(resources(t, tenDays).HistoryBytes), 0.05, "each commit rewrites every file")
	assert.InEpsilon(t, int64(2*400*q.GB+10*4*q.GB), int64(resources(t, tenDays+"; !table_type=MERGE_ON_READ").HistoryBytes), 0.05, "two compactions, and ten logs")
	assert.Zero(t, resources(t, w.Events).HistoryBytes)
	assert.Equal(t, 50*q.GB, resources(t, w.Events).StoredBytes)
}

func TestACapHoldsNoWriterBack(t *testing.T) {
	const streamer, job = w.Events + w.Stream + "; ingest.style=config", w.Events + w.Stream + "; ingest.style=code"
	assert.EqualValues(t, 5_000_000, resources(t, streamer+"; records.bytes=10KB").BatchCap, "never less than Hudi's own")
	assert.EqualValues(t, 100_000_000, resources(t, streamer+"; size.daily_rows=240M").BatchCap)
	assert.Zero(t, resources(t, job+"; ingest.mode=scheduled").BatchCap)

	// Fed as many rows as its cap, the job would need all of its cadence on the same cores.
	r := resources(t, job)
	fed := resources(t, job+"; size.daily_rows="+(24*r.BatchCap).String())
	assert.Greater(t, fed.CommitSeconds*float64(cores(fed.Size)), 3600*float64(cores(r.Size)))
}

func TestAStatedRateLeavesRoomForUpdates(t *testing.T) {
	assert.Greater(t, resources(t, changing+"; size.daily_rows=500000").HistoryBytes, 400*q.GB)
}

func TestEverySizeIsOneThatItsPlatformRuns(t *testing.T) {
	random, sized := rand.New(rand.NewPCG(19, 3)), 0
	for range 1000 {
		answers := w.RandomOverridden(random)
		d := design.Derive(answers)
		r := sizing.Of(d)
		if assert.Equal(t, d.Writer.FlinkJob(), r == nil); r == nil {
			continue
		}
		sized++
		worker := d.Platform().Worker
		for _, s := range []sizing.Size{r.Size, sizing.Whole(d), sizing.Compactor(d), sizing.Smallest(d)} {
			require.True(t, s.Executors >= 1 && s.Executors <= sizing.MostExecutors && s.ShufflePartitions >= cores(s) &&
				s.ExecutorCores >= max(2, worker.Cores) && s.ExecutorMemoryGB >= max(2*s.ExecutorCores, worker.MemoryGB) && s.DriverMemoryGB >= max(2, worker.MemoryGB) &&
				max(s.ExecutorMemoryGB, s.DriverMemoryGB) <= 27, // with its overhead, the most that EMR Serverless gives four cores
				"%+v\n%s", s, answers.Marshal())
		}
		require.True(t, r.CommitSeconds >= 0 && r.CoreHours > 0 && r.HistoryBytes >= 0 && r.StoredBytes > 0, "%+v\n%s", r, answers.Marshal())
	}
	assert.Greater(t, sized, 500)
}
