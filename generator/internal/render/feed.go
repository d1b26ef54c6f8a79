package render

import (
	"strings"

	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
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
func (p *pipeline) feed() []plan.File {
	d := p.Design
	properties := func(path, about string, groups []connector.Group) plan.File {
		view := plan.Properties{About: about}
		for _, g := range groups {
			view.Groups = append(view.Groups, plan.Group{Title: g.Title, Settings: g.Settings})
		}
		return view.At(path)
	}
	switch d.W.Source.Envelope {
	case q.NoEnvelope:
		return nil
	case q.DMS:
		pages := []plan.File{properties(connector.DMSPath, "What "+d.FullName()+" needs of DMS's S3 endpoint. Set these there; the pipeline does not read this file.", connector.DMS(d))}
		if d.OrdersByFeed {
			pages = append(pages, plan.File{Path: connector.DMSRulesPath, Template: "feeds/dms.json", Data: design.DMSSequenceColumn})
		}
		return pages
	case q.DebeziumFlat:
		return []plan.File{properties(connector.DebeziumPath, "What "+d.FullName()+" needs of its Debezium connector, beside the database's address. Set these there; the pipeline does not read this file.", connector.Debezium(d))}
	}
	names, groups := connector.NamesFor(d), connector.Debezium(d)
	whole := connectorView{Name: names.Connector}
	for _, g := range groups {
		whole.Settings = append(whole.Settings, g.Settings...)
		for i, s := range g.Settings { // Java's reader of properties, unlike Hudi's, takes a backslash for an escape
			g.Settings[i].Value = strings.ReplaceAll(s.Value, `\`, `\\`)
		}
	}
	about := "The Debezium connector that feeds " + d.FullName() + "; " + connector.DebeziumJSONPath + " is the same for Kafka Connect's REST API. Run " + connector.SourceSQLPath + " first. " +
		"The worker fills in each value in braces from its environment, given config.providers=env and " +
		"config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider."
	return []plan.File{
		properties(connector.DebeziumPath, about, groups),
		{Path: connector.DebeziumJSONPath, Template: "feeds/debezium.json", Data: whole},
		{Path: connector.SourceSQLPath, Template: "feeds/" + string(d.W.Source.Envelope) + ".sql", Data: sourceView{names, connector.Role, d.FullName()}},
	}
}
