package catalogue

import (
	"strings"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

// moduleSince gives, by the start of their names, the first release that has the keys of modules.tsv
// which Hudi's source dates after 0.15.0. Most keys bear no date, and count as being in every release.
var moduleSince = map[string]q.Release{
	"hoodie.gcp.bigquery.sync.billing.project.id":                  q.Hudi102,
	"hoodie.streamer.source.cloud.data.reader.coalesce.aliases":    q.Hudi102,
	"hoodie.streamer.source.cloud.data.select.relative.path.regex": q.Hudi102,

	"hoodie.datasource.meta.sync.glue.catalogId":                      q.Hudi111,
	"hoodie.datasource.meta.sync.glue.database_name":                  q.Hudi111,
	"hoodie.datasource.meta.sync.glue.resource_tags":                  q.Hudi111,
	"hoodie.datasource.meta.sync.glue.table_name":                     q.Hudi111,
	"hoodie.deltastreamer.source.kafka.json.value.deserializer.class": q.Hudi111,
	"hoodie.meta.sync.datahub.tls.":                                   q.Hudi111,
	"hoodie.streamer.schemaconverter.json_to_avro.":                   q.Hudi111,
	"hoodie.streamer.source.kafka.ignore.prefix.config.list":          q.Hudi111,
	"hoodie.streamer.source.kafka.offset.skip.buffer.minutes":         q.Hudi111,
	"hoodie.streamer.source.kafka.retry.":                             q.Hudi111,

	"hoodie.streamer.source.cloud.meta.events.per.partition": q.Hudi120,
	"hoodie.streamer.source.kinesis.":                        q.Hudi120,
}

func addedAfter(release q.Release, name string) bool {
	for start, since := range moduleSince {
		if strings.HasPrefix(name, start) {
			return releases.Before(release, since)
		}
	}
	return false
}
