package workloadtest

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	q "example.com/hudigen/questionnaire"
)

func TestRandomIsMostlyValidAndCoversEveryAnswer(t *testing.T) {
	const n = 500
	r := rand.New(rand.NewPCG(1, 2))
	given, valid := map[q.Key]bool{}, 0
	for range n {
		a := Random(r)
		if err := Validate(a); err == nil {
			valid++
		} else {
			require.NotContains(t, err.Error(), "this answer is required")
		}
		for _, key := range q.Keys() {
			given[key] = given[key] || a.Has(key)
		}
	}
	t.Logf("%d of %d are valid", valid, n)
	assert.GreaterOrEqual(t, valid, n*8/10)
	for _, key := range q.Keys() {
		assert.Equal(t, key != q.KeyVersion && key != q.KeyOverrides, given[key], key)
	}
}

func TestOneSeedGivesOneWorkload(t *testing.T) {
	for seed := range uint64(20) {
		first, second := RandomOverridden(rand.New(rand.NewPCG(seed, 0))), RandomOverridden(rand.New(rand.NewPCG(seed, 0)))
		assert.NotEmpty(t, first.Overrides)
		assert.Equal(t, string(first.Marshal()), string(second.Marshal()))
	}
}
