package record

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// releaseOptions takes from a trade-off table what the writer's release lacks.
func releaseOptions(d *design.Design, name q.DecisionName, all []q.Option) []q.Option {
	all = slices.DeleteFunc(slices.Clone(all), func(o q.Option) bool { return d.Lacks(name, o.Value) })
	if name != q.DecideTableVersion || !d.Before(q.Hudi120) {
		return all
	}
	for i, o := range all {
		switch {
		case o.Value == "9":
			all[i].Gains = "Every feature of Hudi 1.1"
		case d.LogsMisleadOldReaders():
		case o.Value == "8":
			all[i].Gains, all[i].Costs = "Every feature of Hudi 1.0", "Readers need Hudi 1.0 or later"
		default:
			all[i].Costs = "The older timeline"
		}
	}
	return all
}
