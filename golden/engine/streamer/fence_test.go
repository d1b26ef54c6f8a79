//go:build streamer

package streamer

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func (p *pipeline) edit(file, old, replacement string) {
	p.t.Helper()
	text, err := os.ReadFile(p.Path(file))
	require.NoError(p.t, err)
	require.Contains(p.t, string(text), old)
	require.NoError(p.t, os.WriteFile(p.Path(file), bytes.Replace(text, []byte(old), []byte(replacement), 1), 0o600))
}

func TestErasingOutwaitsTheStreamersBatch(t *testing.T) {
	p := generate(t, "people", undeclared, "source.format=json", "table.personal=[email]", "ingest.mode=continuous", "ingest.every=10s",
		"operations.other_writers=[{name: support, does: delete}]", "columns=id bigint not null, email string, version bigint not null")
	erase := func(email string) (string, error) {
		request := filepath.Join(t.TempDir(), "request.csv")
		require.NoError(t, os.WriteFile(request, []byte("email\n"+email+"\n"), 0o600))
		job := p.Submission(t, nil, "--erase", request)
		return p.spark().Run(bench.Job{File: job.MainFile, Args: job.Arguments})
	}
	// A subquery runs once the list's files are known, and before the batch has an instant. This one stays at the row 99.
	const hold = "concat(java_method('java.lang.Thread', 'dumpStack'), java_method('java.lang.Thread', 'sleep', 600000L))"
	p.edit("conf/hudi.properties", "FROM <SRC> WHERE ", "FROM <SRC> WHERE (SELECT count(*) FROM <SRC> WHERE IF(id = 99, "+hold+", '') != '') = 0 AND ")
	p.landText("a.json", `{"id": 1, "email": "ann@example.com", "version": 1}`, `{"id": 2, "email": "bob@example.com", "version": 1}`)
	writer := p.Start(t, "bin/submit.sh", nil)
	writer.Until(t, "it has committed", func() bool { return len(bench.CompletedActions(t, p.table)) > 0 })

	p.edit("bin/lib/maintain.py", "PATIENCE_SECONDS = 600", "PATIENCE_SECONDS = 60")
	receipt, err := erase("ann@example.com")
	require.NoError(t, err, "an idle streamer lets it pass")
	assert.Contains(t, receipt, "Waiting for the batches")
	p.landText("b.json", `{"id": 1, "email": "ann@example.com", "version": 2}`, `{"id": 3, "version": 1}`)
	writer.Until(t, "it goes on", func() bool { return slices.Contains(p.read(nil, "SELECT id FROM t"), "3") })
	p.holds("id", "2", "3")

	p.landText("c.json", `{"id": 2, "email": "bob@example.com", "version": 2}`, `{"id": 99, "version": 1}`)
	writer.Until(t, "it is held", func() bool { return strings.Contains(writer.Output(), "Thread.dumpStack") })
	require.Empty(t, bench.PendingActions(t, p.table))
	p.edit("bin/lib/maintain.py", "PATIENCE_SECONDS = 60", "PATIENCE_SECONDS = 15")
	_, err = erase("bob@example.com")
	require.ErrorContains(t, err, "is still under way")
}
