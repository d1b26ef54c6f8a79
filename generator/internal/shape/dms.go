package shape

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// SentByDMS gives the feed's columns that come in the files.
func SentByDMS(d *design.Design) []column.Column {
	return slices.DeleteFunc(slices.Clone(d.Rows.Feed), func(c column.Column) bool { return c.Name == design.OrderColumn })
}

// dms orders a mirror's changes by the second of their commit, then by DMS's own count. Some databases
// tell no finer time, and a change in the second in which the full load began must still win.
func dms(d *design.Design) Steps {
	const changed = "coalesce(" + design.DMSOpColumn + ", 'I') != 'I'"
	st := step{name: "ordered", columns: []string{"*"}}
	if d.OrdersByFeed {
		st.does = []string{"orders the changes"}
		st.columns = append(st.columns, "left("+design.DMSTimeColumn+", 19) || coalesce("+design.DMSSequenceColumn+", '') AS "+design.OrderColumn)
		st.checks = []string{Check(
			design.DMSTimeColumn+" RLIKE '^[0-9-]{10} [0-9:]{8}' AND coalesce("+design.DMSSequenceColumn+", '') RLIKE IF("+changed+", '^[0-9]+$', '^[0-9]*$')",
			sqltemplate.Stop("no dms order"))}
	}
	var blank []string
	for _, c := range d.Workload.Columns {
		if !slices.Contains(d.Merge.Key, c.Name) && c.Name != design.DMSOpColumn {
			blank = append(blank, sqltext.Name(c.Name)+" IS NULL")
		}
	}
	if len(d.Workload.Columns) == 0 && d.Transform.Empty() {
		for _, name := range slices.DeleteFunc(d.LocatingColumns(), func(name string) bool { return strings.Contains(name, ".") }) {
			blank = append(blank, sqltext.Name(name)+" IS NULL")
		}
	}
	if d.NeedsWholeDeletes() && blank != nil {
		st.does = append(st.does, "refuses a delete that has only its key")
		st.checks = append(st.checks, Check("NOT ("+design.DMSOpColumn+" <=> 'D' AND "+strings.Join(blank, " AND ")+")", sqltemplate.Stop("dms key only")))
	}
	if st.does == nil {
		return nil
	}
	return Steps{st}
}
