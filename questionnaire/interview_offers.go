package questionnaire

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/internal/prompt"
)

// possible lists the choices on offer, and words for the help why the others are not.
func (s *session) possible(q *question) (options []prompt.Option, refused string) {
	var all []prompt.Option
	var reasons []string
	left := map[string][]string{}
	for _, c := range q.choices {
		option := prompt.Option{Value: c.value, Label: spoken(c.value), Means: c.means}
		all = append(all, option)
		why := s.obstacle(q, c.value)
		if why == "" {
			options = append(options, option)
			continue
		}
		if left[why] = append(left[why], option.Label); len(left[why]) == 1 {
			reasons = append(reasons, why)
		}
	}
	if len(options) == 0 && q.shape == shapeOne { // the fault lies with another answer, which the conflict will name
		return all, ""
	}
	for _, why := range reasons[:min(len(reasons), 3)] {
		refused += fmt.Sprintf("\nNot offered: %s (%s).", strings.Join(left[why], ", "), strings.TrimSuffix(why, "."))
	}
	return options, refused
}

// onlyChoice returns the possible choice, if there is exactly one.
func (s *session) onlyChoice(q *question) (only string, ok bool) {
	for _, value := range q.values() {
		if s.obstacle(q, value) != "" {
			continue
		}
		if only != "" {
			return "", false
		}
		only = value
	}
	return only, only != ""
}

// obstacle says why a choice is not on offer, or "" if it is. It tries the
// choice, and blames it only for what no answer still to come could mend.
func (s *session) obstacle(q *question, value string) string {
	if why := s.advice.Standings[q.key].Impossible[value]; why != "" {
		return why
	}
	trial := s.answers.Clone()
	if q.shape == shapeBanded || trial.Set(q.key, value) != nil {
		return ""
	}
	advice := s.advisor.Advise(trial)
	final := func(restsOn []Key) bool {
		return !slices.ContainsFunc(restsOn, func(key Key) bool { return key != q.key && s.pending(key) })
	}
	for _, c := range slices.Concat(advice.Unsupported, advice.Conflicts) {
		if c.Key == q.key && final(c.RestsOn) {
			return c.Message
		}
	}
	if q.shape != shapeMany {
		return ""
	}
	trial.Clear(q.key)
	without := s.advisor.Advise(trial).Findings
	for _, f := range advice.Findings {
		if _, anyway := findFinding(without, f.ID); f.Severity == Error && !anyway && final(f.RestsOn) {
			return f.Message
		}
	}
	return ""
}
