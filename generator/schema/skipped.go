package schema

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

const (
	unsentNote = "Left out, as Debezium sends no change of a generated column or of a row type: %s. source.transform can compute a generated one."
	absentNote = "source.skip_columns names what the table does not have: %s. Check the spelling."
)

// leaveOut drops the columns that the pipeline skips, and those whose changes its feed cannot bring, unless it declares them.
// It gives all that are to be skipped. Debezium matches their names in any case.
func (t *table) leaveOut(e entry, stored q.Answers) (skipped []string) {
	skipped, t.absent = slices.Clone(stored.Source.SkipColumns), slices.Clone(stored.Source.SkipColumns)
	feed := stored.Source.Envelope
	lacksSome := feed != "" && feed == e.feed() && feed != q.DebeziumMySQL
	if skipped == nil && !lacksSome {
		return nil
	}
	declared, gone := column.Paths(column.Titles(stored.Source.Headers).AsSent(stored.Columns)), map[string]bool{}
	t.columns = slices.DeleteFunc(t.columns, func(c column.Column) bool {
		same := func(name string) bool { return strings.EqualFold(name, c.Name) }
		if slices.ContainsFunc(t.absent, same) {
			t.absent, gone[c.Name] = slices.DeleteFunc(t.absent, same), true
		} else if lacksSome && !declared[c.Name] && (e.source.generates(c.Name) || column.Fields(c.Type) != nil) {
			t.unsent, gone[c.Name] = append(t.unsent, c.Name), true
		}
		return gone[c.Name]
	})
	t.standIns = slices.DeleteFunc(t.standIns, func(s standIn) bool { return len(s.path) > 0 && gone[s.path[0]] })
	return append(skipped, t.unsent...)
}

func (t *sqlTable) generates(name string) bool {
	c := t.column(name)
	return c != nil && c.generated
}
