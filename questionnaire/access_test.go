package questionnaire

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/questionnaire/column"
)

func TestSetAndText(t *testing.T) {
	for _, c := range []struct{ key, value, text string }{
		{"stage", "Scale", "scale"},
		{"reads.oldest_hudi", "1.0", "1.0"},
		{"records.key", "a, b", "[a, b]"},
		{"records.ordering", "[]", "[]"},
		{"records.bytes", "400", "400"},
		{"reads.engines", "Trino", "[trino]"},
		{"notes", `[a]: b # c`, `[a]: b # c`},
		{"notes", `"two\nlines"`, `"two\nlines"`},
		{"notes", `"Big" and "small"`, `"Big" and "small"`},
		{"notes", `null`, `null`},
		{"table.owner", "", ""},
		{"columns", `"id" long not null, p dec(9,2)`, "[{name: id, type: bigint, nullable: false}, {name: p, type: 'decimal(9,2)'}]"},
		{"partition.by", "{column: c, values: 1k}", "[{column: c, values: 1000}]"},
		{"table.tags.Cost.Centre", "{7}", "{7}"},
		{"properties.hoodie.Some.key", "a,b", "a,b"},
		{"properties", "{hoodie: {a: 1}}", `{hoodie.a: "1"}`},
		{"accept.reads-stale", "Fine: dashboards", "Fine: dashboards"},
		{"overrides.index", "{value: BLOOM, reason: r}", "{value: BLOOM, reason: r}"},
	} {
		var a Answers
		require.NoError(t, a.Set(Key(c.key), c.value), c.key)
		assert.Equal(t, c.text, a.Text(Key(c.key)))
	}
}

func TestAFailedSetChangesNothing(t *testing.T) {
	a := parsed(t, "stage: scale\ntable: {owner: x}")
	before := a.Clone()
	for _, c := range []struct{ key, value, want string }{
		{"stage", "", "stage: the value is empty"},
		{"stag", "scale", "Fix: write stage"},
		{"table", "{owner: y, name: 1x}", "not an identifier"},
		{"records.key", "[a, a]", "twice"},
		{"records.key", "[a", "not valid YAML"},
		{"reads.engines", "[]", "empty"},
		{"ingest.every", "0", "more than zero"},
		{"size.projected", "40B", "too few for a table"},
		{"source.class", "com.1x", "Java class"},
		{"notes", "a\x00", "control character"},
		{"source.name", "a\x1b[2J", "control character"},
		{"notes", "\xff", "UTF-8"},
		{"accept.x", " ", "reason"},
		{"overrides.index.why", "x", "not a part"},
		{"properties.", "x", "needs a name"},
		{"agreed.agreed.stage", "scale", "unknown key"},
	} {
		assert.ErrorContains(t, a.Set(Key(c.key), c.value), c.want, c.key)
		assert.Equal(t, before, a)
	}
}

func TestAnOverrideInTwoParts(t *testing.T) {
	var a Answers
	require.NoError(t, a.Set("overrides.index.reason", "keys: they grow"))
	_, err := Validate(a, fixed{}, nil)
	require.EqualError(t, err, "overrides.index: an override needs a value. Fix: also set overrides.index.value.")
	require.NoError(t, a.Set("overrides.index.value", "BLOOM"))
	assert.Equal(t, map[DecisionName]Override{DecideIndex: {"BLOOM", "keys: they grow"}}, a.Overrides)
	a.Clear("overrides.index")
	assert.False(t, a.Has(KeyOverrides))
	assert.Nil(t, a.Overrides)
}

func TestCloneSharesNothing(t *testing.T) {
	a := parsed(t, "columns: a array<int>\nrecords.key: a\ntable.tags.x: y\npartition.by: [{column: a, grain: day}]")
	want, b := string(a.Marshal()), a.Clone()
	assert.Equal(t, a, b)
	b.Columns[0].Type.Element.Kind, b.Records.Key[0], b.Table.Tags["x"], b.Partition.By.Levels[0].Column = column.Date, "b", "z", "b"
	b.Clear(KeyRecordsKey)
	assert.Equal(t, want, string(a.Marshal()))
}

