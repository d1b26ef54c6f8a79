package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/platform"
	"example.com/hudigen/generator/internal/sizing"
)

// DeployDir holds the requests and the DAG.
const DeployDir = "deploy/"

// Platform is how a pipeline runs on its platform.
type Platform struct {
	platform.Platform
	platform.Offering
	JarSources
	// Variables is what the platform needs to know, and Own those of them that no job reads.
	Variables, Own env.Set
	// Needed names what --stage cannot do without, but for the versions of Spark and Scala.
	Needed   []string
	Requests []*Request
}

// Request asks a platform to run one job.
type Request struct {
	Path string
	// Name is the job's on the platform, where Staged.Name is Spark's.
	Name env.Value
	Staged
	// Settings is the job's Conf, and what the platform adds to it.
	Settings []Setting
	Size     sizing.Size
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

// onPlatform plans each job's request, or gives nil for a plain spark-submit.
func (p *Pipeline) onPlatform() *Platform {
	d := p.Design
	if !d.OnPlatform() {
		return nil
	}
	on := &Platform{Platform: d.Platform(), JarSources: p.jarSources()}
	on.Offering, _ = d.Offering()
	on.Variables = variables(d, on.JarSources)
	on.Own = slices.DeleteFunc(slices.Clone(on.Variables), func(v env.Variable) bool { return p.Variables.Has(v.Name) })
	for _, v := range slices.Concat(p.Variables, on.Own).Required() {
		if !slices.Contains([]string{env.RunDate.Name, sparkVersion, scalaVersion}, v.Name) {
			on.Needed = append(on.Needed, v.Name)
		}
	}
	for _, job := range p.Jobs {
		if !job.byScript {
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

func request(d *design.Design, job *Job) *Request {
	on, role, s := d.Platform(), job.Role, job.Script
	r := &Request{
		Path: DeployDir + on.Request + suffix(role) + ".json", Name: deployName(d).Value().Then(suffix(role)), Staged: s.staged(),
		StaysUp: job.StaysUp, Python: s.OnPySpark(), Size: s.Size,
	}
	if !job.OnDemand && DatesEachRun(d) {
		r.Arguments = slices.DeleteFunc(r.Arguments, func(a Argument) bool { return a.Flag == RunDateFlag })
	}
	for _, conf := range r.Conf {
		r.set(conf)
	}
	r.Catalog = d.GlueIsMetastore() && slices.ContainsFunc(r.Settings, func(s Setting) bool { return s.Name == "spark.sql.catalogImplementation" })
	added := on.EndingConf
	if job.StaysUp {
		added = on.StayingUpConf
	}
	if r.Catalog {
		added = slices.Concat(on.GlueCatalogConf, added)
	}
	for _, conf := range added {
		r.set(env.Text(conf))
	}
	machines, shuffle := sizeSettings(s.Size)
	if r.Settings = append(r.Settings, shuffle); !on.Worker.Fixed {
		r.Settings = append(r.Settings, machines...)
	}
	if r.MainFile == nil && on.MainJar != "" {
		r.MainFile = env.Text(on.MainJar)
	}
	return r
}

// set adds a setting that is written name=value.
func (r *Request) set(conf env.Value) {
	name, first, _ := strings.Cut(conf[0].Text, "=")
	r.Settings = append(r.Settings, Setting{name, env.Text(first).With(conf[1:])})
}

// RunDateFlag gives a job of ours its day.
const RunDateFlag = "--RUN_DATE"

// DatesEachRun reports whether a request outlives its runs. It then holds no RUN_DATE, which would be
// every later run's too, and whatever starts a run adds one.
func DatesEachRun(d *design.Design) bool { return d.OnAirflow() || d.Platform().DefinesJob }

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
	return class.Then("--conf spark.jars=").With(env.Variable{Name: Jars.Name}.Value()).Then(" --conf ").With(r.Chained())
}
