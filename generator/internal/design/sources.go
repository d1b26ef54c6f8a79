package design

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// Sources has a row for each answer to source.kind. A long row has a file of its own, source_KIND.go.
var Sources = []*Source{
	&kafka, &listedFiles, &jdbc, &hudiTable, &s3Events, &gcsEvents,
	{
		Kind: q.Kinesis, Phrase: "a Kinesis stream", Named: "stream", Jars: "the AWS SDK 2 with its Kinesis client", NeverRun: "Kinesis", Capped: true,
		Stream: true, formats: []q.Format{q.JSON}, readers: noSparkConnector,
		Streamer: StreamerSource{
			Class: hudi.KinesisSource, NameKey: hudi.KinesisStream, StartKey: hudi.KinesisStart,
			since: q.Hudi120, called: "Kinesis", instead: "have Firehose deliver the stream as files",
			Options: func(d *Design) []Option {
				return append([]Option{
					d.startsAt(strings.ToUpper(string(d.Workload.Source.Start))),
					bound(hudi.KinesisRegion, env.AWSRegion),
					stated(hudi.KinesisFailOnLoss, true, "By default a shard that expired before it was read to its end is skipped."),
				}, d.roundLimit(hudi.KinesisMaxEvents)...)
			},
		},
	},
	{
		Kind: q.Pulsar, Phrase: "a Pulsar topic", Named: "topic", Jars: "Pulsar's Spark connector", NeverRun: "Pulsar",
		Stream: true, PrivateNetwork: true, readers: noSparkConnector,
		Streamer: StreamerSource{
			Class: hudi.PulsarSource, NameKey: hudi.PulsarTopic, StartKey: hudi.PulsarStart,
			Options: func(d *Design) []Option {
				return []Option{
					d.startsAt(strings.ToUpper(string(d.Workload.Source.Start))),
					bound(hudi.PulsarService, env.Variable{Name: "PULSAR_SERVICE_URL", About: "Pulsar's brokers.", Example: "pulsar://pulsar.example.com:6650"}),
					bound(hudi.PulsarAdmin, env.Variable{Name: "PULSAR_ADMIN_URL", About: "Pulsar's admin service.", Example: "http://pulsar.example.com:8080"}),
				}
			},
		},
	},
	{Kind: q.DataFrame, Phrase: "the team's own DataFrame", TeamCode: true, AtPath: true, readers: ourJobs},
	{Kind: q.Custom, Phrase: "the team's own source", TeamClass: true},
}

// SourceOf finds the row of a kind. Until source.kind is answered, it is one that rules out no writer.
func SourceOf(kind q.SourceKind) *Source {
	for _, s := range Sources {
		if s.Kind == kind {
			return s
		}
	}
	return &Source{Phrase: "the team's own source", readers: ourJobs}
}

// SourceReadBy gives the kind of source that one of the streamer's classes reads, and the format if the class tells it.
// A class that is not Hudi's own is the team's.
func SourceReadBy(class string) (*Source, q.Format) {
	for _, s := range Sources {
		if s.Streamer.Class == class {
			return s, ""
		}
		for _, format := range s.formats {
			if s.Streamer.ClassByFormat[format] == class {
				return s, format
			}
		}
	}
	return SourceOf(q.Custom), ""
}
