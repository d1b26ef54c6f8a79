// Package scan finds Hudi configuration in files that people wrote, and puts
// together what belongs to one job. It runs none of them.
package scan

import (
	"context"
	"io/fs"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/hudigen/generator/config"
)

// Files opens and lists files. Unlike an fs.FS, it takes paths as a user writes them: absolute, or from the working directory.
type Files interface {
	Open(name string) (fs.File, error)
	Stat(name string) (fs.FileInfo, error)
	ReadDir(name string) ([]fs.DirEntry, error)
	Getwd() (string, error)
}

// Paths reads files and directories, and the files that those name. A path that
// is not there is an error of the call, a questionnaire.Problems.
func Paths(ctx context.Context, disk Files, paths ...string) (config.Scan, error) {
	tree, err := walk(ctx, disk, paths)
	if err != nil {
		return config.Scan{}, err
	}
	readings := make([]*reading, len(tree.files))
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
	for i, name := range tree.files {
		workers.Go(func() error {
			if ctx.Err() == nil {
				readings[i] = tree.read(name)
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return config.Scan{}, err
	}
	scan := gather(slices.DeleteFunc(readings, func(r *reading) bool { return r == nil }))
	scan.Skipped = append(tree.skipped, scan.Skipped...)
	return scan, nil
}

// maxWorkers bounds the memory that files in hand can take.
const maxWorkers = 8

// gather joins the readings. A file that is part of another's job is no job of its own.
func gather(readings []*reading) (scan config.Scan) {
	partOf := map[string][]*reading{}
	for _, r := range readings {
		for name := range r.parts {
			if name != r.name && len(r.jobs) > 0 {
				partOf[name] = append(partOf[name], r)
			}
		}
	}
	said := map[config.Gap]bool{}
	files := map[string]*remarks{}
	for _, r := range readings {
		for _, gap := range r.skipped {
			if !said[gap] {
				scan.Skipped, said[gap] = append(scan.Skipped, gap), true
			}
		}
		// Of files that include each other, the first stands for all.
		if slices.ContainsFunc(partOf[r.name], func(whole *reading) bool { return !r.parts[whole.name] || whole.name < r.name }) {
			continue
		}
		scan.Jobs = append(scan.Jobs, r.jobs...)
		if len(r.jobs) > 0 || r.holdsHudi {
			for name, file := range r.files {
				if !file.refused && (files[name] == nil || len(file.flaws) > len(files[name].flaws)) {
					files[name] = file
				}
			}
		}
	}
	if len(scan.Jobs) > 0 && !slices.ContainsFunc(scan.Jobs, func(job config.Job) bool { return !isConnector(job) }) {
		return config.Scan{Skipped: scan.Skipped} // a connector alone is no Hudi configuration
	}
	scan.Jobs = distinct(scan.Jobs)
	scan.Files = slices.Sorted(maps.Keys(files))
	for _, name := range scan.Files {
		scan.Suppressions = append(scan.Suppressions, files[name].suppressions...)
		scan.Flaws = append(scan.Flaws, files[name].flaws...)
	}
	return scan
}
