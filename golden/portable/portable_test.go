package portable_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/syntax"
)

func parse(t *testing.T, name, source string) *syntax.File {
	t.Helper()
	script, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(source), name)
	require.NoError(t, err)
	return script
}

func walk(scripts []*syntax.File, visit func(*syntax.File, syntax.Node)) {
	for _, script := range scripts {
		syntax.Walk(script, func(node syntax.Node) bool {
			visit(script, node)
			return true
		})
	}
}

// faults lists what would fail on macOS in scripts that share their functions and variables.
func faults(scripts ...*syntax.File) []string {
	var found []string
	// Only some pipelines have these, and scripts look first.
	functions := strings.Fields("finish_request fill_deploy stage_jar compile place_job name_job claim_table ask_cluster replace_claims drop_claim")
	report := func(script *syntax.File, node syntax.Node, what string) {
		if what != "" {
			found = append(found, fmt.Sprintf("%s:%s: %s", script.Name, node.Pos(), what))
		}
	}
	walk(scripts, func(_ *syntax.File, node syntax.Node) {
		if declared, ok := node.(*syntax.FuncDecl); ok {
			functions = append(functions, declared.Name.Value)
		}
	})
	walk(scripts, func(script *syntax.File, node syntax.Node) {
		report(script, node, bashFault(node))
		if call, ok := node.(*syntax.CallExpr); ok {
			report(script, node, toolFault(call, functions))
		}
	})
	filled := filledArrays(scripts)
	for _, script := range scripts {
		for _, e := range unguarded(script) {
			name := e.Param.Value
			report(script, e, when(!filled[name] && neverEmpty[name] == "", "the array "+name+" may be empty"))
		}
	}
	return found
}

func TestGeneratedScriptsKeepToMacOS(t *testing.T) {
	pipelines, err := filepath.Glob("../cases/*/want")
	require.NoError(t, err)
	require.NotEmpty(t, pipelines)
	for _, dir := range pipelines {
		var scripts []*syntax.File
		require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".sh" {
				return err
			}
			source, err := os.ReadFile(path)
			scripts = append(scripts, parse(t, path, string(source)))
			return err
		}))
		require.NotEmpty(t, scripts, dir)
		assert.Empty(t, faults(scripts...))
	}
}

