// Package mermaid writes flowcharts in which any name stays text.
package mermaid

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/hudigen/generator/internal/markdown"
)

// Mermaid refuses a chart of more than 500 links or 50,000 characters.
const (
	mostLinks = 499
	mostBytes = 48_000
	// longestLine keeps a node readable.
	longestLine = 120
)

// Label quotes the lines of a node or a link, with an entity for whatever Mermaid might act on.
func Label(lines ...string) string {
	var quoted []string
	for _, line := range lines {
		var out strings.Builder
		for _, r := range markdown.OneLine(line) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._,-/'", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
		if out.Len() > 0 {
			// Two dollars open a formula even as entities, so a space of no width follows each.
			quoted = append(quoted, strings.ReplaceAll(out.String(), "#36;", "#36;#8203;"))
		}
	}
	if quoted == nil {
		return `" "`
	}
	return `"` + strings.Join(quoted, "<br>") + `"`
}

// Node is a box of a Chart, or a drum if it is Stored.
type Node struct {
	ID     string
	Lines  []string
	Stored bool
}

// Chart is a flowchart from left to right. It leaves out what Mermaid has no room for.
type Chart struct {
	lines        []string
	ids          map[string]string
	links, bytes int
	// LeftOut counts the links and lone nodes for which there was no room.
	LeftOut int
}

// Add draws a node, unless it is drawn already.
func (c *Chart) Add(n Node) {
	if c.ids[n.ID] == "" && c.room() {
		c.id(n)
	}
}

// Link draws an arrow, with the nodes at its ends.
func (c *Chart) Link(from, to Node, label string, dotted bool) {
	if !c.room() {
		return
	}
	arrow := "-->"
	if dotted {
		arrow = "-.->"
	}
	if label != "" {
		arrow += "|" + Label(short(label)) + "|"
	}
	c.line(c.id(from) + " " + arrow + " " + c.id(to))
	c.links++
}

func (c *Chart) room() bool {
	// A link with two new nodes, all in entities, takes at most this.
	const largest = 7 * longestLine * len("#1114111;")
	if c.links < mostLinks && c.bytes+largest < mostBytes {
		return true
	}
	c.LeftOut++
	return false
}

func (c *Chart) id(n Node) string {
	if id := c.ids[n.ID]; id != "" {
		return id
	}
	if c.ids == nil {
		c.ids = map[string]string{}
	}
	id := fmt.Sprintf("n%d", len(c.ids)+1)
	c.ids[n.ID] = id
	var lines []string
	for _, line := range n.Lines {
		lines = append(lines, short(line))
	}
	if n.Stored {
		c.line(id + "[(" + Label(lines...) + ")]")
	} else {
		c.line(id + "[" + Label(lines...) + "]")
	}
	return id
}

func short(text string) string {
	if runes := []rune(text); len(runes) > longestLine {
		return string(runes[:longestLine-1]) + "…"
	}
	return text
}

func (c *Chart) line(text string) {
	c.lines = append(c.lines, "  "+text)
	c.bytes += len(text) + 3
}

// Lines gives the chart's text.
func (c *Chart) Lines() []string {
	lines := append([]string{"flowchart LR"}, c.lines...)
	if c.LeftOut > 0 {
		lines = append(lines, "  more["+Label(fmt.Sprintf("%d more are left out", c.LeftOut))+"]")
	}
	return lines
}
