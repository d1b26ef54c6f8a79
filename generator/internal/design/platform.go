package design

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/platform"
	q "example.com/hudigen/questionnaire"
)

// Platform gives what runs the jobs.
func (d *Design) Platform() platform.Platform { return platform.Of(d.Workload.Runtime.Platform) }

// OnPlatform reports whether a platform's API starts the job, and not spark-submit.
func (d *Design) OnPlatform() bool { return d.PlatformName() != "" }

// PlatformName names the platform for a reader; it is empty for a plain spark-submit.
func (d *Design) PlatformName() string { return d.Platform().Name }

// Offering finds the versions of the platform that ship the design's Hudi release.
func (d *Design) Offering() (platform.Offering, bool) {
	return d.Platform().Shipping(d.Workload.Runtime.Hudi)
}

// OnAirflow reports whether the pipeline has a DAG.
func (d *Design) OnAirflow() bool { return d.Workload.Runtime.Scheduler == q.Airflow }

// ships says which releases the platform has, and in which of its versions.
func ships(p platform.Platform) string {
	text := p.Name + " ships Hudi "
	for i, o := range p.Offerings {
		if i > 0 {
			text += " and "
		}
		text += fmt.Sprintf("%s (in %s)", o.Hudi, o.Versions)
	}
	return text
}

// checkPlatform refuses what the platform cannot run, and drops a scheduler that has nothing to start.
func (d *Design) checkPlatform() {
	if d.OnAirflow() && !d.applies(!d.Continuous() || d.Compaction == Standalone || d.Workload.SomeRowsExpire() || d.NeedsXTable() && d.Writer.OnSpark(),
		"the writer stays up, so there is nothing to schedule", q.KeyRuntimeScheduler) {
		d.Workload.Runtime.Scheduler = q.NoScheduler
	}
	if !d.OnPlatform() || d.Writer.FlinkJob() { // for which flinkPlatform speaks
		return
	}
	w, p := d.Workload, d.Platform()
	refuse := func(key q.Key, message, fix string) {
		d.unsupported(key, message, fix, q.KeyRuntimePlatform)
	}
	if _, ok := d.Offering(); !ok && p.Offerings != nil && w.Has(q.KeyRuntimeHudi) {
		refuse(q.KeyRuntimeHudi, fmt.Sprintf("%s, not %s", ships(p), w.Runtime.Hudi),
			"write one of "+Join(p.Releases())+"; or make runtime.platform submit or kubernetes, where the job brings its own Hudi")
	}
	if w.Storage != "" && !slices.Contains(p.Storage, w.Storage) {
		refuse(q.KeyStorage, fmt.Sprintf("a job on %s cannot keep its table on %s storage", p.Name, w.Storage),
			"write "+oneFrom(p.Storage)+", or make runtime.platform submit")
	}
	if p.Serverless && w.Source.Format == q.Protobuf {
		refuse(q.KeySourceFormat, "reading Protobuf takes a file on the job's own machines, and "+p.Name+" has no place for one",
			"make runtime.platform emr or kubernetes")
	}
	if p.RunsBackticks && d.Writer.Streamer() && d.Transform.UsesRunDate() && !d.TableExists() {
		fix := "make runtime.platform emr-serverless"
		if d.codeWouldServe() {
			fix = "write code or sql, or " + fix
		}
		refuse(q.KeyIngestStyle, "the streamer gets a transform with a run's date as an argument, and YARN would run the backticks in it as commands", fix)
	}
	switch {
	case p.NoStreamer != "" && d.Writer.Streamer() && !d.codeWouldServe():
		refuse(q.KeySourceKind, fmt.Sprintf("only Hudi's streamer reads %s, and %s", w.Source.Kind, p.NoStreamer), "make runtime.platform emr-serverless or emr")
	case p.NoStreamer != "" && d.Writer.Streamer():
		refuse(q.KeyIngestStyle, p.NoStreamer, "write code, or make runtime.platform emr-serverless or emr")
	case p.NoScala != "" && w.Ingest.Language == q.Scala:
		refuse(q.KeyIngestLanguage, p.NoScala, "write python, or make runtime.platform emr-serverless or emr")
	}
}

func oneFrom[T ~string](values []T) string {
	if len(values) == 1 {
		return string(values[0])
	}
	return "one of " + Join(values)
}
