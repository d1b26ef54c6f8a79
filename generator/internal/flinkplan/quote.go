package flinkplan

import (
	"regexp"
	"strings"
	"unicode"

	"example.com/hudigen/generator/sqltext"
)

func names(columns []string) string {
	quoted := make([]string, len(columns))
	for i, name := range columns {
		quoted[i] = sqltext.Name(name)
	}
	return strings.Join(quoted, ", ")
}

// quotedOrComment finds literals, and what may hold a quote that opens none.
var quotedOrComment = regexp.MustCompile(`(?s)(?:[Uu]&)?'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/|` + "`[^`]*`")

// printable rids a query of tabs and the like, which Flink's SQL client takes
// for key presses and drops. In a literal they become escapes, elsewhere spaces.
func printable(query string) string {
	query = quotedOrComment.ReplaceAllStringFunc(query, func(token string) string {
		if token[0] != '\'' || !strings.ContainsFunc(token, unicode.IsControl) {
			return token
		}
		return sqltext.FlinkLiteral(strings.ReplaceAll(token[1:len(token)-1], "''", "'"))
	})
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, query)
}
