package questionnaire

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// savings are the ways in which editors, browsers and fingers change a file without changing what it says.
// One that is kept comes back from Update as it went in.
var savings = map[string]struct {
	kept bool
	save func(string) string
}{
	"BOM":                  {true, func(s string) string { return "\ufeff" + s }},
	"CRLF":                 {true, swap(`\n`, "\r\n")},
	"CR":                   {true, swap(`\n`, "\r")},
	"UTF-16BE":             {true, inUTF16(unicode.BigEndian)},
	"UTF-16LE with CRLF":   {true, func(s string) string { return inUTF16(unicode.LittleEndian)(swap(`\n`, "\r\n")(s)) }},
	"document markers":     {true, func(s string) string { return "---\n" + s + "...\n" }},
	"an indented whole":    {true, swap(`(?m)^(.)`, "  $1")},
	"a space before colon": {true, swap(`(?m)^(stage|source|  kind):`, "$1 :")},
	"capital keys": {true, func(s string) string {
		return regexp.MustCompile(`(?m)^(source|stage|  kind):`).ReplaceAllStringFunc(s, strings.ToUpper)
	}},
	"a tab after colon":  {true, swap(`(?m)^(stage|  kind): `, "$1:\t")},
	"stray blanks":       {true, swap(`(?m)^(source:|  kind: .*)$`, "$1 \t ")},
	"no last line end":   {false, strings.TrimSpace},
	"a line of blanks":   {false, swap(`(?m)^(source:)`, "\t\n \u00a0\n$1\n\t# from\n\t")},
	"tabs that indent":   {false, func(s string) string { return indentedWith(s, "\t") }},
	"hard indentation":   {false, func(s string) string { return indentedWith(s, "\u00a0\u00a0") }},
	"HTML's indentation": {false, func(s string) string { return indentedWith(s, "\u00a0 ") }},
	"hard after marks":   {false, swap(`(?m)(^ *\w+:|- \{name:|, type:) `, "$1\u00a0")},
	"hard after a dash":  {false, swap(`(?m)^( *-) `, "$1\u00a0")},
	"hard at line ends":  {false, swap(`(?m)^(\w.*|  - .*|  owner.*)$`, "$1\u00a0")},
}

func swap(pattern, with string) func(string) string {
	return func(s string) string { return regexp.MustCompile(pattern).ReplaceAllString(s, with) }
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
}

// indentedWith replaces up to two levels of indentation, which is where the examples' blocks of text start.
func indentedWith(s, level string) string {
	return swap(`(?m)^  `, level)(swap(`(?m)^    `, level+level)(s))
}

func TestEveryExampleReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, example := range Examples() {
		data, err := Example(example)
		require.NoError(t, err)
		want, changed := parsed(t, string(data)), parsed(t, string(data))
		require.NoError(t, changed.Set(KeySizeNow, "77GB"))
		updated, err := changed.Update("a.yaml", data)
		require.NoError(t, err)
		for name, c := range savings {
			t.Run(example+"/"+name, func(t *testing.T) {
				saved := c.save(string(data))
				require.NotEqual(t, string(data), saved)
				assert.Equal(t, string(want.Marshal()), string(parsed(t, saved).Marshal()))

				got, err := changed.Update("a.yaml", []byte(saved))
				require.NoError(t, err)
				assert.Equal(t, string(changed.Marshal()), string(parsed(t, string(got)).Marshal()))
				if c.kept {
					assert.Equal(t, c.save(string(updated)), string(got))
				} else {
					assert.Equal(t, strings.Count(saved, "#"), strings.Count(string(got), "#"), "comments")
				}
			})
		}
	}
}

func TestBlanksWithinTextStay(t *testing.T) {
	const block = "a:\u00a0b\n\u00a0c\u00a0\n\td\n\t\n- \u00a0[e,\u00a0f]\n"
	a := parsed(t, "notes:\u00a0|\n  "+strings.ReplaceAll(strings.TrimSuffix(block, "\n"), "\n", "\n  ")+"\n"+
		"table:\n\u00a0\u00a0name: orders\n  owner: Note\u00a0:\u00a0x\u00a0#1\n  description: \"\u00a0a\u00a0\"\u00a0# why\n"+
		"columns: [{name: a,\u00a0type:\u00a0int, comment: 'x,\u00a0y:\u00a0z'}]\n")
	assert.Equal(t, block, a.Notes)
	assert.Equal(t, Table{Name: "orders", Owner: "Note\u00a0:\u00a0x\u00a0#1", Description: "\u00a0a\u00a0"}, a.Table)
	assert.Equal(t, "x,\u00a0y:\u00a0z", a.Columns[0].Comment)
}

