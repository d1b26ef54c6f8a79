package check

import (
	"slices"

	"example.com/hudigen/generator/sqltext"
)

// addedColumn gives a name that a transformer's query brings in with AS, outside brackets, and uses nowhere before.
func addedColumn(query string) string {
	code := sqltext.Code(query, sqltext.Script)
	for rest := code; len(rest) > 1 && !rest.Starts("from"); rest.Skip() {
		if name := rest[1]; rest.Starts("as") && name.IsName() && firstUse(code, name.Value()) == len(code)-len(rest)+1 {
			return name.Value()
		}
	}
	return ""
}

// computes reports whether a transformer's query makes a column from others, and not from one of the same name.
func computes(query, column string) bool {
	code := sqltext.Code(query, sqltext.Script)
	i := firstUse(code, column)
	return i > 0 && code[i-1].Is("as")
}

func firstUse(code sqltext.Tokens, name string) int {
	return slices.IndexFunc(code, func(t sqltext.Token) bool { return t.IsName() && t.Value() == name })
}
