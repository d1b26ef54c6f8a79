package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const designHeading = "| Workload | Design | Written | Write | Full read | Look-up | Filter | Incremental | Small commit |\n|---|---|--:|--:|--:|--:|--:|--:|--:|"

const (
	// Each cycle is a run of the measurement. A stream of small commits, one cycle long, comes last.
	cycles                 = 3
	roundRows, smallCommit = usualRows / 200, 100
)

// workload is a pattern of writes, which measure.py knows by its kind, and the answers that describe it.
type workload struct {
	name, kind, answers string
	// fewerBytes is the target, and named the read that the answers ask for.
	fewerBytes float64
	named      string
	// stated is what Hudi cannot know by itself, and tuned the best further options that were found by hand.
	stated, tuned map[string]string
}

func (w workload) String() string { return w.name }

func (w workload) run(b bench) error {
	if _, err := b.generate(fromCode + "size: {projected: 50GB}\n" + w.answers); err != nil {
		return err
	}
	tuned := maps.Clone(w.stated)
	maps.Copy(tuned, w.tuned)
	p := plan{Kind: w.kind, Rows: usualRows, NoteHashes: 1, Reads: cycles * cycle}
	p.Batches = append(slices.Repeat([]int{roundRows}, p.Reads), slices.Repeat([]int{smallCommit}, cycle)...)

	var found []measurement
	for i, options := range []map[string]string{w.stated, nil, tuned} {
		p.Name, p.Options = []string{"Defaults", "Ours", "Tuned"}[i], options
		m, err := b.measure(p)
		if err != nil {
			return err
		}
		if found = append(found, m); !slices.Equal(m.Answers, found[0].Answers) {
			return fmt.Errorf("%s gives other rows than the defaults: %q, not %q", p.Name, m.Answers, found[0].Answers)
		}
		cells := []string{w.name, p.Name, fmt.Sprintf("%.2f MB", mean(m.Rounds[:p.Reads], "bytes")/(1<<20))}
		for _, cost := range []string{"write", "full", "lookup", "filter", "incremental"} {
			cells = append(cells, withSpread(m.Rounds[:p.Reads], cost))
		}
		fmt.Printf("| %s | %.1f s |\n", strings.Join(cells, " | "), mean(m.Rounds[p.Reads:], "write"))
	}
	return w.judge(found[0].Rounds[:p.Reads], found[1].Rounds[:p.Reads])
}

// withSpread gives the mean in seconds, and half of the distance from the quickest cycle's to the slowest's.
func withSpread(rounds []map[string]float64, cost string) string {
	var means []float64
	for one := range slices.Chunk(rounds, cycle) {
		means = append(means, mean(one, cost))
	}
	return fmt.Sprintf("%.2f ± %.2f", mean(rounds, cost), (slices.Max(means)-slices.Min(means))/2)
}

// judge reports each target that our design misses.
func (w workload) judge(defaults, ours []map[string]float64) (missed error) {
	most := map[string]float64{"bytes": 1 / w.fewerBytes, "write": 0.7, "full": 1.25}
	if w.named != "" {
		most[w.named] = 1.0 / 3
	}
	for _, cost := range slices.Sorted(maps.Keys(most)) {
		if share := mean(ours, cost) / mean(defaults, cost); share > most[cost] {
			missed = errors.Join(missed, fmt.Errorf("%s is %.2f times that of the defaults, and the target is %.2f", cost, share, most[cost]))
		}
	}
	return missed
}
