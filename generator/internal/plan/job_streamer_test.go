package plan_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// words gives the arguments, Spark settings and packages of the jobs.
func words(jobs []*plan.Job) []string {
	var all []string
	for _, s := range jobs {
		for _, argument := range s.Design {
			all = append(all, argument.Flag+" "+argument.Value.String())
		}
		for _, value := range slices.Concat(s.Conf, s.Packages) {
			all = append(all, value.String())
		}
	}
	return all
}

// These are the sources that no engine test can run whole.
func TestStreamerSourcesThatNeedAService(t *testing.T) {
	const source = "--source-class org.apache.hudi.utilities.sources."
	for edits, want := range map[string][]string{
		"source.kind=s3-events; source.format=avro": {
			source + "S3EventsSource", source + "S3EventsHoodieIncrSource", "org.apache.spark:spark-avro_$SCALA_VERSION:$SPARK_VERSION",
		},
		"source.kind=gcs-events; source.format=csv":                {source + "GcsEventsSource", source + "GcsEventsHoodieIncrSource"},
		"source.kind=kinesis; -source.format":                      {source + "JsonKinesisSource", "--schemaprovider-class org.apache.hudi.utilities.schema.FilebasedSchemaProvider"},
		"source.kind=pulsar; -source.format":                       {source + "PulsarSource"},
		"source.kind=custom; -source.format; source.class=our.Api": {"--source-class our.Api"},
	} {
		d := w.Design(t, w.Dimension+"; "+edits)
		require.Empty(t, d.Unsupported, edits)
		bundles := []settings.Bundle{settings.For(d)}
		assert.Subset(t, words(plan.Build(d, bundles[0], nil).Routine()), want, edits)

		if d.FromEvents() {
			bundles = append(bundles, settings.Events(d))
		}
		for _, bundle := range bundles {
			for key, value := range bundle.Properties() {
				entry, known := catalogue.Lookup(key)
				require.True(t, known, key)
				assert.NoError(t, entry.Check(value), key)
			}
			for _, bound := range bundle.Bound {
				_, known := catalogue.Lookup(bound.Key)
				assert.True(t, known, bound.Key)
			}
		}
	}
}

func TestWhatTheStreamerWouldGetWrongIsRefused(t *testing.T) {
	const pull = "; source.kind=jdbc; -source.format; source.cursor=seq"
	for edits, want := range map[string][]q.Key{
		w.Events + pull + "; ingest.style=config": {q.KeyIngestStyle},
		w.Events + pull: nil,
		w.Dimension + pull + "; ingest.style=config":                   nil,
		w.Events + "; source.kind=s3-events; source.delivers=snapshot": {q.KeySourceDelivers},
	} {
		var refused []q.Key
		for _, conflict := range w.Design(t, edits).Unsupported {
			refused = append(refused, conflict.Key)
		}
		assert.Equal(t, want, refused, edits)
	}
}
