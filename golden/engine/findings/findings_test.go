//go:build engine

package findings

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/inspect"
	"example.com/hudigen/golden/engine/bench"
	q "example.com/hudigen/questionnaire"
)

const day = 24 * time.Hour

// pair is a table that has a finding, and a twin that is as like it as a healthy one can be.
type pair struct {
	sick, twin string
	// later moves the clock for both. loose means that they have no pipeline.
	later time.Duration
	loose bool
	// beside are the other findings and the crossed conditions that the sick one has, and says is a part of the message.
	beside []string
	says   string
}

var unkept = []string{"compaction-behind", "cleaning-behind", "archival-behind", "metadata-uncompacted", "log-files"}

var pairs = map[string]pair{
	"table-unreadable":        {sick: "torn-properties", twin: "healthy", says: "hoodie.properties"},
	"timeline-damaged":        {sick: "torn-commit", twin: "healthy", says: ".deltacommit"},
	"file-missing":            {sick: "lost-file", twin: "healthy", says: "lacks 1 file of the snapshot: region=us/"},
	"file-truncated":          {sick: "empty-file", twin: "healthy", says: "has 0 bytes of 5"},
	"archived-past-savepoint": {sick: "passed", twin: "held", loose: true, says: "have been archived"},
	"metadata-behind":         {sick: "old-metadata", twin: "healthy", says: "lacks 1 commit"},
	"table-differs":           {sick: "one-file", twin: "young", says: "its type is COPY_ON_WRITE, not MERGE_ON_READ"},
	"second-writer":           {sick: "two-writers", twin: "healthy", beside: []string{"other-writers"}, says: "1 commit began"},
	"write-stuck":             {sick: "failed", twin: "failed-once", later: 2 * day, says: "inflight for 2d"},
	"writes-failing":          {sick: "failing", twin: "failed-once", says: "3 writes"},
	"index-dropped":           {sick: "no-metadata", twin: "healthy", says: "no metadata table"},
	"service-stuck":           {sick: "planned", twin: "healthy", later: 2 * day, beside: []string{"pending-compaction"}, says: "requested for 2d"},
	"compaction-behind":       {sick: "unkept", twin: "caught-up", beside: unkept, says: "for 32 commits"},
	"cleaning-behind":         {sick: "unkept", twin: "caught-up", beside: unkept, says: "up to 32 commits"},
	"archival-behind":         {sick: "unkept", twin: "caught-up", beside: unkept, says: "has 38 commits"},
	"metadata-uncompacted":    {sick: "unkept", twin: "caught-up", beside: unkept, says: "has had 31 commits"},
	"savepoint-old":           {sick: "savepoint", twin: "healthy", later: 8 * day, loose: true, says: "is 8d old"},
	"record-index-full":       {sick: "big-index", twin: "healthy", says: "has 1 file group"},
	"partition-escaped":       {sick: "escaped", twin: "healthy", says: "1 partition with an escaped value: region=a%2Fb."},
	"many-small-files":        {sick: "crumbs", twin: "one-file", loose: true, says: "119 of 120 base files"},
	"partition-skew":          {sick: "skewed", twin: "even", loose: true, says: "The partition 0 has"},
	"write-amplification":     {sick: "rewritten", twin: "logged", loose: true, says: "wrote 360,000 rows"},
}

func (y *yard) inspect(t *testing.T, table string, loose bool, later time.Duration) (*inspect.Report, int) {
	t.Helper()
	target := y.pipeline.Dir
	if loose {
		target = y.path(table)
	}
	// The pipeline finds its table as its own script would.
	require.NoError(t, os.WriteFile(y.pipeline.Path("env"), []byte("TABLE_PATH='file://"+y.path(table)+"' # under test\n"), 0o600))
	reports, code := bench.Inspect(t, nil, target, "--now", time.Now().Add(later).Format(time.RFC3339))
	require.Len(t, reports, 1)
	return reports[0], code
}

// trouble names the findings and the crossed conditions.
func trouble(r *inspect.Report) (ids []string) {
	for _, f := range r.Findings {
		ids = append(ids, f.ID)
	}
	for _, s := range r.In(inspect.Crossed) {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestEachFindingHasAPair(t *testing.T) {
	for _, kind := range inspect.Kinds() {
		assert.Contains(t, pairs, kind.ID)
	}
}

func TestInspectOnRealTables(t *testing.T) {
	y := newYard(t)
	y.drive()
	for id, p := range pairs {
		t.Run(id, func(t *testing.T) {
			sick, code := y.inspect(t, p.sick, p.loose, p.later)
			i := slices.IndexFunc(sick.Findings, func(f inspect.Finding) bool { return f.ID == id })
			require.GreaterOrEqual(t, i, 0, "%+v", sick.Findings)
			assert.Contains(t, sick.Findings[i].Message, p.says)
			assert.NotEmpty(t, sick.Findings[i].Fix)
			assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(append([]string{id}, p.beside...)))), trouble(sick))
			assert.Equal(t, sick.Findings[0].Severity == q.Error || len(sick.In(inspect.Crossed)) > 0, code == 1)

			twin, code := y.inspect(t, p.twin, p.loose, p.later)
			assert.Empty(t, trouble(twin), "%+v", twin.Findings)
			assert.Zero(t, code)
		})
	}
	for table, id := range map[string]string{"lost-index": "file-missing", "no-timeline": "timeline-damaged"} {
		r, _ := y.inspect(t, table, false, 0)
		assert.Equal(t, []string{id}, trouble(r), table)
	}
	t.Run("what is no fault yet", y.testPatience)
	t.Run("the measures", y.testMeasures)
	t.Run("the printed calls", y.testCalls)
	t.Run("adoption", y.testAdoption)
}

