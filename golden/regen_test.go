package golden_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

var release = flag.String("release", "", "write released/`NAME` afresh; never for a release that is out")

func TestADiffIsColouredOnATerminal(t *testing.T) {
	args := []string{"regen", generate(t, "a", "--example", "students"), "--set", "table.owner=us", "--dry-run"}
	assert.Contains(t, onTerminal(t, 80, []string{"TERM=xterm"}, args...), "\x1b[32m+  owner: us\x1b[0m")
	plain := onTerminal(t, 80, []string{"TERM=dumb"}, args...)
	assert.Contains(t, plain, "\n+  owner: us")
	assert.NotContains(t, plain, "\x1b")
}

func TestACommandToCopyIsNotWrapped(t *testing.T) {
	dir := generate(t, "a", "--example", "students")
	shown := onTerminal(t, 40, []string{"TERM=dumb"}, "regen", dir, "--set", "table.name=b")
	assert.Contains(t, shown, "hudigen regen "+dir+" --set 'table.name=b' --allow-rewrite 'REASON'\r\n")
}

// TestReleased opens the repository that each release left in released/. Today's
// templates may give other files; what the team wrote and what the table is bound to must stay.
func TestReleased(t *testing.T) {
	if *release != "" {
		dir := filepath.Join("released", *release)
		require.NoError(t, os.RemoveAll(dir))
		writeTree(t, dir, livedIn(t))
	}
	releases, err := filepath.Glob("released/*/.hudigen.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, defaults := range releases {
		t.Run(filepath.Base(filepath.Dir(defaults)), func(t *testing.T) {
			stored, dir := readTree(t, filepath.Dir(defaults)), repository(t)
			writeTree(t, dir, stored)

			assert.NotContains(t, hudigen(t, dir, "regen"), "(one-way)")
			locks, err := filepath.Glob(filepath.Join(filepath.Dir(defaults), "*", "hudigen.lock"))
			require.NoError(t, err)
			assert.Equal(t, strconv.Itoa(len(locks))+" pipelines up to date.\n", hudigen(t, dir, "regen", "--check"))
			now := readTree(t, dir)
			for _, path := range []string{"orders/hudigen.yaml", "students/hudigen.yaml", "students/job/logic.py"} {
				require.Contains(t, stored, path)
				assert.Equal(t, stored[path], now[path], path)
			}
			for _, path := range []string{"orders/hudigen.lock", "students/hudigen.lock"} {
				was, is := readPins(t, stored[path].text), readPins(t, now[path].text)
				assert.Subset(t, is.OneWay, was.OneWay, path)
				assert.Equal(t, was.Rewrites, is.Rewrites, path)
			}
			if database, ok := stored["shop/hudigen.lock"]; ok {
				was, is := readTablePins(t, database.text), readTablePins(t, now["shop/hudigen.lock"].text)
				for name := range was {
					assert.Subset(t, is[name].OneWay, was[name].OneWay, name)
				}
				assert.Equal(t, stored["shop/hudigen.yaml"], now["shop/hudigen.yaml"])
			}
			assert.Contains(t, now["orders/docs/adr/hudi-orders.md"].text, "Order ids repeat")

			hudigen(t, dir, "new", "third", "--example", "students", "--no-git")
			assert.Contains(t, readTree(t, dir)["third/hudigen.yaml"].text, "cost-centre", "the team's defaults")
		})
	}
}

// pins is the part of a lock that no release may change. It is untyped so that it holds whatever a release wrote.
type pins struct {
	OneWay   map[string]any `yaml:"one_way"`
	Rewrites []any
}

func readPins(t *testing.T, lock string) (p pins) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(lock), &p))
	require.NotEmpty(t, p.OneWay)
	return p
}

func readTablePins(t *testing.T, lock string) map[string]pins {
	t.Helper()
	var database struct{ Tables map[string]pins }
	require.NoError(t, yaml.Unmarshal([]byte(lock), &database))
	require.NotEmpty(t, database.Tables["orders"].OneWay)
	return database.Tables
}

func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	git := exec.CommandContext(t.Context(), "git", "init", "--quiet", dir)
	git.Env = environment(t, dir)
	require.NoError(t, git.Run())
	return dir
}

// livedIn makes a repository's files with all that is ever stored: team defaults, a
// rewrite, a pin that the estimates have left behind, a comment, ticks, the team's own code and a database.
func livedIn(t *testing.T) tree {
	t.Helper()
	dir := repository(t)
	writeTree(t, dir, tree{".hudigen.yaml": {text: "# The team's defaults.\ntable:\n  tags: {cost-centre: data}\n"}})
	hudigen(t, dir, "new", "orders", "--example", "orders-cdc", "--no-git", "--set", "agreed.reads.lookback=24h")
	hudigen(t, dir, "new", "students", "--example", "students", "--no-git", "--set", "ingest.style=code",
		"--set", "overrides.lookback={value: 30d, reason: Audits}", "--set", "properties.hoodie.parquet.max.file.size=268435456")
	hudigen(t, dir, "regen", "orders", "--set", "records.key=[order_id, customer_id]", "--allow-rewrite", "Order ids repeat")
	hudigen(t, dir, "regen", "orders", "--set", "size.records_projected=400B")
	answers, err := filepath.Abs("cases/shop-database/answers.yaml")
	require.NoError(t, err)
	hudigen(t, dir, "new", "shop", "--answers", answers, "--no-git")
	require.NoError(t, os.RemoveAll(filepath.Join(dir, ".git")))

	files := readTree(t, dir)
	for path, more := range map[string]string{"orders/hudigen.yaml": "# Finance checks the estimates each spring.\n", "students/job/logic.py": "\n\n# The team's own.\n"} {
		files[path] = file{text: files[path].text + more}
	}
	files["orders/docs/launch.md"] = file{text: strings.Replace(files["orders/docs/launch.md"].text, "- [ ]", "- [x]", 2)}
	return files
}
