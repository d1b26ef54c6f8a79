package render

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/util"

	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/rules"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const documentedRecord = "docs/adr/hudi-orders.md"

var documentedAnswers = []string{
	"name=orders", "decided=2030-01-31", "stage=production", "storage=s3", "source.kind=kafka", "source.format=json", "source.name=shop.orders",
	"columns=id bigint not null, op string, day date not null, changed timestamp not null",
	"ingest.mode=continuous", "ingest.every=5m", "records.mutable=true", "records.key=id", "records.ordering=changed",
	"size.projected=2TB", "size.records_projected=4B", "reads.engines=[spark, trino]", "reads.oldest_hudi=1.2", "reads.filters=day", "partition.stable=true",
	"operations.experience=some", "operations.other_writers=[]",
}

func documentedDesign(t testing.TB, more ...string) *design.Design {
	t.Helper()
	var answers q.Answers
	for _, set := range slices.Concat(documentedAnswers, more) {
		key, value, _ := strings.Cut(set, "=")
		require.NoError(t, answers.Set(q.Key(key), value))
	}
	d := design.Derive(answers)
	require.Empty(t, d.Conflicts)
	return d
}

func documentsOf(t testing.TB, d *design.Design) map[string]string {
	t.Helper()
	files, err := Files(plan.Build(d, settings.For(d), rules.Check(d)))
	require.NoError(t, err)
	texts := map[string]string{}
	for _, f := range files {
		texts[f.Path] = string(f.Data)
	}
	return texts
}

func markdownAsHTML(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Convert([]byte(text), &out))
	return out.String()
}

func fencedIn(text, language string) string {
	_, after, _ := strings.Cut(text, "```"+language+"\n")
	inside, _, _ := strings.Cut(after, "\n```")
	return inside
}

func TestRecordHasThirteenSectionsInOrder(t *testing.T) {
	want := []string{
		"Workload summary", "Confirmed facts", "Agreed defaults and assumptions", "Architecture", "Key decisions", "One-way decisions",
		"Alternatives considered", "Consequences", "Configuration and submit command", "Operating playbook", "Risks", "Revisit conditions", "Open questions",
	}
	for archetype, more := range map[design.Archetype][]string{design.Fact: nil, design.Dimension: {"partition.by=[]"}, design.Event: {"records.mutable=false"}} {
		d := documentedDesign(t, more...)
		require.Equal(t, archetype, d.Archetype)
		text := documentsOf(t, d)[documentedRecord]
		headings := regexp.MustCompile(`(?m)^## (.*)\n\n(.{3})`).FindAllStringSubmatch(text, -1)
		require.Len(t, headings, len(want))
		for i, heading := range headings {
			assert.Equal(t, fmt.Sprintf("%d. %s", i+1, want[i]), heading[1])
		}
		assert.Regexp(t, `(?s)\*\*Record key\*\*.*What could go wrong.*What it costs.*\n## 1\. `, text, "the first page")
		assert.NotRegexp(t, "%!|<no value>|\n\n\n", text)
		for _, link := range regexp.MustCompile(`\]\(#([^)]*)\)`).FindAllStringSubmatch(text, -1) {
			assert.Regexp(t, `(?mi)^#+ `+strings.ReplaceAll(link[1], "-", `\.?[ -]`)+`$`, text)
		}
	}
}

func TestEachFindingIsInItsSections(t *testing.T) {
	d := documentedDesign(t, "records.deletes=hard", "records.delete_when={column: op, equals: D}",
		"operations.other_writers=[{name: backfill, does: upsert}]", "accept.reads-stale=Dashboards may lag.", "accept.deletes-beside-the-job=It does.")
	texts := documentsOf(t, d)
	sections := strings.Split(texts[documentedRecord], "\n## ")
	for id, want := range map[string][]int{
		"reads-stale": {0, 11}, "deletes-beside-the-job": {0, 11}, "compaction-io-cap": {8}, "concurrent-insert-duplicates": {0, 11, 13},
	} {
		for number, section := range sections {
			assert.Equal(t, slices.Contains(want, number), strings.Contains(section, id), "%s in section %d", id, number)
		}
	}
	assert.Regexp(t, `- \[ \] \*\*backfill\*\*.*bin/submit.sh --backfill`, texts["docs/launch.md"])
	assert.Regexp(t, `- \[ \] \*\*backfill\*\*.*conf/all-writers.properties`,
		documentsOf(t, documentedDesign(t, "operations.other_writers=[{name: backfill, does: upsert}]"))["docs/launch.md"])
}

