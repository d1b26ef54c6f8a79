//go:build engine

package tables

import (
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
	"example.com/hudigen/golden/engine/bench"
)

var keep = flag.Bool("keep", false, "write testdata/RELEASE.json.zst again")

func TestMain(m *testing.M) { bench.Main(m) }

func TestTheSnapshotIsHudisOwn(t *testing.T) {
	followHudi(t, bench.Hudi12, "merging", "copying", "saving", "logging", "bootstrapping", "overlapping", "upgrading")
}

func TestTheSnapshotOnOlderReleases(t *testing.T) {
	for _, release := range []bench.Release{bench.Hudi015, bench.Hudi102, bench.Hudi111} {
		t.Run(string(release), func(t *testing.T) {
			stories := []string{"merging", "copying", "saving", "logging", "bootstrapping"}
			if release != bench.Hudi015 {
				stories = append(stories, "upgrading")
			}
			followHudi(t, release, stories...)
		})
	}
}

func readAt(t *testing.T, location string) (*live.Table, error) {
	t.Helper()
	s, err := store.Open(t.Context(), location)
	if err != nil {
		return nil, err
	}
	table, err := Read(t.Context(), s, "", nil)
	return table, errors.Join(err, s.Close())
}

// followHudi compares each step of each story with Hudi's account of it. It also reads the table while it is written.
func followHudi(t *testing.T, release bench.Release, stories ...string) {
	// 0.15.0 reads a log's deletes only with its jar on the driver's own class path.
	spark := bench.StartSpark(t, release, "spark.driver.extraJavaOptions=-Duser.timezone=Asia/Kolkata", "spark.driver.extraClassPath="+bench.HudiJars(t, release).String())
	script, err := filepath.Abs("testdata/history.py")
	require.NoError(t, err)
	dir, steps := t.TempDir(), map[string]step{}
	for _, story := range stories {
		t.Run(story, func(t *testing.T) {
			ended := make(chan error, 1)
			go func() {
				_, err := spark.Run(bench.Job{File: script, Args: []string{dir, story}})
				ended <- err
			}()
			meanwhile := map[string]bool{}
			// An upgrade moves the timeline. Past a savepoint, each archived instant changes what Hudi sees.
			for story != "upgrading" && story != "saving" && len(ended) == 0 {
				if table, err := readAt(t, filepath.Join(dir, story, "live")); !errors.Is(err, ErrNoTable) && assert.NoError(t, err) {
					assertWhole(t, table)
					meanwhile[settledFiles(filesOf(table.Snapshot), table.Version)] = true
				}
				time.Sleep(50 * time.Millisecond)
			}
			require.NoError(t, <-ended)
			seen := len(meanwhile)

			accounts, err := filepath.Glob(filepath.Join(dir, story, "*.json"))
			require.NoError(t, err)
			require.NotEmpty(t, accounts)
			for _, file := range accounts {
				text, err := os.ReadFile(file)
				require.NoError(t, err)
				hudis, copied := parseAccount(t, text), strings.TrimSuffix(file, ".json")
				t.Run(filepath.Base(copied), func(t *testing.T) {
					before := filesIn(t, copied)
					table, err := readAt(t, copied)
					require.NoError(t, err)
					assertAgrees(t, hudis, table)
					assert.Equal(t, before, filesIn(t, copied), "reading changes nothing")
					if newest := table.Timeline.Instants[len(table.Timeline.Instants)-1]; story != "bootstrapping" { // whose instant is no time
						assert.WithinDuration(t, newest.Modified, newest.Began, 10*time.Minute, "the writer's zone is found")
					}
					delete(meanwhile, settledFiles(hudis.Files, table.Version))
					steps[story+"/"+filepath.Base(copied)] = step{hudis, before}
				})
			}
			delete(meanwhile, "")
			assert.Empty(t, slices.Collect(maps.Keys(meanwhile)), "snapshots that were read meanwhile, and that Hudi never had")
			if story == "merging" {
				assert.Greater(t, seen, 3, "it was read while it changed")
			}
		})
	}
	if *keep && !t.Failed() && slices.Contains(keptReleases, string(release)) {
		text, err := json.Marshal(steps)
		require.NoError(t, err)
		packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile("testdata/"+string(release)+".json.zst", packer.EncodeAll(text, nil), 0o644))
	}
}

func parseAccount(t *testing.T, text []byte) (hudis account) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &hudis))
	slices.Sort(hudis.Files)
	slices.Sort(hudis.Instants)
	return hudis
}

// filesIn keeps the content of the files that may be read, and leaves out Hadoop's checksums.
func filesIn(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".crc") {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		file := keptFile{Bytes: info.Size(), Modified: info.ModTime().UTC().Truncate(time.Millisecond)}
		_, isInstant := parseInstantName(entry.Name())
		if isInstant && !strings.HasSuffix(name, "inflight") || strings.Contains(name, "timeline/history/") || entry.Name() == "hoodie.properties" {
			file.Data, err = os.ReadFile(filepath.Join(dir, name))
		}
		found[name] = file
		return err
	}))
	return found
}
