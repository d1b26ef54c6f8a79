package design_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const onGlue = w.Dimension + "; runtime.platform=glue; runtime.hudi=1.0.2; ingest.style=code"

func TestWhatAPlatformCannotRunIsRefusedWithTheWayRound(t *testing.T) {
	const protobuf = w.Stream + "; source.format=protobuf; source.class=a.B"
	for edits, want := range map[string]struct {
		key q.Key
		fix string
	}{
		"":                                 {},
		"; ingest.style=sql":               {},
		"; runtime.hudi=0.15.0" + w.Stream: {},
		"; runtime.platform=emr; storage=hdfs; ingest.style=config":        {},
		"; runtime.platform=kubernetes; runtime.hudi=1.1.1; storage=azure": {},
		"; runtime.platform=dataproc; runtime.hudi=1.2.0; storage=gcs":     {},
		"; runtime.platform=emr" + protobuf:                                {},

		"; runtime.hudi=1.2.0":                          {q.KeyRuntimeHudi, "1.0.2, 0.15.0"},
		"; runtime.platform=dataproc; storage=gcs":      {q.KeyRuntimeHudi, "1.2.0, 0.15.0"},
		"; storage=gcs":                                 {q.KeyStorage, "write s3"},
		"; runtime.platform=kubernetes; storage=local":  {q.KeyStorage, "one of s3"},
		"; ingest.style=config":                         {q.KeyIngestStyle, "write code"},
		"; -ingest.style; source.kind=s3-events":        {q.KeySourceKind, "emr"},
		"; ingest.language=scala":                       {q.KeyIngestLanguage, "write python"},
		"; runtime.platform=emr-serverless" + protobuf:  {q.KeySourceFormat, "emr or kubernetes"},
		"; runtime.hudi=1.2.0; engine=flink" + w.Stream: {q.KeyRuntimePlatform, "write submit"},
	} {
		refused := w.Design(t, onGlue+edits).Unsupported
		if want.key == "" {
			assert.Empty(t, refused, edits)
		} else if assert.Len(t, refused, 1, edits) {
			assert.Equal(t, want.key, refused[0].Key, edits)
			assert.Contains(t, refused[0].Fix, want.fix, edits)
		}
	}
}

func TestAnUndecidedTeamOnAPlatformGetsSpark(t *testing.T) {
	const quick = w.Events + w.Stream + "; ingest.every=10s; runtime.hudi=1.2.0"
	assert.Equal(t, q.Flink, w.Design(t, quick).Writer.Engine)
	assert.Equal(t, q.Spark, w.Design(t, quick+"; runtime.platform=kubernetes").Writer.Engine)
}

func TestTheInterviewOffersTheReleasesThatAPlatformShips(t *testing.T) {
	for platform, lacking := range map[string][]string{
		"glue": {"1.2.0"}, "emr": {"1.1.1", "1.2.0"}, "emr-serverless": {"1.1.1", "1.2.0"}, "dataproc": {"1.0.2", "1.1.1"}, "kubernetes": nil,
	} {
		d := w.Design(t, w.Dimension+"; runtime.platform="+platform)
		d.NarrowOffers()
		standing := d.Standings[q.KeyRuntimeHudi]
		assert.True(t, standing.Required, platform)
		assert.Equal(t, lacking, slices.Sorted(maps.Keys(standing.Impossible)), platform)
		assert.Contains(t, d.Standings[q.KeyStorage].Impossible, "local", platform)
	}
}

func TestAWriterThatStaysUpIsScheduledOnlyForItsCompactor(t *testing.T) {
	const streaming = w.Dimension + w.MergeOnRead + w.Stream + "; runtime.scheduler=airflow"
	d := w.Design(t, streaming)
	assert.False(t, d.OnAirflow())
	assert.NotEmpty(t, d.Standings[q.KeyRuntimeScheduler].Idle)
	assert.True(t, w.Design(t, streaming+"; !compaction=standalone").OnAirflow())
}

func TestSchedulesFollowTheCalendar(t *testing.T) {
	for edits, want := range map[string]string{
		"ingest.every=30d":                           "",
		"ingest.every=monthly":                       "0 0 1 * *",
		"ingest.every=P1M":                           "0 0 1 * *",
		"ingest.every=every 3 months; ingest.at=6pm": "0 18 1 1,4,7,10 *",
		"ingest.every=yearly":                        "0 0 1 1 *",
		"ingest.every=daily; ingest.at=2:30 UTC":     "30 2 * * *",
		"ingest.every=weekly; ingest.at=02:30":       "30 2 * * 1",
		"ingest.every=8h; ingest.at=22:05":           "5 6,14,22 * * *",
		"ingest.every=1h; ingest.at=00:15":           "15 * * * *",
		"ingest.every=1d; ingest.at=0  2 * * 5-7":    "0 2 * * 5-7",
		"ingest.every=30m; ingest.at=*/30 2 * * mon": "*/30 2 * * mon",
		"ingest.every=monthly; ingest.at=once":       "",
	} {
		given := w.Answers(t, w.Dimension+"; "+edits)
		stored, err := q.Parse("hudigen.yaml", given.Marshal())
		assert.NoError(t, err, edits)
		d := design.Derive(stored)
		assert.Equal(t, want, d.Cron(), edits)
		assert.Empty(t, d.Conflicts, edits)
	}
	assert.ErrorContains(t, w.Validate(w.Answers(t, w.Dimension+"; ingest.every=3d; ingest.at=02:30")), "write a cron expression")
	assert.ErrorContains(t, w.Validate(w.Answers(t, w.Dimension+"; ingest.every=1d; ingest.at=0 8-18 * * *")), "write 1h")
	for _, at := range []string{"25:00", "02:30 CET", "* * * *", "0 0 31 2 *", "61 0 * * *", "TZ=UTC 0 0 * *"} {
		assert.Error(t, new(q.Answers).Set(q.KeyIngestAt, at), at)
	}
}