func TestCheckName(t *testing.T) {
	for _, name := range []string{"orders-cdc", "2024.Sales_v2", "console"} {
		assert.NoError(t, CheckName(name))
	}
	for _, name := range []string{"", "-x", ".git", "a/b", "a b", "a..b", "a.", "a.lock", "nul", "COM1.x", "a\n", strings.Repeat("a", 101)} {
		assert.Error(t, CheckName(name), name)
	}
}

func oddText(r *rand.Rand) string {
	pieces := []string{
		"word", " ", "  ", "\n", "\n\n", "\t", `"`, "'", `\`, "#", " #", ": ", ":", "- ", "? ", "|", ">", "{{", "}", "[", "]", ",", "*/", "&a", "*a", "!", "%", "@",
		"`", "$(x)", "---", "...", "null", "~", "yes", "1.0", "0x1F", "<<", "=", "é", "表", "😀", "\u00a0", "\u2028", "\u2029", "\ufeff", "\ufffd", "\uffff",
	}
	text := ""
	for range 1 + r.IntN(6) {
		text += pieces[r.IntN(len(pieces))]
	}
	if strings.TrimSpace(text) == "" {
		return text + "x"
	}
	return text
}

func randomAnswers(t *testing.T, r *rand.Rand) Answers {
	var a Answers
	set := func(key Key, value string) {
		if r.IntN(4) == 0 {
			key = "agreed." + key
		}
		require.NoError(t, a.Set(key, value), value)
	}
	odd := func() string { return strconv.Quote(oddText(r)) }
	for _, q := range Questions {
		if len(q.Choices) > 0 && r.IntN(3) == 0 {
			set(q.Key, q.Choices[r.IntN(len(q.Choices))].Value)
		}
	}
	for _, key := range []Key{KeyNotes, KeyTableDescription, KeyTableOwner, KeySourceTransform, "accept.some-id", "properties.a.b"} {
		text := oddText(r)
		set(key, strconv.Quote(text))
		q, entry := Find(key)
		require.Equal(t, text, q.write(&a, entry).Value)
	}
	if name := oddText(r); IsEntryName(name) {
		set(KeyTableTags.Entry(name), odd())
	}
	set(KeyColumns, "[{name: 'null', type: 'struct<a:decimal(9,2)>', comment: "+odd()+"}, {name: y, type: int, nullable: no}]")
	set(KeyRecordsKey, "['null', y, 'True']")
	set(KeyRecordsDeleteWhen, "{column: op, equals: "+odd()+"}")
	set("overrides.index", "{value: BLOOM, reason: "+odd()+"}")
	set(KeySizeNow, strconv.FormatInt(1024+r.Int64N(1<<(11+r.IntN(50))), 10)+" bytes")
	set(KeySizeRecordsNow, strconv.FormatInt(r.Int64N(1<<(1+r.IntN(60))), 10))
	return a
}

func unplaced(a Answers) Answers {
	a = a.Clone()
	a.file = ""
	for key, origin := range a.origins {
		a.origins[key] = Origin{Agreed: origin.Agreed}
	}
	return a
}

func TestAnyAnswersSurviveTheFileAndText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a := randomAnswers(t, r)
		file := string(a.Marshal())
		back := parsed(t, file)
		require.Equal(t, unplaced(a), unplaced(back), file)
		require.Equal(t, file, string(back.Marshal()))
		for key := range a.origins {
			var b Answers
			require.NotContains(t, a.Text(key), "\n")
			require.NoError(t, b.Set(key, a.Text(key)), a.Text(key))
			require.Equal(t, a.Text(key), b.Text(key))
		}
	}
}

func TestEveryQuestionIsWellDefined(t *testing.T) {
	for _, q := range Questions {
		assert.NotEmpty(t, q.Label, q.Key)
		assert.NotEmpty(t, q.Help, q.Key)
		if q.Prompt != "" {
			assert.LessOrEqual(t, len(q.Prompt), 77, "%s fits a line", q.Key)
		}
		for _, c := range q.Choices {
			assert.NoError(t, new(Answers).Set(q.Key, c.Value))
		}
	}
	assert.Equal(t, KeyVersion, Keys()[0])
}
