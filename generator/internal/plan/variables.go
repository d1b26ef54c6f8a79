package plan

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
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

func variables(d *design.Design, jars JarSources) env.Set {
	needed := func(name, about, example string) env.Variable {
		return env.Variable{Name: name, About: about, Example: example}
	}
	optional := func(name, about, fallback string) env.Variable {
		return env.Variable{Name: name, About: about, Optional: true, Default: fallback}
	}
	offering, _ := d.Offering()
	set := d.Platform().Variables(offering.Versions, d.OnAirflow())
	if jars.Versioned() {
		spark, scala := "The Spark release on "+d.PlatformName()+", which picks the jars to download.", "Its Scala version."
		if offering.Spark == "" {
			set.Add(needed(sparkVersion, spark, "3.5.6"), needed(scalaVersion, scala, "2.12"))
		} else {
			set.Add(optional(sparkVersion, spark, offering.Spark), optional(scalaVersion, scala, "2.12"))
		}
	}
	set.Add(deployName(d))
	return set
}

// AsksVersions reports whether the team must say which Spark and Scala the platform has.
func (p *Platform) AsksVersions() bool { return p.Variables.Required().Has(sparkVersion) }

// Unquoted names the variables whose values a platform that is OnlyS3 gets within a longer string, with no quoting.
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
