package shape

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
)

// ConnectorRun is the column in which a shared query of logs hands on which run of the connector sent a change. The job drops it.
const ConnectorRun = "_connector_run"

// Blank is a part of a shared query that is particular to one table. The query has ${Name} in its place.
type Blank struct{ Name, SQL string }

// Blanks are those of one table.
type Blanks []Blank

// Add takes in a piece of SQL, and gives what stands for it. A name that is taken gets a number.
func (b *Blanks) Add(name, sql string) string {
	for n, free := 2, name; ; n, free = n+1, fmt.Sprint(name, "_", n) {
		at := slices.IndexFunc(*b, func(other Blank) bool { return other.Name == free })
		if at < 0 {
			*b = append(*b, Blank{free, sql})
		}
		if at < 0 || (*b)[at].SQL == sql {
			return "${" + free + "}"
		}
	}
}

// ReadsMessages reports whether the steps begin with Debezium's messages.
func (s Steps) ReadsMessages() bool { return s[0].feed != nil }

// SharedSQL is SQL for steps that read messages, in a form that tables of one kind have in common. It adds the table's own parts
// to blanks, but for ${declared}, ${unfit} and ${typed}, which list its columns. The job writes those, since the source may gain some.
func (s Steps) SharedSQL(from string, blanks *Blanks) string {
	return s.join(from, func(st step, from string) string {
		if st.feed == nil {
			return blanks.Add(st.name, st.commented(from))
		}
		shared := *st.feed
		shared.blanks, st.feed = blanks, &shared
		return st.commented(from)
	})
}

// Shared reports whether the query is being written for several tables.
func (f feed) Shared() bool { return f.blanks != nil }

// Own gives SQL that is particular to the table, or its blank in a shared query.
func (f feed) Own(name, sql string) string {
	if !f.Shared() || sql == "" {
		return sql
	}
	return f.blanks.Add(name, sql)
}

// NestedColumns gives the SQL for each column that is read as JSON.
func NestedColumns(d *design.Design) (columns []Blank) {
	f := feedOf(d)
	for _, c := range f.Declared() {
		if c.Element == nested {
			columns = append(columns, Blank{c.Name, fromJSON(d, c.Column, f.LookUp("plain", []string{c.Name})+"[0]")})
		}
	}
	return columns
}
