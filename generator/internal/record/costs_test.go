package record

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachBenchmarkedFigureIsTheManuals(t *testing.T) {
	page := string(must(os.ReadFile("../../../docs/benchmarks.md")))
	_, designs, found := strings.Cut(page, "## Our designs against Hudi's defaults")
	require.True(t, found)
	_, passage, found := strings.Cut(sourceUnder("record/costs"), `define "benchmark"`)
	require.True(t, found)

	assert.Contains(t, designs, "2 million rows")
	figures := regexp.MustCompile(`\b\d[\d,.]*\d( MB| s\b)?`).FindAllString(passage, -1)
	require.NotEmpty(t, figures)
	for _, figure := range figures {
		cell := figure + " |"
		if seconds, isTime := strings.CutSuffix(figure, " s"); isTime {
			cell = seconds + " ±"
		}
		assert.Contains(t, designs, "| "+cell)
	}
}

func TestCostsFollowFromTheAnswers(t *testing.T) {
	const snapshots = "source.kind=files; source.format=parquet; source.delivers=snapshot; ingest.mode=scheduled; ingest.every=1d; partition.by=[]"
	for sets, want := range map[string][]string{
		"records.updates=uniform": {"always up, for 288 commits a day", "2TB in three years", "replaced in the last 41h", "26.71 MB", "A Hive metastore"},
		"partition.by=[]":         {"about 186.3GB of record index"}, // 4B entries of 50 bytes
		"ingest.mode=scheduled; ingest.style=code; operations.experience=experienced": {"288 Spark runs a day", "A second job compacts every 25m", "DynamoDB"},
		"ingest.mode=scheduled; ingest.at=30 2 1 * *":                                 {"A Spark run at each time of the schedule", "the last 492 commits"},
		snapshots: {"A Spark run every day", "the whole copy that each of the last 10 runs replaced"},
	} {
		costs := pipeline(t, strings.Split(sets, "; ")...).Passage("costs.md")
		for _, text := range want {
			assert.Contains(t, costs, text, sets)
		}
	}
}
