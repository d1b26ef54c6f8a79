package design_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
)

const (
	dim, events = w.Dimension, w.Events
	mor         = dim + w.MergeOnRead
	flink       = w.Stream + "; engine=flink"
	partitions  = events + w.Daily + "; source.delivers=partitions"
	snapshot    = events + "; source.delivers=snapshot"
	moving      = w.Daily + "; partition.stable=false"
)

// table maps workloads to what each must give.
type table[T any] map[string]T

// check derives each workload, which must be valid, and compares one part of its design.
func (cases table[T]) check(t *testing.T, part func(*design.Design) T) {
	t.Helper()
	for edits, want := range cases {
		a := w.Answers(t, edits)
		assert.NoError(t, w.Validate(a), brief(edits))
		assert.Equal(t, want, part(design.Derive(a)), brief(edits))
	}
}

var brief = strings.NewReplacer(dim, "dimension", events, "events").Replace
