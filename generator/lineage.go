package generator

import (
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/openlineage"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// LineagePath is the OpenLineage file's place in a pipeline directory.
const LineagePath = openlineage.Path

// Lineage describes each table of a stored pipeline for a graph. It does less than Open, as a repository may
// have thousands: no findings, and seldom a lock. A lock that is missing or wrong is done without.
func Lineage(answers q.Answers, parsed error, lockFile func() []byte) (tables []lineage.Pipeline, err error) {
	if parsed != nil {
		return nil, parsed
	}
	if answers.IsDatabase() {
		held, _ := lock.Parse(lockFile())
		r, err := deriveDatabase(answers, nil, held)
		if err != nil {
			return nil, err
		}
		for _, t := range r.Tables {
			tables = append(tables, t.design.Lineage())
		}
		return tables, nil
	}
	d := design.Derive(answers)
	// The lock may hold the table to other computed columns, or a feed to an ordering and a writer that a new table is refused.
	if d.Workload.Partition.By.Auto || d.Workload.Source.Envelope != q.NoEnvelope {
		if held, err := lock.Parse(lockFile()); err == nil && !held.IsDatabase() {
			d = design.DeriveUnder(answers, &held.Past)
		}
	}
	if _, err := q.Validate(answers, judged{d, settings.For(d)}, nil); err != nil {
		return nil, err
	}
	return []lineage.Pipeline{d.Lineage()}, nil
}

// Breaking compares the tables of one design with those of the next, which is nil if the pipeline is removed.
// It gives the changes that may break a reader.
func (r *Result) Breaking(next *Result) []graph.Change {
	before := map[string]lineage.Schema{}
	for _, t := range r.members() {
		before[lineage.TableName(t.Table())] = t.design.Traced().Schema()
	}
	return next.breakingSince(before)
}

// BreakingSince is Breaking from the tables that a file at LineagePath describes to this design's. It fails if the file is not ours.
func (r *Result) BreakingSince(file []byte) ([]graph.Change, bool) {
	before := openlineage.Read(file)
	return r.breakingSince(before), len(before) > 0
}

func (r *Result) breakingSince(before map[string]lineage.Schema) (changes []graph.Change) {
	now := map[string]*design.Design{}
	if r != nil {
		for _, t := range r.members() {
			now[lineage.TableName(t.Table())] = t.design
		}
	}
	for _, table := range slices.Sorted(maps.Keys(before)) {
		c := graph.Change{Table: table, Before: before[table], Gone: true}
		if d := now[table]; d != nil {
			c.Pipeline, c.After, c.Gone = d.Lineage().Name, d.Traced().Schema(), false
		} else if r != nil && r.database != nil {
			c.Pipeline = r.given().Name + "/" + table[strings.Index(table, ".")+1:]
		} else if r != nil {
			c.Pipeline = r.design.Lineage().Name
		}
		if c.MayBreak() {
			changes = append(changes, c)
		}
	}
	return changes
}
