package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

// Where EMR keeps Hudi's bundles. The one for the streamer is not the slim one.
const (
	emrSpark     = "/usr/lib/hudi/hudi-spark-bundle.jar"
	emrAWS       = "/usr/lib/hudi/hudi-aws-bundle.jar"
	emrUtilities = "/usr/lib/hudi/hudi-utilities-bundle.jar"
)

// Jars says where a job on a platform gets the packages that its script would download.
type Jars struct {
	// Shipped is those of the platform's jars that a request must name.
	Shipped []string
	// Lacking is the Maven coordinates of what the platform does not have.
	Lacking []env.Value
	// OwnHudi is true if the job brings Hudi with it.
	OwnHudi bool
}

// Versioned reports whether a lacking package depends on the platform's Spark or Scala.
func (j Jars) Versioned() bool {
	var used env.Set
	for _, coordinates := range j.Lacking {
		used.Use(coordinates)
	}
	return len(used) > 0
}

// jarsFor sorts the writer's packages, which include those of every other job.
func jarsFor(d *design.Design, writer launch.Script) Jars {
	platform := d.W.Runtime.Platform
	// Dataproc's Hudi is on the system class path, from where it cannot load a class of another bundle.
	jars := Jars{OwnHudi: platform == q.Kubernetes || platform == q.Dataproc && (d.Writer.Streamer() || len(d.CloudBundles()) > 0)}
	entry := writer.Entry != "" || d.FromEvents()
	for _, coordinates := range writer.Packages {
		is := func(artifact string) bool { return strings.Contains(coordinates.String(), ":"+artifact) }
		switch {
		case jars.OwnHudi:
			jars.Lacking = append(jars.Lacking, coordinates)
		case onEMR(platform) && is("hudi-spark"):
			jars.Shipped = append(jars.Shipped, emrSpark)
		case onEMR(platform) && is(hudi.AWSBundle):
			jars.Shipped = append(jars.Shipped, emrAWS)
		case onEMR(platform) && is("hudi-utilities") && entry: // else it is the main jar, which comes first too
			jars.Shipped = slices.Insert(jars.Shipped, 0, emrUtilities)
		case is("hudi-spark"), is("hudi-utilities"):
		case platform == q.GlueJobs && (is(hudi.AWSBundle) || is("spark-")): // Glue reads Kafka and Avro itself
		default:
			jars.Lacking = append(jars.Lacking, coordinates)
		}
	}
	return jars
}
