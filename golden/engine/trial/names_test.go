//go:build engine

package trial_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/engine/bench"
)

const oddNames = `
stage: prototype
columns: "[Order ID] bigint not null, @timestamp timestamp not null, prénom string, [cost ${unit}] int, geo struct<zip-code: int, a.b: string>"
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [Order_ID]}
operations: {other_writers: []}
`

func TestTryTakesAnyColumnName(t *testing.T) {
	for name, flags := range map[string][]string{
		"json":     {"--set", "source={kind: files, format: json}", "--set", "records.ordering=[timestamp]"},
		"debezium": {"--set", "source={kind: kafka, format: avro-registry, envelope: debezium-postgres}"},
		"jdbc":     {"--set", "source={kind: jdbc, name: t, cursor: timestamp}", "--set", "records.ordering=[]"},
	} {
		t.Run(name, func(t *testing.T) {
			r := try(t, bench.Generate(t, name, oddNames, flags...), nil)
			assert.Zero(t, r.exit, r.stderr)
			assert.Contains(t, r.with("passed"), "one-row-a-key", "%+v", r.Claims)
		})
	}
}
