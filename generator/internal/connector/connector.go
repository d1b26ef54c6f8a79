// Package connector designs what makes a pipeline's change feed: Debezium's connector or DMS's endpoint, and what the database's owner runs.
package connector

import (
	"fmt"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// The feed's files, within the pipeline's directory.
const (
	DebeziumPath     = "conf/debezium.properties"
	DebeziumJSONPath = "conf/debezium.json"
	SourceSQLPath    = "sql/source.sql"
	DMSPath          = "conf/dms.properties"
	DMSRulesPath     = "conf/dms.json"
)

// KeptSettings says what a connector that runs already must not take from the generated one, or it would lose its place or its other tables.
const KeptSettings = "keep its name, topic.prefix, table.include.list, slot, publication and schema history topic, and add the signal table to a publication that lists its tables"

// Group is settings under one heading.
type Group struct {
	Title    string
	Settings []settings.Setting
}

type groups []Group

func (g *groups) open(title string) { *g = append(*g, Group{Title: title}) }

func (g *groups) set(key string, value any, reason string) {
	last := &(*g)[len(*g)-1]
	last.Settings = append(last.Settings, settings.Setting{Key: key, Value: fmt.Sprint(value), Reason: reason})
}

// DMS gives the settings of the S3 endpoint.
func DMS(d *design.Design) []Group {
	g := groups{{}}
	format := d.W.Source.Format
	g.set("DataFormat", format, "The S3 endpoint's file format.")
	if format == q.CSV {
		g.set("AddColumnName", true, "Each file opens with a header line.")
		if separator := d.W.Source.Separator; separator != q.Comma {
			g.set("CsvDelimiter", design.EscapedMark(separator), "What stands between the values.")
		}
		g.set("IncludeOpForFullLoad", true, "The full load then has "+design.DMSOpColumn+", and so the same header as the changes.")
	}
	if d.OrdersByFeed {
		g.set("TimestampColumnName", design.DMSTimeColumn, "Orders the changes, with the column that the rule of "+DMSRulesPath+" adds.")
		g.set("UseTaskStartTimeForFullLoadTimestamp", true, "By default a row of the full load has the time at which it was written, and would beat a change made since it was read.")
	}
	g.set("CdcInsertsOnly", false, "Updates and deletes are written too.")
	g.set("PreserveTransactions", false, "The directory holds this table's changes and no other's.")
	return g
}
