package render

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/launch"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	q "example.com/hudigen/questionnaire"
)

// bundleView is a properties file.
type bundleView struct {
	About  string
	Groups []groupView
	// Bound is listed in comments, after BoundAbout.
	BoundAbout string
	Bound      []settings.Bound
}

type groupView struct {
	Title    string
	Remark   string
	Settings []settings.Setting
}

func groups(bundle settings.Bundle) []groupView {
	return []groupView{
		{"1. Durable table properties", "Fixed by the first commit. The decision record says what changing each would cost.", bundle.In(settings.Table)},
		{"2. Writer", "", bundle.In(settings.Writer)},
		{"3. Reader", "", bundle.In(settings.Reader)},
		{"4. Platform", "", bundle.In(settings.Platform)},
		{"5. Tuning", "", bundle.In(settings.Tuning)},
	}
}

func filledGroups(bundle settings.Bundle) []groupView {
	return slices.DeleteFunc(groups(bundle), func(g groupView) bool { return len(g.Settings) == 0 })
}

func (p *pipeline) configuration() []page {
	d := p.Design
	main := bundleView{
		About: "Hudi's settings for " + p.Table + ".", Groups: groups(p.Settings),
		BoundAbout: "Set at each start, from the environment:", Bound: p.Settings.Bound,
	}
	main.Groups[settings.Reader].Remark = "Each query engine's own settings are in conf/readers/."
	pages := []page{
		{path: ".gitattributes", template: "shared/gitattributes"},
		{path: ".gitignore", template: "shared/gitignore", data: p},
		{path: launch.BundlePath, template: "shared/bundle.properties", data: main},
	}
	if d.Concurrency != design.SingleWriter {
		shared := p.Settings.Shared()
		pages = append(pages, page{path: launch.AllWritersPath, template: "shared/bundle.properties", data: bundleView{
			About: "What every job that writes to " + p.Table + " must set. One that lacks the lock keys can corrupt the table; " +
				"one that lacks the index or cleaning keys drops the index or the history.",
			Groups: filledGroups(shared), BoundAbout: "Each job sets these too, to the values that the pipeline has in that environment:", Bound: shared.Bound,
		}})
	}
	if d.FromEvents() {
		events := settings.Events(d)
		pages = append(pages, page{path: launch.EventsBundlePath, template: "shared/bundle.properties", data: bundleView{
			About: "Hudi's settings for the table that lists the files of " + p.Table + ".", Groups: filledGroups(events),
			BoundAbout: main.BoundAbout, Bound: events.Bound,
		}})
	}
	return slices.Concat(pages, p.schemas(), p.feed())
}

func (p *pipeline) schemas() []page {
	d := p.Design
	var pages []page
	if d.FixedSchema() && (d.Writer.Streamer() || (d.Writer.SparkJob() && d.From(q.Kafka) && d.W.Source.Format == q.Avro)) {
		pages = append(pages, page{path: settings.SourceSchemaPath, text: p.Shape.SourceSchema(d)})
	}
	if d.FixedSchema() && d.Writer.Streamer() && len(p.Shape.All()) > 0 {
		pages = append(pages, page{path: settings.TargetSchemaPath, text: shape.TargetSchema(d)})
	}
	return pages
}
