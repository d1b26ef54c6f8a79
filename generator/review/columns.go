package review

import (
	"fmt"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/markdown"
)

// columnChanges gives a box for each kind of change that breaks something, and a row for each that Hudi takes.
func (p Pipeline) columnChanges() (boxes []string, rows [][]string) {
	reason := noReason
	for _, r := range p.rewrites() {
		if r.Decision == change.ColumnsDecision {
			reason = teamsReason + say(r.Reason)
		}
	}
	for _, g := range p.Columns {
		if g.Breaks() {
			boxes = append(boxes, fmt.Sprintf("%s**Columns %s**: %s", emptyBox, g.Name, markdown.Code(g.List())), "  - What it does: "+say(g.Effect), reason)
		} else {
			rows = append(rows, []string{capital(g.Name), markdown.Code(g.List()), say(g.Effect)})
		}
	}
	return boxes, rows
}
