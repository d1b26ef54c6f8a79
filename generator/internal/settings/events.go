package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// eventsPerRound is high enough for a day's files, and low enough to hold in the driver's memory.
const eventsPerRound = 100_000

// Events gives the configuration of the job that lists announced files in a table of their own.
func Events(d *design.Design) Bundle {
	b := &builder{d: d}
	b.set(Table, hudi.TableVersion, 6, "The second job asks for commits by the time they began. Later versions answer by the time they ended, and it would miss the newest.")
	b.set(Table, hudi.AutoUpgrade, false, "Keeps the table at that version.")
	b.set(Table, hudi.KeyGenerator, hudi.NonpartitionedKeyGenerator, "No partitions: the table is only ever read by commit.")
	b.set(Writer, hudi.NullForMissing, true, "The columns are inferred from each round's notifications, and not all have the same fields.")
	if d.From(q.S3Events) {
		b.set(Table, hudi.RecordKey, "s3.bucket.name,s3.object.key,eventName", "One row for each event of each file.")
		b.set(Writer, hudi.QueueBatch, eventsPerRound, "Hudi's default takes five notifications a round.")
		b.set(Writer, hudi.QueueVisibility, 3600, "In seconds. A notification must stay hidden until the round that took it has committed.")
		b.bind(hudi.QueueURL, env.QueueURL.Value())
		b.bind(hudi.QueueRegion, env.AWSRegion.Value())
	} else {
		b.set(Table, hudi.RecordKey, "id", "One row for each new file. Hudi passes over a file that replaces another.")
		b.set(Writer, hudi.PubSubBatch, eventsPerRound, "Hudi's default takes 1,000 notifications a round.")
		b.bind(hudi.PubSubProject, env.GCPProject.Value())
		b.bind(hudi.PubSubName, env.Subscription.Value())
	}
	b.retention()
	b.maskSecrets()
	b.respell()
	return b.Bundle
}
