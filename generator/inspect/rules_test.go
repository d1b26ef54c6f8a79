package inspect

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
)

func loose(s *scene) { s.pipeline = nil }

func writesLogs(s *scene) {
	logs(3)(s)
	s.Each(func(_ int, commit *live.Instant) { commit.Write.LogFiles = 1 })
}

func rewrites(s *scene) {
	s.Snapshot.Superseded = live.Amount{Files: 9, Bytes: 9000}
	s.Each(func(_ int, commit *live.Instant) { commit.Write.BaseFiles = 1 })
}

func cleanedTo(ago time.Duration) func(*scene) {
	return func(s *scene) {
		s.Add(live.Clean, time.Millisecond, time.Millisecond).Cleaned = &live.Cleaned{EarliestRetained: w.InstantID(s.Now.Add(-ago))}
	}
}

// Real tables show each kind, in golden/engine/findings. These are the cases that take hours or other engines to make.
func TestWhatIsAFindingAndWhatIsNot(t *testing.T) {
	const stream = merged + w.Stream + "; ingest.every=5m; reads.lookback=10h"
	beating := func(s *scene) {
		s.Writers.Heartbeats = []live.Trace{{Instant: w.InstantID(s.Now.Add(-day)), Modified: s.Now.Add(-time.Minute)}}
	}
	plans := func(s *scene) {
		for n := range 61 {
			s.Add(live.Compaction, time.Duration(n)*time.Minute, 0).State = live.Requested
		}
		s.Timeline.Files = 9000
	}
	hurried := func(s *scene) { s.History = w.Commits(s.pipeline.Design, 500, time.Minute) }
	for name, c := range map[string]struct {
		design  string
		commits int
		then    func(*scene)
		want    []string
	}{
		"a first load of many hours":        {w.Dimension, 0, pending(live.Commit, 20*time.Hour), nil},
		"a write of some hours":             {w.Dimension, 5, all(wait(5*time.Hour), pending(live.Commit, 5*time.Hour)), nil},
		"a write that hangs":                {w.Dimension, 5, all(wait(7*time.Hour), pending(live.Commit, 7*time.Hour)), []string{"warning write-stuck"}},
		"a write that others have passed":   {w.Dimension + w.Shared, 30, pending(live.Commit, day), []string{"warning write-stuck"}},
		"a backfill with a heartbeat":       {w.Dimension + w.Shared, 30, all(pending(live.Commit, day), beating), nil},
		"Flink waiting for rows":            {flink, 5, all(wait(2*day), pending(live.DeltaCommit, 2*day)), []string{"note write-stuck"}},
		"what may be Flink waiting":         {w.Dimension, 5, all(loose, wait(2*day), pending(live.Commit, 2*day)), []string{"note write-stuck"}},
		"writers that share a lock":         {w.Dimension + w.Shared, 5, slow(2, 61*time.Minute), nil},
		"a compactor far behind":            {merged, 5, all(loose, plans), []string{"warning service-stuck", "warning archival-behind"}},
		"a compaction at work":              {stream, 30, all(writesLogs, pending(live.Compaction, 20*time.Minute)), nil},
		"nine commits of logs":              {merged, 9, writesLogs, nil},
		"ten commits of logs":               {merged, 10, writesLogs, []string{"warning compaction-behind"}},
		"ten under the team's own trigger":  {merged + "; properties.hoodie.compact.inline.max.delta.commits=12", 10, writesLogs, nil},
		"ten under unknown settings":        {merged, 10, all(loose, writesLogs), nil},
		"a hundred logs in a group":         {merged, 100, all(loose, writesLogs, logs(100)), []string{"warning compaction-behind"}},
		"history within twice the lookback": {stream + "; !table_type=COPY_ON_WRITE", 150, rewrites, nil},
		"a cleaner that keeps up":           {w.Dimension, 110, all(rewrites, cleanedTo(48*time.Hour)), nil},
		"a cleaner that has stopped":        {w.Dimension, 110, all(rewrites, cleanedTo(100*time.Hour)), []string{"warning cleaning-behind"}},
		"an unknown cleaner that has run":   {w.Dimension, 110, all(loose, rewrites, cleanedTo(100*time.Hour)), nil},
		"no cleaning by the hour":           {stream, 260, rewrites, []string{"warning cleaning-behind", "warning archival-behind"}},
		"many commits within the lookback":  {stream, 0, hurried, nil},
		"a timeline a tenth too long":       {w.Dimension, 132, all(), nil},
		"a timeline longer still":           {w.Dimension, 133, all(), []string{"warning archival-behind"}},
		"archival waiting for a backfill":   {w.Dimension + w.Shared, 140, all(pending(live.Commit, day), beating), nil},
		"archival waiting for a savepoint":  {w.Dimension, 140, func(s *scene) { s.Add(live.Savepoint, 5*day, time.Second) }, nil},
	} {
		s := newScene(t, c.design, c.commits)
		c.then(s)
		assert.Equal(t, c.want, s.found(), name)
	}
}

