package design_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

func TestExamples(t *testing.T) {
	for name, want := range map[string]string{
		"orders-cdc":  "fact datasource MERGE_ON_READ upsert GLOBAL_RECORD_LEVEL_INDEX/382 compaction=inline clustering=none lock=none [hive] 1095 41h",
		"customers":   "dimension datasource MERGE_ON_READ upsert GLOBAL_RECORD_LEVEL_INDEX/86 compaction=inline clustering=none lock=dynamodb [glue] 1 168h",
		"clickstream": "event streamer-continuous COPY_ON_WRITE bulk_insert SIMPLE/0 compaction=none clustering=async lock=none [bigquery] 1095 48h",
		"students":    "dimension datasource COPY_ON_WRITE upsert SIMPLE/0 compaction=none clustering=none lock=none [] 1 48h",
		"daily-sales": "fact spark-sql COPY_ON_WRITE insert_overwrite SIMPLE/0 compaction=none clustering=none lock=none [hive] 1095 720h",
	} {
		a := w.Example(t, name)
		d := design.Derive(a)
		assert.NoError(t, w.Validate(a), name)
		assert.Empty(t, d.Unsupported, name)
		assert.Equal(t, want, fmt.Sprintf("%s %s %s %s %s/%d compaction=%s clustering=%s lock=%s %s %d %dh",
			d.Archetype, d.Writer, d.TableType, d.Operation, d.Index, d.IndexFileGroups,
			d.Compaction, d.Clustering, d.Lock, d.Catalogs, d.Partitioning.Count, d.Retention.Hours()))
	}
}

func TestAthenaHoldsCustomersBack(t *testing.T) {
	a := w.Example(t, "customers")
	require.NoError(t, a.Set(q.KeyReadsEngines, "[spark, athena]"))
	d := design.Derive(a)
	assert.Equal(t, design.CopyOnWrite, d.TableType)
	assert.Equal(t, 6, d.TableVersion)
}

// Agreeing to a default, or confirming a decision as an override, must not move the design.
func TestConfirmingChangesNothing(t *testing.T) {
	values := func(d *design.Design) (all []string) {
		for _, decision := range d.Decisions {
			all = append(all, string(decision.Name)+"="+decision.Value)
		}
		return all
	}
	r := rand.New(rand.NewPCG(6, 0))
	for range 200 {
		a := w.Random(r)
		if w.Validate(a) != nil {
			continue
		}
		d, agreed := design.Derive(a), a.Clone()
		for key, s := range d.Standings {
			if s.Default != "" {
				require.NoError(t, agreed.Agree(key, s.Default))
			}
		}
		require.NoError(t, w.Validate(agreed), "%s", a.Marshal())
		require.Equal(t, values(d), values(design.Derive(agreed)), "%s", a.Marshal())

		for _, decision := range d.Decisions {
			var probe q.Answers
			if probe.Set(q.KeyOverrides.Entry(string(decision.Name)), "{value: x, reason: x}") != nil || decision.Value == "0" {
				continue // no override can say it
			}
			tried := d.WithOverride(decision.Name, decision.Value)
			require.Empty(t, tried.Conflicts, "%s", a.Marshal())
			require.Equal(t, values(d), values(tried), "%s", a.Marshal())
		}
	}
}
