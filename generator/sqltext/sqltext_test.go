package sqltext

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, sql string) Query {
	t.Helper()
	q, err := Parse(sql, Spark)
	require.NoError(t, err, sql)
	return q
}

func TestParseRefuses(t *testing.T) {
	for sql, want := range map[string]string{
		"":                                  "does not start with SELECT",
		"-- SELECT * FROM <SRC>":            "does not start with SELECT",
		"DELETE FROM <SRC>":                 "does not start with SELECT",
		"SELECT * FROM <SRC>; SELECT 1":     "more than one statement",
		"SELECT (1 FROM <SRC>":              "parentheses",
		"SELECT 1) FROM (<SRC>":             "parentheses",
		"SELECT '<SRC>' FROM t /* <SRC> */": "never reads <SRC>",
		"SELECT '${HOME}' FROM <SRC>":       "variable other than",
		"SELECT *\nFROM <SRC> WHERE a = 'x": "line 2 never closes",
		"SELECT `a FROM <SRC>":              "line 1 never closes",
		"SELECT * FROM <SRC> /* a /* b */":  "never closes",
	} {
		q, err := Parse(sql, Spark)
		assert.ErrorContains(t, err, want, sql)
		assert.True(t, q.Empty(), sql)
	}
}

func TestOnlySparkEscapesWithABackslash(t *testing.T) {
	for sql, good := range map[string]Dialect{`SELECT 'a\'' FROM <SRC>`: Spark, `SELECT 'a\' FROM <SRC>`: Flink} {
		for _, dialect := range []Dialect{Spark, Flink} {
			_, err := Parse(sql, dialect)
			assert.Equal(t, dialect == good, err == nil, sql)
		}
	}
}

func TestText(t *testing.T) {
	for sql, want := range map[string]string{
		"  select a\n  from <SRC> ; -- done\n":              "select a\n  from src",
		"SELECT ';', '<SRC>' FROM <SRC> a, <SRC> b":         "SELECT ';', '<SRC>' FROM src a, src b",
		"WITH t AS (SELECT ')' FROM <SRC>) SELECT * FROM t": "WITH t AS (SELECT ')' FROM src) SELECT * FROM t",
	} {
		assert.Equal(t, want, parse(t, sql).Text("src"))
	}
}

func TestOneLine(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT a, -- it's first\n\tb/* x /* y */ */FROM <SRC>": "SELECT a, b FROM src",
		"SELECT /*+ BROADCAST(t) */ a FROM <SRC>":               "SELECT /*+ BROADCAST(t) */ a FROM src",
		"SELECT 'a b  c\nd', '--' FROM <SRC>":                   `SELECT 'a b \u0020c\u000Ad', '--' FROM src`,
		"SELECT '<SRC>' FROM <SRC>":                             `SELECT '\u003CSRC>' FROM src`,
		`SELECT r'\d  \' FROM <SRC>`:                            `SELECT '\\d \u0020\\' FROM src`,
	} {
		assert.Equal(t, want, parse(t, sql).OneLine("src"))
	}
}

func TestUsesRunDate(t *testing.T) {
	assert.True(t, parse(t, "SELECT * FROM <SRC> WHERE dt = '${RUN_DATE}'").UsesRunDate())
	assert.False(t, parse(t, "SELECT * -- not ${RUN_DATE}\nFROM <SRC>").UsesRunDate())
	assert.False(t, Query{}.UsesRunDate())
}

func TestTokensKeepNumbersNamesAndOperatorsWhole(t *testing.T) {
	var texts []string
	for _, token := range parse(t, "SELECT 1.5e-3BD,.5,t.2x,`a``b`<=>${RUN_DATE},x->1. /* no */FROM <SRC>").Tokens() {
		texts = append(texts, token.Value())
	}
	assert.Equal(t, "SELECT 1.5e-3BD , .5 , t . 2x , a`b <=> ${RUN_DATE} , x -> 1. FROM <SRC>", strings.Join(texts, " "))
}

func TestName(t *testing.T) {
	assert.Equal(t, "`select`", Name("select"))
	assert.Equal(t, "`a``b`", Name("a`b"))
}

func TestLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"": `''`, "é b": `'é b'`, `it's \`: `'it\'s \\'`, "${HOME}": `'\u0024{HOME}'`, "a\r\n": `'a\u000D\u000A'`, "<SRC>": `'\u003CSRC>'`,
	} {
		assert.Equal(t, want, Literal(text))
	}
}

func FuzzLiteralIsOneToken(f *testing.F) {
	for _, text := range []string{`' OR '1'='1`, `\'; --`, "a\n/*  ${X}", `\`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quoted := Literal(text)
		tokens, err := lex(quoted, Spark)
		require.NoError(t, err)
		require.Len(t, tokens, 1)
		assert.True(t, tokens[0].isLiteral())
		assert.Equal(t, quoted, strings.Join(strings.Fields(quoted), " "))
		assert.NotContains(t, quoted, "${")
	})
}
