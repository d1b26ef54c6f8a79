package change

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// losesPlace reports whether d has a new writer that cannot go on from the old one's place in the source.
func losesPlace(before *design.Past, d *design.Design) bool {
	old := before.Writer()
	return old.Name != "" && old != d.Writer && d.Workload.Source.Delivers == q.Changes && (!old.Streamer() || !d.Writer.Streamer()) && !d.Source().TeamCode
}

// repeatsRows reports whether the table would then get its rows a second time, or miss some, which cannot be taken back.
func repeatsRows(before *design.Past, d *design.Design) bool {
	return losesPlace(before, d) && (!d.Mutable() || d.Workload.Source.Start == q.Latest)
}
