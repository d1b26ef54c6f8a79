package trial

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

// generated gives a trial of an example, changed by pairs of an answer and its value.
func generated(t *testing.T, example string, sets ...string) *trial {
	t.Helper()
	text, err := q.Example(example)
	require.NoError(t, err)
	answers, err := q.Parse(example, text)
	require.NoError(t, err)
	for pair := range slices.Chunk(append(sets, "name", example, "decided", "2030-01-31", "accept.cursor-shows-too-little", "Ours are short."), 2) {
		require.NoError(t, answers.Set(q.Key(pair[0]), pair[1]))
	}
	design, err := generator.Derive(answers, nil)
	require.NoError(t, err)
	files, err := design.Render()
	require.NoError(t, err)
	root := filepath.Join(t.TempDir(), "with space")
	p := &pipeline{dir: filepath.Join(root, "pipeline")}
	for _, file := range files {
		require.NoError(t, writeFile(p.path(file.Path), file.Data))
	}
	return &trial{Trial: design.Trial(time.Now()), bench: &bench{design: design, root: root, copy: p}}
}

func TestEachWriterReachesItsLevelWithAllItsKeys(t *testing.T) {
	for _, c := range []struct {
		level   Level
		example string
		sets    string
	}{
		{TableRun, "orders-cdc", "ingest.style config records.mutable false"},
		{TableRun, "customers", "ingest.style config overrides.compaction.value standalone overrides.compaction.reason test accept.deleted-rows-can-return test"},
		{TableRun, "clickstream", ""},
		{TableRun, "clickstream", "engine flink reads.engines spark"},
		{Run, "daily-sales", ""},
		{Run, "students", "ingest.style code"},
		{Run, "customers", "ingest.style code ingest.language scala operations.experience experienced"},
		{TableRun, "students", "source.kind jdbc source.cursor updated_ts ingest.style config"},
		{ReadingReplaced, "students", "source.kind jdbc source.cursor updated_ts"},
		{ReadingReplaced, "students", "source.kind jdbc source.cursor updated_ts ingest.language scala"},
		{ReadingReplaced, "orders-cdc", ""},
		{ReadingReplaced, "orders-cdc", "ingest.language scala"},
		{ReadingReplaced, "clickstream", "ingest.style stream"},
	} {
		t.Run(c.example+" "+c.sets, func(t *testing.T) {
			tr := generated(t, c.example, strings.Fields(c.sets)...)
			writings, err := tr.prepare(t.Context())
			require.NoError(t, err)
			assert.Equal(t, c.level, tr.level)
			assert.NotEmpty(t, tr.evidence.Options[hudi.TableType])
			assert.NotRegexp(t, "left out|not made|not read", strings.Join(tr.copy.replaced, "\n"))
			if tr.Compactor != "" {
				assert.Len(t, writings[len(writings)-1].requests, 2, "the writer, then the compactor")
			}
		})
	}
}

func TestTheTeamsOwnSourceIsNeverRun(t *testing.T) {
	tr := generated(t, "students", "source.kind", "dataframe")
	require.NoError(t, writeFile(tr.copy.path("job/source.py"), []byte("read_production()")))
	_, err := tr.prepare(t.Context())
	require.NoError(t, err)
	assert.Equal(t, ReadingReplaced, tr.level)
	text, err := tr.copy.read("job/source.py")
	require.NoError(t, err)
	assert.Contains(t, text, `settings["SOURCE_PATH"]`)
}
