package shape

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// escaped matches each character that Hudi escapes in a path.
const escaped = `["#%'*/:=?{^\\\[\]\p{Cntrl}]`

// OddValue is one way in which a row's partition would not read back, as a condition, with what the job then says.
type OddValue struct{ When, Stop string }

// OddValues lists them. matches gives an engine's SQL for a text that holds a pattern.
func OddValues(d *design.Design, matches func(text, pattern string) string) (all []OddValue) {
	for _, name := range d.GuardedLevels() {
		text := Path(name)
		if c, _ := column.Find(d.Rows.Written, name); c.Type.Kind != column.String {
			text = "CAST(" + text + " AS STRING)"
		}
		all = append(all, OddValue{text + " IN ('', '__HIVE_DEFAULT_PARTITION__')", sqltemplate.StopPrefix + sqltemplate.Text("empty partition value", name)})
		if len(d.SeeEscapes()) > 0 {
			all = append(all, OddValue{matches(text, escaped), sqltemplate.StopPrefix + sqltemplate.Text("escaped partition value", name)})
		}
	}
	return all
}

// CheckPartitions gives the checks against those. A delete passes, since it stores nothing and may have blanks for all but its key.
func CheckPartitions(d *design.Design, check func(condition, complaint string) string) (checks []string) {
	for _, odd := range OddValues(d, func(text, pattern string) string { return text + " RLIKE " + sqltext.Literal(pattern) }) {
		passes := "(" + odd.When + ") IS NOT TRUE"
		if d.Merge.RemovesRows() {
			passes += " OR " + Marked(d.Merge.Marker)
		}
		checks = append(checks, check(passes, odd.Stop))
	}
	return checks
}
