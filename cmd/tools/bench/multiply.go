//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	_ "embed" // For the Python scripts.
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

//go:embed seed.py
var seedScript []byte

// figures are those that hudigen and Spark's procedures both give.
type figures struct {
	Timeline struct{ Completed int }
	Snapshot struct {
		Partitions int
		BaseFiles  int `json:"base_files"`
		BaseBytes  int `json:"base_bytes"`
		LogFiles   int `json:"log_files"`
		LogBytes   int `json:"log_bytes"`
	}
}

// madeTable is one that the benchmark has made.
type madeTable struct {
	dir, name string
	want      figures
}

// sparkSubmit gives the command that runs a script on Hudi 1.2.0.
func (b *bench) sparkSubmit(script []byte, args ...string) ([]string, error) {
	file, venv := b.path(fmt.Sprintf("%x.py", sha256.Sum256(script))), filepath.Join(b.cache, "venv", "bin")
	command := []string{
		"env", "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "TZ=UTC", "PATH=" + venv + ":" + os.Getenv("PATH"), filepath.Join(venv, "spark-submit"),
		"--driver-memory", "4g", "--jars", filepath.Join(b.cache, "jars", "hudi-spark3.5-bundle_2.12-1.2.0.jar"),
	}
	for _, setting := range []string{
		"spark.ui.enabled=false", "spark.sql.catalogImplementation=in-memory", "spark.serializer=org.apache.spark.serializer.KryoSerializer",
		"spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
		"spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog",
	} {
		command = append(command, "--conf", setting)
	}
	return slices.Concat(command, []string{file}, args), os.WriteFile(file, script, 0o600)
}

// seed gives the files that Hudi wrote for seed.py at a table version. They stay in the cache until the script changes.
func (b *bench) seed(ctx context.Context, version int) (map[string]string, error) {
	dir := filepath.Join(b.cache, "seeds", fmt.Sprintf("%x", sha256.Sum256(seedScript))[:12])
	if _, err := os.Stat(dir); err != nil {
		command, err := b.sparkSubmit(seedScript, dir+".new", "6", "9")
		if err = errors.Join(err, os.RemoveAll(dir+".new")); err != nil {
			return nil, err
		}
		if _, err := b.do(ctx, b.scratch, command...); err != nil {
			return nil, err
		}
		if err := os.Rename(dir+".new", dir); err != nil {
			return nil, err
		}
	}
	files, root := map[string]string{}, os.DirFS(filepath.Join(dir, fmt.Sprint(version)))
	return files, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".crc" {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
}

// multiply repeats the seed's commits, each time in a partition of its own, up to the present. Only
// instants and the partition's name change, to others of the same length, so each file stays valid.
func (b *bench) multiply(ctx context.Context, version, instants int) (*madeTable, error) {
	const seedDay, seedCommits, apart = "seed-day", 5, 30 * time.Second
	seed, err := b.seed(ctx, version)
	if err != nil {
		return nil, err
	}
	var ids []string
	id := regexp.MustCompile(`\d{17}`)
	for name := range seed {
		ids = append(ids, id.FindAllString(path.Base(name), -1)...)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)

	made := &madeTable{dir: b.path(fmt.Sprint(version, "-", instants))}
	copies, sum := instants/seedCommits, &made.want.Snapshot
	made.want.Timeline.Completed, sum.Partitions = instants, copies
	clock := time.Now().UTC().Truncate(time.Second).Add(-apart * time.Duration(copies*len(ids)))
	for n := 0; n < copies && ctx.Err() == nil; n++ {
		swaps := []string{seedDay, fmt.Sprintf("day-%04d", n)}
		for _, old := range ids {
			clock = clock.Add(apart)
			swaps = append(swaps, old, clock.Format("20060102150405")+"000")
		}
		swap := strings.NewReplacer(swaps...)
		for name, data := range seed {
			switch {
			case path.Ext(name) == ".parquet":
				sum.BaseFiles, sum.BaseBytes = sum.BaseFiles+1, sum.BaseBytes+len(data)
			case strings.Contains(name, ".log."):
				sum.LogFiles, sum.LogBytes = sum.LogFiles+1, sum.LogBytes+len(data)
			}
			if path.Ext(name) != ".parquet" { // whose pages have checksums
				data = swap.Replace(data)
			}
			name, modified := swap.Replace(name), clock
			if named := id.FindAllString(path.Base(name), -1); named != nil {
				modified, _ = time.Parse("20060102150405", named[len(named)-1][:14]) // it was formatted so
			}
			file := filepath.Join(made.dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(data), 0o644), os.Chtimes(file, modified, modified)); err != nil {
				return nil, err
			}
		}
	}
	made.name = fmt.Sprintf("version %d, %s and %s", version, counted(instants, "instants"), counted(sum.BaseFiles+sum.LogFiles, "files"))
	return made, ctx.Err()
}
