package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Column is a change to one column, or to one field inside it.
type Column struct {
	// Path names it, with dots. It is empty for the order of the table's own columns.
	Path string
	// From and To are its types or, for a new name, its names. One is empty for a column that comes or goes.
	From, To string
}

// String gives the change without its verdict, as "amount (int to bigint)".
func (c Column) String() string {
	switch {
	case c.From == "" && c.To == "":
		return cmp.Or(c.Path, "the columns")
	case c.From == c.Path:
		return c.From + " to " + c.To
	case c.From == "" || c.To == "":
		return fmt.Sprintf("%s (%s)", c.Path, c.From+c.To)
	}
	return fmt.Sprintf("%s (%s to %s)", c.Path, c.From, c.To)
}

// Group is the changes that have one verdict.
type Group struct {
	Verdict
	Columns []Column
	// Of is as for a Change.
	Of string
}

// mostListed is how many changes a group names before it counts the rest.
const mostListed = 20

// List names the changes.
func (g Group) List() string { return some(g.Columns, Column.String) }

func some(columns []Column, text func(Column) string) string {
	var texts []string
	for _, c := range columns[:min(len(columns), mostListed)] {
		texts = append(texts, text(c))
	}
	if more := len(columns) - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(texts, ", ")
}

// Columns judges how d's columns differ from those of an earlier design. Unless both declare them,
// it judges only the types of those that the table's pins rest on.
func Columns(before *design.Past, d *design.Design) (groups []Group) {
	j := judge{pins: before.OneWay, bySQL: d.Writer.SparkSQLJob(), strict: storesNotNull(d), dictated: d.Workload.InDatabase(), found: map[string][]Column{}}
	if len(before.Columns) > 0 && len(d.Declared()) > 0 {
		j.fields("", before.Columns, d.Declared())
	} else {
		for _, now := range slices.Concat(d.Declared(), d.TracedPins()) {
			if was, had := column.Find(slices.Concat(before.Columns, before.Traced), now.Name); had {
				now.NotNull = was.NotNull
				j.column(was.Name, was, now, false)
			}
		}
	}
	for _, v := range Verdicts() {
		if columns := j.found[v.Name]; columns != nil {
			groups = append(groups, Group{Verdict: v, Columns: columns})
		}
	}
	return groups
}

// Unjudged says why a change to the columns has no verdict, or is empty.
func Unjudged(before *design.Past, d *design.Design) string {
	changed := func(key q.Key) bool {
		was := before.Basis.Answers[key]
		return was != "" && was != d.Basis().Answers[key]
	}
	switch transformed := !d.Transform.Empty(); {
	case transformed && d.Declared() == nil && changed(q.KeyColumns):
		return "the source's columns change, and the transform decides what that does to the table. Give table.columns to have such a change judged."
	case before.Columns != nil && d.Declared() == nil:
		return "the answers no longer list the table's columns, so changes to them are not judged."
	case before.Columns == nil && (changed(q.KeyTableColumns) || !transformed && changed(q.KeyColumns)):
		return "the columns change, but the lock does not list the earlier ones, so this change is not judged. The next one will be."
	}
	return ""
}

// storesNotNull reports whether a Spark writer hands Hudi columns that are not null. Those that Spark reads from
// files, topics and databases are all nullable, as are a change feed's and those of the SQL writer's table.
func storesNotNull(d *design.Design) bool {
	switch source := d.Workload.Source; {
	case d.Writer.DeclaresTable, source.Envelope != q.NoEnvelope, source.Format == q.Parquet, d.Source().Queried:
		return false
	case d.Writer.Streamer():
		return true
	}
	return !d.Source().Listed && !d.Source().KafkaClient
}

type judge struct {
	pins
	bySQL, strict bool
	// dictated means that a database gives the columns. One that is not null has a default there, which a snapshot brings.
	dictated bool
	found    map[string][]Column // by the name of their verdict
}

func (j judge) add(verdict, path, from, to string) {
	j.found[verdict] = append(j.found[verdict], Column{path, from, to})
}

func positions(columns []column.Column) map[string]int {
	at := make(map[string]int, len(columns))
	for i, c := range columns {
		at[strings.ToLower(c.Name)] = i
	}
	return at
}

// brief gives a type without the fields of its structs.
func brief(t column.Type) string {
	if strings.Contains(t.String(), string(column.Struct)) {
		return string(t.Kind)
	}
	return t.String()
}

// fields compares the columns of the table, where in is empty, or the fields of the struct at that path.
func (j judge) fields(in string, before, after []column.Column) {
	was, is := positions(before), positions(after)
	isNew := func(i int) bool { _, had := was[strings.ToLower(after[i].Name)]; return !had }
	taken, last, inOrder := map[int]bool{}, -1, true
	for _, old := range before {
		path := in + old.Name
		switch i, kept := is[strings.ToLower(old.Name)]; {
		case kept && after[i].Name != old.Name:
			j.add(recased, path, path, in+after[i].Name)
			last = i
		case kept:
			j.column(path, old, after[i], in != "")
			inOrder, last = inOrder && i > last, i
		case last+1 < len(after) && isNew(last+1) && !taken[last+1] && brief(after[last+1].Type) == brief(old.Type): // in its place, and of its type
			last++
			taken[last] = true
			j.add(renamed, path, path, in+after[last].Name)
		default:
			j.add(dropped, path, brief(old.Type), "")
		}
	}
	for i, c := range after {
		switch {
		case !isNew(i) || taken[i]:
		case j.bySQL && in != "":
			j.add(fixedBySQL, in+c.Name, "", brief(c.Type))
		case c.NotNull && !j.dictated:
			j.add(required, in+c.Name, "", brief(c.Type))
		default:
			j.add(added, in+c.Name, "", brief(c.Type))
		}
	}
	if !inOrder {
		j.add(reordered, strings.TrimSuffix(in, "."), "", "")
	}
}

func (j judge) column(path string, before, after column.Column, nested bool) {
	switch {
	case before.NotNull == after.NotNull:
	case before.NotNull && j.strict:
		j.add(stillRequired, path, "", "")
	case before.NotNull:
		j.add(relaxed, path, "", "")
	default:
		j.add(tightened, path, "", "")
	}
	from, to := before.Type, after.Type
	for from.Element != nil && from.Kind == to.Kind {
		from, to, nested = *from.Element, *to.Element, true
	}
	switch {
	case from.Kind == column.Struct && to.Kind == column.Struct:
		j.fields(path+".", from.Fields, to.Fields)
	case from.Kind != to.Kind || from.Precision != to.Precision || from.Scale != to.Scale:
		j.add(j.ofTypes(path, from, to, nested), path, brief(before.Type), brief(after.Type))
	}
}

// ofTypes weighs the column's place and duty beside its types.
func (j judge) ofTypes(path string, from, to column.Type, nested bool) (verdict string) {
	v := ofTypes(from, to)
	whole := isWhole(from) && isWhole(to)
	sameText := whole || from.Kind == to.Kind && from.Scale == to.Scale
	identifies := slices.Contains(j.Key, path) || slices.ContainsFunc(j.Partitioning, func(l design.Level) bool { return l.Column == path })
	switch {
	case v == narrowed, v == retyped, v == widened && sameInFiles(from, to):
		return v
	case j.bySQL:
		return fixedBySQL
	case nested:
		return within
	case slices.Contains(j.Ordering, path) && (!whole || j.TableType == design.MergeOnRead): // whose logs keep the old type
		return ranking
	case identifies && !sameText:
		return identity
	}
	return v
}
