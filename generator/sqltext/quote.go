package sqltext

import (
	"fmt"
	"strings"
	"unicode"
)

// Name quotes a column or table name for Spark or Flink. Every name is quoted,
// since each engine reserves other words.
func Name(name string) string {
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

// Literal quotes text for Spark SQL, on one line and safe from Spark's
// substitution of ${...}.
func Literal(text string) string {
	return "'" + protect(literalEscapes.Replace(text)) + "'"
}

var literalEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "${", `\u0024{`)

// protect writes as escapes whatever Hudi's streamer would change inside a
// literal: white space other than a single blank, and the source's placeholder.
func protect(text string) string {
	var b strings.Builder
	previous := rune(0)
	for i, r := range text {
		odd := (unicode.IsSpace(r) && (r != ' ' || previous == ' ')) || unicode.IsControl(r)
		if odd || strings.HasPrefix(text[i:], SourceMark) {
			fmt.Fprintf(&b, `\u%04X`, r)
		} else {
			b.WriteRune(r)
		}
		previous = r
	}
	return b.String()
}

// FlinkLiteral quotes text for Flink SQL, on one line, and safe from the submit script's filling in of ${NAME}.
func FlinkLiteral(text string) string {
	text = strings.ReplaceAll(text, "'", "''")
	odd := func(r rune) bool { return r == '$' || unicode.IsControl(r) }
	if !strings.ContainsFunc(text, odd) {
		return "'" + text + "'"
	}
	var b strings.Builder
	for _, r := range text {
		if odd(r) || r == '\\' {
			fmt.Fprintf(&b, `\%04X`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return "U&'" + b.String() + "'"
}
