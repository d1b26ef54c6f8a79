package golden_test

import (
	"encoding/json"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write want/ and design.json afresh in each case")

type file struct {
	text       string
	executable bool
}

// tree holds a directory's files by their paths in it.
type tree map[string]file

// TestCases compares what each case's answers.yaml gives with its want/ and design.json.
func TestCases(t *testing.T) {
	cases, err := os.ReadDir("cases")
	require.NoError(t, err)
	cases = slices.DeleteFunc(cases, func(entry fs.DirEntry) bool { return !entry.IsDir() })
	require.NotEmpty(t, cases)
	for _, entry := range cases {
		name := entry.Name()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := generate(t, name, "--answers", answersOf(t, name))
			got, design := readTree(t, dir), hudigen(t, dir, "design", ".", "--json")
			wantDir, designFile := filepath.Join("cases", name, "want"), filepath.Join("cases", name, "design.json")
			if *update {
				require.NoError(t, os.RemoveAll(wantDir))
				writeTree(t, wantDir, disarmed(got))
				require.NoError(t, os.WriteFile(designFile, []byte(design), 0o644))
			}
			require.DirExists(t, wantDir, "`make golden` writes it")
			assertSameTree(t, readTree(t, wantDir), disarmed(got))
			want, err := os.ReadFile(designFile)
			require.NoError(t, err)
			assert.Equal(t, string(want), design, "design.json")

			again := generate(t, name, "--answers", filepath.Join(dir, "hudigen.yaml"))
			assertSameTree(t, got, readTree(t, again))
		})
	}
}

func TestExamples(t *testing.T) {
	for name, want := range map[string]string{
		"orders-cdc": `{"archetype": "fact", "writer": "datasource", "table_type": "MERGE_ON_READ", "index": "GLOBAL_RECORD_LEVEL_INDEX",
			"compaction": "inline", "catalogs": ["hive"], "partition_count": 1095, "lookback_hours": 41}`,
		"customers": `{"archetype": "dimension", "writer": "datasource", "table_type": "MERGE_ON_READ", "index": "GLOBAL_RECORD_LEVEL_INDEX",
			"index_file_groups": 86, "compaction": "inline", "lock": "dynamodb", "catalogs": ["glue"]}`,
		"clickstream": `{"archetype": "event", "writer": "streamer-continuous", "table_type": "COPY_ON_WRITE", "operation": "bulk_insert",
			"clustering": "async", "catalogs": ["bigquery"]}`,
		"students":    `{"archetype": "dimension", "writer": "datasource", "table_type": "COPY_ON_WRITE", "index": "SIMPLE", "partition_count": 1}`,
		"trips":       `{"archetype": "fact", "writer": "datasource", "table_type": "COPY_ON_WRITE", "table_version": 6, "catalogs": ["glue"]}`,
		"daily-sales": `{"archetype": "fact", "writer": "spark-sql", "table_type": "COPY_ON_WRITE", "operation": "insert_overwrite", "catalogs": ["hive"]}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := generate(t, name, "--example", name)
			assertSameTree(t, readTree(t, generate(t, name, "--answers", answersOf(t, name))), readTree(t, dir))

			var got struct {
				Design   map[string]any
				Findings []struct {
					ID, Severity string
					Accepted     bool
				}
			}
			require.NoError(t, json.Unmarshal([]byte(hudigen(t, dir, "design", ".", "--json")), &got))
			var design map[string]any
			require.NoError(t, json.Unmarshal([]byte(want), &design))
			assert.Subset(t, got.Design, design)
			for _, f := range got.Findings {
				assert.True(t, f.Severity == "note" || f.Accepted, "%s is an open %s", f.ID, f.Severity)
			}
		})
	}
}

func answersOf(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("cases", name, "answers.yaml"))
	require.NoError(t, err)
	return path
}

// generate returns a new pipeline directory.
func generate(t *testing.T, name string, flags ...string) string {
	t.Helper()
	parent := t.TempDir()
	hudigen(t, parent, append([]string{"new", name, "--no-git"}, flags...)...)
	return filepath.Join(parent, name)
}

// disarmed renames .gitignore to dot.gitignore, and so on, or git would apply them to the golden files.
func disarmed(files tree) tree {
	renamed := tree{}
	for path, f := range files {
		if dir, name := filepath.Split(path); strings.HasPrefix(name, ".git") {
			path = dir + "dot" + name
		}
		renamed[path] = f
	}
	return renamed
}

func assertSameTree(t *testing.T, want, got tree) {
	t.Helper()
	assert.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got)), "the list of files")
	for path, w := range want {
		if g, ok := got[path]; ok {
			assert.Equal(t, w.text, g.text, path)
			assert.Equal(t, w.executable, g.executable, "whether %s is executable", path)
		}
	}
}

func readTree(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = file{text: string(data), executable: info.Mode()&0o100 != 0}
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

func writeTree(t *testing.T, dir string, files tree) {
	t.Helper()
	for path, f := range files {
		path, mode := filepath.Join(dir, path), fs.FileMode(0o644)
		if f.executable {
			mode = 0o755
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(f.text), mode))
	}
}
