// Command benchdesigns measures hudigen's designs against Hudi's defaults on
// real Hudi, and prints the result as a Markdown table. Run it by make bench-designs.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
)

func main() {
	cache := flag.String("cache", "", "the directory that golden/engine/fetch.sh fills")
	rows := flag.Int("rows", 2_000_000, "rows in the first load")
	only := flag.String("run", "", "measure only the workloads that match this expression")
	flag.Parse()
	if err := run(*cache, *rows, *only); err != nil {
		fmt.Fprintln(os.Stderr, "benchdesigns:", err)
		os.Exit(1)
	}
}

func run(cache string, rows int, only string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	fmt.Println("| Workload | Configuration | Load | Ten rounds | Written in them | Files read | Full read |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|")
	for _, w := range workloads {
		if !chosen.MatchString(w.name) {
			continue
		}
		if err := compare(cache, rows, w); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}

func compare(cache string, rows int, w workload) error {
	dir, err := os.MkdirTemp("", "benchdesigns-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	design, err := w.generate(dir)
	if err != nil {
		return err
	}

	var contents []string
	for _, c := range []struct{ name, label string }{{"defaults", "Hudi's defaults"}, {"design", design}} {
		fmt.Fprintf(os.Stderr, "measuring %s under %s\n", w.name, c.label)
		m, err := measure(cache, dir, rows, w, c.name)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %.0f s | %.0f s | %.1f MB | %d | %.1f s |\n",
			w.name, c.label, m.LoadSeconds, m.RoundsSeconds, float64(m.Bytes)/(1<<20), m.Files, m.ReadSeconds)
		contents = append(contents, m.Contents)
	}
	if contents[0] != contents[1] {
		return fmt.Errorf("the two tables hold different rows: %s and %s", contents[0], contents[1])
	}
	return nil
}