func TestUsersTextStaysText(t *testing.T) {
	saying := func(text string) map[string]string {
		whole, line := strconv.Quote(text), strconv.Quote(strings.Join(strings.Fields(text), " "))
		return documentsOf(t, documentedDesign(t,
			"table.description="+whole, "table.owner="+line, "table.tags={team: "+line+"}", "accept.reads-stale="+whole,
			"overrides.index={value: SIMPLE, reason: "+whole+"}", "operations.other_writers=[{name: "+line+", does: upsert}]",
			"records.deletes=soft", "records.delete_when={column: op, equals: "+line+"}",
			"columns=[{name: id, type: bigint, nullable: false, comment: "+line+"}, {name: op, type: string}, {name: day, type: date}, {name: changed, type: bigint}]"))
	}
	tags := regexp.MustCompile(`<[^>]*>`)
	plain := saying("plain")
	for _, odd := range []string{
		"# heading", "1. item", "- [x] a | b", "> quote\n\n## 14. More\n---", "**bold** _it_ ~~gone~~ `code` ```", "[link](x) ![image](x) &amp;",
		`<b>tag</b> "] --> x["`, `back\slash\| $x$ \`,
	} {
		texts := saying(odd)
		for _, path := range []string{documentedRecord, "README.md", "docs/launch.md"} {
			page := markdownAsHTML(t, texts[path])
			assert.Equal(t, tags.FindAllString(markdownAsHTML(t, plain[path]), -1), tags.FindAllString(page, -1), "%q changes the structure of %s", odd, path)
			assert.Contains(t, page, string(util.EscapeHTML([]byte(strings.Join(strings.Fields(odd), " ")))), path)
		}
		assert.Regexp(t, `(?m)^  other1\["([\w .,/'-]|#\d+;)+"\] -->\|"upsert"\| hudi$`, fencedIn(texts[documentedRecord], "mermaid"))
	}
}

func TestNotesAreTheTeamsOwnMarkdown(t *testing.T) {
	text := documentsOf(t, documentedDesign(t, `notes="### Ours\n\n- *kept*"`))[documentedRecord]
	assert.True(t, strings.HasSuffix(text, "\n\n### Ours\n\n- *kept*\n"))
}

func TestADerivedTableListsItsColumns(t *testing.T) {
	summary := func(transform string) string {
		d := workloadtest.Design(t, workloadtest.Events+"; name=orders; decided=2030-01-31; source.kind=hudi; -source.format; source.name=raw.things; "+transform)
		return strings.Split(documentsOf(t, d)[documentedRecord], "\n## ")[1]
	}
	assert.Contains(t, summary("source.transform=SELECT country AS land, amount * 2 AS twice FROM <SRC>"), "|---|\n| `land` | `string` | |\n| `twice` | left to the engine | |\n")
	assert.Contains(t, summary("source.transform=SELECT * FROM <SRC>"), "| `amount` | `decimal(10,2)` |")
	assert.Regexp(t, "(?s)`one`.*what further columns", summary("-columns; source.transform=SELECT *, 1 AS one FROM <SRC>"))
	assert.Contains(t, summary("-columns"), "each column of `raw.things`")
}

func TestQueriesAreThoseThatTheDesignSupports(t *testing.T) {
	queries := func(more ...string) string { return documentsOf(t, documentedDesign(t, more...))["sql/queries.sql"] }
	assert.Contains(t, queries(), "'read_optimized'")
	assert.Contains(t, queries(), "'latest_state'")
	assert.NotContains(t, queries(), "'cdc'")
	assert.Contains(t, queries("reads.patterns=changes"), "'cdc'")
	assert.NotRegexp(t, "read_optimized|hudi_table_changes|_hoodie_",
		queries("records.mutable=false", "overrides.meta_fields={value: drop, reason: Rows are tiny}"))
	assert.Contains(t, queries("records.deletes=soft", "records.delete_when={column: op, equals: D}"),
		"SELECT * FROM `orders` WHERE NOT (CAST(`op` AS STRING) <=> 'D') LIMIT 10;")
	assert.NotRegexp(t, `(?m)^--.*;`, queries(), "a script is split at its semicolons")

	for _, option := range regexp.MustCompile(`, '([a-z.]+\.[a-z]+)' '`).FindAllStringSubmatch(queries(), -1) {
		_, known := catalogue.Lookup(option[1])
		assert.True(t, known, option[1])
	}
}

