package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestTheLifeOfAPipeline goes from a new pipeline to the review of its first migration.
func TestTheLifeOfAPipeline(t *testing.T) {
	t.Parallel()
	const (
		answers    = "orders-cdc/hudigen.yaml"
		properties = "orders-cdc/conf/hudi.properties"
		record     = "orders-cdc/docs/adr/hudi-orders.md"
		newKey     = "records.key=[customer_id, order_id]"
		reason     = "Order numbers start again for each customer since the merger."
	)
	c := newClone(t, github, layout{})

	c.hudigen(0, "new", "orders-cdc", "--example", "orders-cdc")
	c.hudigen(0, "pr")
	c.assertText("first.md", c.only())
	c.merge()
	c.hudigen(0, "regen", "--check")

	// An estimate changes. The check fails until the files follow.
	c.edit(answers, "projected: 2TB", "projected: 3TB")
	assert.Regexp(t, `(?m)^\+.*3TB`, c.hudigen(1, "regen", "--check").raw)
	c.hudigen(0, "regen")
	c.hudigen(0, "regen", "--check")
	assert.Contains(t, c.read(record), "designed for 3TB")
	c.commit("Expect 3TB")
	assert.Contains(t, c.hudigen(2, "pr").err, "the default branch")
	c.git("push", "--quiet", "origin", "main")

	// An edit by hand is not overwritten.
	c.git("switch", "--quiet", "--create", "orders-key")
	edited := c.read(properties) + "hoodie.cleaner.parallelism=7\n"
	c.write(properties, edited)
	o := c.hudigen(1, "regen")
	assert.Contains(t, o.raw+o.err, "hoodie.cleaner.parallelism=7")
	assert.Equal(t, edited, c.read(properties))
	c.git("restore", properties)

	// Another key is refused, and then allowed with a reason.
	o = c.hudigen(1, "regen", "orders-cdc", "--set", newKey)
	assert.Contains(t, o.raw+o.err, "--allow-rewrite")
	assert.Empty(t, c.git("status", "--porcelain"))
	c.hudigen(0, "regen", "orders-cdc", "--set", newKey, "--allow-rewrite", reason)
	c.hudigen(0, "regen", "--check")
	assert.Contains(t, c.read(record), reason)
	c.commit("Key orders by customer too")

	assert.Empty(t, c.hudigen(0, "pr").err)
	pulls := c.all()
	require.Len(t, pulls, 2)
	second := pulls[1]
	c.assertText("second.md", second)
	assert.Equal(t, 1, strings.Count(second.body, "- [ ] "))
	assert.Contains(t, second.body, reason)
	for _, settled := range []string{"3TB", "Assumptions", "reads-stale", "Partitioning"} {
		assert.NotContains(t, second.body, settled)
	}
}

// assertText compares a pull request with a file in testdata, less the port and the digests, which follow it.
func (c *clone) assertText(name string, p pull) {
	c.Helper()
	body, _, found := strings.Cut(strings.TrimPrefix(p.body, "<!-- hudigen:begin -->\n\n"), "\n<!-- hudigen:end ")
	require.True(c, found)
	got := "# " + p.title + "\n\n" + strings.ReplaceAll(body, c.URL, "https://github.example.com")
	file := filepath.Join("testdata", name)
	if *update {
		require.NoError(c, os.WriteFile(file, []byte(got), 0o644))
	}
	want, err := os.ReadFile(file)
	require.NoError(c, err)
	assert.Equal(c, strings.ReplaceAll(string(want), "\r\n", "\n"), got, "to accept it, run `go test ./golden/review -run Life -update`")
}
