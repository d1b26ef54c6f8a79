package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/rules"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

func TestIncompleteAnswersDoNotPanic(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for i := range 200 {
		a, keys := w.RandomOverridden(r), q.Keys()
		slices.Reverse(keys)
		if i%2 == 1 { // the review can take any answer away
			r.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		}
		for _, key := range keys {
			if a.Has(key) {
				a.Clear(key)
				require.NotPanics(t, func() { rules.Check(design.Derive(a)) }, "without %s, workload %d", key, i)
			}
		}
	}
}

func TestOnlyAnswersForceErrors(t *testing.T) {
	// No choice of ours avoids these; every other error needs an override.
	forced := []string{
		"column-unknown", "deletes-unmarked", "aggregate-on-increments", "sql-one-ordering-field", "catalog-storage-mismatch", "partition-count-excessive",
		"other-days-lost", "deletes-forgotten", "cursor-misses-rows",
	}
	r := rand.New(rand.NewPCG(4, 0))
	for range 1500 {
		a := w.Random(r)
		d := design.Derive(a)
		for _, f := range rules.Check(d) {
			ours := !slices.Contains(forced, f.ID) || (f.ID == "partition-count-excessive" && d.Workload.Partition.By.Auto)
			if f.ID == "aws-reader-limits" {
				ours = d.Workload.Source.Delivers == q.Changes && !d.Workload.Has(q.KeyOperationsSmallFiles)
			}
			if f.Severity == q.Error && ours && !f.Acceptable {
				require.Fail(t, f.ID, "%s\n%s", f.Message, a.Marshal())
			}
		}
	}
}

func TestFindingsAreWholeSentences(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 0))
	for range 1000 {
		for _, f := range rules.Check(design.Derive(w.RandomOverridden(r))) {
			assertWellFormed(t, f)
		}
	}
}
