package plan_test

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/platform"
	"example.com/hudigen/generator/internal/settings"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// A review plans the design that a branch repairs, so this holds for one with an error finding too.
func TestEachPipelineHasOneWriterAndAScriptForEachJob(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(6, 1)), map[plan.Role]bool{}
	for range 1500 {
		answers := w.Random(random)
		result, err := generator.Derive(answers, nil)
		if err != nil || len(result.Unsupported) > 0 {
			continue
		}
		d := design.Derive(answers)
		p, roles := plan.Build(d, settings.For(d), result.Findings), map[plan.Role]int{}
		for _, job := range p.Jobs {
			roles[job.Role]++
			seen[job.Role] = true
			require.Equal(t, 1, roles[job.Role], "%s", answers.Marshal())
			require.True(t, slices.ContainsFunc(job.Files, func(f plan.File) bool { return f.Path == job.Path }), job.Path)
		}
		require.NotNil(t, p.Writer(), "%s", answers.Marshal())
	}
	assert.Subset(t, slices.Collect(maps.Keys(seen)), []plan.Role{plan.Events, plan.Write, plan.Compact, plan.Load, plan.Verify, plan.Sync})
}

func TestEachPlatformIsWhole(t *testing.T) {
	about := q.About(q.KeyRuntimePlatform)
	var offered []q.Platform
	for _, choice := range about.Choices {
		offered = append(offered, q.Platform(choice.Value))
	}
	assert.ElementsMatch(t, offered, append(platform.IDs(), q.Submit), "each answer has a row")

	for _, on := range platform.All {
		assert.NotEmpty(t, on.Name, on.ID)
		assert.NotEmpty(t, on.Request, on.ID)
		assert.NotEmpty(t, on.Storage, on.ID)
		assert.NotNil(t, on.Variables, on.ID)
		for _, name := range []string{"request.json", "dag.py"} {
			_, err := blueprints.Template(path.Join("platforms", string(on.ID), name))
			assert.NoError(t, err)
		}
	}
}
