package review_test

import (
	"os"
	"path/filepath"
	"strings"
)

// liveTable writes a table of students at lake/students.
func liveTable() string {
	here, _ := os.Getwd() // without it the script is not found
	return "bash '" + filepath.Join(here, "..", "internal", "table.sh") + "' lake/students; "
}

const (
	older      = create + " --set runtime.hudi=0.15.0 --set reads.oldest_hudi=0.14; echo TABLE_PATH=lake/students | tee students/env >students/env.prod; "
	inspect    = "hudigen inspect --now 2030-01-31T09:31:00Z "
	unanswered = " --set stage=prototype --set 'source={kind: files, format: parquet}' --set ingest.mode=scheduled --set 'operations.other_writers=[]' --set runtime.hudi=0.15.0"
)

var inspectFixes = map[string]fix{
	"a cadence that is not the table's": {
		given: liveTable() + older, call: inspect + "students", problem: "To bring the answers up to date", follow: "«hudigen regen students»",
	},
	"a table with no pipeline": {
		given: liveTable(), call: inspect + "lake/students", problem: "settings are unknown", follow: "«hudigen new students»" + unanswered,
		proof: "TABLE_PATH=lake/students " + inspect + "students-pipeline",
	},
	"a table that is not the lock's": {
		given: liveTable() + made + "echo TABLE_PATH=lake/students >students/env", call: inspect + "students", problem: "table-differs", follow: "«hudigen new students»" + unanswered,
		proof: "TABLE_PATH=lake/students " + inspect + "students-adopted",
	},
	"a reader that goes by the catalog": {
		given: strings.Replace(liveTable(), ";", " name=a%2Fb;", 1) + "echo hoodie.datasource.write.partitionpath.urlencode=true >>lake/students/.hoodie/hoodie.properties; " +
			create + " --set 'partition={by: [{column: name, values: 5}], stable: true}' --set 'reads.engines=[spark]'",
		call: regen + " --set 'reads={engines: [spark, trino], trino: 483}'", problem: "partitions-unchecked",
		follow: "«hudigen inspect» lake/students | grep «partition-escaped»; $call --set «partition.odd_values»=write", proof: current,
	},
	"a failed write in another environment": {
		given: liveTable() + older + "touch lake/students/.hoodie/20300131070000000.inflight", call: inspect + "students --env prod", problem: "write-stuck",
		follow: "students/bin/submit.sh «--env » --help", proof: last,
	},
}
