//go:build streamer

package streamer

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStagedStreamerGoesOnFromALoadAndARollback(t *testing.T) {
	p := generate(t, "accounts", accounts, mergeOnRead, "source.format=json")
	const columns = "id, amount, version"
	play := func(flag, value string) string { return p.Submit(t, nil, p.Playbook(t, flag, value)...) }

	export := t.TempDir()
	_, err := p.spark().WriteFile(export, "parquet", nil, values(columns, "1, 11, 2", "1, 10, 1", "2, 20, 1"))
	require.NoError(t, err)
	play("--load", export)
	instant := regexp.MustCompile(`Savepoint (\d+)`).FindStringSubmatch(play("--savepoint", ""))
	require.NotNil(t, instant)

	p.landText("a.json", `{"id": 1, "amount": 10, "version": 1}`, `{"id": 2, "amount": 21, "version": 2}`)
	p.run()
	p.holds("id, amount", "1 11", "2 21")
	play("--rollback", instant[1])
	p.holds("id, amount", "1 11", "2 20")

	staged := filepath.Join(t.TempDir(), "staged")
	p.Env["PIPELINE_URI"] = staged
	p.Submit(t, nil, "--stage", staged)
	described := p.Submission(t, nil)
	require.NoError(t, os.RemoveAll(p.Dir))
	require.NoError(t, described.Start(t).Wait())
	p.holds("id, amount", "1 11", "2 21")
}
