package change

import "example.com/hudigen/generator/internal/design"

// Beside gives every one-way decision of a table next to another design's. Cost is empty where they agree.
func Beside(table, other design.OneWay) []Change {
	rows := make([]Change, len(facets))
	for i, f := range facets {
		rows[i] = Change{Name: f.name, From: f.value(table), To: f.value(other), OneWay: true}
		switch {
		case rows[i].From == rows[i].To:
		case f.name == recordIndex && !table.Index.Record():
			rows[i].Cost = "No rewrite. The next write builds it, which reads every key in the table."
		default:
			rows[i].Cost = f.plan(table, other).cost
		}
	}
	return rows
}

// Moved gives the one-way decisions that a design would move, with the cost of each.
func Moved(table, other design.OneWay) []Change {
	var changes []Change
	for _, f := range moved(table, other) {
		changes = append(changes, Change{Name: f.name, From: f.value(table), To: f.value(other), OneWay: true, Cost: f.plan(table, other).cost})
	}
	return changes
}
