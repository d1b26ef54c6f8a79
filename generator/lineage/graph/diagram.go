package graph

import (
	"strings"

	"example.com/hudigen/generator/internal/mermaid"
)

// Mermaid gives the view as a flowchart, and counts what Mermaid has no room for.
func (v View) Mermaid() (lines []string, leftOut int) {
	var chart mermaid.Chart
	level := v.level()
	type arrow struct {
		from, to node
		job      *job
	}
	drawn, linked := map[arrow]bool{}, map[node]bool{}
	nodes := v.reach(level, func(e edge) {
		a := arrow{e.from, e.to, e.job}
		if drawn[a] {
			return
		}
		drawn[a], linked[e.from], linked[e.to] = true, true, true
		label := map[Level]string{Tables: e.job.Name, Jobs: e.job.Table}[level]
		if level == Columns {
			label = does(e.use)
		}
		chart.Link(v.box(level, e.from), v.box(level, e.to), label, level == Columns && !feeds(e.use))
	})
	for _, n := range nodes {
		if !linked[n] {
			chart.Add(v.box(level, n))
		}
	}
	return chart.Lines(), chart.LeftOut
}

func (v View) box(level Level, n node) mermaid.Node {
	box := mermaid.Node{ID: n.String(), Lines: []string{n.Table}}
	switch level {
	case Tables:
		box.Stored = !strings.Contains(n.Table, ":")
	case Columns:
		box.Lines, box.Stored = []string{columnName(n)}, n.Column == ""
		// The arrow alone says all there is to say of a copy.
		if edges := v.upstream(level, n); len(edges) != 1 || v.origin(n) != " ← "+edges[0].use.String() {
			box.Lines = append(box.Lines, v.origin(n))
		}
	}
	return box
}
