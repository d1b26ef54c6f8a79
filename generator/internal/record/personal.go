package record

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/words"
)

// personalFacts is about personal data and old rows, in all the pipeline's tables.
type personalFacts struct {
	Columns []personalColumns
	Kept    []keptRows
	// Erases means that the pipeline has --erase. ExpiresEvery follows the word every, and is empty without --expire.
	Erases       bool
	ExpiresEvery string
	// StopsWriter means that a table with --erase has no lock, so that it cannot run beside the writer.
	StopsWriter bool
	// Lookback is the longest of those of these tables whose writer takes rows away, or 0. Compacted means that one is merge-on-read.
	Lookback  span
	Compacted bool
}

type personalColumns struct {
	Table name
	Names names
}

type keptRows struct {
	Table, By name
	For       string
}

func personalOf(tables ...*design.Design) (facts personalFacts) {
	for _, d := range tables {
		table := name(d.Workload.Table.Name)
		if len(d.Personal()) > 0 {
			facts.Columns = append(facts.Columns, personalColumns{table, d.Personal()})
		} else if !d.Expires() {
			continue
		}
		if d.Expires() {
			facts.Kept = append(facts.Kept, keptRows{table, name(d.Expiry.By), d.Expiry.For.Words()})
		}
		facts.Erases = facts.Erases || d.Erases()
		facts.StopsWriter = facts.StopsWriter || d.Erases() && d.Leased()
		if !d.Appends() {
			facts.Lookback, facts.Compacted = max(facts.Lookback, span(d.Retention.Lookback)), facts.Compacted || d.TableType == design.MergeOnRead
		}
	}
	if every := plan.ExpiresEvery(tables...); every > 0 {
		facts.ExpiresEvery = words.Either(every == 7*design.Day, "week", span(every).AfterEvery())
	}
	return facts
}

// PersonalPoints gives what a reviewer signs about these, for a pull request to list too.
func (f *Facts) PersonalPoints() []Point { return f.points("personal-data.md") }
