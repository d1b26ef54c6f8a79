package catalogue

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

func TestFate(t *testing.T) {
	for _, c := range []struct {
		release, key string
		want         Fate
	}{
		{"0.15.0", "hoodie.cleaner.policy", Fate{Current, "hoodie.cleaner.policy", ""}},
		{"1.2.0", "hoodie.cleaner.policy", Fate{Renamed, "hoodie.clean.policy", "1.0.2"}},
		{"0.15.0", "hoodie.clean.policy", Fate{RenamedLater, "hoodie.cleaner.policy", "1.0.2"}},
		{"0.15.0", "hoodie.write.table.version", Fate{AddedLater, "", "1.0.2"}},
		{"1.0.2", "hoodie.metadata.record.level.index.enable", Fate{AddedLater, "", "1.1.1"}},
		{"1.2.0", "hoodie.archive.merge.enable", Fate{Removed, "", "1.0.2"}},
		{"1.1.1", "hoodie.streamer.source.kinesis.region", Fate{AddedLater, "", "1.2.0"}},
		{"1.0.2", "hoodie.make.it.go.fast", Fate{}},
	} {
		assert.Equal(t, c.want, For(q.Release(c.release)).Fate(c.key), "%s in %s", c.key, c.release)
	}
}

func TestEveryDatedModuleKeyExists(t *testing.T) {
	modules := read("modules.tsv")
	for start := range moduleSince {
		assert.True(t, slices.ContainsFunc(modules, func(e Entry) bool { return strings.HasPrefix(e.Name, start) }), start)
	}
}

func TestEachReleaseCorrectsToItsOwnName(t *testing.T) {
	assert.Equal(t, "hoodie.cleaner.commits.retained", For("0.15.0").Nearest("hoodie.cleaner.comits.retained"))
	assert.Equal(t, "hoodie.clean.commits.retained", For("1.0.2").Nearest("hoodie.cleaner.comits.retained"))
	assert.Equal(t, releases.Latest, For("").Release)
}
