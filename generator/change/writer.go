package change

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// losesPlace reports whether d has a new writer that cannot go on from the old one's place in the source.
func losesPlace(before *design.Past, d *design.Design) bool {
	old := before.Writer()
	return old.Name != "" && old != d.Writer && d.W.Source.Delivers == q.Changes && (!old.Streamer() || !d.Writer.Streamer()) && !d.Source().TeamCode
}

// repeatsRows reports whether the table would then get its rows a second time, or miss some, which cannot be taken back.
func repeatsRows(before *design.Past, d *design.Design) bool {
	return losesPlace(before, d) && (!d.Mutable() || d.W.Source.Start == q.Latest)
}

// handOver says what a new writer reads again, if anything.
func handOver(before *design.Past, d *design.Design) string {
	const lost = "The new writer does not know the old one's place in the source, and starts where a first run would"
	switch {
	case losesPlace(before, d) && d.W.Source.Start == q.Latest:
		return lost + ": at the end of the stream, past whatever the old one has not read."
	case repeatsRows(before, d):
		return lost + ": every row that it reads again is appended again."
	case losesPlace(before, d):
		return lost + "."
	}
	return ""
}

func writerRewrite(before *design.Past, d *design.Design, reason string) design.Rewrite {
	unread := "Point the new writer at a source that has only what comes from now on, or at a new TABLE_PATH."
	if d.Source().KafkaClient {
		unread = "Set source.start to latest, or give the new writer a new TABLE_PATH."
	}
	return design.Rewrite{
		Decision: string(q.DecideWriter), From: before.Decisions[q.DecideWriter], To: d.Writer.Name, Reason: reason,
		Steps: []string{
			"Pause whatever feeds the source, and let the old writer read the rest.", stop(before.OneWay, d), unread,
			"Deploy this directory, and start " + writers(d) + " again, with a new CHECKPOINT_PATH if it has one. Feed the source again after its first round.",
		},
	}
}