func TestAnEscapedPartitionIsAnErrorWhereAReaderSeesIt(t *testing.T) {
	const byCountry = w.Dimension + "; partition={by: [{column: country, values: 20}], stable: true}"
	for edits, want := range map[string]string{
		"":                        "note",
		"; reads.engines=[trino]": "error",
		"; reads.engines=[trino]; partition.odd_values=write": "note",
	} {
		s := newScene(t, byCountry+edits, 3)
		s.Snapshot.Partitions[0].Path, s.Properties[hudi.EscapePaths] = "country=a%2Fb", "true"
		assert.Equal(t, []string{want + " partition-escaped"}, s.found(), edits)
		s.Properties[hudi.EscapePaths] = "false"
		assert.Empty(t, s.found(), "the sign is then the value's own")
	}

	s := newScene(t, w.Dimension+"; partition={by: [{column: country, values: 20}, {column: day, grain: day, from: updated_at}], stable: true}; reads.engines=[trino]", 3)
	s.Snapshot.Partitions[0].Path, s.Properties[hudi.EscapePaths] = "country=a/day=2030%2F01%2F31", "true"
	assert.Equal(t, []string{"note partition-escaped"}, s.found(), "the job does not check that level")
}

func TestEachStoredDecisionIsHeldToTheLock(t *testing.T) {
	for setting, want := range map[string]string{
		hudi.TableOwnKey + "=id,seq":                       "its key is id, seq, not id",
		hudi.OrderingFields + "=":                          "its ordering is none, not updated_at",
		hudi.TableOwnPartitions + "=country:SIMPLE":        "its partitioning is country, not day",
		hudi.HiveStylePaths + "=false":                     "its Hive style of paths is off, not on",
		hudi.TableOwnMergeMode + "=COMMIT_TIME_ORDERING":   "its merge mode is commit-time, not event-time",
		hudi.BaseFileFormat + "=ORC":                       "its file format is orc, not parquet",
		hudi.PopulateMetadata + "=false":                   "its use of meta fields is off, not on",
		hudi.ChangeCapture + "=true":                       "its change capture is on, not off",
		hudi.TableOwnMergePrefix + hudi.DeleteField + "=x": "its delete marker is x = , not op = D",
	} {
		s := newScene(t, w.Dimension+w.Daily+"; records.deletes=hard; records.delete_when={column: op, equals: D}", 3)
		key, value, _ := strings.Cut(setting, "=")
		s.Properties[key] = value
		require.Equal(t, []string{"error table-differs"}, s.found(), setting)
		assert.Contains(t, s.report().Findings[0].Message, ": "+want+".")
	}
	s := newScene(t, w.Dimension+"; reads.oldest_hudi=0.14", 3)
	s.Version, s.Name = 9, "others"
	assert.Contains(t, s.report().Findings[0].Message, "its name is others, not things; its version is 9, not 6")
}

func TestATableThatAwaitsItsMigrationIsNotToBeAdopted(t *testing.T) {
	s := newScene(t, w.Dimension+w.Daily, 3)
	s.Properties[hudi.TableOwnKey] = "seq"
	s.pipeline.Design.Rewrites = []design.Rewrite{{Decision: "record key", From: "seq", To: "id"}}
	found := s.report().Findings[0]
	assert.Contains(t, found.Message, "A change of the record key was allowed")
	assert.Contains(t, found.Fix, "migration steps")
	assert.Empty(t, found.Command)
}
