// Package layout_test holds the source to what docs/architecture.md says of it.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "example.com/hudigen/"

// product parses the Go files that make the command, by their paths in the module.
var product = sync.OnceValues(func() (map[string]*ast.File, error) {
	root, files := os.DirFS("../.."), map[string]*ast.File{}
	for _, top := range []string{"cmd", "generator", "blueprints", "questionnaire"} {
		err := fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			switch {
			case name == "cmd/tools", path.Base(name) == "workloadtest", path.Base(name) == "testdata":
				return fs.SkipDir
			case err != nil, path.Ext(name) != ".go", strings.HasSuffix(name, "_test.go"):
				return err
			}
			text, err := fs.ReadFile(root, name)
			if err == nil {
				files[name], err = parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
})

// inspect visits each node of the files whose paths start with the prefix.
func inspect[N ast.Node](t *testing.T, prefix string, visit func(file string, node N)) {
	t.Helper()
	files, err := product()
	require.NoError(t, err)
	visited := false
	for name, file := range files {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		for node := range ast.Preorder(file) {
			if n, ok := node.(N); ok {
				visited = true
				visit(name, n)
			}
		}
	}
	require.True(t, visited, prefix)
}

func text(literal *ast.BasicLit) string {
	value, _ := strconv.Unquote(literal.Value) // a number is no text
	return value
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}

func TestImportsRunOneWay(t *testing.T) {
	below := map[string][]string{"cmd": {"generator", "questionnaire"}, "generator": {"questionnaire", "blueprints"}}
	inspect(t, "", func(file string, spec *ast.ImportSpec) {
		if imported, ours := strings.CutPrefix(text(spec.Path), module); ours && topOf(imported) != topOf(file) {
			assert.Contains(t, below[topOf(file)], topOf(imported), "%s imports %s", file, imported)
		}
	})
}

func TestOnlyCommandsImportTheInterview(t *testing.T) {
	inspect(t, "", func(file string, spec *ast.ImportSpec) {
		if text(spec.Path) == module+"questionnaire/interview" {
			assert.Equal(t, "cmd", topOf(file), "%s imports the interview", file)
		}
	})
}

func TestOnlyNewImportsAnotherCommand(t *testing.T) {
	const commands = "cmd/internal/command/"
	inspect(t, "cmd/internal/", func(file string, spec *ast.ImportSpec) {
		if imported, ok := strings.CutPrefix(text(spec.Path), module+commands); ok && path.Dir(file) != commands+"root" {
			assert.True(t, path.Dir(file) == commands+"newcmd" && imported == "pr", "%s imports %s", file, imported)
		}
	})
}

func TestTheGeneratorIsPure(t *testing.T) {
	inspect(t, "generator/", func(file string, spec *ast.ImportSpec) {
		imported := text(spec.Path)
		touches := slices.Contains([]string{"os", "net", "syscall", "log"}, topOf(imported)) && imported != "net/url"
		assert.False(t, touches || strings.Contains(imported, "/rand"), "%s imports %s", file, imported)
	})
	inspect(t, "generator/", func(file string, use *ast.SelectorExpr) {
		if pkg, ok := use.X.(*ast.Ident); ok {
			assert.NotContains(t, []string{"time.Now", "time.Since", "time.Local", "filepath.Abs", "fmt.Print", "fmt.Printf", "fmt.Println"}, pkg.Name+"."+use.Sel.Name, file)
		}
	})
}

func TestAHudiKeyIsSpelledOnce(t *testing.T) {
	key, homes := regexp.MustCompile(`^hoodie(\.[\w]+){2,}$`), map[string]string{}
	inspect(t, "", func(file string, literal *ast.BasicLit) {
		if name := text(literal); key.MatchString(name) {
			assert.True(t, strings.HasPrefix(file, "generator/hudi/"), "%s spells %s: name it in generator/hudi", file, name)
			assert.Empty(t, homes[name], "%s spells %s again", file, name)
			homes[name] = file
		}
	})
	assert.NotEmpty(t, homes)
}
