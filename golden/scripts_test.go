package golden_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs scripts/*.txtar. In each, $CASES is the directory of the golden cases, and $RELEASED that of the stored pipelines.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "scripts",
		Setup: func(env *testscript.Env) error {
			cases, err := filepath.Abs("cases")
			env.Vars = append(append(env.Vars, environment(t, env.WorkDir)...), "CASES="+cases, "TABLE_SH="+filepath.Join(cases, "../internal/table.sh"), "RELEASED="+filepath.Join(cases, "../released"))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": plain(exits), "repo": plain(repo), "fits": plain(fits), "is-json": plain(isJSON), "holds": plain(holds),
		},
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
	})
}

// plain makes a script command that takes at least one argument and cannot be negated.
func plain(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) == 0 {
			ts.Fatalf("this command needs an argument, and takes no !")
		}
		run(ts, args)
	}
}

// exits CODE PROGRAM ARG... runs a program, which must end with that code.
func exits(ts *testscript.TestScript, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}

// repo DIR makes a repository with an identity, and commits what DIR holds on main.
func repo(ts *testscript.TestScript, args []string) {
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	for _, line := range []string{
		"init --quiet --initial-branch=main", "config user.name Ada", "config user.email ada@example.com",
		"add .", "commit --quiet --allow-empty --message Start",
	} {
		ts.Check(ts.Exec("git", append([]string{"-C", args[0]}, strings.Fields(line)...)...))
	}
}

// fits FILE wants some text, and no line of it wider than 80 columns.
func fits(ts *testscript.TestScript, args []string) {
	text := ts.ReadFile(args[0])
	if text == "" {
		ts.Fatalf("%s is empty", args[0])
	}
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 80 {
			ts.Fatalf("this line is too wide: %s", line)
		}
	}
}

// is-json FILE wants one JSON document and nothing else.
func isJSON(ts *testscript.TestScript, args []string) {
	if !json.Valid([]byte(ts.ReadFile(args[0]))) {
		ts.Fatalf("%s is not one JSON document", args[0])
	}
}

// holds DIR NAME... wants the directory to hold just these entries, given in order.
func holds(ts *testscript.TestScript, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != strings.Join(args[1:], " ") {
		ts.Fatalf("%s holds: %s", args[0], got)
	}
}
