package shape

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
)

// Path writes a column, or a field of one, as SQL.
func Path(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = sqltext.Name(part)
	}
	return strings.Join(parts, ".")
}

// Paths is Path for each of the names.
func Paths(names []string) []string {
	var all []string
	for _, name := range names {
		all = append(all, Path(name))
	}
	return all
}

// CheckKeys gives onePartitionEach as a query of its own.
func CheckKeys(d *design.Design, from string) string { return Steps{onePartitionEach(d)}.OneLine(from) }

// onePartitionEach refuses a batch that holds a key in two partitions.
func onePartitionEach(d *design.Design) step {
	place := "(struct(" + design.Join(Paths(d.Partitioning.Columns())) + ")) OVER by_key"
	return step{
		name: "placed", does: []string{"refuses a key that is in two partitions"}, columns: []string{"_row.*"},
		from: "(\n  SELECT struct(*) AS _row, min" + place + " <=> max" + place + " AS _placed\n  FROM %s\n" +
			"  WINDOW by_key AS (PARTITION BY " + design.Join(Paths(d.Merge.Key)) + ")\n)",
		checks: []string{Check("_placed", sqltemplate.Stop("key in two partitions"))},
	}
}