func TestEachReaderIsToldItsTable(t *testing.T) {
	texts := documentsOf(t, documentedDesign(t, "reads.engines=[spark, flink, trino, hive, snowflake]", "reads.patterns=changes", "overrides.table_type={value: MERGE_ON_READ, reason: Tested.}"))
	for file, want := range map[string]string{
		"spark.conf": "Query default.orders.", "trino.properties": "Query default.orders_ro.", "hive.sql": "Query default.orders_rt.",
		"flink.properties": "by its path", "snowflake.sql": `ICEBERG TABLE "DEFAULT"."ORDERS"`,
	} {
		assert.Contains(t, strings.ReplaceAll(texts["conf/readers/"+file], "\n# ", " "), want)
	}

	options := regexp.MustCompile(`(?m)^([\w.-]+\.[\w-]+)=`).FindAllStringSubmatch(texts["conf/readers/flink.properties"], -1)
	require.NotEmpty(t, options)
	for _, option := range options {
		_, known := catalogue.Lookup(option[1])
		assert.True(t, known, option[1])
	}
}

func BenchmarkDocuments(b *testing.B) {
	d := documentedDesign(b)
	for b.Loop() {
		documentsOf(b, d)
	}
}

func TestDocumentsOfRandomWorkloadsHaveNoGaps(t *testing.T) {
	gap := regexp.MustCompile("%!|<no value>|\n\n\n|``  ``|[a-z] [.,]( |\n)|[a-z]{2}  [a-z]{2}|\\*\\*\\*\\*|\\|---\\|\n\n")
	random := rand.New(rand.NewPCG(3, 4))
	rendered := 0
	for range 400 {
		answers := workloadtest.RandomOverridden(random)
		d := design.Derive(answers)
		blocked := slices.ContainsFunc(rules.Check(d), func(f q.Finding) bool { return f.Severity == q.Error })
		if workloadtest.Validate(answers) != nil || blocked || len(d.Unsupported) > 0 || !d.AtLeast(q.Prototype) {
			continue
		}
		rendered++
		for path, text := range documentsOf(t, d) {
			if at := gap.FindStringIndex(text); at != nil && strings.HasSuffix(path, ".md") {
				require.Failf(t, "a gap in "+path, "%q in the documents of\n%s", text[max(0, at[0]-80):at[1]], answers.Marshal())
			}
		}
	}
	assert.Greater(t, rendered, 50)
}

// Trino does not start with a key that it does not know.
func TestTrinoGetsTheKeysOfItsVersion(t *testing.T) {
	for version, want := range map[string][]string{
		"": {"fs.native-s3.enabled"}, "457": nil, "458": {"fs.native-s3.enabled"}, "480": {"fs.native-s3.enabled"}, "481": {"fs.s3.enabled"},
	} {
		sets := []string{"storage=s3", "reads.engines=[trino]"}
		if version != "" {
			sets = append(sets, "reads.trino="+version)
		}
		catalog := documentsOf(t, documentedDesign(t, sets...))["conf/readers/trino.properties"]
		assert.Equal(t, want, regexp.MustCompile(`(?m)^fs\.[^=]*`).FindAllString(catalog, -1), version)
	}
}
