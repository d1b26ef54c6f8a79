package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/found"
)

const debeziumClasses = "io.debezium.connector."

// connectorJobs reads what a Debezium connector's settings, as properties or JSON, say of tombstones. It takes nothing else.
func connectorJobs(kind form, s source) []found.Job {
	var settings []found.Setting
	if kind == propertiesForm {
		settings = javaProperties(s, found.EngineConf)
	} else {
		t := slices.Concat(sqlStatements(strings.ReplaceAll(s.text, "{", " "), 1)...)
		for i := 0; i+2 < len(t); i++ {
			if t[i+1].Is(":") {
				settings = append(settings, found.Setting{Key: t[i].Value(), Value: valueOf(t[i+2].Value(), s.line(t[i].Line)), Route: found.EngineConf})
			}
		}
	}
	job := found.Job{Role: found.Unknown, At: s.at}
	job.Settings = slices.DeleteFunc(settings, func(s found.Setting) bool { return s.Key != hudi.ConfConnector && s.Key != hudi.ConfTombstones })
	if !isConnector(job) {
		return nil
	}
	return []found.Job{job}
}

func isConnector(job found.Job) bool {
	class, _ := job.Get(hudi.ConfConnector)
	return job.Role == found.Unknown && strings.HasPrefix(class.Text, debeziumClasses)
}
