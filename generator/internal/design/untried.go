package design

import (
	"fmt"
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// longestMined is the longest name of a table or a column that Oracle's LogMiner reads. It passes over the changes of any other table.
const longestMined = 30

// checkUntried keeps the feeds of SQL Server and Oracle to what can be made right.
func (d *Design) checkUntried() {
	w := d.Workload
	untried := slices.DeleteFunc(slices.Clone(q.Wrapped), func(e q.Envelope) bool { return !e.Untried() })
	if w.Source.Kind != "" && !d.Source().KafkaClient {
		ruleOut(d, q.KeySourceEnvelope, "the changes of SQL Server and Oracle are read from Kafka alone", untried...)
	} else if w.InDatabase() {
		ruleOut(d, q.KeySourceEnvelope, "a whole database must follow its new columns by itself, which the connectors for SQL Server and Oracle cannot; "+
			"give each table a pipeline, or use DMS", untried...)
	}
	if !w.Source.Envelope.Untried() {
		return
	}
	ruleOut(d, q.KeySourceConnector, "on its defaults this connector sends null for a large or computed value, and no job can tell", q.ExistingConnector)
	if w.Source.Envelope != q.DebeziumOracle {
		return
	}
	_, table, _ := strings.Cut(w.Source.Table, ".")
	names := []string{table}
	for _, c := range w.Columns {
		names = append(names, d.Titles().Of(c.Name))
	}
	if at := slices.IndexFunc(names, func(name string) bool { return len(name) > longestMined }); at >= 0 {
		d.conflict(q.KeySourceEnvelope, fmt.Sprintf("Oracle's LogMiner gives no change of a table with a name of over %d characters, such as %.80q", longestMined, names[at]),
			"shorten it in the database, or pull the table over JDBC", q.KeyColumns, q.KeySourceTable)
	}
}
