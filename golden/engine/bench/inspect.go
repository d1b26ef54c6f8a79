package bench

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/inspect"
	q "example.com/hudigen/questionnaire"
)

// Inspect runs hudigen inspect with these variables, and returns its reports and its exit code, which must be 0 or 1.
func Inspect(t *testing.T, env Env, args ...string) ([]*inspect.Report, int) {
	t.Helper()
	home := t.TempDir()
	cmd := command(home, cleanEnv(home).With(env), Hudigen(t), append([]string{"inspect", "--json"}, args...)...)
	var log strings.Builder
	cmd.Stderr = &log
	output, err := cmd.Output()
	var document struct{ Tables []*inspect.Report }
	require.NoError(t, json.Unmarshal(output, &document), "%v: %s", err, &log)
	return document.Tables, cmd.ProcessState.ExitCode()
}

// RequireHealthy wants inspect to find no fault with the pipeline's tables at a path. Conditions on times are left out, since no test keeps its cadence.
func (p *Pipeline) RequireHealthy(t *testing.T, path string) {
	t.Helper()
	reports, _ := Inspect(t, Env{"TABLE_PATH": path}, p.Dir)
	for _, r := range reports {
		for _, f := range r.Findings {
			require.Equal(t, q.Note, f.Severity, "%s: %+v", r.Path, f)
		}
		for _, s := range r.In(inspect.Crossed) {
			require.Equal(t, "seconds", s.Unit, "%s: %+v", r.Path, s)
		}
	}
}
