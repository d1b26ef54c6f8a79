//go:build unix

// Bench times whole processes side by side, prints the figures as Markdown, and exits 1 if one misses its target.
//
//	go run ./cmd/tools/bench -hudigen bin/hudigen -cache ~/.cache/hudigen-test
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// comparison is one piece of work: prepare makes its files and says what to time, and what the times must be.
type comparison struct {
	name    string
	rounds  int
	prepare func(context.Context, *bench) ([]*contender, []target, error)
}

var comparisons = []comparison{
	{"scaffolders", 15, againstScaffolders},
	{"git", 9, againstGit},
	{"pipelines", 5, manyPipelines},
	{"columns", 7, manyColumns},
	{"tables", 5, manyTables},
	{"check", 3, manyFiles},
}

// bench is what a comparison has to work with.
type bench struct {
	hudigen, cache string
	scratch        string // empty at the start of each comparison
}

func main() {
	var b bench
	flag.StringVar(&b.hudigen, "hudigen", "bin/hudigen", "the built command")
	flag.StringVar(&b.cache, "cache", "", "the folder that `golden/engine/fetch.sh scaffolders` filled")
	pattern := flag.String("run", ".", "a regular expression that picks among "+names(comparisons))
	inspect := flag.Bool("inspect", false, "time hudigen inspect, and pick among "+names(inspections))
	flag.Parse()
	all := comparisons
	if *inspect {
		all = inspections
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx, all, *pattern)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func names(comparisons []comparison) string {
	var all []string
	for _, c := range comparisons {
		all = append(all, c.name)
	}
	return strings.Join(all, ", ")
}

func (b *bench) run(ctx context.Context, comparisons []comparison, pattern string) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool { return !wanted.MatchString(c.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("%s matches none of %s", pattern, names(comparisons))
	}
	for _, path := range []*string{&b.hudigen, &b.cache} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	fmt.Printf("%s/%s, %d cores\n\n| Work | Runs | Time | CPU time | Peak memory |\n|---|--:|--:|--:|--:|\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	var targets []target
	for _, c := range chosen {
		more, err := b.compare(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		targets = append(targets, more...)
	}
	return judge(os.Stdout, targets)
}

func (b *bench) compare(ctx context.Context, c comparison) (targets []target, err error) {
	if b.scratch, err = os.MkdirTemp("", "hudigen-bench"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	contenders, targets, err := c.prepare(ctx, b)
	if err != nil {
		return nil, err
	}
	if err := b.race(ctx, c.rounds, contenders); err != nil {
		return nil, err
	}
	for _, one := range contenders {
		fmt.Printf("| %s | %d | %s | %s | %s |\n", one.name, c.rounds, seconds(one.time()), seconds(one.cpu()), megabytes(one.memory()))
	}
	return targets, nil
}

// path is a place in the scratch folder.
func (b *bench) path(parts ...string) string {
	return filepath.Join(b.scratch, filepath.Join(parts...))
}
