package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

// DeployDir holds the requests and the DAG.
const DeployDir = "deploy/"

// Platform is how a pipeline runs on its platform.
type Platform struct {
	Platform q.Platform
	Name     string // the platform's, for a reader
	design.Offering
	Jars
	// Variables is what the platform needs to know, and Own those of them that no job reads.
	Variables, Own env.Set
	// Needed names what --stage cannot do without, but for the versions of Spark and Scala.
	Needed   []string
	Requests []*Request
}

// Request asks a platform to run one job.
type Request struct {
	Path string
	// Name is the job's on the platform, where Job.Name is Spark's.
	Name env.Value
	launch.Job
	// Settings is the job's Conf, and what the platform adds to it.
	Settings []Setting
	// StaysUp marks a job that never ends, and that the platform should start again if it fails.
	StaysUp bool
	Python  bool
	// Catalog marks a job whose SQL names the tables of Glue's catalog.
	Catalog bool
}

// Setting is a Spark setting. One whose value may be empty is then left out.
type Setting struct {
	Name  string
	Value env.Value
}

// requestNames gives each platform's own word for a request.
var requestNames = map[q.Platform]string{
	q.EMR: "emr-step", q.EMRServerless: "emr-serverless-job-run", q.GlueJobs: "glue-job", q.Dataproc: "dataproc-job", q.Kubernetes: "spark-application",
}

// onPlatform plans each job's request, or gives nil for a plain spark-submit.
func (p *Pipeline) onPlatform() *Platform {
	d := p.Design
	if !d.OnPlatform() {
		return nil
	}
	on := &Platform{Platform: d.W.Runtime.Platform, Name: d.PlatformName(), Jars: jarsFor(d, p.Writer().Script)}
	on.Offering, _ = d.Offering()
	on.Variables = variables(d, on.Jars)
	on.Own = slices.DeleteFunc(slices.Clone(on.Variables), func(v env.Variable) bool { return p.Variables.Has(v.Name) })
	for _, v := range slices.Concat(p.Variables, on.Own).Required() {
		if !slices.Contains([]string{env.RunDate.Name, sparkVersion, scalaVersion}, v.Name) {
			on.Needed = append(on.Needed, v.Name)
		}
	}
	for _, job := range p.Jobs {
		if job.Role != Verify {
			job.Request = request(d, job)
			on.Requests = append(on.Requests, job.Request)
		}
	}
	return on
}

func suffix(role Role) string {
	if role == Write {
		return ""
	}
	return "-" + string(role)
}

func requestFile(d *design.Design, role Role) string {
	return requestNames[d.W.Runtime.Platform] + suffix(role) + ".json"
}

func request(d *design.Design, job *Job) *Request {
	role, s := job.Role, job.Script
	r := &Request{
		Path: DeployDir + requestFile(d, role), Name: deployName(d).Value().Then(suffix(role)), Job: s.Staged(),
		StaysUp: job.StaysUp, Python: s.OnPySpark(),
	}
	if role != Load && DatesEachRun(d) {
		r.Arguments = slices.DeleteFunc(r.Arguments, func(a launch.Argument) bool { return a.Flag == RunDateFlag })
	}
	for _, conf := range r.Conf {
		name, first, _ := strings.Cut(conf[0].Text, "=")
		r.Settings = append(r.Settings, Setting{name, env.Text(first).With(conf[1:])})
		r.Catalog = r.Catalog || name == "spark.sql.catalogImplementation" && d.GlueIsMetastore()
	}
	r.fit(d)
	return r
}

// RunDateFlag gives a job of ours its day.
const RunDateFlag = "--RUN_DATE"

// DatesEachRun reports whether a request outlives its runs. It then holds no RUN_DATE, which would be
// every later run's too, and whatever starts a run adds one.
func DatesEachRun(d *design.Design) bool { return d.OnAirflow() || d.W.Runtime.Platform == q.GlueJobs }

const glueMetastore = "com.amazonaws.glue.catalog.metastore.AWSGlueDataCatalogHiveClientFactory"

// fit adds what the job needs on this platform alone.
func (r *Request) fit(d *design.Design) {
	set := func(name, value string) { r.Settings = append(r.Settings, Setting{name, env.Text(value)}) }
	platform := d.W.Runtime.Platform
	if onEMR(platform) && r.Catalog {
		set("spark.hadoop.hive.metastore.client.factory.class", glueMetastore)
	}
	switch {
	case platform == q.EMR && r.StaysUp:
		set("spark.yarn.am.attemptFailuresValidityInterval", "1h") // YARN then forgets old failures, and goes on restarting the driver
	case platform == q.EMR:
		set("spark.yarn.maxAppAttempts", "1") // a run that fails after its commit must not be repeated unseen
	case platform == q.Kubernetes:
		set("spark.jars.ivy", "/tmp/ivy") // Spark's images have no home directory to download into
	}
	switch {
	case r.MainFile != nil:
	case onEMR(platform):
		r.MainFile = env.Text(emrUtilities)
	case platform == q.Kubernetes:
		r.MainFile = env.Text("spark-internal") // Spark's word for no main jar; the operator requires the field
	}
}

func onEMR(platform q.Platform) bool { return platform == q.EMR || platform == q.EMRServerless }

// Pair gives the setting as spark-submit takes it.
func (s Setting) Pair() env.Value { return env.Text(s.Name + "=").With(s.Value) }

// Chained joins the settings as Glue takes them: it has one --conf, whose value holds the others.
func (r Request) Chained() env.Value {
	var chain env.Value
	for i, s := range r.Settings {
		if i > 0 {
			chain = chain.Then(" --conf ")
		}
		chain = chain.With(s.Pair())
	}
	return chain
}

// Parameters gives the options of spark-submit as one string, as EMR Serverless takes them.
func (r Request) Parameters() env.Value {
	var class env.Value
	if r.Class != "" {
		class = env.Text("--class " + r.Class + " ")
	}
	return class.Then("--conf spark.jars=").With(env.Variable{Name: launch.Jars.Name}.Value()).Then(" --conf ").With(r.Chained())
}
