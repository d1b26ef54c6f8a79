package shape

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
)

// deleteFiltered follows a mirror's transform, and makes a delete of each change that it has dropped from the step called whole.
// No row matches in the outer join, which only lines the columns up by their names.
func deleteFiltered(d *design.Design, whole string) step {
	var same, kept []string
	for _, name := range d.IdentifyingColumns() {
		kept = append(kept, sqltext.Name(name))
		if !slices.Contains(d.LocatingColumns(), name) {
			same = append(same, sqltext.Name(name))
		}
	}
	marker := sqltext.Name(d.Merge.Marker.Column)
	return step{
		name: "complete", does: []string{"deletes the rows that no longer pass it"}, columns: []string{"*"},
		from: "transformed FULL JOIN (\n  SELECT " + strings.Join(kept, ", ") + ", " + sqltext.Literal(d.Merge.Marker.Equals) + " AS " + marker +
			"\n  FROM " + whole + " ANTI JOIN transformed USING (" + strings.Join(same, ", ") + ")\n) USING (" + strings.Join(append(kept, marker), ", ") + ")",
	}
}
