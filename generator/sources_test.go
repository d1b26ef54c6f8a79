package generator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const fromSource = w.Events + "; source.format=json; source.cursor=seq; source.class=com.example.Source; source.kind="

// TestEachKindOfSourceIsWhole names the step of docs/architecture.md that a new source lacks.
func TestEachKindOfSourceIsWhole(t *testing.T) {
	for _, choice := range q.About(q.KeySourceKind).Choices {
		t.Run(choice.Value, func(t *testing.T) {
			d := w.Design(t, fromSource+choice.Value)
			require.NotEmpty(t, d.Source().Kind, "give it a row in design/sources.go")
			if d.Source().TeamCode || d.Source().TeamClass { // the team's own code reads these
				return
			}
			d = w.Design(t, fromSource+choice.Value+"; ingest.style=config")
			bundle := settings.For(d)
			assert.True(t, slices.ContainsFunc(plan.Build(d, bundle, nil).Writer().Design, func(a plan.Argument) bool { return a.Flag == hudi.FlagSource }),
				"give its row in design/sources.go a Class")
			assert.True(t, slices.ContainsFunc(bundle.Bound, func(b settings.Bound) bool {
				return strings.HasPrefix(b.Key, hudi.NewStreamerPrefix) && b.Key != hudi.SourceSchemaFile
			}), "tell the streamer where the source is, in the Options of its row")
		})
	}
}

func TestEachKindOfSourceIsReadOrRefusedByOurJobs(t *testing.T) {
	for _, choice := range q.About(q.KeySourceKind).Choices {
		for _, writer := range []string{"ingest.style=code", "ingest.style=code; ingest.language=scala", "engine=flink; ingest.mode=continuous"} {
			result, err := generator.Derive(w.Answers(t, fromSource+choice.Value+"; accept.cursor-shows-too-little=Ours are short.; "+writer), nil)
			if err != nil || len(result.Unsupported) > 0 {
				continue
			}
			files, err := result.Render()
			require.NoError(t, err, "%s needs a read-%s template", writer, choice.Value)
			if i := slices.IndexFunc(files, func(f generator.File) bool { return f.Path == plan.FlinkSQLPath }); i >= 0 {
				assert.Equal(t, 2, strings.Count(string(files[i].Data), "'connector' = "), // the source's and the sink's
					"give %s a connector in its row, or a refusal in design/flink.go", choice.Value)
			}
		}
	}
}
