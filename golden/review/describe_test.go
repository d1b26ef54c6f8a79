package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// merged has the pipelines on its default branch, and is on a new branch from there.
func merged(t *testing.T, names ...string) *clone {
	c := newClone(t, gitlab, layout{})
	for _, name := range names {
		c.hudigen(0, "new", name, "--example", "students", "--no-git")
	}
	c.commit("Add pipelines")
	c.git("push", "--quiet", "origin", "main")
	c.git("switch", "--quiet", "--create", "change")
	return c
}

func TestDescribesTheCommitsAlone(t *testing.T) {
	t.Parallel()
	c := merged(t, "pupils")
	c.edit("pupils/hudigen.yaml", "every: 1d", "every: 1h")
	c.commit("Run hourly, and forget to regenerate")
	c.edit("pupils/hudigen.yaml", "every: 1h", "every: 7h")

	o := c.hudigen(0, "pr")
	assert.Contains(t, o.err, "pupils has uncommitted changes, which are neither pushed nor described")
	assert.Contains(t, o.err, "the committed files of pupils are not what its answers give")
	assert.Contains(t, c.only().body, "| `ingest.every` | `1d` | `1h` |")
	assert.Contains(t, c.only().body, "The generated files do not match")

	c.hudigen(0, "regen")
	c.commit("Regenerate")
	assert.Empty(t, c.hudigen(0, "pr").err)
	assert.Contains(t, c.only().body, "| `ingest.every` | `1d` | `7h` |")
	assert.NotContains(t, c.only().body, "do not match")
}

func TestDescribesEveryPipelineOrOne(t *testing.T) {
	t.Parallel()
	c := merged(t, "changed", "dropped", "moved", "touched", "untouched")
	c.hudigen(0, "regen", "changed", "--set", "reads.lookback=30d")
	c.git("rm", "--quiet", "-r", "dropped")
	c.git("mv", "moved", "elsewhere")
	c.write("touched/NOTES.txt", "Ours\n")
	c.hudigen(0, "new", "added", "--example", "students", "--no-git")
	c.write("README.md", "More\n")
	c.commit("Much at once")

	o := c.hudigen(0, "pr", "--dry-run")
	for _, text := range []string{
		"Update the pipelines added, changed, dropped and 2 more",
		"## `added`: a new table", "## `changed`: a change to", "| Lookback | ", "## `dropped`: removed",
		"## `elsewhere`: a change to `default.moved`\n\nThe pipeline moves here from `moved`.",
		"- 1 pipeline with the same answers and design as before, and other files: `touched`.",
		"- 1 changed file that this text does not describe: `README.md`.",
	} {
		assert.Contains(t, o.raw, text)
	}
	assert.NotContains(t, o.raw, "untouched")

	assert.Contains(t, c.hudigen(2, "pr", "untouched").err, "change has no commit that changes untouched since it left main")
	c.dir += "/changed"
	o = c.hudigen(0, "pr", ".", "--dry-run")
	assert.Contains(t, o.raw, "Change the lookback of changed")
	assert.NotContains(t, o.raw, "## `added`")
}

// The default branch may hold what the branch is there to repair.
func TestDescribesARepair(t *testing.T) {
	t.Parallel()
	c := merged(t, "drifted", "garbled", "unlocked")
	sound := c.git("rev-parse", "HEAD")
	c.write("drifted/hudigen.yaml", c.read("drifted/hudigen.yaml")+"reads:\n  lookback: 30d\n")
	c.write("garbled/hudigen.yaml", "<<<<<<< ours\n")
	c.git("rm", "--quiet", "unlocked/hudigen.lock")
	c.commit("Three slips")
	c.git("push", "--quiet", "origin", "change:main")
	c.git("restore", "--source", sound, "garbled", "unlocked")
	c.hudigen(0, "regen", "drifted")
	c.hudigen(0, "regen", "unlocked", "--set", "reads.lookback=20d")
	c.commit("Repair them")

	body := c.hudigen(0, "pr", "--dry-run").raw
	assert.Regexp(t, "(?s)## `drifted`.*Lookback [^\n]*`30d`.*## `garbled`.*earlier answers cannot be read.*## `unlocked`.*Lookback [^\n]*`20d`", body)
}
