package record

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
)

var oneWayDecisions = []q.DecisionName{
	design.DecidePartitioning, design.DecideMerging, q.DecideTableVersion, q.DecideTableType,
	q.DecideBuckets, q.DecideIndexFileGroups, q.DecideMetaFields, q.DecideFileFormat,
}

// Offers gives each decision that an override could change, with its trade-off table.
func Offers(d *design.Design) []q.Decision {
	known, topics := obstacles(d), designFacts(d).topics()
	var offers []q.Decision
	for _, decision := range bearing(d) {
		options := topics[decision.Name].tradeOffs(d, decision)
		if len(options) < 2 {
			continue
		}
		for i, option := range options {
			if option.Value != decision.Value {
				options[i].Impossible = newObstacle(d.WithOverride(decision.Name, option.Value), known)
			}
		}
		offers = append(offers, q.Decision{
			Name: decision.Name, Title: topics[decision.Name].Title, Value: decision.Value, Reason: decision.Reason,
			RestsOn: decision.RestsOn, OneWay: slices.Contains(oneWayDecisions, decision.Name), Options: options,
		})
	}
	return offers
}

// obstacle stops generation. Its id stays the same when the figures in its message change.
type obstacle struct{ id, message string }

func obstacles(d *design.Design) []obstacle {
	var all []obstacle
	for _, c := range slices.Concat(d.Conflicts, d.Unsupported) {
		all = append(all, obstacle{string(c.Key), c.Message})
	}
	for _, f := range rules.Check(d) {
		if f.Severity == q.Error {
			all = append(all, obstacle{f.ID, f.Message})
		}
	}
	return all
}

func newObstacle(trial *design.Design, known []obstacle) string {
	for _, o := range obstacles(trial) {
		if !slices.ContainsFunc(known, func(k obstacle) bool { return k.id == o.id }) {
			return o.message
		}
	}
	return ""
}
