package platform

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// All lists the platforms.
var All = []Platform{emr, emrServerless, glue, dataproc, kubernetes}

// How the artifacts of Hudi's bundles start.
const sparkBundle, utilitiesBundle = "hudi-spark", "hudi-utilities"

const exampleRole = "arn:aws:iam::123456789012:role/hudi-writer"

var emr = Platform{
	ID: q.EMR, Name: "EMR", Request: "emr-step",
	Offerings: []Offering{{q.Hudi102, "7.11 to 7.13", "emr-7.13.0", "3.5.6"}, {q.Hudi0150, "7.3 to 7.10", "emr-7.10.0", "3.5.5"}},
	Storage:   []q.Storage{q.S3, q.HDFS},
	Ships: []Package{
		{sparkBundle, "/usr/lib/hudi/hudi-spark-bundle.jar"},
		{hudi.AWSBundle, "/usr/lib/hudi/hudi-aws-bundle.jar"},
		{utilitiesBundle, emrUtilities},
	},
	MainJar: emrUtilities, RunsBackticks: true, TakesSubmitArgs: true,
	Variables: func(versions string, scheduled bool) env.Set {
		if !scheduled { // the AWS command takes the cluster as a flag
			return nil
		}
		return env.Set{{Name: "EMR_CLUSTER_ID", About: "A running cluster of EMR " + versions + ", with Spark.", Example: "j-2AXXXXXXGAPLF"}}
	},
	GlueCatalogConf: []string{"spark.hadoop.hive.metastore.client.factory.class=com.amazonaws.glue.catalog.metastore.AWSGlueDataCatalogHiveClientFactory"},
	StayingUpConf:   []string{"spark.yarn.am.attemptFailuresValidityInterval=1h"}, // YARN then forgets old failures, and goes on restarting the driver
	EndingConf:      []string{"spark.yarn.maxAppAttempts=1"},                      // a run that fails after its commit must not be repeated unseen
}

// emrUtilities is not the slim bundle.
const emrUtilities = "/usr/lib/hudi/hudi-utilities-bundle.jar"

var emrServerless = Platform{
	ID: q.EMRServerless, Name: "EMR Serverless", Request: "emr-serverless-job-run",
	Offerings: emr.Offerings, Ships: emr.Ships, MainJar: emr.MainJar, GlueCatalogConf: emr.GlueCatalogConf,
	Storage: []q.Storage{q.S3}, Serverless: true, OnlyS3: true, Worker: Worker{Cores: 4, MemoryGB: 8},
	Variables: func(versions string, _ bool) env.Set {
		return env.Set{
			{Name: "EMR_APPLICATION_ID", About: "A Spark application of EMR Serverless " + versions + ".", Example: "00fabcdefgh12345"},
			{Name: "EMR_ROLE_ARN", About: "The role that the job runs as.", Example: exampleRole},
		}
	},
}

var glue = Platform{
	ID: q.GlueJobs, Name: "Glue", Request: "glue-job", DefinesJob: true,
	Offerings: []Offering{{q.Hudi111, "6.0", "6.0", "4.1.1"}, {q.Hudi102, "5.1", "5.1", "3.5.6"}, {q.Hudi0150, "5.0", "5.0", "3.5.4"}},
	Storage:   []q.Storage{q.S3}, Serverless: true, OnlyS3: true, Offline: true,
	Worker:     Worker{Cores: 4, MemoryGB: 10, Fixed: true}, // G.1X
	NoStreamer: "Glue starts a script, so it cannot start Hudi's streamer",
	NoScala:    "Glue compiles a Scala script of its own form, and starts no jar",
	Ships:      []Package{{Prefix: sparkBundle}, {Prefix: hudi.AWSBundle}, {Prefix: "spark-"}}, // it reads Kafka and Avro itself
	Variables: func(string, bool) env.Set {
		return env.Set{
			{Name: "GLUE_ROLE_ARN", About: "The role that the job runs as.", Example: exampleRole},
			{Name: "GLUE_CONNECTION", About: "A Glue connection, for a job that must reach into a VPC.", Optional: true},
			{Name: "GLUE_WORKER_TYPE", About: "The size of each worker.", Optional: true, Default: "G.1X"},
		}
	},
}

var dataproc = Platform{
	ID: q.Dataproc, Name: "Dataproc", Request: "dataproc-job",
	Offerings: []Offering{{q.Hudi120, "3.0", "3.0", ""}, {q.Hudi0150, "2.3", "2.3", "3.5.3"}},
	Storage:   []q.Storage{q.GCS, q.HDFS},
	Ships:     []Package{{Prefix: sparkBundle}}, SealedHudi: true, // it is on the system class path
	Variables: func(versions string, _ bool) env.Set {
		return env.Set{
			env.GCPProject,
			{Name: "DATAPROC_REGION", About: "The cluster's region.", Example: "europe-west1"},
			{Name: "DATAPROC_CLUSTER", About: "A running cluster with the image " + versions + ".", Example: "lake"},
		}
	},
}

var kubernetes = Platform{
	ID: q.Kubernetes, Name: "Kubernetes", Request: "spark-application",
	Storage: []q.Storage{q.S3, q.GCS, q.Azure, q.HDFS},
	MainJar: "spark-internal", // Spark's word for no main jar; the operator requires the field
	Variables: func(string, bool) env.Set {
		return env.Set{
			{Name: "K8S_NAMESPACE", About: "A namespace that the Spark operator watches.", Example: "pipelines"},
			{Name: "K8S_SERVICE_ACCOUNT", About: "The service account of the driver and the executors.", Example: "spark"},
			{Name: "SPARK_IMAGE", About: "A Spark image with Python and the connector for the table's storage.", Example: "registry.example.com/spark:3.5.6"},
		}
	},
	StayingUpConf: []string{ivyHome}, EndingConf: []string{ivyHome},
}

// ivyHome is needed as Spark's images have no home directory to download into.
const ivyHome = "spark.jars.ivy=/tmp/ivy"
