package render

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/launch"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
)

// entryView is what every entry file of ours needs to read its settings and start Spark.
type entryView struct {
	Script launch.Script
	Bound  []settings.Bound
	Conf   []launch.Conf
	// BundlePath is the properties file that the job reads, if it writes.
	BundlePath string
}

// Up leads from a Python entry file to the pipeline's directory.
func (v entryView) Up() string { return strings.Repeat(".parent", strings.Count(v.Script.Main, "/")+1) }

type jobView struct {
	entryView
	jobplan.Job
	Table string
}

func (p *pipeline) jobs() []page {
	var pages []page
	if p.Design.Writer.SparkJob() {
		pages = p.sparkJob()
	}
	if p.Design.Compaction == design.Standalone {
		script := p.Job(plan.Compact).Script
		entry := entryView{script, p.Settings.Shared().Bound, launch.SessionConf(p.Design), launch.BundlePath}
		pages = append(pages, page{path: launch.CompactorPath, template: "writers/python/compact.py", data: p.compactorView(entry)})
	}
	return slices.Concat(pages, p.maintenance(), p.verification())
}

func (p *pipeline) sparkJob() []page {
	job := jobplan.For(p.Design, p.Shape, p.Settings)
	view := jobView{entryView{p.Writer().Script, p.Settings.Bound, launch.SessionConf(p.Design), launch.BundlePath}, job, p.Table}

	pages := []page{{path: launch.PythonMainPath, template: "writers/python/main.py", data: view}}
	if view.Script.Program == launch.Scala {
		pages = p.scalaJob(view)
	} else if job.Hook != "" {
		pages = append(pages, page{path: "job/" + string(job.Hook) + ".py", template: "writers/python/" + string(job.Hook) + ".py", data: view, users: true})
	}
	for _, query := range job.Queries() {
		pages = append(pages, page{path: "job/" + query.File, template: "writers/sql/select.sql", data: query})
	}
	if job.SQL != nil {
		pages = append(pages,
			page{path: "job/create.sql", template: "writers/sql/create.sql", data: job.SQL},
			page{path: "job/write.sql", template: "writers/sql/write.sql", data: job.SQL})
	}
	return pages
}