func (y *yard) testPatience(t *testing.T) {
	for _, table := range []string{"young", "earlier", "failed", "planned", "savepoint", "restored"} {
		for _, loose := range []bool{false, true} {
			r, _ := y.inspect(t, table, loose, 0)
			assert.Empty(t, trouble(r), "%s: %+v", table, r.Findings)
		}
	}
	y.appender.RequireHealthy(t, y.path("appended"))

	// Without the writer's settings, a long history is no more than a note.
	r, code := y.inspect(t, "unkept", true, 0)
	assert.Equal(t, inspect.Noted, r.Grade())
	assert.Zero(t, code)
	r, code = y.inspect(t, "healthy", false, 4*day)
	assert.Equal(t, []string{"last-commit"}, trouble(r))
	assert.Equal(t, 1, code)
}

func (y *yard) count(t *testing.T, table string) string {
	t.Helper()
	rows, err := bench.Spark(t, bench.Hudi12).ReadTable(y.path(table), nil, "SELECT count(*) FROM t")
	require.NoError(t, err)
	return rows[0][0]
}

func (y *yard) testMeasures(t *testing.T) {
	for _, table := range []string{"unkept", "big-index", "appended", "rewritten", "logged"} {
		r, _ := y.inspect(t, table, true, 0)
		assert.Equal(t, y.count(t, table), strings.ReplaceAll(q.Count(*r.Measures.Rows).String(), ",", ""), table)
	}
	r, _ := y.inspect(t, "rewritten", true, 0)
	assert.Equal(t, []int64{120_000, 3, 0}, []int64{r.Measures.Inserts, r.Measures.Updates, r.Measures.Deletes})
	assert.InDelta(t, 120_000, r.Measures.WriteAmplification, 0)

	r, _ = y.inspect(t, "healthy", false, 0)
	value := func(id string) float64 {
		return *r.Signals[slices.IndexFunc(r.Signals, func(s inspect.Signal) bool { return s.ID == id })].Value
	}
	assert.Positive(t, value("key-look-up"))
	assert.Less(t, value("key-look-up"), value("commit-time"))
}

// testCalls runs each of Hudi's procedures that a fix prints, after which the finding must be gone.
func (y *yard) testCalls(t *testing.T) {
	y.spark = bench.Spark(t, bench.Hudi12)
	assert.Equal(t, "1", y.count(t, "passed"), "a row is hidden")
	for _, id := range []string{"archived-past-savepoint", "service-stuck", "compaction-behind", "savepoint-old", "many-small-files"} {
		p, table := pairs[id], "mended-"+id
		y.copy(p.sick, table)
		r, _ := y.inspect(t, table, true, p.later)
		call := r.Findings[slices.Index(trouble(r), id)].Command
		require.True(t, strings.HasPrefix(call, "CALL "), id)
		y.sql(call)
		if id == "archived-past-savepoint" { // whose fix has a second step
			r, _ = y.inspect(t, table, true, 0)
			assert.Contains(t, trouble(r), id)
			for range 3 {
				y.write(table, forgetful, y.update())
			}
		}
		r, _ = y.inspect(t, table, true, p.later)
		assert.NotContains(t, trouble(r), id, call)
	}
	assert.Equal(t, "2", y.count(t, "mended-archived-past-savepoint"))
}

// testAdoption follows the printed command for a table with no pipeline, with only the answers that no table shows.
func (y *yard) testAdoption(t *testing.T) {
	r, _ := y.inspect(t, "caught-up", true, 0)
	cmd := exec.CommandContext(t.Context(), "bash", "-c", "'"+bench.Hudigen(t)+"'"+strings.TrimPrefix(r.Adopt, "hudigen")+
		" --no-git --set stage=prototype --set 'source={kind: files, format: parquet}' --set ingest.mode=scheduled --set 'operations.other_writers=[]'")
	cmd.Dir = t.TempDir()
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)

	adopted := &bench.Pipeline{Dir: cmd.Dir + "/accounts-pipeline"}
	text, err := os.ReadFile(adopted.Path("hudigen.yaml"))
	require.NoError(t, err)
	answers, err := q.Parse("hudigen.yaml", text)
	require.NoError(t, err)
	assert.Len(t, answers.Columns, 5)
	assert.True(t, answers.Records.Mutable)
	assert.InDelta(t, 3, int(answers.Size.RecordsNow), 1, "the rows of a file whose commit is archived are estimated")
	assert.Less(t, answers.Ingest.Every, time.Minute)
	assert.Equal(t, []q.Level{{Column: "region", Values: 2}}, answers.Partition.By.Levels)

	reports, _ := bench.Inspect(t, bench.Env{"TABLE_PATH": y.path("caught-up")}, adopted.Dir)
	assert.Empty(t, reports[0].Findings)
	assert.Nil(t, reports[0].Update)
}
