package generator_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const (
	workloads = 10_000
	shards    = 8
)

// rule is something that must hold of every pipeline that it applies to.
type rule struct {
	name           string
	applies, holds func(pipeline) bool
}

// seldomDrawn has workloads that a rule needs, and that the draws may miss.
var seldomDrawn = []string{
	workloadtest.Dimension + workloadtest.Stream + workloadtest.Daily + "; records.key=[id, day]; ingest.style=code; !writer=structured-streaming; !index=RECORD_LEVEL_INDEX",
}

func TestRandomWorkloads(t *testing.T) {
	rules := slices.Concat(combinations, traps)
	var mutex sync.Mutex
	rendered, applied, mirrors := 0, map[string]int{}, map[string]int{}

	for _, edits := range seldomDrawn {
		p, ok := renderTwice(t, workloadtest.Answers(t, edits))
		require.True(t, ok, edits)
		for _, name := range checkRules(t, p, rules) {
			applied[name]++
		}
	}
	t.Run("shards", func(t *testing.T) {
		for shard := range uint64(shards) {
			t.Run(strconv.FormatUint(shard, 10), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(shard, 1))
				for i := range workloads / shards {
					draw := workloadtest.Random
					if i%4 == 0 {
						draw = workloadtest.RandomOverridden
					}
					p, ok := renderTwice(t, draw(random))
					if !ok {
						continue
					}
					checkKeysAndSchemas(t, p)
					names := checkRules(t, p, rules)
					mutex.Lock()
					rendered++
					if p.mirror() {
						mirrors[p.Design.Writer.Name]++
					}
					for _, name := range names {
						applied[name]++
					}
					mutex.Unlock()
				}
			})
		}
	})

	t.Logf("%d of %d workloads gave a pipeline; the rest were refused", rendered, workloads)
	assert.Greater(t, rendered, workloads/3)
	t.Logf("mirrors by writer: %v", mirrors)
	for _, writer := range design.Writers {
		assert.GreaterOrEqual(t, mirrors[writer.Name], 15, "mirrors that %s writes", writer)
	}
	for _, r := range rules {
		assert.Positive(t, applied[r.name], "no workload put %q to the test", r.name)
	}
}

// renderTwice reports false for a workload that is refused.
func renderTwice(t *testing.T, answers q.Answers) (pipeline, bool) {
	t.Helper()
	var result *generator.Result
	var files [2][]generator.File
	for i := range files {
		var err error
		if result, err = generator.Derive(answers.Clone(), nil); err != nil {
			require.ErrorAs(t, err, new(q.Problems))
			return pipeline{}, false
		}
		if result.Blocked() || len(result.Unsupported) > 0 || answers.Stage == q.Exploring {
			return pipeline{}, false
		}
		files[i], err = result.Render()
		require.NoError(t, err, "%s", answers.Marshal())
	}
	require.Equal(t, files[0], files[1])
	return readPipeline(t, answers, result, files[0]), true
}

func checkRules(t *testing.T, p pipeline, rules []rule) (applied []string) {
	t.Helper()
	if p.Design.Writer.Engine != q.Spark {
		return nil // Flink has other keys, and its traps are tested beside its plan
	}
	p = p.asLatest()
	for _, r := range rules {
		if !r.applies(p) {
			continue
		}
		applied = append(applied, r.name)
		if !r.holds(p) {
			require.Failf(t, r.name, "%s\n%v\n%v", p.answers.Marshal(), p.keys, p.flags)
		}
	}
	return applied
}

func checkKeysAndSchemas(t *testing.T, p pipeline) {
	t.Helper()
	for key, value := range p.keys {
		entry, known := p.catalogue().Lookup(key)
		require.True(t, known, "%s is in neither list", key)
		if _, stated := p.Properties[key]; stated && value == p.Properties[key] {
			require.NoError(t, entry.Check(value), key)
		}
		require.False(t, entry.Scope == catalogue.Streamer && !p.streamer(), "only the streamer reads %s", key)
		require.False(t, entry.Scope == catalogue.Flink && p.Design.Writer.Engine != q.Flink, "only Flink reads %s", key)
		require.Equal(t, strings.Join(strings.Fields(value), " "), value, "Hudi's parser would change the value of %s", key)
	}
	for path, text := range p.files {
		require.NotContains(t, text, "<no value>", path)
		require.NotContains(t, text, "%!", "%s has a slip of formatting", path)
		if strings.HasSuffix(path, ".avsc") {
			_, err := avro.ParseWithCache(text, "", &avro.SchemaCache{})
			require.NoError(t, err, text)
		}
	}
}
