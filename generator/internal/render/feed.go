package render

import (
	"strings"

	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

type sourceView struct {
	connector.Names
	Role, Target string
}

type connectorView struct {
	Name     string
	Settings []settings.Setting
}

// feed gives the files for whoever runs the change feed.
func (p *pipeline) feed() []page {
	d := p.Design
	properties := func(path, about string, groups []connector.Group) page {
		view := bundleView{About: about}
		for _, g := range groups {
			view.Groups = append(view.Groups, groupView{Title: g.Title, Settings: g.Settings})
		}
		return page{path: path, template: "shared/bundle.properties", data: view}
	}
	switch d.W.Source.Envelope {
	case q.NoEnvelope:
		return nil
	case q.DMS:
		pages := []page{properties(connector.DMSPath, "What "+p.Table+" needs of DMS's S3 endpoint. Set these there; the pipeline does not read this file.", connector.DMS(d))}
		if d.OrdersByFeed {
			pages = append(pages, page{path: connector.DMSRulesPath, template: "feeds/dms.json", data: design.DMSSequenceColumn})
		}
		return pages
	case q.DebeziumFlat:
		return []page{properties(connector.DebeziumPath, "What "+p.Table+" needs of its Debezium connector, beside the database's address. Set these there; the pipeline does not read this file.", connector.Debezium(d))}
	}
	names, groups := connector.NamesFor(d), connector.Debezium(d)
	whole := connectorView{Name: names.Connector}
	for _, g := range groups {
		whole.Settings = append(whole.Settings, g.Settings...)
		for i, s := range g.Settings { // Java's reader of properties, unlike Hudi's, takes a backslash for an escape
			g.Settings[i].Value = strings.ReplaceAll(s.Value, `\`, `\\`)
		}
	}
	about := "The Debezium connector that feeds " + p.Table + "; " + connector.DebeziumJSONPath + " is the same for Kafka Connect's REST API. Run " + connector.SourceSQLPath + " first. " +
		"The worker fills in each value in braces from its environment, given config.providers=env and " +
		"config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider."
	return []page{
		properties(connector.DebeziumPath, about, groups),
		{path: connector.DebeziumJSONPath, template: "feeds/debezium.json", data: whole},
		{path: connector.SourceSQLPath, template: "feeds/" + string(d.W.Source.Envelope) + ".sql", data: sourceView{names, connector.Role, p.Table}},
	}
}
