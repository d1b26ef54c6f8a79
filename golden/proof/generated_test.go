package proof

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

const base = `
name: proof
decided: 2030-01-01
stage: production
engine: spark
storage: gcs
source: {kind: kafka, format: json, table: shop.orders, cursor: seen, class: shop.Order}
columns: [{name: id, type: bigint, nullable: false}, {name: seen, type: bigint, nullable: false}]
ingest: {every: 1h}
size: {projected: 50GB}
reads: {engines: [spark]}
operations: {other_writers: []}
`

// writers holds the answers that choose each column's writer.
var writers = map[string]string{
	"Streamer":            "ingest.style=config",
	"DataSource, Python":  "ingest.style=code",
	"DataSource, Scala":   "ingest.style=code; ingest.language=scala",
	"Streaming, Python":   "ingest.style=stream",
	"Streaming, Scala":    "ingest.style=stream; ingest.language=scala",
	"Spark SQL":           "ingest.style=sql",
	"Flink":               "engine=flink",
	"Generated Spark job": "ingest.style=code",
}

// shapes are the workloads to try: a pair counts as generated if it is for any of them.
var shapes = []string{
	"ingest.mode=continuous; records.mutable=false",
	"ingest.mode=scheduled; records.mutable=false",
	"ingest.mode=scheduled; source.delivers=snapshot",
	"ingest.mode=continuous; records.mutable=true; records.key=id; records.ordering=seen",
}

// rowAnswers turns a row's label into answers.
func rowAnswers(row string) string {
	words := strings.Fields(row)
	switch words[0] {
	case "lock":
		return "operations.other_writers=[{name: other, does: insert}]; overrides.lock={value: " + words[1] + ", reason: r}" +
			map[string]string{"filesystem": "; storage=local"}[words[1]]
	case "catalog":
		return "reads.catalogs=" + words[1]
	}
	var sets []string
	if strings.HasSuffix(words[0], "-events") {
		sets = append(sets, "source.format=parquet")
	}
	for i, key := range []string{"source.kind=", "source.format=", "source.envelope="}[:len(words)] {
		sets = append(sets, key+words[i])
	}
	return strings.Join(sets, "; ")
}

func generates(t *testing.T, sets string) bool {
	t.Helper()
	answers, err := q.Parse("base", []byte(base))
	require.NoError(t, err)
	for set := range strings.SplitSeq(sets, "; ") {
		key, value, _ := strings.Cut(set, "=")
		require.NoError(t, answers.Set(q.Key(key), value))
	}
	require.NoError(t, answers.Set(q.KeyAccept, "{lock-identity-manual: r, concurrent-insert-duplicates: r, avro-schema-unseen: r, small-snapshot-unseen: r, cursor-shows-too-little: r, streamer-misses-rows: r, truncate-unseen: r}"))
	result, err := generator.Derive(answers, nil)
	if err != nil {
		return false
	}
	_, err = result.Render()
	return err == nil
}

func TestTheManualSaysWhatIsGenerated(t *testing.T) {
	for c, level := range claims(t) {
		require.Contains(t, writers, c.column)
		generated := false
		for _, shape := range shapes {
			generated = generated || generates(t, strings.Join([]string{shape, writers[c.column], rowAnswers(c.row)}, "; "))
		}
		assert.Equal(t, level != refused, generated, "%s under %s is given as %q", c.row, c.column, level)
	}
}
