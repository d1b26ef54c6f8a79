package design

import (
	"math"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

var hudiTable = Source{
	Kind: q.HudiTable, Phrase: "a Hudi table", Named: "upstream table",
	Timeline: true, AtPath: true, readers: ourJobs,
	Streamer: StreamerSource{
		Class: hudi.HudiSource,
		Options: func(d *Design) []Option {
			return append(incrementalOptions(d.SourcePathVariable()), stated(hudi.UpstreamDropMeta, true, "The upstream table's bookkeeping columns are not copied."))
		},
	},
	Flink: func(d *Design) FlinkSource {
		return FlinkSource{
			Options: []Option{
				stated(hudi.FlinkConnector, "hudi", ""), bound(hudi.FlinkPath, d.SourcePathVariable()),
				stated(hudi.RecordKey, "", "Rows are merged by their stored keys, and the upstream table may have no key column."),
			},
			Stream: []Option{stated(hudi.FlinkReadStream, true, ""), stated(hudi.FlinkReadStart, "earliest", ""), stated(hudi.FlinkReadEverySeconds, d.lookSeconds(), "")},
		}
	},
}

// incrementalOptions has the streamer follow the commits of the Hudi table at a path.
func incrementalOptions(path env.Variable) []Option {
	return []Option{
		bound(hudi.UpstreamPath, path),
		stated(hudi.UpstreamStart, "READ_UPTO_LATEST_COMMIT", "The first run reads all that the upstream table holds."),
		stated(hudi.UpstreamCommits, math.MaxInt32, "No limit: each round takes every new upstream commit, not only five."),
	}
}
