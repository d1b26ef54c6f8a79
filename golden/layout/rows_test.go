package layout_test

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const designFolder = "generator/internal/design/"

// rowsFiles match the files that state the rows, and those that choose a writer from them.
var rowsFiles = []string{"sources.go", "source_*.go", "writers.go", "writer_choice.go"}

func holdsRows(file string) bool {
	return slices.ContainsFunc(rowsFiles, func(pattern string) bool {
		matches, _ := path.Match(designFolder+pattern, file)
		return matches
	})
}

// names gives each way to spell an engine, a kind of source or a writer: a constant of questionnaire, or its text in quotes.
func names(t *testing.T) map[string]bool {
	t.Helper()
	spellings := map[string]bool{}
	inspect(t, "questionnaire/", func(_ string, constant *ast.ValueSpec) {
		if kind := spelling(constant.Type); (kind == "SourceKind" || kind == "Engine") && constant.Names[0].Name != "Undecided" {
			spellings["q."+constant.Names[0].Name], spellings[spelling(constant.Values[0])] = true, true
		}
	})
	inspect(t, designFolder+"writers.go", func(_ string, field *ast.KeyValueExpr) {
		if spelling(field.Key) == "Name" && strings.HasPrefix(spelling(field.Value), `"`) {
			spellings[spelling(field.Value)] = true
		}
	})
	for _, known := range []string{"q.Kafka", `"kafka"`, "q.Flink", `"flink-sql"`} {
		require.Contains(t, spellings, known)
	}
	return spellings
}

// spelling gives a literal, a name or a chain of names as the source has it, without a conversion to string.
func spelling(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		return e.Value
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return spelling(e.X) + "." + e.Sel.Name
	case *ast.CallExpr:
		if spelling(e.Fun) == "string" {
			return spelling(e.Args[0])
		}
	}
	return ""
}

// compared gives what a node compares with: the sides of == and !=, a switch's cases, a map's keys, or a list's members.
func compared(node ast.Node) (operands []ast.Expr) {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			return []ast.Expr{node.X, node.Y}
		}
	case *ast.CaseClause:
		return node.List
	case *ast.CompositeLit:
		for _, element := range node.Elts {
			if entry, ok := element.(*ast.KeyValueExpr); ok {
				element = entry.Key
			}
			operands = append(operands, element)
		}
	}
	return operands
}

func TestOnlyTheRowsKnowAWriterOrSourceByName(t *testing.T) {
	names := names(t)
	inspect(t, "generator/", func(file string, node ast.Node) {
		// These read other people's text, in which the same words are a connector's or a program's.
		readsOthers := strings.HasPrefix(file, "generator/config/") || strings.HasPrefix(file, "generator/check/")
		for _, operand := range compared(node) {
			name := spelling(operand)
			if names[name] && !holdsRows(file) && (!readsOthers || !strings.HasPrefix(name, `"`)) {
				assert.Fail(t, file+" compares with "+name, "ask d.Writer or d.Source() what it can do, and give the row a capability if it has none that fits")
			}
		}
	})
}
