package interview

import (
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

func (s *session) review() error {
	s.dropIdle()
	s.dropAcceptances()
	s.showAnswers()
	s.showDesign()
	then := "write the pipeline"
	if s.answers.InDatabase() {
		then = "back to the tables"
	}
	return s.menu(prompt.Question{
		ID: "review", Title: "Is all of this right?",
		Help: "After a change, whatever depends on it is asked or derived again, and you come back here.",
	}, []action{
		act("yes", "Yes", then, s.finish),
		act("change", "Change an answer", "or give one that was not asked", s.changeAny),
		act("override", "Override a decision", "or see its trade-offs", s.overrideAny),
		stop(),
	})
}

func (s *session) showAnswers() {
	var rows [][]string
	for _, key := range s.changeable() {
		asked, entry := q.Find(key)
		origin, given := s.answers.Origin(key)
		if assumed := s.advice.Standings[key].Default; key == q.KeyTableName && !given && !s.answers.IsDatabase() { // it is one-way, so it shows either way
			rows = append(rows, []string{asked.Label, assumed + " (assumed)"})
		}
		if !given || s.isShared(key) || asked.Key == q.KeyOverrides || asked.Key == q.KeyAccept {
			continue
		}
		value := s.said(asked, entry)
		if origin.Agreed {
			value += " (agreed default)"
		}
		rows = append(rows, []string{labelOf(key), value})
	}
	s.say(prompt.Heading, "Your answers")
	s.table(nil, rows)
}

func (s *session) showDesign() {
	var decisions [][]string
	if s.answers.Partition.By.Auto || len(s.answers.Partition.By.Levels) > 0 {
		decisions = append(decisions, []string{q.FigurePartitions, partitions(s.advice) + " (one-way)"})
	}
	for _, d := range s.advice.Decisions {
		if d.OneWay {
			d.Value += " (one-way)"
		}
		if o, ok := s.answers.Overrides[d.Name]; ok {
			d.Value += ", overridden: " + o.Reason
		}
		decisions = append(decisions, []string{d.Title, d.Value})
	}
	s.say(prompt.Heading, "The design")
	s.table(nil, decisions)
	s.showWarnings()
}

func (s *session) showWarnings() {
	var warnings [][]string
	for _, f := range s.advice.Findings {
		if why, ok := s.answers.Accept[f.ID]; ok {
			warnings = append(warnings, []string{f.ID, "Accepted: " + why})
		} else if f.Severity == q.Warning && !f.Accepted {
			warnings = append(warnings, []string{f.ID, "Open: " + f.Message})
		}
	}
	if warnings != nil {
		s.say(prompt.Heading, "Warnings")
		s.table(nil, warnings)
	}
}

func (s *session) said(asked *q.Question, entry string) string {
	switch {
	case entry == "":
		return describe(s.answers, asked)
	case asked.Key == q.KeyOverrides:
		return s.answers.Overrides[q.DecisionName(entry)].Value
	}
	return s.answers.Values(asked.Key.Entry(entry))[0]
}

// changeable lists the questions in the interview's order, and then the entries of map answers.
func (s *session) changeable() []q.Key {
	var keys []q.Key
	for _, p := range agenda() {
		keys = append(keys, p.Key)
	}
	for _, asked := range q.Questions {
		if asked.Shape == asking.Map {
			for _, entry := range s.answers.Values(asked.Key) {
				keys = append(keys, asked.Key.Entry(entry))
			}
		}
	}
	return keys
}

func (s *session) changeAny() error {
	var given, open []action
	for _, key := range s.changeable() {
		switch a, ok := s.changer(key); {
		case ok && s.answers.Has(key):
			given = append(given, a)
		case ok && !s.advice.Standings[key].Moot:
			open = append(open, a)
		}
	}
	for _, f := range s.advice.Findings {
		if key := q.KeyAccept.Entry(f.ID); f.Severity == q.Warning && !s.answers.Has(key) && s.done[findingID(f)] {
			given = append(given, act(string(key), "Open warning: "+f.ID, "", func() error { return s.raise(f) }))
		}
	}
	return s.menu(prompt.Question{ID: "change", Title: "Which answer?"}, slices.Concat(given, open, []action{keep()}))
}

// changer is the menu entry that changes an answer, if that can be changed.
func (s *session) changer(key q.Key) (action, bool) {
	asked, entry := q.Find(key)
	if asked == nil || s.isShared(key) || s.advice.Standings[key].Idle != "" || entry == "" && asked.Prompt == "" || entry != "" && !s.answers.Has(key) {
		return action{}, false
	}
	now := "not given"
	if s.answers.Has(key) {
		now = s.said(asked, entry)
	} else if assumed, ok := s.current(asked); ok {
		now = describe(assumed, asked) + " (assumed)"
	}
	return act(string(key), labelOf(key), now, func() error {
		switch {
		case entry == "":
			return s.revising(key, func() error { return s.put(asked, prompt.Question{}) })
		case asked.Key == q.KeyOverrides:
			return s.decide(q.DecisionName(entry))
		case asked.Key == q.KeyAccept:
			return s.accept(entry)
		}
		return s.changeEntry(key, now)
	}), true
}

func (s *session) changeEntry(key q.Key, now string) error {
	text, err := s.one(prompt.Question{
		ID: string(key), Kind: prompt.Line, Title: labelOf(key), Detail: "An empty value removes it.", Default: []string{now},
	}, func(text string) error { return wellFormed(key)(form.Literal(text)) })
	if err != nil {
		return err
	}
	if text == "" {
		s.answers.Clear(key)
		return nil
	}
	return s.answers.Set(key, form.Literal(text))
}
