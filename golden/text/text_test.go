// Package text_test checks that odd text stays text, as far as Go's parsers can tell. golden/engine/text has the others.
package text_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/internal/built"
	"example.com/hudigen/golden/internal/odd"
	q "example.com/hudigen/questionnaire"
)

func TestMain(m *testing.M) { built.Main(m) }

func TestOddText(t *testing.T) {
	pipelines := odd.Pipelines(t, "../cases", 1)
	parsers := odd.GoParsers(pipelines[0])
	t.Run("arrives whole", func(t *testing.T) { odd.Expect(t, pipelines, parsers) })
	t.Run("would show if it were not quoted", func(t *testing.T) { odd.ExpectCarelessnessToShow(t, pipelines[0], parsers) })
	t.Run("is offered to every answer, writer and platform", func(t *testing.T) {
		some := func(holds func(odd.Pipeline) bool) bool { return slices.ContainsFunc(pipelines, holds) }
		for _, key := range q.Keys() {
			answered := some(func(p odd.Pipeline) bool { return p.Answers.Has(p.Holding(key)) })
			assert.True(t, answered || key == q.KeyVersion || len(q.About(key).Choices) > 0, "no pipeline answers %s: have a golden case do so", key)
		}
		for _, platform := range q.About(q.KeyRuntimePlatform).Choices {
			assert.True(t, some(func(p odd.Pipeline) bool {
				return string(cmp.Or(p.Answers.Runtime.Platform, q.Submit)) == platform.Value
			}), platform.Value)
		}
		for _, writer := range []string{"streamer-once", "streamer-continuous", "datasource", "spark-sql", "structured-streaming", "flink-sql"} {
			assert.True(t, some(func(p odd.Pipeline) bool { return p.Result.Design.Writer.Name == writer }), writer)
		}
	})
	t.Run("leaves the terminal and the commit alone", func(t *testing.T) {
		for _, p := range pipelines[:3] {
			expectQuietOutput(t, p)
		}
	})
}

func TestAHashWithinQuotesStartsNoComment(t *testing.T) {
	a, err := q.Parse("a.yaml", []byte("table:\n  tags: {a: '{b} #\u00a0c'}\u00a0# it's ours\n"))
	assert.NoError(t, err)
	assert.Equal(t, map[string]string{"a": "{b} #\u00a0c"}, a.Table.Tags)
}

func TestWhatCannotBeHeldIsRefusedWithItsReason(t *testing.T) {
	for _, c := range []struct {
		key        q.Key
		value, why string
	}{
		{q.KeyName, "a$(id)", "cannot name a pipeline"},
		{q.KeyTableName, "größe", "Hudi and the catalogs take"},
		{q.KeyTableDatabase, "a-b", "Hudi and the catalogs take"},
		{q.KeyTableColumns, "[{name: unit price, type: int}]", "Hudi stores Avro names"},
		{q.KeyTableColumns, "[{name: a, type: 'struct<`b c`: int>'}]", "Hudi stores Avro names"},
		{q.KeyRecordsKey, "[a`b]", "Hudi stores Avro names"},
		{q.KeySourceName, "a b", "without spaces"},
		{q.KeyTableOwner, `"a\0"`, "control character U+0000"},
		{q.KeyRecordsDeleteWhen, `{column: a, equals: "\e[31m"}`, "control character U+001B"},
		{q.KeyTableTags, `{"\e[31m": a}`, "control character U+001B"},
	} {
		assert.ErrorContains(t, new(q.Answers).Set(c.key, c.value), c.why, c.value)
	}
}
