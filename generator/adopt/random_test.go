package adopt_test

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// asFound gives a pipeline's bundle, flags and jar as the scanner would.
func asFound(d *design.Design) config.Job {
	bundle := settings.For(d)
	at := config.Place{File: "conf/hudi.properties"}
	j := config.Job{
		Role: d.Writer.Role, Launched: true, Name: config.Value{Text: d.Workload.Table.Name},
		Jars: []config.Value{{Text: "hudi-spark3.5-bundle_2.12-" + string(d.Release()) + ".jar"}},
	}
	for _, s := range bundle.Settings {
		j.Settings = append(j.Settings, config.Setting{Key: s.Key, Value: config.Value{Text: s.Value, At: at}})
	}
	if d.Writer.Streamer() {
		for _, a := range plan.Build(d, bundle, nil).Writer().Design {
			j.Flags = append(j.Flags, config.Setting{Key: a.Flag, Value: config.Value{Text: cmp.Or(a.Value.String(), "true"), At: at}})
		}
	}
	return j
}

func TestARandomPipelineGivesItsOneWayDecisionsBack(t *testing.T) {
	random, adopted := rand.New(rand.NewPCG(6, 2)), 0
	for range 300 {
		answers := workloadtest.RandomOverridden(random)
		if random.IntN(2) == 0 {
			answers.Clear(q.KeyOverrides)
		}
		result, err := generator.Derive(answers, nil)
		if err != nil || result.Blocked() || len(result.Unsupported) > 0 || answers.Stage == q.Exploring {
			continue
		}
		made := design.Derive(answers)
		want := made.OneWay()

		// Nothing that could bring a one-way decision about is left but the partition levels' sizes.
		workload := answers.Clone()
		for _, key := range []q.Key{q.KeyTableName, q.KeyRecordsKey, q.KeyRecordsOrdering, q.KeyRecordsPartial, q.KeyReadsPatterns, q.KeyRuntimeHudi} {
			workload.Clear(key)
		}
		for _, name := range []q.DecisionName{q.DecideTableVersion, q.DecideTableType, q.DecideBuckets, q.DecideIndexFileGroups, q.DecideMetaFields, q.DecideFileFormat} {
			workload.Clear(q.KeyOverrides.Entry(string(name)))
		}
		if want.Index == design.Bucket || want.Index.Record() {
			workload.Clear(q.KeyOverrides.Entry(string(q.DecideIndex)))
		}
		if want.DeleteMarker != "" {
			workload.Clear(q.KeyRecordsDeleteWhen)
		}
		require.NoError(t, workload.Set(q.KeyName, "another"))
		require.NoError(t, workload.Set(q.KeyAccept.Entry("adoption-unconfirmed"), "We have looked."))
		if made.StopsAtEscapes() {
			require.NoError(t, workload.Set(q.KeyAccept.Entry("partitions-unchecked"), "We have looked."))
		}
		if !workload.Has(q.KeyPartitionBy) && made.Partitioning.Partitioned() {
			require.NoError(t, workload.Set(q.KeyPartitionBy, "auto"))
		}

		got, err := adoptAs(t, workload, asFound(made))
		if assert.NoError(t, err, "%s", answers.Marshal()) {
			if !want.Index.Record() && want.Index != design.Bucket {
				want.Index = got.lock.Past.OneWay.Index // which is free to change
			}
			assert.Equal(t, text(t, want), text(t, got.lock.Past.OneWay), "%s", answers.Marshal())
			adopted++
		}
	}
	assert.Greater(t, adopted, 60)
}