func TestOtherSpellings(t *testing.T) {
	for _, c := range []struct {
		key       Key
		want      string
		spellings []string
	}{
		{KeyDecided, "2026-03-31", []string{
			"2026/3/31", "20260331", "31/03/2026", "3/31/2026", "31.03.2026", "31-MAR-2026", "March 31st, 2026", "Tuesday, 31 March 2026", "31\u00a0Mar.\u00a02026",
			"2026-03-31T23:30:00-08:00", "2026-03-31T10:00:00.5Z", "2026-03-31 10:00:00", "3/31/2026 1:05 PM", "2026年3月31日",
		}},
		{KeyDecided, "2026-03-03", []string{"03/03/2026"}},
		{KeyIngestEvery, "90m", []string{"PT1H30M", "pt90m", "01:30:00", "1 hour, 30 minutes", "1 Hour and 30 mins", "every 90\u00a0min", "5400000ms", "1.5 h"}},
		{KeyIngestEvery, "1d", []string{"P1D", "@daily", "Every day", "86,400s"}},
		{KeySizeHistory, "30d", []string{"P1M", "1 month"}},
		{KeySizeNow, "1.5TB", []string{"1.5\u00a0TB", "1\u202f536 GB", "1.5 tebibytes", "1.5Ti", "+1.50TB", "1.572.864 MB"}},
		{KeySizeRecordsNow, "1.2M", []string{"1.200.000", "1'200'000", "12,00,000", "1 200 000", "1.2 Mio", "1.2E+06"}},
		{KeyRecordsMutable, "true", []string{"YES", "On", "1", "\u200btrue\r"}},
		{KeyRecordsMutable, "false", []string{"No", "0", "F"}},
		{KeyRuntimePlatform, "emr-serverless", []string{"EMR Serverless", "emrServerless", "EMR\u00a0Serverless"}},
		{KeyReadsEngines, "[spark, trino]", []string{"Spark; Trino", "spark, trino,", "[\u00a0spark,\u00a0trino\u00a0]"}},
		{KeySourceTransform, `"SELECT a\nFROM <SRC>"`, []string{"\ufeffSELECT a\r\nFROM <SRC>\r", `"SELECT a\r\nFROM <SRC>"`}},
		{KeyColumns, "[{name: a, type: 'decimal(9,2)'}]", []string{"a\u00a0NUMERIC ( 9,\t2 );\r\n", `{"Name": " a", "TYPE": "Decimal(9, 2)", "nullable": "Yes"}`}},
	} {
		for _, spelling := range c.spellings {
			var a Answers
			if assert.NoError(t, a.Set(c.key, spelling)) {
				assert.Equal(t, c.want, a.Text(c.key), spelling)
			}
		}
	}
}

func TestOtherSpellingsOfKeys(t *testing.T) {
	a := parsed(t, "Records: {lateBy: 1d, Key Order: random}\noverrides.TableType: {Value: x, reason: y}\naccept.Reads_Stale: z\ntable.tags.Cost_Centre: 7")
	assert.Equal(t, []Key{"table.tags.Cost_Centre", KeyRecordsLateBy, KeyRecordsKeyOrder, "overrides.table_type", "accept.reads-stale"}, a.Changed(Answers{}))
}

func TestMergeKeys(t *testing.T) {
	a := parsed(t, "columns:\n- &money {name: net, type: bigint, comment: Cents}\n- {<<: *money, name: gross}")
	assert.Equal(t, "[{name: net, type: bigint, comment: Cents}, {name: gross, type: bigint, comment: Cents}]", a.Text(KeyColumns))
}

func TestWhatIsAmbiguousIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"size.now: 400":                    `a.yaml:2: size.now: "400" is ambiguous: a table's size needs a unit. Fix: write it like 500GB`,
		"decided: 01/02/2026":              `a.yaml:2: decided: "01/02/2026" is ambiguous: it may be 2026-02-01 or 2026-01-02. Fix: write it as YYYY-MM-DD.`,
		"decided: 31/03/26":                "not a date with a clear year",
		"decided: 2026-02-30":              "not a date",
		"size.records_now: 5.000":          `a.yaml:2: size.records_now: "5.000" is ambiguous: a point marks decimals`,
		"records.bytes: 1.234":             `a.yaml:2: records.bytes: "1.234" is ambiguous`,
		"ingest.every: 1:30":               `a.yaml:2: ingest.every: "1:30" is ambiguous: it may be hours and minutes, or minutes and seconds.`,
		"STAGE: prototype":                 "a.yaml:2: stage: the key is given twice, first on line 1. Fix: remove one.",
		"---\nengine: spark":               "a.yaml:2: a second document starts here. Fix: keep one",
		"notes: caf\xe9":                   "a.yaml:2: not valid YAML or JSON",
		"size:\n  now: 1TB\n\thistory: 1d": "a.yaml:4: not valid YAML or JSON: a tab indents this line, and spaces indent others. Fix: indent with spaces only.",
		"overrides.index: {value: a, reason: b}\noverrides.index.value: c": "a.yaml:3: overrides.index.value: the key is given twice, first on line 2.",
	} {
		_, err := Parse("a.yaml", []byte("stage: scale\n"+text))
		assert.ErrorContains(t, err, want)
	}
}

// numbered gives count copies of a text, each with its number in place of %d.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{
		"more than 300000 lines":                         strings.Repeat("\n", 300_001),
		"more than 300000 values":                        "{" + strings.Repeat("a,", 150_000) + "}",
		"the key is longer than 1000 bytes":              strings.Repeat("k", 1001) + ": v",
		"the map has more than 1000 entries":             numbered("k%d: v\n", 1001),
		"properties has more than 1000":                  "properties:\n  a: {" + numbered("k%d: v, ", 1000) + "}\n  b: v",
		"the list has more than 1000 items":              "records.key: " + numbered("c%d, ", 1001),
		"the list has more than 25000 items":             "columns:\n" + strings.Repeat("- a\n", 25_001),
		"more than 25000 columns":                        "columns: " + numbered("c%d int, ", 25_001),
		"100000 columns and nested fields":               "columns:\n- {name: a, type: &t 'struct<" + numbered("f%d int,", 9000) + "z int>'}\n" + numbered("- {name: c%d, type: *t}\n", 11),
		"nested more than 50 deep":                       "columns: a " + strings.Repeat("array<", 100_000),
		"is nested more than 50 deep. Fix: write a name": "source.cursor: " + strings.Repeat("a.", 51) + "a",
		"longer than 1000 characters":                    "source.cursor: " + strings.Repeat("c", 1001),
		"a.yaml:101: reading stopped here":               numbered("k%d: v\n", 500),
	} {
		_, err := Parse("a.yaml", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestAnswersThatCouldNotBeReadBackAreNotStorable(t *testing.T) {
	var a Answers
	require.NoError(t, a.Set(KeyNotes, strings.Repeat(",", 100_000)))
	require.NoError(t, a.Storable())
	require.NoError(t, a.Set(KeyTableDescription, strings.Repeat(",", 100_000)))
	assert.ErrorContains(t, a.Storable(), "cannot be stored")
}

func TestALongListIsStoredAsAShortOneIs(t *testing.T) {
	stored := "version: 1\ntable:\n  name: t\n  columns:\n" + numbered("    - {name: c%d, type: int}\n", 45) + "engine: flink\n"
	assert.Equal(t, stored, string(parsed(t, stored).Marshal()))
}

func TestNullRemovesAnAnswer(t *testing.T) {
	a := parsed(t, "{stage: scale, size.now: 1TB, agreed.engine: flink, columns: a int, accept: {x: a, z: b}, overrides.index: {value: a, reason: b}}")
	for _, pair := range []string{"Size.Now=null", "engine= ~", "columns=NULL", "accept.x=null", "overrides.index=null", "agreed.stage=null", "notes=null", `records.key="null"`} {
		require.NoError(t, a.Apply(pair))
	}
	assert.Equal(t, "version: 1\nnotes: \"null\"\nstage: scale\nrecords:\n  key: [\"null\"]\naccept:\n  z: b\n", string(a.Marshal()))
	require.ErrorContains(t, a.Apply("accept.y=null"), "no such entry")
	require.ErrorContains(t, a.Apply("size.now="), "or null to remove the answer")
	assert.ErrorContains(t, a.Apply("stage"), "not KEY=VALUE")
}
