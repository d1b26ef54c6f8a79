package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// group is the tables that have something in common.
type group[T comparable] struct {
	value  T
	tables []*design.Design
}

func (g group[T]) names() []string {
	return each(g.tables, func(d *design.Design) string { return d.Workload.Table.Name })
}

// groupBy sorts tables by what they have, the largest group first. A table that has the zero value is in none.
func groupBy[T comparable](tables []*design.Design, of func(*design.Design) T) (groups []group[T]) {
	places := map[T]int{}
	for _, d := range tables {
		value := of(d)
		if value == *new(T) {
			continue
		}
		if _, ok := places[value]; !ok {
			places[value], groups = len(groups), append(groups, group[T]{value: value})
		}
		groups[places[value]].tables = append(groups[places[value]].tables, d)
	}
	slices.SortStableFunc(groups, func(a, b group[T]) int { return len(b.tables) - len(a.tables) })
	return groups
}

// tally counts tables by what they have, as in "38 copy-on-write and 2 merge-on-read".
func tally(tables []*design.Design, of func(*design.Design) string) string {
	return words.And(each(groupBy(tables, of), func(g group[string]) string { return fmt.Sprint(len(g.tables), " ", g.value) }))
}

// DatabaseHeadline is Headline for a database.
func DatabaseHeadline(db *design.Database) []q.Figure {
	usual := db.Usual()
	jobs := len(groupBy(db.Tables, func(d *design.Design) string { return "job " + d.Workload.Ingest.Job }))
	figures := []q.Figure{
		{Label: "Tables", Value: tally(db.Tables, func(d *design.Design) string { return typeNames[d.TableType] })},
		{Label: "Writer", Value: words.Counted(jobs, "Spark job") + ", " + designFacts(usual).Passage("pace")},
	}
	for _, logs := range groupBy(db.Tables, (*design.Design).Log) {
		figures = append(figures, q.Figure{Label: "Logs of changes", Value: words.Some(logs.names())})
	}
	return figures
}

// DatabaseRows gives a line of plain text for each table, below the headings.
func DatabaseRows(db *design.Database) [][]string {
	rows := [][]string{{"Table", "Key", "Type", "Index", "Partitions", "In 3 years"}}
	remarks := slices.ContainsFunc(db.Tables, func(d *design.Design) bool { return d.Workload.Source.Gone || d.Workload.Ingest.Job != "" })
	if remarks {
		rows[0] = append(rows[0], "Also")
	}
	for _, d := range db.Tables {
		key, index := "none: a log", "none"
		if !d.Log() {
			key, index = strings.Join(d.Merge.Key, ", "), string(d.Index)
		}
		row := []string{
			d.Workload.Table.Name, key, typeNames[d.TableType], index, cmp.Or(strings.Join(d.Partitioning.Columns(), ", "), "none"), d.Workload.Size.Projected.String(),
		}
		if remarks {
			row = append(row, strings.TrimSpace(words.Either(d.Workload.Source.Gone, "gone ", "")+words.Either(d.Workload.Ingest.Job == "", "", "job "+d.Workload.Ingest.Job)))
		}
		rows = append(rows, row)
	}
	return rows
}

// DatabaseReasons gives each value that a decision takes, with its tables unless all have it, and why the first has.
func DatabaseReasons(db *design.Database) (reasons []Reason) {
	topics := designFacts(db.Usual()).topics()
	for _, decided := range decisionsOf(db) {
		for _, g := range decided.groups {
			r := reasonFor(topics[decided.name].Title, decided.of[g.tables[0]])
			if len(g.tables) < len(db.Tables) {
				r.Value += ", for " + words.Some(g.names())
			}
			if !decided.sameReason(g) {
				r.Why = g.names()[0] + ": " + r.Why
			}
			reasons = append(reasons, r)
		}
	}
	return reasons
}

// decided is how the tables that a decision bears on have made it.
type decided struct {
	name   q.DecisionName
	step   int // its place in the order of deciding
	of     map[*design.Design]design.Decision
	groups []group[outcome]
}

type outcome struct {
	value, override string
	pinned          bool
}

func (x decided) sameReason(g group[outcome]) bool {
	return !slices.ContainsFunc(g.tables, func(d *design.Design) bool { return x.of[d].Reason != x.of[g.tables[0]].Reason })
}

func decisionsOf(db *design.Database) (all []decided) {
	for _, d := range append([]*design.Design{db.Usual()}, db.Tables...) {
		for _, decision := range bearing(d) {
			i := slices.IndexFunc(all, func(x decided) bool { return x.name == decision.Name })
			if i < 0 {
				step := slices.IndexFunc(d.Decisions, func(other design.Decision) bool { return other.Name == decision.Name })
				i, all = len(all), append(all, decided{name: decision.Name, step: step, of: map[*design.Design]design.Decision{}})
			}
			all[i].of[d] = decision
		}
	}
	slices.SortStableFunc(all, func(a, b decided) int { return a.step - b.step })
	for i, x := range all {
		all[i].groups = groupBy(db.Tables, func(d *design.Design) outcome { return outcome{x.of[d].Value, x.of[d].OverrideReason, x.of[d].Pinned} })
	}
	return all
}

// DatabaseSignOff is SignOff for a database.
func DatabaseSignOff(db *design.Database) []string {
	kinds := each(groupBy(db.Tables, signature), func(g group[string]) kind {
		f := nameless(g.tables[0])
		f.OneWays = f.oneWays()
		return kind{g.tables, f}
	})
	return signOff(mergedOneWays(db, kinds))
}
