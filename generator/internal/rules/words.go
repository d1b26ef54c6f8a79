package rules

import (
	"slices"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// namedReaders names those of the engines that read the table, or gives "".
func namedReaders(d *design.Design, engines ...q.Reader) string {
	var names []string
	for _, engine := range engines {
		if d.ReadBy(engine) {
			names = append(names, words.Readers[engine])
		}
	}
	return words.And(names)
}

// otherWriters names the other jobs that do any of the actions, or gives "".
func otherWriters(d *design.Design, actions ...q.Action) string {
	var names []string
	for _, w := range d.Workload.Operations.OtherWriters {
		if slices.Contains(actions, w.Does) {
			names = append(names, w.Name)
		}
	}
	return words.And(names)
}

func span(d time.Duration) string { return q.FormatDuration(d) }
