package render

import (
	"github.com/magiconair/properties"

	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

// feed gives the files for whoever runs the change feed.
func feed(d *design.Design) (files []plan.File) {
	switch {
	case d.Workload.Source.Envelope == q.DMS:
		files = []plan.File{{Path: connector.DMSPath, Template: "feeds/dms.properties", Data: connector.DMSFor(d)}}
		if d.OrdersByFeed {
			files = append(files, plan.File{Path: connector.DMSRulesPath, Template: "feeds/dms.json", Data: design.DMSSequenceColumn})
		}
	case d.Debezium():
		view := connector.DebeziumFor(d)
		files = []plan.File{{Path: connector.DebeziumPath, Template: "feeds/debezium.properties", Data: view}}
		if d.Wrapped() {
			files = append(files,
				plan.File{Path: connector.DebeziumJSONPath, Template: "feeds/debezium.json", Data: view},
				plan.File{Path: connector.SourceSQLPath, Template: "feeds/" + string(d.Workload.Source.Envelope) + ".sql", Data: view})
		}
	}
	return files
}

// readProperties reads a properties file as Java does.
func readProperties(text string) (*properties.Properties, error) {
	return (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(text))
}
