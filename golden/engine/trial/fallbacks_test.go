//go:build engine

package trial_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/engine/bench"
)

const scalaFromKafka = `
stage: prototype
source: {kind: kafka, format: json, envelope: debezium-mysql, name: t}
columns:
  - {name: id, type: string, nullable: false}
  - {name: v, type: string}
  - {name: price, type: "decimal(10,2)"}
  - {name: tags, type: "array<struct<a:int,b:string>>"}
  - {name: d, type: date, nullable: false}
  - {name: ts, type: timestamp, nullable: false}
ingest: {mode: scheduled, every: 1h, style: code, language: scala}
records: {mutable: true, key: [id], partial: true}
partition: {by: [{column: m, grain: month, from: ts}], stable: false}
operations: {other_writers: [], experience: some}
`

const flinkFromKafka = `
stage: prototype
engine: flink
source: {kind: kafka, format: json, envelope: debezium-postgres, name: t}
columns:
  - {name: id, type: bigint, nullable: false}
  - {name: v, type: string}
  - {name: d, type: date, nullable: false}
  - {name: ts, type: timestamp, nullable: false}
ingest: {mode: continuous, every: 5m}
records: {mutable: true, key: [id]}
partition: {by: [{column: d, grain: day}], stable: false}
operations: {other_writers: []}
`

func TestAReleasedMirrorOnTheStreamerPasses(t *testing.T) {
	p := bench.CopyPipeline(t, "../../released/second/orders")
	p.Regen(t)
	r := try(t, p, nil)
	assert.Equal(t, "table-run", r.Level)
	assert.Len(t, r.with("passed"), len(r.Claims), "%+v", r.Claims)
}

func TestWhatCannotRunHereIsReplaced(t *testing.T) {
	for _, c := range []struct {
		name, answers, level, claim string
		flags                       []string
	}{
		{"python", bench.Example(t, "clickstream"), "reading-replaced", "repeated-run", []string{"--set", "ingest.style=code"}},
		{"scala", scalaFromKafka, "reading-replaced", "partial-update", nil},
		{"jdbc", bench.Example(t, "students"), "reading-replaced", "incremental-read", []string{"--set", "source={kind: jdbc, name: students, cursor: updated_ts}", "--set", "records.ordering=[]"}},
		{"derived", bench.Example(t, "students"), "run", "incremental-read", []string{"--set", "source={kind: hudi}"}},
		{"unordered", bench.Example(t, "students"), "run", "incremental-read", []string{"--set", "source={kind: hudi}", "--set", "records.ordering=[]"}},
		{"aside", bench.Example(t, "clickstream"), "reading-replaced", "repeated-run", []string{"--set", "source.bad_records=set-aside", "--set", "ingest.language=scala"}},
		{"flink", flinkFromKafka, "table-run", "row-moves", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := try(t, bench.Generate(t, c.name, c.answers, c.flags...), nil)
			assert.Zero(t, r.exit, r.stderr)
			assert.Equal(t, c.level, r.Level)
			assert.Len(t, r.with("passed"), len(r.Claims), "%+v", r.Claims)
			assert.Contains(t, r.with("passed"), c.claim)
		})
	}
}
