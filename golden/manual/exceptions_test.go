package manual_test

import (
	"slices"
	"strings"
)

// exception is a command of the manual that cannot run here as it is written.
type exception struct {
	page string
	// command is how it starts.
	command string
	reason  string
	// instead runs in its place, with the command for %s. Only another program's command may have none.
	instead string
}

// A trial gets as far as its search for Java, and exits 3 there. Wrong arguments would give 2.
const untilJava = `{ %s; } 2>&1 && exit 1 || test $? = 3`

var exceptions = []exception{
	{"README.md", "hudigen new orders-cdc", "the interview needs a terminal", "%s --example orders-cdc"},
	{"README.md", "hudigen try ", "it needs Spark", untilJava},
	{"README.md", "hudigen pr", "it needs a forge", "%s --dry-run"},
	{"README.md", "hudigen new orders ", "the interview needs a terminal", "%s --answers workload.yaml"},
	{"README.md", "hudigen new customers ", "the interview needs a terminal", "%s --example customers"},
	{"README.md", "hudigen inspect orders-cdc", "it needs the pipeline's table", `{ %s; } 2>&1 && exit 1 || test $? = 2`},
	{"README.md", "hudigen new shop ", "the interview needs a terminal", "%s --answers shared.yaml"},
	{"docs/install.md", "go install ", "golden/install runs it", ""},
	{"docs/install.md", "export PATH=", "it needs Go", ""},
	{"docs/adopt.md", "hudigen new ", "the interview needs a terminal", "%s --answers workload.yaml"},
	{"docs/databases.md", "hudigen new ", "the interview needs a terminal", "%s --answers shared.yaml"},
	{"docs/databases.md", "hudigen try ", "it needs Spark", untilJava},
	{"docs/platforms.md", "aws ", "it needs S3 and Glue", ""},
	{"docs/platforms.md", "bin/submit.sh ", "the reader fills env in first, and /tmp is not ours", "bin/submit.sh --help | grep -e --stage"},
	{"docs/pull-requests.md", "hudigen new ", "it needs a terminal and a forge", "%s --example orders-cdc --dry-run && hudigen new orders-cdc --example orders-cdc"},
	{"docs/pull-requests.md", "hudigen pr", "it needs a forge", "%s --dry-run"},
	{"docs/schemas.md", "hudigen new ", "the interview needs a terminal", "%s --answers workload.yaml"},
	{"docs/schemas.md", "pg_dump ", "it needs PostgreSQL", "pg_dump() { cat dump.sql; }; %s"},
}

// exceptionFor gives the index of a command's exception, or -1.
func exceptionFor(page, command string) int {
	return slices.IndexFunc(exceptions, func(e exception) bool { return e.page == page && strings.HasPrefix(command, e.command) })
}
