package plan

import (
	"slices"
	"strconv"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	q "example.com/hudigen/questionnaire"
)

// onceFlag tells a continuous job of ours to take what is there and stop.
const onceFlag = "--once"

const pythonMainPath = "job/main.py"

// sparkJob is the writer where that is a Spark job of ours.
var sparkJob = jobKind{needed: func(d *design.Design) bool { return d.Writer.SparkJob() }, build: buildSparkJob}

func buildSparkJob(p *Pipeline) *Job {
	d, s := p.Design, p.sparkScript()
	code := jobplan.For(d, p.Shape, p.Settings, p.Catalog)
	p.Code = &code
	files := slices.Concat(p.startFiles(p.writerView(s)), p.codeFiles(jobView{p.entryView(s, p.Settings.Bound), code}))
	if d.FixedSchema() && d.Source().KafkaClient && d.Workload.Source.Format == q.Avro {
		files = append(files, p.sourceSchema())
	}
	return &Job{Role: Write, Script: s, StaysUp: d.Continuous(), Files: files}
}

func (p *Pipeline) sparkScript() Script {
	d := p.Design
	s := p.onSpark(SubmitPath, d.FullName(), "Starts the Spark job that writes "+d.FullName()+".", p.Resources.Size)
	s.Program, s.Main = Python, pythonMainPath
	if d.Continuous() {
		s.Once = []Argument{{Flag: onceFlag}}
	}
	s.Variables.Add(d.TablePathVariable())
	s.Variables.Add(d.SourceVariables()...)
	if d.Checkpointed() && !d.Source().Queried { // which keeps its cursor in the table's commits
		s.Variables.Add(d.CheckpointPathVariable())
	}
	if d.SetsAside() {
		s.Variables.Add(d.SetAsidePathVariable())
	}
	if limit := p.Resources.BatchCap; limit > 0 {
		s.Variables.Add(env.Variable{
			Name: "BATCH_CAP", Optional: true, Default: strconv.FormatInt(int64(limit), 10),
			About: "The most messages in one commit. Raise it with EXECUTORS, or a backlog waits for the next round with cores idle.",
		})
	}
	if d.Transform.UsesRunDate() {
		s.Variables.Add(env.RunDate)
	}
	if d.Writer.SparkSQLJob() {
		s.Variables.Add(d.DatabaseVariable())
	}
	s.useCatalog(d)
	s.pass(p.Settings.Bound)
	if d.Writer.RunsTeamCode && d.Workload.Ingest.Language == q.Scala {
		s.inScala()
	}

	if d.Source().Queried && !d.OnPlatform() { // whose machines are in UTC
		s.inUTC()
	}
	for _, module := range d.Source().Spark.Packages {
		s.Packages = append(s.Packages, sparkPackage(module))
	}
	switch d.Workload.Source.Format {
	case q.Avro, q.AvroRegistry:
		s.Packages = append(s.Packages, sparkPackage("spark-avro"))
	case q.Protobuf:
		s.Packages = append(s.Packages, sparkPackage("spark-protobuf"))
	}
	return s
}

// jobView is what the writer's code is made from.
type jobView struct {
	entryView
	jobplan.Job
}

func (p *Pipeline) codeFiles(view jobView) []File {
	job := view.Job
	files := []File{{Path: pythonMainPath, Template: "writers/python/main.py", Data: view}}
	if view.Script.Program == Scala {
		files = p.scalaFiles(view)
	} else if job.Hook != "" {
		files = append(files, File{Path: "job/" + string(job.Hook) + ".py", Template: "writers/python/" + string(job.Hook) + ".py", Data: view, Users: true})
	}
	for _, query := range job.Queries() {
		files = append(files, File{Path: "job/" + query.File, Template: "writers/sql/select.sql", Data: query})
	}
	if job.SQL != nil {
		files = append(files,
			File{Path: "job/create.sql", Template: "writers/sql/create.sql", Data: job.SQL},
			File{Path: "job/write.sql", Template: "writers/sql/write.sql", Data: job.SQL})
	}
	return files
}
