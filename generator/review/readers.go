package review

import (
	"fmt"

	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/lineage/graph"
)

// readers tells of the other pipelines that read what the branch removes or retypes.
func (p Pipeline) readers() (body page) {
	if len(p.Breaks) == 0 {
		return nil
	}
	shown := p.Breaks[:min(len(p.Breaks), mostListed)]
	var lines []string
	for _, b := range shown {
		lines = append(lines, "- "+markdown.Code(b.Subject)+" "+say(b.Fate)+", and "+b.Reading(markdown.Code)+".")
	}
	if more := len(p.Breaks) - len(shown); more > 0 {
		lines = append(lines, fmt.Sprintf("- And %d more, which `hudigen lineage` can show.", more))
	}
	body.under("### Other pipelines read what this changes", lines...)
	body.add(append(append([]string{"```mermaid"}, graph.Diagram(shown)...), "```")...)
	body.add(emptyBox + "Those pipelines are changed to match, or their owners agree.")
	return body
}
