package explain

import (
	"slices"

	"example.com/hudigen/generator/check"
	"example.com/hudigen/generator/inspect"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
)

// findings gives the design's findings, those of check that say something else, and those of inspect.
func findings() []Topic {
	var list []Topic
	for _, rule := range rules.All() {
		list = append(list, finding(rule.ID, "a finding about a design", rule.Explanation, rule.Severity, rule.Milder,
			"give the reason under `accept."+rule.ID+"`"))
	}
	for _, rule := range check.All() {
		if !slices.ContainsFunc(list, func(t Topic) bool { return t.Name == rule.ID && t.Text[0] == rule.Explanation }) {
			list = append(list, finding(rule.ID, "a finding of `hudigen check`", rule.Explanation, rule.Severity, rule.Milder,
				"write the comment `hudigen:ignore "+rule.ID+" REASON` above the line"))
		}
	}
	for _, kind := range inspect.Kinds() {
		t := Topic{Name: kind.ID, Kind: "a finding of `hudigen inspect`", Text: []string{kind.Explanation}}
		t.note("Level", level(kind.Severity, kind.Milder))
		list = append(list, t)
	}
	return list
}

func finding(id, kind, explanation string, severity, milder q.Severity, acceptance string) Topic {
	t := Topic{Name: id, Kind: kind, Text: []string{explanation}}
	t.note("Level", level(severity, milder))
	if severity == q.Warning || milder == q.Warning {
		t.note("To live with the warning", acceptance)
	}
	return t
}

func level(severity, milder q.Severity) string {
	if milder == "" {
		return string(severity)
	}
	return string(severity) + " or " + string(milder)
}
