package design

import (
	"fmt"
	"slices"

	q "example.com/hudigen/questionnaire"
)

// Offering is the versions of a managed platform that ship one Hudi release.
type Offering struct {
	Hudi q.Release
	// Versions names them all, and Newest is the last of them as the platform's API spells it.
	Versions, Newest string
	// Spark is the Spark release of the newest, or "" where it differs from image to image.
	Spark string
}

// platform is what a design must know of a place where Spark jobs run.
type platform struct {
	name string
	// offerings is nil where the job brings its own Hudi.
	offerings []Offering
	storage   []q.Storage
	// serverless platforms have no machine on which the team can put a file.
	serverless bool
}

func platformOf(name q.Platform) platform {
	emr := []Offering{{q.Hudi102, "7.11 to 7.13", "emr-7.13.0", "3.5.6"}, {q.Hudi0150, "7.3 to 7.10", "emr-7.10.0", "3.5.5"}}
	glue := []Offering{{q.Hudi111, "6.0", "6.0", "4.1.1"}, {q.Hudi102, "5.1", "5.1", "3.5.6"}, {q.Hudi0150, "5.0", "5.0", "3.5.4"}}
	switch name {
	case q.EMR:
		return platform{"EMR", emr, []q.Storage{q.S3, q.HDFS}, false}
	case q.EMRServerless:
		return platform{"EMR Serverless", emr, []q.Storage{q.S3}, true}
	case q.GlueJobs:
		return platform{"Glue", glue, []q.Storage{q.S3}, true}
	case q.Dataproc:
		return platform{"Dataproc", []Offering{{q.Hudi120, "3.0", "3.0", ""}, {q.Hudi0150, "2.3", "2.3", "3.5.3"}}, []q.Storage{q.GCS, q.HDFS}, false}
	case q.Kubernetes:
		return platform{name: "Kubernetes", storage: []q.Storage{q.S3, q.GCS, q.Azure, q.HDFS}}
	}
	return platform{}
}

// OnPlatform reports whether a platform's API starts the job, and not spark-submit.
func (d *Design) OnPlatform() bool { return d.PlatformName() != "" }

// PlatformName names the platform for a reader; it is empty for a plain spark-submit.
func (d *Design) PlatformName() string { return platformOf(d.W.Runtime.Platform).name }

// Offering finds the versions of the platform that ship the design's Hudi release.
func (d *Design) Offering() (Offering, bool) {
	offerings := platformOf(d.W.Runtime.Platform).offerings
	i := slices.IndexFunc(offerings, func(o Offering) bool { return o.Hudi == d.W.Runtime.Hudi })
	if i < 0 {
		return Offering{}, false
	}
	return offerings[i], true
}

// OnAirflow reports whether the pipeline has a DAG.
func (d *Design) OnAirflow() bool { return d.W.Runtime.Scheduler == q.Airflow }

// ships says which releases the platform has, and in which of its versions.
func (p platform) ships() string {
	text := p.name + " ships Hudi "
	for i, o := range p.offerings {
		if i > 0 {
			text += " and "
		}
		text += fmt.Sprintf("%s (in %s)", o.Hudi, o.Versions)
	}
	return text
}

func (p platform) releases() []q.Release {
	var releases []q.Release
	for _, o := range p.offerings {
		releases = append(releases, o.Hudi)
	}
	return releases
}

// checkPlatform refuses what the platform cannot run, and drops a scheduler that has nothing to start.
func (d *Design) checkPlatform() {
	if d.OnAirflow() && !d.applies(!d.Continuous() || d.Compaction == Standalone, "the writer stays up, so there is nothing to schedule", q.KeyRuntimeScheduler) {
		d.W.Runtime.Scheduler = q.NoScheduler
	}
	if !d.OnPlatform() || d.Engine == q.Flink { // for which flinkPlatform speaks
		return
	}
	w, p := d.W, platformOf(d.W.Runtime.Platform)
	refuse := func(key q.Key, message, fix string) {
		d.unsupported(key, message, fix, q.KeyRuntimePlatform)
	}
	if _, ok := d.Offering(); !ok && p.offerings != nil && w.Has(q.KeyRuntimeHudi) {
		refuse(q.KeyRuntimeHudi, fmt.Sprintf("%s, not %s", p.ships(), w.Runtime.Hudi),
			"write one of "+Join(p.releases())+"; or make runtime.platform submit or kubernetes, where the job brings its own Hudi")
	}
	if w.Storage != "" && !slices.Contains(p.storage, w.Storage) {
		refuse(q.KeyStorage, fmt.Sprintf("a job on %s cannot keep its table on %s storage", p.name, w.Storage),
			"write "+oneFrom(p.storage)+", or make runtime.platform submit")
	}
	if p.serverless && w.Source.Format == q.Protobuf {
		refuse(q.KeySourceFormat, "reading Protobuf takes a file on the job's own machines, and "+p.name+" has no place for one",
			"make runtime.platform emr or kubernetes")
	}
	if w.Runtime.Platform == q.EMR && d.Writer.Streamer() && d.Transform.UsesRunDate() && !d.Exists() {
		fix := "make runtime.platform emr-serverless"
		if d.obstacle(DataSource) == "" {
			fix = "write code or sql, or " + fix
		}
		refuse(q.KeyIngestStyle, "the streamer gets a transform with a run's date as an argument, and YARN would run the backticks in it as commands", fix)
	}
	if w.Runtime.Platform != q.GlueJobs {
		return
	}
	switch {
	case d.Writer.Streamer() && d.obstacle(DataSource) != "":
		refuse(q.KeySourceKind, fmt.Sprintf("only Hudi's streamer reads %s, and %s", w.Source.Kind, glueRunsScripts), "make runtime.platform emr-serverless or emr")
	case d.Writer.Streamer():
		refuse(q.KeyIngestStyle, glueRunsScripts, "write code, or make runtime.platform emr-serverless or emr")
	case w.Ingest.Language == q.Scala:
		refuse(q.KeyIngestLanguage, glueCompilesScala, "write python, or make runtime.platform emr-serverless or emr")
	}
}

const (
	glueRunsScripts   = "Glue starts a script, so it cannot start Hudi's streamer"
	glueCompilesScala = "Glue compiles a Scala script of its own form, and starts no jar"
)

func oneFrom[T ~string](values []T) string {
	if len(values) == 1 {
		return string(values[0])
	}
	return "one of " + Join(values)
}
