package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/platform"
)

// JarSources says where a job on a platform gets the packages that its script would download.
type JarSources struct {
	// Shipped is those of the platform's jars that a request must name.
	Shipped []string
	// Lacking is the Maven coordinates of what the platform does not have.
	Lacking []env.Value
	// OwnHudi is true if the job brings Hudi with it.
	OwnHudi bool
}

// Versioned reports whether a lacking package depends on the platform's Spark or Scala.
func (j JarSources) Versioned() bool {
	var used env.Set
	for _, coordinates := range j.Lacking {
		used.Use(coordinates)
	}
	return len(used) > 0
}

// jarSources sorts the writer's packages, which include those of every other job.
func (p *Pipeline) jarSources() JarSources {
	d, on := p.Design, p.Design.Platform()
	jars := JarSources{OwnHudi: on.Offerings == nil || on.SealedHudi && (d.Writer.Streamer() || len(d.CloudBundles()) > 0)}
	for _, coordinates := range p.Writer().Packages {
		i := slices.IndexFunc(on.Ships, func(s platform.Package) bool { return strings.Contains(coordinates.String(), ":"+s.Prefix) })
		if jars.OwnHudi || i < 0 {
			jars.Lacking = append(jars.Lacking, coordinates)
			continue
		}
		switch jar := on.Ships[i].Jar; {
		case jar == "":
		case jar != on.MainJar:
			jars.Shipped = append(jars.Shipped, jar)
		case p.leasesStreamer(): // whose main file is Python; else this jar is the main one, which comes first too
			jars.Shipped = slices.Insert(jars.Shipped, 0, jar)
		}
	}
	return jars
}

// leasesStreamer reports whether any job runs Hudi's streamer under a lease.
func (p *Pipeline) leasesStreamer() bool {
	return slices.ContainsFunc(p.Jobs, func(job *Job) bool { return job.Entry != "" })
}
