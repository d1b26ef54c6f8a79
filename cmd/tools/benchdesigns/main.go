// Command benchdesigns measures generated pipelines on real Hudi, and prints the result as Markdown: their designs
// against Hudi's defaults for make bench-designs, and their commits against the cost model for make bench-sizes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
)

// usualRows is the size of a table.
const usualRows = 2_000_000

func main() {
	cache := flag.String("cache", "", "the directory that golden/engine/fetch.sh fills")
	sizes := flag.Bool("sizes", false, "measure against the cost model")
	only := flag.String("run", "", "measure only the workloads that match this expression")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err == nil && *sizes {
		err = measureEach(*cache, chosen, sizeHeading, sizeCases)
	} else if err == nil {
		err = measureEach(*cache, chosen, designHeading, workloads)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchdesigns:", err)
		os.Exit(1)
	}
}

// subject prints its lines of a table. Its error may be a missed target.
type subject interface {
	fmt.Stringer
	run(bench) error
}

func measureEach[S subject](cache string, chosen *regexp.Regexp, heading string, subjects []S) (all error) {
	fmt.Println(heading)
	for _, s := range subjects {
		if !chosen.MatchString(s.String()) {
			continue
		}
		dir, err := os.MkdirTemp("", "benchdesigns-")
		if err != nil {
			return err
		}
		if err := errors.Join(s.run(bench{cache, dir}), os.RemoveAll(dir)); err != nil {
			all = errors.Join(all, fmt.Errorf("%s: %w", s, err))
		}
	}
	return all
}
