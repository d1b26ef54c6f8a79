package design

import (
	"cmp"

	"example.com/hudigen/generator/lineage"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// ConnectorStamp is the field that the generated connector adds to each message. It vouches for the settings that leave no other trace.
const ConnectorStamp = "hudigen"

// logOrdering gives the feed's columns that hold a change's place in the database's log.
func (d *Design) logOrdering() []string {
	switch d.Workload.Source.Envelope {
	case q.DebeziumPostgres:
		return []string{LSNColumn}
	case q.DebeziumMySQL:
		return []string{BinFileColumn, BinPositionColumn}
	case q.DebeziumFlat:
		return []string{FlatTimeColumn}
	}
	return nil
}

func (d *Design) feedMarker() q.Marker {
	switch d.Workload.Source.Envelope {
	case q.DebeziumPostgres, q.DebeziumMySQL, q.DebeziumSQLServer, q.DebeziumOracle:
		return q.Marker{Column: OperationColumn, Equals: "d"}
	case q.DebeziumFlat:
		return q.Marker{Column: FlatDeletedColumn, Equals: "true"}
	case q.DMS:
		return q.Marker{Column: DMSOpColumn, Equals: "D"}
	}
	return q.Marker{}
}

// messagePaths gives the part of a message that each of these columns copies.
var messagePaths = map[string]string{
	OperationColumn:   "op",
	OriginTimeColumn:  "source.ts_ms",
	LSNColumn:         "source.lsn",
	BinFileColumn:     "source.file",
	BinPositionColumn: "source.pos",
	commitLSNColumn:   "source.commit_lsn",
	scnColumn:         "source.scn",
	processedColumn:   "ts_ms",
	shardColumn:       "source.name",
	schemaColumn:      "source.schema",
	transactionColumn: "source.txId",
	xminColumn:        "source.xmin",
	rowColumn:         "source.row",
}

// FeedOrigin says which part of a message gives one of a change feed's own columns.
func (d *Design) FeedOrigin(c column.Column) lineage.Computed {
	switch c.Name {
	case OrderColumn:
		return d.fedOrder(c)
	case sequenceColumn:
		return lineage.Computed{Column: c, From: []string{"source.file", "source.pos"}, Expression: "concat(substring_index(%s, '.', -1), '.', %s)"}
	}
	return lineage.Computed{Column: c, From: []string{cmp.Or(messagePaths[c.Name], c.Name)}}
}

func (d *Design) fedOrder(c column.Column) lineage.Computed {
	switch d.Workload.Source.Envelope {
	case q.DMS:
		return lineage.Computed{Column: c, From: []string{DMSTimeColumn, DMSSequenceColumn}, Expression: "concat(left(%s, 19), %s)"}
	case q.DebeziumFlat:
		return lineage.Computed{Column: c, From: []string{"__ts_us"}}
	}
	return lineage.Computed{Column: c, From: []string{"ts_us"}}
}
