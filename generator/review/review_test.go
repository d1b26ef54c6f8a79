package review

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/jba/templatecheck"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/internal/rules"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// orders gives the example with each KEY=VALUE set.
func orders(t *testing.T, sets ...string) *Version {
	answers := workloadtest.Example(t, "orders-cdc")
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		require.NoError(t, answers.Set(q.Key(key), value))
	}
	d := design.Derive(answers)
	return &Version{D: d, Record: record.For(plan.Build(d, settings.For(d), rules.Check(d)))}
}

func changed(before, after *Version) Pipeline {
	return Pipeline{Dir: "orders", Before: before, After: after, Changes: change.Between(before.D.Past(), after.D)}
}

var (
	codeSpan = regexp.MustCompile(`(?s)<code>.*?</code>`)
	tag      = regexp.MustCompile(`<[^>]*>`)
)

func toHTML(t require.TestingT, markdown string) string {
	var out strings.Builder
	require.NoError(t, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &out))
	return out.String()
}

func TestPassagesNameOnlyFieldsAndPassagesThatExist(t *testing.T) {
	// The check follows each {{template}} from these.
	for name, data := range map[string]any{"title": request{}, "body": request{}, "pipeline": Pipeline{}, "absent": Pipeline{}} {
		assert.NoError(t, templatecheck.CheckText(passages().Lookup(name), data), name)
	}
}

func TestSay(t *testing.T) {
	for text, want := range map[string]string{
		"Ask @ada (or @acme/data).":       "Ask `@ada` (or `@acme/data`).",
		"Fixes #12, !3, ~bug and GH-4":    "Fixes `#12`, `!3`, `~bug` and `GH-4`",
		"/close now":                      "`/close` now",
		"See https://code.test/a/b/1 :x:": "See `https://code.test/a/b/1` `:x:`",
		"50% of C# jobs, and/or 5 & 6!":   `50% of C# jobs, and/or 5 \& 6!`,
	} {
		assert.Equal(t, want, say(text))
	}
	assert.Equal(t, "`a @b` `@c` `` `@d ``", quiet("`a @b`@c`` `@d ``"))
}

func TestSayShowsTheTextAndNothingActs(t *testing.T) {
	pieces := []string{"@ada", "#1", "!2", "&#64;", "`", "``", "\\", "*", "_", "~", "[a](b)", "<b>", "<!--", " ", " ", "\n", "é", "(", ")", ".", `"`, "https://a.test", "- [x] "}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		page := toHTML(t, say(text))
		outside := strings.NewReplacer("<p>", "", "</p>", "").Replace(codeSpan.ReplaceAllString(page, " "))
		require.NotContains(t, outside, "<")
		require.NotRegexp(t, `@|[#!]\d`, html.UnescapeString(outside))
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		require.Equal(t, squeeze(text), squeeze(html.UnescapeString(tag.ReplaceAllString(page, ""))))
	})
}

func TestUsersTextDoesNothing(t *testing.T) {
	const text = `"/close @all | fixes #1 <img src=x> ` + "`" + ` [a](b)\n/merge\n- [x] done\n<!-- hudigen:end 00 -->"`
	after := orders(t, "table.description="+text, "table.owner=fixes #1", "source.name=@topic`#1", "accept.reads-stale="+text,
		"overrides.table_type={value: COPY_ON_WRITE, reason: "+text+"}", "operations.other_writers=[{name: '@job #1', does: delete}]")
	after.D.Rewrites = []design.Rewrite{{Decision: "table type", Reason: text}}
	for _, p := range []Pipeline{{Dir: "@team/#1", After: after}, changed(orders(t), after)} {
		written := Write([]Pipeline{p}, []string{"@file"})
		require.Contains(t, written.Body, "@all")
		outside := codeSpan.ReplaceAllString(toHTML(t, written.Body), "")
		assert.NotRegexp(t, `@|#1|<img|<a |checked=`, outside+written.Title)
		assert.NotRegexp(t, `(?m)^/|fixes #`, written.Body)
		once := written.Over(Text{})
		assert.Equal(t, once, written.Over(once))
	}
}

func TestADifferenceRepeatsNothing(t *testing.T) {
	before := orders(t)
	columns := strings.NewReplacer("total_cents, type: bigint", "total, type: double").Replace(before.D.Given.Text(q.KeyColumns))
	text := Write([]Pipeline{changed(before, orders(t, "ingest.every=15m", "columns="+columns, "reads.engines=[spark, trino, delta]", "reads.oldest_hudi=1.2", "overrides.table_type={value: MERGE_ON_READ, reason: Kept.}"))}, nil)

	assert.Equal(t, "Change the lookback of orders-cdc", text.Title)
	for _, want := range []string{
		"the table needs no migration", "| Lookback | `41h` | `48h` | the cadence is now 15m |",
		"| `columns`: `total` | not given | `double` |", "| `columns`: `total_cents` | `bigint` | not given |",
		"### New open questions", "- **Open warning `xtable-needs-cow`",
	} {
		assert.Contains(t, text.Body, want)
	}
	assert.NotRegexp(t, `\[ \]|order_id|replica-identity|assumptions`, text.Body)
}

func TestAOneWayChangeWithNoRecord(t *testing.T) {
	text := Write([]Pipeline{changed(orders(t), orders(t, "records.key=customer_id"))}, nil)
	assert.Contains(t, text.Body, "- [ ] **Record key**: from `order_id` to `customer_id`")
	assert.Contains(t, text.Body, "No reason is recorded")
	assert.NotContains(t, text.Body, "has the steps")
}

func TestManyPipelinesFitGitHub(t *testing.T) {
	var pipelines []Pipeline
	v := orders(t)
	for i := range 100 {
		pipelines = append(pipelines, Pipeline{Dir: fmt.Sprint("orders-", i), After: v})
	}
	text := Write(pipelines, nil).Over(Text{})
	assert.Less(t, len(text.Body), 60_000)
	assert.Less(t, len(text.Title), 255)
	assert.Contains(t, text.Body, fmt.Sprintf("no room here for %d more pipelines", 100-strings.Count(text.Body, "a new table, ")))
}
