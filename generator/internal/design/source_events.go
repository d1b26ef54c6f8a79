package design

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// eventsPerRound is high enough for a day's files, and low enough to hold in the driver's memory.
const eventsPerRound = 100_000

var s3Events = Source{
	Kind: q.S3Events, Phrase: "files announced by S3 events", Jars: "the AWS SDK 2 with its SQS client", NeverRun: "S3 events",
	Files: true, Announced: true, formats: fileFormats,
	Streamer: StreamerSource{
		Class:   hudi.S3ObjectsSource,
		Options: announcedOptions(stated(hudi.S3Scheme, "s3a", "The scheme that the files are opened by. Hadoop does not know Hudi's default, s3.")),
	},
	Notifications: Notifications{
		Class: hudi.S3EventsSource, Ordering: "eventTime",
		Key: "s3.bucket.name,s3.object.key,eventName", KeyReason: "One row for each event of each file.",
		Options: []Option{
			stated(hudi.QueueBatch, eventsPerRound, "Hudi's default takes five notifications a round."),
			stated(hudi.QueueVisibility, 3600, "In seconds. A notification must stay hidden until the round that took it has committed."),
			bound(hudi.QueueURL, env.Variable{
				Name: "SQS_QUEUE_URL", About: "The queue that receives the bucket's notifications.", Example: "https://sqs.eu-west-1.amazonaws.com/123456789012/landing",
			}),
			bound(hudi.QueueRegion, env.AWSRegion),
		},
	},
}

var gcsEvents = Source{
	Kind: q.GCSEvents, Phrase: "files announced by GCS events", Jars: "Google's Pub/Sub and Cloud Monitoring clients", NeverRun: "GCS events",
	Files: true, Announced: true, formats: fileFormats,
	Streamer: StreamerSource{Class: hudi.GCSObjectsSource, Options: announcedOptions()},
	Notifications: Notifications{
		Class: hudi.GCSEventsSource, Ordering: "timeCreated",
		Key: "id", KeyReason: "One row for each new file. Hudi passes over a file that replaces another.", MissesReplaced: true,
		Options: []Option{
			stated(hudi.PubSubBatch, eventsPerRound, "Hudi's default takes 1,000 notifications a round."),
			bound(hudi.PubSubProject, env.GCPProject),
			bound(hudi.PubSubName, env.Variable{Name: "PUBSUB_SUBSCRIPTION", About: "The subscription to the bucket's notifications.", Example: "landing"}),
		},
	},
}

// announcedOptions has the streamer read the files that the table of notifications lists, with a store's own options.
func announcedOptions(ofStore ...Option) func(*Design) []Option {
	return func(d *Design) []Option {
		s := d.Workload.Source
		options := append(incrementalOptions(d.EventsPathVariable()),
			stated(hudi.CloudFormat, s.Format, "The format of the announced files; those with another extension are passed over."))
		options = append(options, ofStore...)
		switch s.Format {
		case q.JSON:
			strict := stated(hudi.CloudOptions, `{"mode":"FAILFAST"}`, "A malformed line fails the batch; by default it is stored as nulls.")
			strict.UnlessShaped = true // the SQL has a check of its own
			return append(options, strict)
		case q.Parquet:
			return append(options, stated(hudi.CloudOptions, `{"mergeSchema":"true"}`, "Files of one batch may differ in their columns."))
		case q.CSV:
			return append(options, tuned(hudi.CloudOptions,
				`{"header":"true","enforceSchema":"false","mode":"FAILFAST","escape":"\"","multiLine":"true","sep":"`+EscapedMark(s.Separator)+`"}`,
				"CSV as in RFC 4180. A header that differs from the declared columns fails the batch."))
		}
		return options
	}
}
