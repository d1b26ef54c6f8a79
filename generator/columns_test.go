package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// withColumns opens, under the lock of a table with one list of columns, the same answers with another.
func withColumns(t *testing.T, style, before, after string) (earlier *generator.Result, later *generator.Regeneration) {
	t.Helper()
	answers, err := q.Parse("answers", []byte(`{name: a, decided: 2026-01-01, stage: prototype, source: {kind: files, format: parquet},
ingest: {mode: scheduled, every: 1h, style: `+style+`}, records: {mutable: true, key: [k], ordering: [o]}, operations: {other_writers: []}}`))
	require.NoError(t, err)
	set := func(columns string) {
		for _, name := range []string{"k", "o"} {
			if !strings.HasPrefix(columns, name+" ") {
				columns += ", " + name + " int not null"
			}
		}
		require.NoError(t, answers.Set(q.KeyColumns, fmt.Sprintf("%q", columns)))
	}
	set(before)
	earlier, err = generator.Derive(answers.Clone(), nil)
	require.NoError(t, err)
	set(after)
	return earlier, regenerated(t, answers, lockOf(t, earlier))
}

func TestVerdictsOnColumns(t *testing.T) {
	for _, c := range [][4]string{
		{"code", "a int comment 'x'", "a int comment 'y'", ""},
		{"code", "a struct<b:int comment 'x'>", "a struct<b:int comment 'y'>", ""},
		{"code", "a int, b int", "b int, a int", "reordered: the columns"},
		{"code", "a decimal(9,2)", "a decimal(10,3)", "widened: a (decimal(9,2) to decimal(10,3))"},
		{"code", "a decimal(9,2)", "a decimal(9,3)", "narrowed: a (decimal(9,2) to decimal(9,3))"},
		{"code", "a bigint", "a double", "rounded: a (bigint to double)"},
		{"code", "a timestamp", "a timestamp_ntz", "incompatible: a (timestamp to timestamp_ntz)"},
		{"code", "a int, b int", "a int, c int", "renamed: b to c"},
		{"code", "a int, b int", "a int, c date", "added: c (date); dropped: b (int)"},
		{"code", "a array<struct<b:int,c:int>>", "a array<struct<b:int,c:int,d:date>>", "added: a.d (date)"},
		{"code", "a map<string,int>", "a map<string,bigint>", "retyped within: a (map<string,int> to map<string,bigint>)"},
		{"code", "a array<smallint>", "a array<int>", "widened: a (array<smallint> to array<int>)"},
		{"code", "k int", "k string", "retyped key or partition: k (int to string)"},
		{"code", "o int", "o double", "retyped ordering: o (int to double)"},
		{"code", "a int not null", "a int", "now nullable: a"},
		{"sql", "a int", "a int, b int", "added: b (int)"},
		{"sql", "a float", "a double", "retyped under Spark SQL: a (float to double)"},
	} {
		_, later := withColumns(t, c[0], c[1], c[2])
		changes, unjudged := later.Columns, later.Unjudged
		var got []string
		for _, change := range changes {
			got = append(got, change.Name+": "+change.List())
		}
		assert.Equal(t, c[3], strings.Join(got, "; "), "%s to %s", c[1], c[2])
		assert.Empty(t, unjudged)
	}
}

func TestThePullRequestHasTheVerdicts(t *testing.T) {
	earlier, later := withColumns(t, "code", "a int, b date", "a bigint")
	body := func() string {
		text := generator.Review([]generator.Proposal{{Dir: "a", Before: earlier, After: later.Result}}, nil)
		return text.Body
	}
	assert.Contains(t, body(), "the new columns break the table or its readers")
	assert.Regexp(t, "(?s)\\[ \\] \\*\\*Columns dropped\\*\\*: `b \\(date\\)`.*No reason is recorded.*Widened \\| `a \\(int to bigint\\)`", body())
	later.Result.AllowRewrite("Nothing reads b")
	assert.Contains(t, body(), "The team's reason: Nothing reads b")
}
