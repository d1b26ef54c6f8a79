package change

import (
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// Comparison is a table as the lock has it, and its design now.
type Comparison struct {
	Before *design.Past
	After  *design.Design
}

// Subject names the decision, and its tables.
func (c Change) Subject() string { return c.Name + words.Either(c.Of == "", "", " of "+c.Of) }

// Subject names the kind of change, and its tables.
func (g Group) Subject() string { return g.Name + words.Either(g.Of == "", "", " in "+g.Of) }

// once gathers what each table has, and says once what several have alike. of names them, and is empty for a pipeline of one table.
func once[T any, K comparable](tables []Comparison, find func(Comparison) []T, id func(T) K, name func(item *T, of string)) (all []T) {
	places, holders := map[K]int{}, map[int][]string{}
	for _, t := range tables {
		for _, item := range find(t) {
			at, seen := places[id(item)]
			if !seen {
				at, all = len(all), append(all, item)
				places[id(item)] = at
			}
			if t.After.Workload.InDatabase() {
				holders[at] = append(holders[at], t.After.Workload.Table.Name)
			}
		}
	}
	for at, names := range holders {
		name(&all[at], words.Either(len(names) == len(tables) && len(names) > 2, "every table", words.UpTo(mostListed, names)))
	}
	return all
}

// Decisions is Between for all the tables of a pipeline.
func Decisions(tables []Comparison) []Change {
	all := once(tables, func(c Comparison) []Change { return Between(c.Before, c.After) }, func(c Change) Change { return c }, func(c *Change, of string) { c.Of = of })
	if len(tables) < 2 {
		return all
	}
	twoWay := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return c.OneWay })
	return append(slices.DeleteFunc(all, func(c Change) bool { return !c.OneWay }), twoWay...)
}

// AllColumns is Columns for all the tables of a pipeline.
func AllColumns(tables []Comparison) []Group {
	return once(tables, func(c Comparison) []Group { return Columns(c.Before, c.After) },
		func(g Group) [2]string { return [2]string{g.Name, g.List()} }, func(g *Group, of string) { g.Of = of })
}

// AllUnjudged is Unjudged for all the tables of a pipeline.
func AllUnjudged(tables []Comparison) string {
	find := func(c Comparison) []string { return slices.DeleteFunc([]string{Unjudged(c.Before, c.After)}, isEmpty) }
	return strings.Join(once(tables, find, func(why string) string { return why }, func(why *string, of string) { *why = "for " + of + ", " + *why }), " Also, ")
}

func isEmpty(text string) bool { return text == "" }

// TableMoves is how the tables that a database's pipeline follows have changed.
type TableMoves struct {
	// Added names those that the lock does not know.
	Added []string
	// Lines says which come and go, and what becomes of them.
	Lines []string
	// Steps are to be taken in order, before the pipeline is deployed.
	Steps []string
}

// tableFacts has lists of tables in words. Each is empty if there are none.
type tableFacts struct {
	Added, Back, Gone, Removed string
	// Unswept are those that are back, and whose stored rows no snapshot mends.
	Unswept string
	// Altered are the mirrors whose old rows may have other values now, and Rekeyed those with another key.
	Altered, Rekeyed string
	// Signals are the statements that ask for the snapshots of the added tables, and Refill is the one for the altered.
	Signals []string
	Refill  string
	// Renamed means that the pipeline or its topics have another name, and so has the connector.
	Renamed bool
	// OurConnector means that hudigen writes the connector's settings.
	OurConnector bool
}

// keepValues lists the changes to columns after which a mirror's rows are sure to be the database's still.
var keepValues = []string{relaxed, tightened, reordered, dropped}

// Tables compares a database's tables with earlier ones. followed has the name of each of those, and whether its source still had it.
func Tables(followed map[string]bool, known []Comparison, db *design.Database) (moves TableMoves) {
	before, left := map[*design.Design]*design.Past{}, maps.Clone(followed)
	for _, c := range known {
		before[c.After] = c.Before
		delete(left, c.Before.OneWay.TableName)
	}
	var back, unswept, gone, altered, refilled, rekeyed []string
	wanted := map[bool][]string{} // the sources that need a snapshot, by whether it must be a blocking one
	for _, d := range db.Tables {
		name, source, past := d.Workload.Table.Name, d.Workload.Source, before[d]
		was := past != nil && followed[past.OneWay.TableName]
		switch {
		case past == nil:
			moves.Added = append(moves.Added, name)
		case was && source.Gone:
			gone = append(gone, name)
		case !was && !source.Gone:
			if back = append(back, name); d.Mirror() && !d.DeletesAfterSnapshot() {
				unswept = append(unswept, name)
			}
		case d.Mirror() && !slices.Equal(past.OneWay.Key, d.Merge.Key):
			rekeyed = append(rekeyed, name)
		case d.Mirror() && slices.ContainsFunc(Columns(past, d), func(g Group) bool { return !slices.Contains(keepValues, g.Name) }):
			altered, refilled = append(altered, name), append(refilled, source.Table)
		}
		if !was && !source.Gone {
			// After a blocking snapshot, the job deletes the stored rows that it lacks.
			blocking := d.SourceKey() == nil || d.Log() || past != nil
			wanted[blocking] = append(wanted[blocking], source.Table)
		}
	}
	list := func(names []string) string { return words.UpTo(mostListed, names) }
	f := facts{Design: db.Tables[0], Tables: tableFacts{
		Added: list(moves.Added), Back: list(back), Unswept: list(unswept), Gone: list(gone), Removed: list(slices.Sorted(maps.Keys(left))), Altered: list(altered), Rekeyed: list(rekeyed),
		OurConnector: db.Tables[0].Workload.Source.Connector == q.GeneratedConnector,
	}}
	f.Tables.Renamed = slices.ContainsFunc(known, func(c Comparison) bool {
		was, now := c.Before.Basis.Answers, c.After.Basis().Answers
		return followed[c.Before.OneWay.TableName] && was[q.KeySourceTable] == now[q.KeySourceTable] && (was[q.KeyName] != now[q.KeyName] || was[q.KeySourceName] != now[q.KeySourceName])
	})
	if feed := connector.ForDatabase(db.Whole(), nil); f.Tables.OurConnector {
		for _, blocking := range []bool{false, true} {
			if wanted[blocking] != nil {
				f.Tables.Signals = append(f.Tables.Signals, feed.Signal(blocking, wanted[blocking]...))
			}
		}
		if refilled != nil {
			f.Tables.Refill = feed.Signal(false, refilled...)
		}
	}
	moves.Lines, moves.Steps = f.steps("tables that come and go"), f.steps("to other tables")
	return moves
}
