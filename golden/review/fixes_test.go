package review_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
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

// fix is a problem, and how a reader follows what hudigen prints about it.
type fix struct {
	// given is a script that brings the problem about, and arrange does what no script can.
	given   string
	arrange func(*clone)
	// call meets the problem, of which it prints this much.
	call, problem string
	// follow is a script. In it, «WORDS» stands for the printed command that starts with those words, and
	// $call for the call. The reader's own values follow in the brackets, as in «git switch|NAME=mine».
	follow string
	// proof must succeed without a word of the problem. It is the call, unless follow ends with a call of its own.
	proof string
}

// sh runs a script in the work tree, and gives what it printed.
func (c *clone) sh(script string) (string, error) {
	cmd := exec.CommandContext(c.Context(), "bash", "-ec", script)
	cmd.Dir = c.dir
	for name, value := range c.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func (c *clone) must(script string) string {
	c.Helper()
	printed, err := c.sh(script)
	require.NoError(c, err, "%s\n%s", script, printed)
	return printed
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// printed finds a command as it is set off: on a line of its own, in backticks, or else as bare words and flags.
func printed(t *testing.T, output, start string) string {
	t.Helper()
	const word = `(?:'[^']*'|[^\s,;?]*[^\s,;?.])`
	quoted := regexp.QuoteMeta(start)
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); (strings.HasPrefix(line, "hudigen regen ") || strings.Contains(line, " --from ")) && strings.HasPrefix(line, start) && !strings.Contains(line, " with") {
			return line
		}
	}
	if found := regexp.MustCompile("`(" + quoted + "[^`]*)`").FindStringSubmatch(oneLine(output)); found != nil {
		return found[1]
	}
	value := ""
	if start, takes := strings.CutSuffix(start, " "); takes {
		quoted, value = regexp.QuoteMeta(start), " "+word
	}
	found := regexp.MustCompile(quoted + value).FindString(oneLine(output))
	require.NotEmpty(t, found, "no %q in:\n%s", start, output)
	return found
}

var reference = regexp.MustCompile(`«(.*?)»`)

// try gives all that was printed about the problem.
func (f fix) try(t *testing.T) string {
	c := newClone(t, github, layout{secure: f.arrange != nil})
	c.env["call"] = f.call
	c.must(f.given)
	if f.arrange != nil {
		f.arrange(c)
	}
	said, _ := c.sh(f.call) // a warning does not fail it
	require.Contains(t, oneLine(said), f.problem)

	script := reference.ReplaceAllStringFunc(strings.ReplaceAll(f.follow, "$call", f.call), func(text string) string {
		parts := strings.Split(reference.FindStringSubmatch(text)[1], "|")
		command := printed(t, said, parts[0])
		for _, blank := range parts[1:] {
			name, value, _ := strings.Cut(blank, "=")
			require.Contains(t, command, name)
			command = strings.Replace(command, name, value, 1)
		}
		return command
	})
	require.NotEqual(t, f.follow, script, "nothing printed is followed")
	followed := c.must(script)
	if f.proof != last {
		followed = c.must(cmp.Or(f.proof, f.call))
	}
	assert.NotContains(t, oneLine(followed), f.problem)
	return said
}

// last is the proof of a fix whose last step is the call again.
const last = "."

func TestEachPrintedFixWorks(t *testing.T) {
	var said sync.Map
	t.Run("follow", func(t *testing.T) {
		for name, f := range fixes {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				said.Store(name, oneLine(f.try(t)))
			})
		}
	})
	t.Run("none is left out", func(t *testing.T) {
		var all strings.Builder
		for name := range fixes {
			text, ok := said.Load(name)
			require.True(t, ok, "this needs every case, and %q did not pass", name)
			all.WriteString(text.(string) + "\n")
		}
		excused := map[string]bool{}
		for text, place := range commandsInMessages(t) {
			if i := slices.IndexFunc(notFollowed, func(part string) bool { return strings.Contains(text, part) }); i >= 0 {
				excused[notFollowed[i]] = true
				continue
			}
			parts := regexp.MustCompile(`%(\[\d\])?[.\d*]*[a-z]`).Split(oneLine(text), -1)
			for i := range parts {
				parts[i] = regexp.QuoteMeta(parts[i])
			}
			assert.True(t, regexp.MustCompile(strings.Join(parts, ".*")).MatchString(all.String()), "%s prints %q: add a case to fixes", place, text)
		}
		for _, part := range notFollowed {
			assert.True(t, excused[part], "nothing prints %q now", part)
		}
	})
}

// commandsInMessages gives each text in the sources that names a command or one of hudigen's flags, with its place.
func commandsInMessages(t *testing.T) map[string]string {
	c := newClone(t, github, layout{})
	commands := []string{"new", "regen", "pr", "check", "design", "lineage", "try", "inspect", "explain"}
	flags := regexp.MustCompile(`--[a-z][a-z-]+`).FindAllString(c.must("for c in "+strings.Join(commands, " ")+"; do hudigen $c --help; done"), -1)
	command := regexp.MustCompile("`(git|hudigen|%s) |\\bhudigen (" + strings.Join(commands, "|") + `)\b|(^| )(` + strings.Join(flags, "|") + `)($|[^a-z-])`)

	found, root, files := map[string]string{}, os.DirFS("../.."), gotoken.NewFileSet()
	visit := func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.KeyValueExpr: // help, which golden/manual runs
			key, _ := n.Key.(*ast.Ident)
			return key == nil || !slices.Contains([]string{"Usage", "Description", "Examples", "Explanation", "Help"}, key.Name)
		case *ast.CallExpr: // the first argument says what is wrong, and the second what to do
			if strings.TrimPrefix(types.ExprString(n.Fun), "command.") == "Misuse" {
				n.Args = n.Args[1:]
			}
		case *ast.BasicLit:
			if text, _ := strconv.Unquote(n.Value); strings.Contains(text, " ") && command.MatchString(text) {
				found[text] = files.Position(n.Pos()).String()
			}
		}
		return true
	}
	for _, top := range []string{"cmd/hudigen", "cmd/internal", "generator", "questionnaire"} {
		require.NoError(t, fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{"record", "review", "explain", "workloadtest", "testdata"}, path.Base(name)) && path.Dir(name) != "cmd/internal/command" { // documents, not messages
				return fs.SkipDir
			}
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			text, err := fs.ReadFile(root, name)
			require.NoError(t, err)
			file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
			require.NoError(t, err)
			ast.Inspect(file, visit)
			return nil
		}))
	}
	return found
}
