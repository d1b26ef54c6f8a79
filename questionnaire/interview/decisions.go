package interview

import (
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

func decisionID(name q.DecisionName) string { return "decision:" + string(name) }

func findDecision(advice q.Advice, name q.DecisionName) (q.Decision, bool) {
	i := slices.IndexFunc(advice.Decisions, func(d q.Decision) bool { return d.Name == name })
	if i < 0 {
		return q.Decision{}, false
	}
	return advice.Decisions[i], true
}

// recommended gives the decision as it would be without its override.
func (s *session) recommended(name q.DecisionName) (q.Decision, bool) {
	without := s.answers.Clone()
	without.Clear(q.KeyOverrides.Entry(string(name)))
	return findDecision(s.advisor.Advise(without), name)
}

// confirmDecision shows a decision in its turn, if there is anything to choose.
func (s *session) confirmDecision(name q.DecisionName) error {
	d, _ := s.recommended(name)
	if len(slices.DeleteFunc(slices.Clone(d.Options), func(o q.Option) bool { return o.Impossible != "" })) < 2 {
		return nil
	}
	return s.decide(name)
}

func (s *session) overrideAny() error {
	var actions []action
	for _, d := range s.advice.Decisions {
		if d.Name.Overridable() {
			actions = append(actions, act(string(d.Name), d.Title, d.Value, func() error { return s.decide(d.Name) }))
		}
	}
	return s.menu(prompt.Question{ID: "override", Title: "Which decision?"}, append(actions, keep()))
}

func keep() action { return act("keep", "(none of them)", "", nothing) }

// decide shows the trade-off and takes the recommendation or an override.
func (s *session) decide(name q.DecisionName) error {
	key := q.KeyOverrides.Entry(string(name))
	d, ok := s.recommended(name)
	if !ok {
		s.say(prompt.Quiet, "The override of "+string(name)+" is removed: this design has no such decision.")
		s.answers.Clear(key)
		return nil
	}
	s.showDecision(d)
	p := prompt.Question{
		ID: decisionID(name), Title: "Go with " + d.Value + "?", Default: []string{d.Value},
		Help:    "Any other choice is an override. It needs a reason, and the decision record shows it beside the recommendation.",
		Options: []prompt.Option{named(d.Value, "Yes, as recommended")},
	}
	for _, o := range d.Options {
		if o.Value != d.Value && o.Impossible == "" {
			p.Options = append(p.Options, named(o.Value, "Override, with a reason"))
		}
	}
	if example, ok := typedDecisions[name]; ok {
		p.Other = example
	}
	before := s.answers.Overrides[name]
	if slices.ContainsFunc(p.Options, func(o prompt.Option) bool { return o.Value == before.Value }) || p.Other != "" && before.Value != "" {
		p.Default = []string{before.Value}
	}
	value, err := s.one(p, func(value string) error { return s.tryOverride(key, value, d.Value) })
	if err != nil {
		return err
	}
	if s.done[decisionID(name)] = true; value == d.Value {
		s.answers.Clear(key)
		return nil
	}
	p = followUp(p, "reason", "Why "+value+"?")
	p.Kind, p.Detail = prompt.Line, forTheReviewer
	if value == before.Value {
		p.Default = []string{before.Reason}
	}
	why, err := s.one(p, needsReason)
	if err != nil {
		return err
	}
	return s.answers.Set(key, form.OneLine(form.Row("value", value, "reason", why)))
}

// typedDecisions are those whose value is an amount, each with an example.
var typedDecisions = map[q.DecisionName]string{q.DecideBuckets: "64", q.DecideIndexFileGroups: "100", q.DecideLookback: "72h"}

func (s *session) tryOverride(key q.Key, value, recommended string) error {
	if value == recommended {
		return nil
	}
	trial := s.answers.Clone()
	if err := trial.Set(key, form.OneLine(form.Row("value", value, "reason", "trial"))); err != nil {
		return err
	}
	for _, c := range s.advisor.Advise(trial).Conflicts {
		if c.Key == key {
			return q.Problems{{Message: c.Message, Fix: c.Fix}}
		}
	}
	return nil
}

func (s *session) showDecision(d q.Decision) {
	heading := "Decision: " + d.Title
	if d.OneWay {
		heading += " (one-way: costly to change once the table holds data)"
	}
	s.say(prompt.Heading, heading)
	var rows [][]string
	for _, o := range d.Options {
		if o.Impossible != "" {
			o.Costs = "Not possible here: " + o.Impossible
		}
		rows = append(rows, []string{o.Value, o.Gains, o.Costs})
	}
	if rows != nil {
		s.table([]string{"Option", "Gains", "Costs"}, rows)
	}
	s.say(prompt.Normal, "Recommended: "+d.Value+". "+d.Reason)
}
