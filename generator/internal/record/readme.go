package record

import (
	"path"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// File is a file of the pipeline directory.
type File struct {
	Path string
	// Users marks a file that is the team's to edit.
	Users bool
}

// Readme is the content of the directory's README. Its text is Markdown, but for the commands.
type Readme struct {
	Table, Description, Flow, Record string
	// Required names the values that have no default.
	Required string
	Commands []Point
	Files    []Point
	// Deployment is nil without a platform or a scheduler.
	Deployment *Deployment
}

// Readme describes a directory that holds these files.
func (p Pipeline) Readme(f *Facts, files []File) Readme {
	d := p.Design
	var required []string
	for _, v := range p.Variables.Required() {
		required = append(required, v.Name)
	}
	if d.Engine == q.Flink {
		required = append(required, "FLINK_HOME")
	} else {
		required = append(required, "SPARK_HOME", "SPARK_MASTER")
	}
	return Readme{
		Table: Code(d.FullName()), Description: Inert(d.W.Table.Description), Flow: f.Passage("flow"), Record: Path(d),
		Required: codes(slices.Compact(required)), Commands: commands(d), Files: describeFiles(d, files), Deployment: p.Deployment(),
	}
}

func commands(d *design.Design) []Point {
	start := startCommand(d)
	var list points
	list.add(true, start+" --print", "show the command, and start nothing")
	list.add(d.FromEvents(), plan.EventsPath, "list the announced files")
	list.add(d.Continuous() && d.Engine == q.Spark, start+" --once", "write what the source holds now, then stop")
	list.add(true, start, "%s", either(d.Continuous(), "start the writer, which stays up", "one run"+either(d.RunsOnce(), "", "; schedule it "+strings.ReplaceAll(schedule(d), "`", "'"))))
	list.add(d.Engine == q.Flink, start+" --restore PATH", "once the table has commits: go on from a checkpoint")
	list.add(d.Engine == q.Flink && !d.DropsResent(), start+" --fresh", "or start with no state")
	list.add(d.Mirror(), plan.SubmitPath+" --verify", "compare the table with its source")
	list.add(d.Compaction == design.Standalone, plan.CompactPath, "run the planned compactions")
	width := 0
	for _, c := range list {
		width = max(width, len(c.Title))
	}
	for i, c := range list {
		list[i].Title += strings.Repeat(" ", width-len(c.Title))
	}
	return list
}

// purposes describes a file, or else all the other files of its directory.
var purposes = []Point{
	{LaunchPath, "What to do before going live"},
	{MonitoringPath, "What to watch"},
	{AlertsPath, "Prometheus's rules for it"},
	{"env.example", "Every value that differs between environments"},
	{plan.SubmitPath, "Starts the writer"},
	{plan.EventsPath, "Starts the job that lists the announced files"},
	{plan.CompactPath, "Starts the compactor"},
	{"bin/lib/", "What the scripts share"},
	{plan.BundlePath, "Hudi's settings, each with its reason"},
	{plan.EventsBundlePath, "The same for the events job"},
	{plan.AllWritersPath, "What every other writer must set"},
	{connector.DebeziumPath, "The Debezium connector, each setting with its reason"},
	{connector.DebeziumJSONPath, "The same for Kafka Connect's REST API"},
	{connector.SourceSQLPath, "What the database's owner runs first"},
	{connector.DMSPath, "What to set in the DMS endpoint"},
	{connector.DMSRulesPath, "A rule for the DMS task's table mappings"},
	{path.Dir(settings.SourceSchemaPath) + "/", "The declared columns, as Avro schemas"},
	{"conf/readers/", "How each engine reads the table"},
	{plan.FlinkSQLPath, "The Flink job"},
	{"job/", "The generated job"},
	{describe.Path, "Describes the table to its catalog"},
	{plan.DAGPath, "The Airflow DAG"},
	{plan.DeployDir, "The platform's requests, with blanks that `--stage` fills in"},
	{QueriesPath, "Sample queries, in Spark SQL"},
	{openlineage.Path, "Where each column comes from, in OpenLineage"},
}

func describeFiles(d *design.Design, files []File) []Point {
	rows := []Point{{Code("hudigen.yaml"), "**Yours.** The answers that all else is made from"}}
	var generated []string
	for _, f := range files {
		if f.Users {
			rows = append(rows, Point{Code(f.Path), "**Yours.** The job's own logic; written once"})
		} else {
			generated = append(generated, f.Path)
		}
	}
	rows = append(rows, Point{Code(Path(d)), "The design, and why"})
	for _, purpose := range purposes {
		before := len(generated)
		generated = slices.DeleteFunc(generated, func(name string) bool { return strings.HasPrefix(name, purpose.Title) })
		if len(generated) < before {
			rows = append(rows, Point{Code(purpose.Title), purpose.Text})
		}
	}
	return append(rows, Point{Code("hudigen.lock"), "The files' digests and the one-way decisions"})
}

// Pipeline is the plan that the documents describe.
type Pipeline struct{ *plan.Pipeline }

func startCommand(d *design.Design) string {
	return either(d.Transform.UsesRunDate(), "RUN_DATE=2030-01-31 ", "") + plan.SubmitPath
}
