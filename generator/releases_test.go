package generator_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

func (p pipeline) catalogue() *catalogue.Catalogue {
	return catalogue.For(p.answers.Runtime.Hudi)
}

func (p pipeline) before(release q.Release) bool {
	return releases.Before(p.answers.Runtime.Hudi, release)
}

// asLatest gives the keys under the latest release's names, which the rules for all releases use.
func (p pipeline) asLatest() pipeline {
	if !p.before(q.Hudi111) {
		return p
	}
	keys := map[string]string{"hoodie.write.table.version": strconv.Itoa(p.Design.TableVersion), "hoodie.write.auto.upgrade": "false"}
	for key, value := range p.keys {
		entry, _ := catalogue.Lookup(key)
		if key == write+"precombine.field" {
			entry.Name = ordering
		}
		keys[entry.Name] = strings.Replace(value, "RECORD_INDEX", "GLOBAL_RECORD_LEVEL_INDEX", 1)
	}
	p.keys = keys
	return p
}

// laterNames matches what the jars of each release lack, of the classes, procedures and functions that pipelines name.
var laterNames = map[q.Release]string{
	q.Hudi111:  `show_timeline|--spark-app-name|JsonKinesisSource|hudi-azure-bundle`,
	q.Hudi102:  `|show_cleans|show_fsview_latest\(path|orderingFields`,
	q.Hudi0150: `|hudi_query_timeline|hudi_metadata\(|hudi_filesystem_view|Implicit\w+LockProvider|StorageBasedLockProvider|NON_BLOCKING|pendingCompactionInstantCount`,
}

func TestRandomWorkloadsOfOlderReleases(t *testing.T) {
	pattern := ""
	for _, release := range []q.Release{q.Hudi111, q.Hudi102, q.Hudi0150} {
		pattern += laterNames[release]
		later, key := regexp.MustCompile(pattern), regexp.MustCompile(`[^.\w/](hoodie\.[a-z_]+\.[\w.]*\w)`)
		t.Run(string(release), func(t *testing.T) {
			t.Parallel()
			random, rendered, read := rand.New(rand.NewPCG(8, 1)), 0, map[string]bool{}
			for i := range 600 {
				answers := workloadtest.Random(random)
				if i%4 == 0 {
					answers = workloadtest.RandomOverridden(random)
				}
				require.NoError(t, answers.Set(q.KeyRuntimeHudi, string(release)))
				p, ok := renderTwice(t, answers)
				if !ok {
					continue
				}
				rendered++
				require.Equal(t, q.Spark, p.Design.Writer.Engine)
				checkKeysAndSchemas(t, p)
				checkRules(t, p, slices.Concat(combinations, traps))
				for path, text := range p.files {
					for line := range strings.Lines(text) {
						if read[line] { // as most are, and the patterns are slow
							continue
						}
						read[line] = true
						if name := later.FindString(line); name != "" {
							require.Failf(t, "a later release's name", "%s in %s\n%s", name, path, answers.Marshal())
						}
						for _, match := range key.FindAllStringSubmatch("\n"+line, -1) {
							fate := p.catalogue().Fate(match[1]).Outcome
							require.Contains(t, []catalogue.Outcome{catalogue.Current, catalogue.Renamed, catalogue.Unknown}, fate, "%s in %s", match[1], path)
						}
					}
				}
			}
			assert.Greater(t, rendered, 150)
		})
	}
}

const orders = `
name: orders
stage: production
storage: s3
source: {kind: files, format: parquet}
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: true, key: [id], ordering: [version]}
size: {projected: 2TB}
reads: {engines: [spark]}
partition: {by: [{column: region, values: 50}], stable: true}
operations: {other_writers: [], experience: some}
`

// ordersWith gives the answers of orders with further KEY=VALUE.
func ordersWith(t *testing.T, sets ...string) q.Answers {
	t.Helper()
	answers, err := q.Parse("orders.yaml", []byte(orders))
	require.NoError(t, err)
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		require.NoError(t, answers.Set(q.Key(key), value))
	}
	return answers
}

func TestWhatAReleaseLacksIsRefused(t *testing.T) {
	const shared = "operations.other_writers=[{name: backfill, does: upsert}]"
	for want, sets := range map[string][]string{
		"Hudi 1.0.2 has no RECORD_LEVEL_INDEX":                {"runtime.hudi=1.0.2", "overrides.index={value: RECORD_LEVEL_INDEX, reason: x}"},
		"Hudi 1.0.2 has no table version 9":                   {"runtime.hudi=1.0.2", "overrides.table_version={value: 9, reason: x}"},
		"Hudi 1.0.2 has no storage lock on gcs":               {"runtime.hudi=1.0.2", "storage=gcs", shared, "overrides.lock={value: storage, reason: x}"},
		"Hudi 1.0.2 orders by one column":                     {"runtime.hudi=1.0.2", "records.ordering=[day, version]"},
		"write hoodie.cleaner.parallelism":                    {"runtime.hudi=0.15.0", `properties={hoodie.cleaner.paralelism: "4"}`},
		"write hoodie.cleaner.delete.bootstrap.base.file":     {"runtime.hudi=0.15.0", `properties={hoodie.clean.delete.bootstrap.base.file: "true"}`},
		"has no such key yet":                                 {"runtime.hudi=0.15.0", `properties={hoodie.metadata.index.secondary.enable: "true"}`},
		"Hudi 1.1.1 has this key no longer":                   {"runtime.hudi=1.1.1", `properties={hoodie.archive.merge.enable: "true"}`},
		"a design decision owns this key":                     {"runtime.hudi=0.15.0", `properties={hoodie.cleaner.commits.retained: "3"}`},
		"Hudi 0.15.0 has no NON_BLOCKING_CONCURRENCY_CONTROL": {"runtime.hudi=0.15.0", shared, "overrides.concurrency={value: NON_BLOCKING_CONCURRENCY_CONTROL, reason: x}"},
	} {
		_, err := generator.Derive(ordersWith(t, sets...), nil)
		assert.ErrorContains(t, err, want)
	}
	_, err := generator.Derive(ordersWith(t, "runtime.hudi=0.15.0", `properties={hoodie.archive.merge.enable: "true"}`), nil)
	assert.NoError(t, err, "a key that only this release has")
}
