// Package connector designs what makes a pipeline's change feed: Debezium's connector or DMS's endpoint, and what the database's owner runs.
// The settings themselves are in blueprints/feeds.
package connector

import (
	"example.com/hudigen/generator/internal/design"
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

// DMS is what the blueprint of the S3 endpoint's settings is filled in with.
type DMS struct {
	Target string
	Format q.Format
	// Delimiter is "" for DMS's own, and TimeColumn if nothing orders by the feed.
	Delimiter, TimeColumn string
}

// DMSFor describes the endpoint of a design whose feed comes from DMS.
func DMSFor(d *design.Design) DMS {
	endpoint := DMS{Target: d.FullName(), Format: d.Workload.Source.Format}
	if separator := d.Workload.Source.Separator; separator != q.Comma {
		endpoint.Delimiter = design.EscapedMark(separator)
	}
	if d.OrdersByFeed {
		endpoint.TimeColumn = design.DMSTimeColumn
	}
	return endpoint
}
