package golden_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	q "example.com/hudigen/questionnaire"
)

func oneWayOf(t *testing.T, files tree) map[string]any {
	t.Helper()
	var lock struct {
		OneWay map[string]any `yaml:"one_way"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(files["hudigen.lock"].text), &lock))
	require.NotEmpty(t, lock.OneWay)
	return lock.OneWay
}

// TestAdoptingOurOwnPipelines reads each case's configuration and scripts, without its lock and its one-way answers.
func TestAdoptingOurOwnPipelines(t *testing.T) {
	cases, err := filepath.Glob("cases/*/answers.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, path := range cases {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			made := generate(t, name, "--answers", answersOf(t, name))
			files := readTree(t, made)
			answers, err := q.Parse("", []byte(files["hudigen.yaml"].text))
			require.NoError(t, err)
			if answers.IsDatabase() { // only one table can be adopted
				return
			}
			want := oneWayOf(t, files)
			for _, key := range []q.Key{q.KeyRecordsKey, q.KeyRecordsOrdering, q.KeyRecordsPartial, q.KeyOperationsExperience, q.KeySizeRecordsProjected, q.KeyRecordsKeySet} {
				answers.Clear(key)
			}
			for _, decision := range []q.DecisionName{q.DecideTableType, q.DecideTableVersion, q.DecideBuckets, q.DecideIndexFileGroups, q.DecideMetaFields, q.DecideFileFormat} {
				answers.Clear(q.KeyOverrides.Entry(string(decision)))
			}
			if !answers.Has(q.KeyPartitionBy) && len(want["partitioning"].([]any)) > 0 {
				require.NoError(t, answers.Set(q.KeyPartitionBy, "auto"))
			}
			if strings.Contains(files["bin/lib/maintain.py"].text, "a path must escape") {
				require.NoError(t, answers.Set(q.KeyAccept.Entry("partitions-unchecked"), "We have looked."))
			}
			require.NoError(t, os.Remove(filepath.Join(made, "hudigen.lock")))
			require.NoError(t, os.WriteFile(filepath.Join(made, "hudigen.yaml"), answers.Marshal(), 0o644))

			adopted := generate(t, name, "--from", made, "--answers", filepath.Join(made, "hudigen.yaml"), "--set", "accept.adoption-unconfirmed=We have looked.")
			assert.Equal(t, want, oneWayOf(t, readTree(t, adopted)))
			hudigen(t, adopted, "regen", "--check")
		})
	}
}

var adoptionSection = regexp.MustCompile(`(?s)### The table as it was adopted.*?\n## `)

// TestCasesOfAdoption compares what the files in adopted/NAME/from give with want/: the answers, the bundle and the record's own part.
func TestCasesOfAdoption(t *testing.T) {
	cases, err := filepath.Glob("adopted/*/from")
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, from := range cases {
		home := filepath.Dir(from)
		name := filepath.Base(home)
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, os.DirFS(home)))
			hudigen(t, dir, "new", name, "--no-git", "--from", "from", "--answers", "answers.yaml")
			files := readTree(t, filepath.Join(dir, name))
			got := tree{"stored.yaml": files["hudigen.yaml"], "hudi.properties": files["conf/hudi.properties"]}
			for _, f := range files {
				if section := adoptionSection.FindString(f.text); section != "" {
					got["record.md"] = file{text: section[:len(section)-len("\n## ")]}
				}
			}
			if *update {
				writeTree(t, filepath.Join(home, "want"), got)
			}
			assertSameTree(t, readTree(t, filepath.Join(home, "want")), got)
		})
	}
}
