package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/sqltext"
)

const debeziumClasses = "io.debezium.connector."

// connectorJobs reads what a Debezium connector's settings, as properties or JSON, say of tombstones. It takes nothing else.
func connectorJobs(kind form, s source) []config.Job {
	var settings []config.Setting
	if kind == propertiesForm {
		settings = javaProperties(s, config.EngineConf)
	} else {
		t := sqltext.Code(strings.ReplaceAll(s.text, "{", " "), sqltext.Script)
		for i := 0; i+2 < len(t); i++ {
			if t[i+1].Is(":") {
				settings = append(settings, config.Setting{Key: t[i].Value(), Value: valueOf(t[i+2].Value(), s.line(t[i].Line)), Route: config.EngineConf})
			}
		}
	}
	job := config.Job{Role: config.Unknown, At: s.at}
	job.Settings = slices.DeleteFunc(settings, func(s config.Setting) bool { return s.Key != hudi.ConfConnector && s.Key != hudi.ConfTombstones })
	if !isConnector(job) {
		return nil
	}
	return []config.Job{job}
}

func isConnector(job config.Job) bool {
	class, _ := job.Get(hudi.ConfConnector)
	return job.Role == config.Unknown && strings.HasPrefix(class.Text, debeziumClasses)
}
