package record

import (
	"path"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// Deployment is the README's way to the first commit, on a platform or under Airflow.
type Deployment struct {
	Where, Caveat string
	// Steps have their commands, if any, in Text.
	Steps       []Point
	Notes       []string
	Permissions []Point
}

// stagedDir is where the README's commands keep the staged directory.
const stagedDir = "$staged"

// Deployment is nil for a pipeline that only its script starts.
func (p Pipeline) Deployment() *Deployment {
	d := p.Design
	on, dag := p.Platform, p.DAG
	switch {
	case on != nil:
		return &Deployment{
			Where: "on " + on.Name, Caveat: "hudigen deploys nothing. Its tests check these requests offline, and have never sent one to " + on.Name + ".",
			Steps: slices.Concat(p.stagingSteps(on), p.startSteps(on), airflowSteps(d, dag)), Notes: p.platformNotes(on), Permissions: permissions(d),
		}
	case dag != nil:
		return &Deployment{Where: "under Airflow", Steps: airflowSteps(d, dag)}
	}
	return nil
}

func (p Pipeline) stagingSteps(on *plan.Platform) []Point {
	d := p.Design
	values := slices.Clone(p.Variables)
	values.Add(on.Variables...)
	var required []string
	for _, v := range values.Required() {
		if v.Name != env.RunDate.Name {
			required = append(required, v.Name)
		}
	}
	stage := plan.SubmitPath + ` --stage "` + stagedDir + `"`
	if d.Transform.UsesRunDate() && !plan.DatesEachRun(d) {
		stage = "RUN_DATE=" + env.RunDate.Example + " " + stage
	}
	uri, upload := uploading(d)
	return []Point{
		{Title: prerequisite(d, on) + " The job needs the permissions below."},
		{Title: "Copy `env.example` to `env`, which git ignores, and fill in " + codes(required) + "." +
			either(d.W.Ingest.Language == q.Scala, " Staging compiles the job against the Spark in `SPARK_HOME`, unless `JOB_JAR` names a jar.", "")},
		{"Stage the pipeline, which fills in the requests, and upload it. Do this again after each change.", strings.Join([]string{
			"export PIPELINE_URI=" + uri + "/pipelines/" + d.W.Table.Name, "staged=$(mktemp -d)", stage, upload,
		}, "\n")},
	}
}

func prerequisite(d *design.Design, on *plan.Platform) string {
	hudi := "Hudi " + string(d.W.Runtime.Hudi)
	switch on.ID {
	case q.EMR:
		return "Have a cluster with Spark and an instance profile, on EMR " + on.Versions + ", which ship " + hudi + "."
	case q.EMRServerless:
		return "Have a Spark application on EMR " + on.Versions + ", which ship " + hudi + ", and a role that `emr-serverless.amazonaws.com` may assume."
	case q.GlueJobs:
		return "Have a role that `glue.amazonaws.com` may assume. The job runs on Glue " + on.Versions + ", which ships " + hudi + "."
	case q.Dataproc:
		return "Have a cluster with the image " + on.Versions + ", " + either(on.OwnHudi,
			"**without** the Hudi component: the job downloads "+hudi+", as the component's jar could not load the other bundles.",
			"made with `--optional-components=HUDI`; check that its Hudi is "+string(d.W.Runtime.Hudi)+".")
	}
	return "Have Kubeflow's Spark operator, a service account, and a Spark image with " + either(d.W.Ingest.Language == q.Scala, "", "Python and ") + "the connector for " + words.Storages[d.W.Storage] + ". The job downloads " + hudi + "."
}

// uploading gives an example of a root for PIPELINE_URI, and the command that copies the staged directory there.
func uploading(d *design.Design) (root, command string) {
	const from = `"` + stagedDir + `"`
	switch platform := d.W.Runtime.Platform; {
	case platform == q.Dataproc || d.W.Storage == q.GCS:
		return "gs://my-bucket", "gcloud storage rsync --recursive " + from + ` "$PIPELINE_URI"`
	case platform != q.Kubernetes:
		return "s3://my-bucket", "aws s3 sync " + from + ` "$PIPELINE_URI"`
	case d.W.Storage == q.S3:
		return "s3a://my-bucket", "aws s3 sync " + from + ` "s3${PIPELINE_URI#s3a}"`
	}
	root = either(d.W.Storage == q.HDFS, "hdfs://namenode:8020", "abfss://lake@myaccount.dfs.core.windows.net")
	return root, `hadoop fs -mkdir -p "$PIPELINE_URI" && hadoop fs -put -f ` + from + `/* "$PIPELINE_URI"`
}

func (p Pipeline) startSteps(on *plan.Platform) []Point {
	d := p.Design
	var commands []string
	for _, job := range p.Routine() {
		byHand := !d.OnAirflow() || job.StaysUp
		if on.ID == q.GlueJobs || byHand && job.Role != plan.Compact {
			commands = append(commands, sending(on.ID, stagedDir+"/"+job.Request.Path))
		}
	}
	var steps points
	start := "Start the writer" + either(d.Continuous(), ", which stays up.", ". Its run makes the first commit.")
	if on.ID != q.GlueJobs {
		steps.add(commands != nil, either(d.FromEvents(), "Start the events job, and once it has a commit, the writer.", start), "%s", strings.Join(commands, "\n"))
		return steps
	}
	steps.add(true, "Create the job. Add `--number-of-workers N` for another size than 10; when a request changes, delete its job first.", "%s", strings.Join(commands, "\n"))
	steps.add(!d.OnAirflow() || d.Continuous(), start, "aws glue start-job-run --job-name %s%s", p.Writer().Request.Name[0].Variable.Default,
		either(d.Transform.UsesRunDate(), ` --arguments '{"`+plan.RunDateFlag+`": "`+env.RunDate.Example+`"}'`, ""))
	return steps
}

// sending gives the command that hands a request to its platform.
func sending(platform q.Platform, file string) string {
	switch platform {
	case q.EMR:
		return `aws emr add-steps --cluster-id CLUSTER_ID --steps "file://` + file + `"`
	case q.EMRServerless:
		return `aws emr-serverless start-job-run --cli-input-json "file://` + file + `"`
	case q.GlueJobs:
		return `aws glue create-job --cli-input-json "file://` + file + `"`
	case q.Dataproc: // gcloud takes no job from a file
		return "gcloud auth print-access-token | sed 's/^/Authorization: Bearer /' |\n" +
			`  curl --fail-with-body --header @- --header 'Content-Type: application/json' --data "@` + file + "\" \\\n" +
			"    https://dataproc.googleapis.com/v1/projects/PROJECT/regions/REGION/jobs:submit"
	}
	return `kubectl create --filename "` + file + `"`
}

func airflowSteps(d *design.Design, dag *plan.DAG) []Point {
	if dag == nil {
		return nil
	}
	unpause := Point{
		"Unpause the DAG. It runs " + either(d.Continuous(), "the compactor "+every(dag.Every), schedule(d)) + ", one run at a time, and starts with the last whole interval." +
			either(dag.NeedsDate, " `RUN_DATE` is the day on which that interval starts, in UTC; for days that were missed, use `airflow backfill create`.", ""),
		"airflow dags unpause " + dag.ID,
	}
	if dag.Once {
		unpause.Title = "Unpause the DAG, which has no schedule, and start its run." + either(dag.NeedsDate, " The logical date is its `RUN_DATE`.", "")
		unpause.Text += "\nairflow dags trigger " + dag.ID + either(dag.NeedsDate, " --logical-date "+env.RunDate.Example, "")
	}
	if !d.OnPlatform() {
		return []Point{
			{Title: "Put this directory, with its `env` filled in as below, and Spark on each worker of Airflow 3."},
			{"Link to the DAG from Airflow's DAGs folder.", `ln -s "$PWD/` + plan.DAGPath + `" DAGS_FOLDER/` + d.W.Table.Name + ".py"},
			unpause,
		}
	}
	provider, connection := "amazon", "aws_default"
	switch dag.Platform {
	case q.Dataproc:
		provider, connection = "google", "google_cloud_default"
	case q.Kubernetes:
		provider, connection = "cncf-kubernetes", "kubernetes_default"
	}
	return []Point{
		{
			"Copy the staged `deploy/` to Airflow 3, which needs the `" + provider + "` provider and the connection `" + connection + "`" +
				either(provider == "amazon", ", with a region.", "."),
			`cp -R "` + stagedDir + "/" + plan.DeployDir + `." DAGS_FOLDER/` + d.W.Table.Name,
		},
		unpause,
	}
}

func (p Pipeline) platformNotes(on *plan.Platform) []string {
	d := p.Design
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	file := func(role plan.Role) string { return Code(path.Base(p.Job(role).Request.Path)) }
	glue, byHand := on.ID == q.GlueJobs, !d.Continuous() && !d.OnAirflow()
	note(byHand, "Start a run "+schedule(d)+". "+either(glue, "Glue refuses a second run while one is going.", "Never start one while the last is going: "+on.Name+" does not prevent it.")+
		either(d.Transform.UsesRunDate() && !glue, " The request holds `RUN_DATE`, so stage it for each run.", ""))
	note(on.ID == q.Kubernetes && (byHand || p.Job(plan.Compact) != nil && !d.OnAirflow()), "A finished application keeps its name: `kubectl delete` it before the next run.")
	note(d.Continuous(), restarts[on.ID])
	if p.Job(plan.Compact) != nil && !d.OnAirflow() {
		note(true, "Run "+file(plan.Compact)+" in the same way, at least "+every(design.CommitsPerCompaction*d.W.Ingest.Every)+".")
	}
	note(true, "To load existing data before the first run, stage with `--load PATH` as well, and run "+file(plan.Load)+".")

	var lacking []string
	for _, coordinates := range on.Lacking {
		lacking = append(lacking, coordinates.String())
	}
	note(glue && lacking != nil, "Glue downloads nothing. Put the jars of "+codes(lacking)+" on S3, and name them in `HUDI_JARS`.")
	note(!glue && lacking != nil, "Each start downloads "+codes(lacking)+" from Maven Central. Where the job cannot reach it, name copies in `HUDI_JARS`, with their dependencies.")
	private := d.From(q.Kafka, q.JDBC, q.Pulsar) || d.SyncsTo(q.CatalogHive) || d.Lock == design.ZooKeeperLock || d.W.Operations.Metrics == q.Prometheus
	note(private && glue, "To reach servers in a VPC, name a Glue connection in `GLUE_CONNECTION`.")
	note(private && on.ID == q.EMRServerless, "To reach servers in a VPC, the application needs subnets there.")
	return notes
}

// restarts says what becomes of a writer that stays up.
var restarts = map[q.Platform]string{
	q.EMR:           "YARN restarts a driver that fails, but EMR never restarts a failed step: alert on it. The step never ends, so other steps need a step concurrency above 1.",
	q.EMRServerless: "EMR Serverless restarts the writer when it fails, up to five times in an hour.",
	q.GlueJobs:      "Glue retries the writer three times when it fails, and restarts it for maintenance about once a week.",
	q.Dataproc:      "Dataproc restarts the writer when it fails, up to five times in an hour and four in ten minutes.",
	q.Kubernetes:    "The operator restarts the writer whenever it ends.",
}
