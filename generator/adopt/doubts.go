package adopt

import (
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

const startsAgain = "The pipeline may not know the old job's place in the source, and then starts where a first run would."

// doubts lists the guesses that would harm the table's rows unseen, if they were wrong.
func (t *Table) doubts(d *design.Design) (doubts []design.Doubt) {
	add := func(applies bool, harm, fix string) {
		if applies {
			doubts = append(doubts, design.Doubt{Harm: harm, Fix: fix})
		}
	}
	add(t.indexUnseen && len(d.Merge.Key) > 0,
		"The files do not show the writers' index, and hoodie.properties never does. If it is BUCKET, any other index writes files that the buckets' writers and readers cannot place.",
		"Adopt the table with its job, or with overrides.index, and overrides.buckets if it has buckets.")
	_, key := t.loneKey(d.OneWay())
	add(key.Harm != "", key.Harm, key.Fix)
	add(t.firstColumns,
		"The columns are those that the table was created with. Each write leaves null in any that it has gained since.",
		"Give the columns that it has today, with --schema or in the answers.")
	teamsTransform := t.given.Has(q.KeySourceTransform) || d.Workload.Has(q.KeySourceTransform) && !t.inferred.Has(q.KeySourceTransform)
	for _, transformer := range t.transformers {
		add(!teamsTransform,
			"The pipeline does not run the transformer "+transformer+", so it may write other rows than the job did.", "Put what it does in source.transform.")
	}
	again := " Every row that it reads again is appended again."
	if d.Mutable() {
		again = " Old changes that it reads again replace newer rows until it has caught up."
	}
	add(t.readsAgain(d) && len(d.Merge.Ordering) == 0, startsAgain+again, "Before the first run, see that the source holds nothing that the old job has written.")
	return doubts
}

// readsAgain reports whether the pipeline may read changes that the old job has written. Only a streamer goes on from a streamer's place.
func (t *Table) readsAgain(d *design.Design) bool {
	goesOn := d.Writer.Streamer() && t.role() == config.Streamer
	return d.Workload.Source.Delivers == q.Changes && !d.Source().TeamCode && !goesOn
}
