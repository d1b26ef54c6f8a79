// Package platform describes the places where a pipeline's Spark jobs can run. Other code asks a
// platform what it can do, and does not compare its name. A platform's request, its operator in
// the DAG and its own sentences are templates in blueprints/platforms/ID.
package platform

import (
	"slices"

	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// Platform is a service that starts Spark jobs on request. A plain spark-submit is none, and has only an ID.
type Platform struct {
	ID   q.Platform
	Name string // for a reader

	// Offerings is nil where the job brings its own Hudi.
	Offerings []Offering
	// Storage lists where a job can keep its table.
	Storage []q.Storage
	// Serverless platforms have no machine on which the team can put a file.
	Serverless bool
	// NoStreamer and NoScala say why it cannot start such a job, if it cannot.
	NoStreamer, NoScala string
	// RunsBackticks means that a job's arguments pass through YARN's shell, which runs what stands in backticks.
	RunsBackticks bool

	// Ships lists the packages that it has.
	Ships []Package
	// SealedHudi means that its Hudi cannot load a class of another bundle, so a job that needs one brings its own Hudi.
	SealedHudi bool
	// Offline means that it downloads no package.
	Offline bool
	// OnlyS3 means that a job can be given no file that is not on S3.
	OnlyS3 bool
	// MainJar is what a request names if the job's class is in Hudi's bundles.
	MainJar string

	// Request is its own word for a request, and names the files in deploy/.
	Request string
	// DefinesJob means that a request defines a job, whose runs are then started one by one.
	DefinesJob bool
	// Variables gives what its requests must be told. versions names those of the platform that have the design's Hudi.
	Variables func(versions string, scheduled bool) env.Set
	// TakesSubmitArgs means that SPARK_SUBMIT_ARGS reaches it.
	TakesSubmitArgs bool
	// Worker is the smallest that it runs, if it has such a limit.
	Worker Worker
	// GlueCatalogConf, StayingUpConf and EndingConf are Spark settings, as name=value: for a job
	// whose SQL names the tables of Glue's catalog, one that never ends, and one that does.
	GlueCatalogConf, StayingUpConf, EndingConf []string
}

// Worker is the machine that a driver or an executor gets.
type Worker struct {
	Cores, MemoryGB int
	// Fixed means that the platform sets cores and memory itself, and a request gives only the number of workers.
	Fixed bool
}

// Offering is the versions of a managed platform that ship one Hudi release.
type Offering struct {
	Hudi q.Release
	// Versions names them all, and Newest is the last of them as the platform's API spells it.
	Versions, Newest string
	// Spark is the Spark release of the newest, or "" where it differs from image to image.
	Spark string
}

// Package is a set of jars that a platform has.
type Package struct {
	// Prefix is how their Maven artifacts start.
	Prefix string
	// Jar is the path that a request must name, or "" if every job has them.
	Jar string
}

// Of finds the platform that an answer names.
func Of(id q.Platform) Platform {
	if i := slices.IndexFunc(All, func(p Platform) bool { return p.ID == id }); i >= 0 {
		return All[i]
	}
	return Platform{ID: id}
}

// IDs lists the answers that name a platform.
func IDs() (ids []q.Platform) {
	for _, p := range All {
		ids = append(ids, p.ID)
	}
	return ids
}

// Releases lists the Hudi releases that it ships.
func (p Platform) Releases() (releases []q.Release) {
	for _, o := range p.Offerings {
		releases = append(releases, o.Hudi)
	}
	return releases
}

// Shipping finds the versions that ship a Hudi release.
func (p Platform) Shipping(release q.Release) (Offering, bool) {
	if i := slices.Index(p.Releases(), release); i >= 0 {
		return p.Offerings[i], true
	}
	return Offering{}, false
}
