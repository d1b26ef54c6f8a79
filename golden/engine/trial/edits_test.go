//go:build engine

package trial_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/engine/bench"
)

// accounts is a DataSource pipeline with hard deletes and rows that change partition.
const accounts = `
stage: prototype
source: {kind: files, format: parquet}
columns:
  - {name: id, type: bigint, nullable: false}
  - {name: email, type: string}
  - {name: region, type: string, nullable: false}
  - {name: op, type: string}
  - {name: updated_at, type: timestamp, nullable: false}
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: true, key: [id], ordering: [updated_at], deletes: hard, delete_when: {column: op, equals: D}}
size: {projected: 400GB, records_projected: 10M}
partition: {by: [{column: region, values: 10}], stable: false}
operations: {other_writers: []}
`

const bundle = "conf/hudi.properties"

func TestABundleThatLacksAKeyFailsItsClaim(t *testing.T) {
	for _, lack := range []struct {
		line, claim string
		// stops is true where Hudi refuses to write at all.
		stops bool
	}{
		{"hoodie.table.ordering.fields=updated_at", "late-row-loses", false},
		{"hoodie.payload.delete.marker=D", "hard-delete", true},
		{"hoodie.record.index.update.partition.path=true", "row-moves", false},
	} {
		t.Run(lack.claim, func(t *testing.T) {
			p := bench.Generate(t, "accounts", accounts)
			edit(t, p, bundle, lack.line+"\n", "")
			r := try(t, p, nil)
			assert.Equal(t, 1, r.exit)
			assert.Contains(t, r.stderr, lack.claim)
			assert.Equal(t, "failed", r.claim(lack.claim).Status, "%+v", r.Claims)
			assert.Contains(t, r.claim(lack.claim).Reason, lack.line)
			assert.Equal(t, lack.stops, r.claim("runs").Status == "failed")
			if !lack.stops {
				assert.NotEqual(t, r.claim(lack.claim).Expected, r.claim(lack.claim).Found)
				assert.Equal(t, "passed", r.claim("one-row-a-key").Status, "a claim that does not rest on the key")
			}
		})
	}
}

func TestAnIndexThatLosesAFeedsDeletesFailsItsClaim(t *testing.T) {
	p := bench.Generate(t, "orders", bench.Example(t, "orders-cdc"), "--set", "size={projected: 50GB}")
	edit(t, p, bundle, "hoodie.index.type=GLOBAL_SIMPLE\n", "hoodie.index.type=SIMPLE\n")
	r := try(t, p, nil)
	assert.Equal(t, 1, r.exit)
	assert.Equal(t, "failed", r.claim("hard-delete").Status, "%+v", r.Claims)
	assert.Equal(t, "passed", r.claim("newest-wins").Status)
}

func TestATransformThatNeedsAnotherTableChecksNothing(t *testing.T) {
	p := bench.Generate(t, "accounts", accounts, "--set", "source.transform=SELECT s.*, r.name FROM <SRC> s JOIN regions r ON r.code = s.region")
	r := try(t, p, nil)
	assert.Equal(t, 3, r.exit)
	assert.Len(t, r.with("unchecked"), len(r.Claims))
	assert.Contains(t, r.claim("newest-wins").Reason, "regions")
}
