package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

// sqlStatements splits a script at its semicolons, and drops comments. The tokens have the lines of the script's file.
func sqlStatements(text string, firstLine int) (statements []sqltext.Tokens) {
	var current sqltext.Tokens
	lexer := sqltext.NewLexer(text, sqltext.Script)
	lexer.Line = firstLine
	for t := lexer.Next(); t.Class != sqltext.End; t = lexer.Next() {
		lexer.Line += strings.Count(t.Text, lineMark)
		if t.Quote != 0 {
			t.Text = strings.ReplaceAll(t.Text, lineMark, "")
		}
		// A SET that lacks its semicolon ends with its line, as in a notebook.
		endsSet := t.Class == sqltext.Blank && strings.Contains(t.Text, "\n") && len(current) > 3 && current.Starts("SET") && !current[len(current)-1].Is("=")
		if ends := t.Is(";") || endsSet; ends && len(current) > 0 {
			statements, current = append(statements, current), nil
		} else if !ends && !t.IsGap() {
			current = append(current, t)
		}
	}
	if len(current) > 0 {
		statements = append(statements, current)
	}
	return statements
}

// takeName consumes a dotted name, and gives its parts.
func takeName(t *sqltext.Tokens) (parts []string) {
	for len(*t) > 0 && ((*t)[0].Class == sqltext.Word || (*t)[0].Quote != 0) {
		if parts = append(parts, t.Pop().Value()); !t.Take(".") {
			break
		}
	}
	return parts
}

// takeList consumes a list in brackets, and gives its items. One that is never closed runs to the end of the statement.
func takeList(t *sqltext.Tokens) []sqltext.Tokens {
	all := *t
	list, closed := t.Group()
	if !closed && all.Take("(") {
		list = all
	}
	return slices.DeleteFunc(list.Split(), func(item sqltext.Tokens) bool { return len(item) == 0 })
}

// takeText consumes a quoted text, or a bare one such as hoodie.index.type.
func takeText(t *sqltext.Tokens) string {
	all, size := *t, 0
	if len(all) > 0 && all[0].Quote != 0 {
		return t.Pop().Value()
	}
	for size < len(all) && !all[size].Is("=") && all[size].Class != sqltext.Constant && (size == 0 || !all[size].Spaced) {
		size++
	}
	*t = all[size:]
	return all[:size].String()
}
