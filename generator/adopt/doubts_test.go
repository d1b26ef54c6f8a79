package adopt_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/workloadtest"
)

func TestAGuessThatCouldHarmRowsStopsTheAdoption(t *testing.T) {
	for name, c := range map[string]struct {
		job                  config.Job
		edits, says, settled string
	}{
		"the index":           {table(stored9), mutable, "do not show the writers' index", "!index=SIMPLE"},
		"the first columns":   {table(stored9 + "h.table.create.schema=id,at"), mutable + "; !index=SIMPLE", "created with", "columns=id int, at bigint"},
		"a lone key":          {spark(keyed + "jar=0.15.0 w.keygenerator.class=" + keygen + "ComplexKeyGenerator"), "", "complex key generator", ""},
		"the old job's place": {spark("h.table.name=t w.operation=insert jar=1.2.0"), "", "appended again", ""},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := adoptAs(t, workloadtest.Answers(t, workload+"; "+c.edits), c.job)
			require.ErrorContains(t, err, "adoption-unconfirmed")
			assert.ErrorContains(t, err, c.says)
			_, err = adoptAs(t, workloadtest.Answers(t, workload+"; "+c.edits+"; "+cmp.Or(c.settled, looked)), c.job)
			assert.NoError(t, err)
		})
	}
}

func TestEscapedPathsWaitForALookIfAReaderSeesThem(t *testing.T) {
	const plain, trino = latest + "w.partitionpath.field=region", byRegion + "; reads.engines=[trino]; reads.trino=483"
	escaped := spark(plain + " w.partitionpath.urlencode=true")
	_, err := adoptWith(t, trino, escaped)
	require.ErrorContains(t, err, "partitions-unchecked")
	p, err := adoptWith(t, trino+"; accept.partitions-unchecked=It has none.", escaped)
	require.NoError(t, err)
	assert.Equal(t, p.files, rendered(t, p.reopen(t)))

	_, err = adoptWith(t, byRegion, escaped)
	require.NoError(t, err, "Spark undoes the escapes")
	p, err = adoptWith(t, trino, spark(plain))
	require.NoError(t, err)
	assert.False(t, p.reopen(t, "overrides.layout={value: standard, reason: why}").Blocked(), "the old table escaped nothing")
}

// The streamer never reads a file that lands with an old date.
func TestATableWhoseJobIsNotShownGetsTheWriterOfANewOne(t *testing.T) {
	p, err := adoptWith(t, mutable, table(stored9))
	require.NoError(t, err)
	assert.Contains(t, p.files, "job/main.py")
}
