package plan

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

const sparkVersion, scalaVersion = "SPARK_VERSION", "SCALA_VERSION"

// longestName leaves room in a Kubernetes name, of 63 characters, for a role, Airflow's suffix and "-driver".
const longestName = 38

// deployName is in the form that every platform takes.
func deployName(d *design.Design) env.Variable {
	name := strings.ToLower(strings.NewReplacer(".", "-", "_", "-").Replace(d.FullName()))
	return env.Variable{
		Name: "DEPLOY_NAME", Optional: true, Default: strings.Trim(name[max(0, len(name)-longestName):], "-"),
		About: "The job's name on " + d.PlatformName() + ". Environments that share an account need one each.",
	}
}

// Sizes gives the settings that a request takes from the environment, where it has no SPARK_SUBMIT_ARGS.
func Sizes() []Setting {
	size := func(setting, name, about string) Setting {
		return Setting{setting, env.Variable{Name: name, About: about, Optional: true}.Value()}
	}
	return []Setting{
		size("spark.driver.memory", "DRIVER_MEMORY", "The driver's memory, such as 4g."),
		size("spark.executor.memory", "EXECUTOR_MEMORY", "Each executor's memory, such as 8g."),
		size("spark.executor.instances", "EXECUTORS", "The number of executors to start with."),
	}
}

func variables(d *design.Design, jars Jars) env.Set {
	const role = "arn:aws:iam::123456789012:role/hudi-writer"
	needed := func(name, about, example string) env.Variable {
		return env.Variable{Name: name, About: about, Example: example}
	}
	optional := func(name, about, fallback string) env.Variable {
		return env.Variable{Name: name, About: about, Optional: true, Default: fallback}
	}
	offering, _ := d.Offering()
	var set env.Set
	switch d.W.Runtime.Platform {
	case q.EMR:
		if d.OnAirflow() { // the AWS command takes the cluster as a flag
			set.Add(needed("EMR_CLUSTER_ID", "A running cluster of EMR "+offering.Versions+", with Spark.", "j-2AXXXXXXGAPLF"))
		}
	case q.EMRServerless:
		set.Add(needed("EMR_APPLICATION_ID", "A Spark application of EMR Serverless "+offering.Versions+".", "00fabcdefgh12345"),
			needed("EMR_ROLE_ARN", "The role that the job runs as.", role))
	case q.GlueJobs:
		connection := optional("GLUE_CONNECTION", "A Glue connection, for a job that must reach into a VPC.", "")
		set.Add(needed("GLUE_ROLE_ARN", "The role that the job runs as.", role), connection, optional("GLUE_WORKER_TYPE", "The size of each worker.", "G.1X"))
	case q.Dataproc:
		set.Add(env.GCPProject, needed("DATAPROC_REGION", "The cluster's region.", "europe-west1"),
			needed("DATAPROC_CLUSTER", "A running cluster with the image "+offering.Versions+".", "lake"))
	case q.Kubernetes:
		set.Add(needed("K8S_NAMESPACE", "A namespace that the Spark operator watches.", "pipelines"),
			needed("K8S_SERVICE_ACCOUNT", "The service account of the driver and the executors.", "spark"),
			needed("SPARK_IMAGE", "A Spark image with Python and the connector for the table's storage.", "registry.example.com/spark:3.5.6"))
	}
	if jars.Versioned() {
		spark, scala := "The Spark release on "+d.PlatformName()+", which picks the jars to download.", "Its Scala version."
		if offering.Spark == "" {
			set.Add(needed(sparkVersion, spark, "3.5.6"), needed(scalaVersion, scala, "2.12"))
		} else {
			set.Add(optional(sparkVersion, spark, offering.Spark), optional(scalaVersion, scala, "2.12"))
		}
	}
	set.Add(deployName(d))
	if platform := d.W.Runtime.Platform; platform != q.EMR && platform != q.GlueJobs {
		for _, size := range Sizes() {
			set.Use(size.Value)
		}
	}
	return set
}

// AsksVersions reports whether the team must say which Spark and Scala the platform has.
func (p *Platform) AsksVersions() bool { return p.Variables.Required().Has(sparkVersion) }

// OnlyS3 reports whether a job can be given no file that is not on S3.
func (p *Platform) OnlyS3() bool { return p.Platform == q.GlueJobs || p.Platform == q.EMRServerless }

// Unquoted names the variables whose values such a platform gets within a longer string, with no quoting.
func (p *Platform) Unquoted() []string {
	var used env.Set
	for _, r := range p.Requests {
		used.Use(r.Chained())
	}
	names := []string{"HUDI_JARS", "EXTRA_JARS"}
	for _, v := range used {
		names = append(names, v.Name)
	}
	return names
}
