package plan

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

func extraJars(d *design.Design) []string {
	var jars []string
	switch s := d.Workload.Source; {
	case d.Writer.FlinkJob():
		jars = flinkExtraJars(d)
	case s.Class != "" && d.Writer.Streamer():
		jars = append(jars, "the jar with "+s.Class)
	case d.Source().Jars != "":
		jars = append(jars, d.Source().Jars)
	}
	if connector, ok := map[q.Storage]string{q.S3: "hadoop-aws", q.GCS: "gcs-connector", q.Azure: "hadoop-azure"}[d.Workload.Storage]; ok && !d.OnPlatform() {
		jars = append(jars, connector+", unless the cluster has it")
	}
	return jars
}

func secrets(d *design.Design) []string {
	secrets := slices.Clone(d.Source().Spark.Secrets)
	if d.Writer.Streamer() {
		secrets = slices.Clone(d.Source().Streamer.Secrets)
	}
	if d.Workload.Source.Format == q.AvroRegistry {
		secrets = append(secrets, "the registry's basic.auth.credentials.source=USER_INFO and basic.auth.user.info, if it asks for them")
		if d.Writer.Streamer() { // whose own client of the registry reads neither
			secrets = append(secrets, hudi.RegistrySubject+" with USER:PASSWORD@ before the host, if the registry asks for a password")
		}
	}
	if d.SyncsTo(q.DataHub) {
		secrets = append(secrets, hudi.DataHubToken+", if DataHub asks for one")
	}
	if d.Workload.Operations.Metrics == q.Datadog {
		secrets = append(secrets, hudi.DatadogKey+", which the reporter requires")
	}
	return secrets
}

// URLKey gives the key of EXTRA_PROPERTIES_FILE that replaces JDBC_URL, or "" if the script has no such variable.
func (s Script) URLKey() string {
	switch {
	case !s.Variables.Has(env.JDBCURL.Name):
		return ""
	case s.Program == Streamer:
		return hudi.JDBCURL
	case s.Path == verifyPath:
		return "jdbc.url"
	}
	return "url"
}
