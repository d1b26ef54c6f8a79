package sqltext

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var dialectCases = []struct {
	dialect      Dialect
	text, values string
}{
	{Spark, `'a\'b' r'\d' /* /* */ */ #x`, `a'b|\d|#|x`},
	{Flink, `'it''s' 'a\' 1.5`, `it's|a\|1.5`},
	{MySQL, "'a\\nb' # note\n\\connect x\n/* /* */ [a]", "a\nb|[|a|]"},
	{SQLite, "[a b] `c``d`", "a b|c`d"},
	{PostgreSQL, `'a\' E'\'' $f$ ; $f$ a$1 #`, `a\|'| ; |a$1|#`},
	{SQLServer, `[a]]b] #t`, `a]b|#|t`},
	{Script, "${db}_{{ env }}.t '\\n\\'' /*+ h */ -- note" + SoftBreak + "x", `${db}_{{ env }}|.|t|\n'| h |x`},
}

func TestEachDialectEndsItsOwnTokens(t *testing.T) {
	for _, c := range dialectCases {
		var values []string
		for _, token := range Code(c.text, c.dialect) {
			values = append(values, token.Value())
		}
		assert.Equal(t, c.values, strings.Join(values, "|"), c.text)
	}
}

func TestAnUnclosedQuoteIsBlamedOnTheLineWhereItOpens(t *testing.T) {
	_, err := Parse("SELECT 'a\nb'' FROM <SRC>", Flink)
	assert.ErrorContains(t, err, "line 1 never closes")
}

func FuzzTokensAddUpToTheText(f *testing.F) {
	for _, c := range dialectCases {
		f.Add(c.text)
		f.Add(c.text[:len(c.text)/2])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range dialectCases {
			var whole strings.Builder
			lexer := NewLexer(text, c.dialect)
			for token := lexer.Next(); token.Class != End; token = lexer.Next() {
				require.NotEmpty(t, token.Text)
				require.LessOrEqual(t, len(token.Value()), len(token.Text))
				whole.WriteString(token.Text)
			}
			require.Equal(t, text, whole.String())
		}
	})
}