func TestEachConstructIsCaught(t *testing.T) {
	for _, c := range []struct{ newer, what, portable string }{
		{`declare -A a`, "declare -A", `declare -a a`},
		{`declare -g a=1`, "declare -g", `declare -r a=1`},
		{`local -n a=b`, "local -n", `local a=b`},
		{`typeset -rl a=B`, "typeset -rl", `typeset -i a=1`},
		{`mapfile -t a`, "mapfile", `read -r a`},
		{`readarray a`, "readarray", `read -r -a a`},
		{`read -r -N 1 a`, "-N", `read -r -n 1 a`},
		{`read -t 0.5 a`, "-t 0", `read -t 5 a`},
		{`wait -n`, "wait -", `wait`},
		{`unset -n a`, "unset -n", `unset a`},
		{`shopt -s globstar`, "globstar", `shopt -s nullglob`},
		{`printf '%(%F)T' -1`, ")T", `printf '%s (T)' 1`},
		{`printf -v a[1] x`, "printf -v", `printf -v a x`},
		{`printf '\u00e9'`, `\u`, `printf '\\u00e9'`},
		{`a=$'\u00e9'`, `\u in`, `a=$'\303\251'`},
		{`source <(cat a)`, "source <(", `source a`},
		{`coproc cat`, "coproc", `cat &`},
		{`ls |& cat`, "|&", `ls 2>&1 | cat`},
		{`ls &>>a`, "&>>", `ls &>a`},
		{`exec {fd}<a`, "descriptor", `exec 3<a`},
		{`case a in a) : ;& b) ;; esac`, ";&", `case a in a) : ;; b) ;; esac`},
		{`case a in a) : ;;& b) ;; esac`, ";;&", `case a in a) : ;; esac`},
		{`[[ -v a ]] || :`, "-v", `[[ -n ${a+set} ]] || :`},
		{`[ -v a ]`, "-v", `[ -n a ]`},
		{`[[ a == @(a|b) ]] || :`, "extended glob", `[[ a == [ab] ]] || :`},
		{`[[ a =~ "^a" ]] || :`, "quoting in =~", `[[ a =~ $b ]] || :`},
		{`[[ a =~ \w+ ]] || :`, "escape in =~", `[[ a =~ [[:alnum:]]\. ]] || :`},
		{`echo "${a,,}"`, "change of case", `echo "${a%,}"`},
		{`echo "${a^}"`, "change of case", `echo "${a#^}"`},
		{`echo "${a@Q}"`, "${x@", `printf %q "$a"`},
		{`echo "${a[-1]}"`, "negative subscript", `echo "${a[${#a[@]}-1]}"`},
		{`a[-1]=b`, "negative subscript", `a[1]=b`},
		{`echo "${a:1:-1}"`, "negative length", `echo "${a: -1}"`},
		{`echo "${a//b/"$c"}"`, "in a replacement", `echo "${a//"$b"/$c}"`},
		{`echo "${a//b/\'}"`, "in a replacement", `echo "${a//b}"`},
		{`echo "${@}"`, "in braces", `echo "$@" "${@:2}"`},
		{`echo "$EPOCHSECONDS"`, "EPOCHSECONDS", `echo "$SECONDS"`},
		{`echo {1..9..2}`, "in braces", `echo {1..9}`},
		{`echo {01..10}`, "in braces", `echo {0..10}`},
		{`a=${ ls; }`, "${ command", `a=$(ls)`},
		{`a=$(case b in b) ls ;; esac)`, "case within", `case $(ls) in b) ;; esac`},
		{"a=$(\n# it's\nls\n)", "comment within", "# it's\na=$(ls)"},
		{"a=$(cat <<E\nit's\nE\n)", "here-document", `a=$(cat <<<b)`},
		{`[[ -f a ]]; ls`, "set -e", `[[ -f a ]] || exit; ls`},
		{`f() { (cd a); ls; }`, "set -e", `f() { ls; (cd a); }`},
		{`if ls; then ((a)); fi`, "set -e", `if ((a)); then ls; fi`},
		{`a=(); echo "${a[@]}"`, "may be empty", `a=(); echo ${a[@]+"${a[@]}"} ${#a[@]}`},
		{`a=(b); a=(); echo "${a[*]}"`, "may be empty", `a=(b); a+=(); echo "${a[*]}"`},
		{`a=("$@"); echo "${a[@]}"`, "may be empty", `a=("$1"); echo "${a[@]}"`},
		{`a=(b); read -r -a a; echo "${a[@]}"`, "may be empty", `read -r -a a; echo "${a[@]:-}"`},
		{`a=(); echo ${b[@]+"${a[@]}"}`, "may be empty", `a=(b); echo ${b[@]+"${a[@]}"}`},
		{`readlink -f a`, "program readlink", `readlink() { :; }; readlink -f a`},
		{`date -d yesterday`, "date -d", `"$SPARK_HOME/bin/spark-submit" -d`},
		{`sed -i s/a/b/ c`, "sed -i", `sed -E -e s/a/b/ c`},
		{`sed 's/a\+/b/'`, "pattern for sed", `sed -E 's/a+/\1/'`},
		{`sed 's/a/b/I'`, "pattern for sed", `sed 's/a/I/g'`},
		{`grep '\sa'`, "pattern for grep", `grep '[[:space:]]a'`},
		{`grep -qP a`, "grep -qP", `grep -Eq a`},
		{`mktemp --directory`, "--directory", `mktemp -d`},
		{`find . -printf %p`, "-printf", `find . -type f`},
		{`xargs -r ls`, "xargs -r", `xargs ls`},
		{`awk '{ print gensub(/a/, "b", 1) }'`, "gawk", `awk '{ sub(/a/, "b") }'`},
	} {
		assert.Contains(t, strings.Join(faults(parse(t, "newer", c.newer)), "\n"), c.what, c.newer)
		assert.Empty(t, faults(parse(t, "portable", c.portable)), c.portable)
	}
}
