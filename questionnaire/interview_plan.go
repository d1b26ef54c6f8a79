package questionnaire

import (
	"fmt"
	"slices"
	"sync"
)

// placed is a question with the round, 1 to 3, that its place in the interview falls in.
type placed struct {
	*question
	part int
}

// agenda lists the questions that can be asked, each behind the one that it follows.
var agenda = sync.OnceValue(func() []placed {
	parts := map[round]int{round2: 2, closing: 2, round3: 3}
	var order []placed
	var add func(q *question, part int)
	add = func(q *question, part int) {
		part = max(part, parts[q.round])
		order = append(order, placed{q, part})
		for i := range questions() {
			if follower := &questions()[i]; follower.after == q.key {
				add(follower, part)
			}
		}
	}
	first, _ := find(KeyStage)
	add(first, 1)
	for i := range questions() {
		if q := &questions()[i]; q.after == "" && q != first && q.prompt != "" {
			add(q, 3)
		}
	}
	return order
})

// stageRounds says which questions each stage asks beyond the required ones.
var stageRounds = map[Stage][]round{
	Exploring:  {opening},
	Prototype:  {opening, round1, closing},
	Production: {opening, round1, round2, closing},
	Scale:      {opening, round1, round2, closing, round3},
}

// due lists the questions that are still to be asked, in order.
func (s *session) due() []placed {
	return slices.DeleteFunc(slices.Clone(agenda()), func(p placed) bool { return !s.isDue(p.question) })
}

func (s *session) isDue(q *question) bool {
	standing := s.advice.Standings[q.key]
	switch {
	case standing.Idle != "":
		return false
	case s.again[q.key]:
		return true
	case s.answers.Has(q.key):
		return q.impossible(&s.answers, standing) && s.mayDrop(q.key)
	case standing.Required, s.suggested(q):
		return true
	case s.onlyRequired, standing.Moot, s.done[string(q.key)]:
		return false
	case q.key == KeyReadsFilters && len(s.answers.Partition.By.Levels) > 0: // it checks the choice of column
		return true
	}
	return slices.Contains(stageRounds[s.answers.Stage], q.round)
}

// mayDrop keeps Complete away from the answers that the user gave: those are for Validate to report.
func (s *session) mayDrop(key Key) bool {
	origin, _ := s.answers.Origin(key)
	return !s.onlyRequired || origin.File != "" && origin.File != s.answers.file
}

// pending reports whether any of the answers is still to come.
func (s *session) pending(keys ...Key) bool {
	return slices.ContainsFunc(keys, func(key Key) bool {
		q, _ := find(key)
		return q != nil && q.prompt != "" && s.isDue(q) || slices.Contains(s.awaitingConsent(), key)
	})
}

// screen is a step that comes once, when the rounds up to a part are answered.
type screen struct {
	id   string
	part int
	show step
}

func (s *session) screens() []screen {
	decision := func(part int, name DecisionName) screen {
		return screen{decisionID(name), part, func() error { return s.confirmDecision(name) }}
	}
	switch s.answers.Stage {
	case Prototype:
		return []screen{{consentID, 1, s.consent}}
	case Production:
		return []screen{decision(2, DecideTableType)}
	case Scale:
		return []screen{
			decision(2, DecideTableType), {checkpointID, 2, s.checkpoint}, {writersID, 2, s.writersOnceMore},
			decision(3, DecideIndex), decision(3, DecideCompaction), decision(3, DecideClustering),
		}
	}
	return nil
}

// next says what the interview does now.
func (s *session) next() step {
	due := s.due()
	if upstream := s.upstreamStep(due); upstream != nil {
		return upstream
	}
	if !s.onlyRequired && s.answers.Has(KeyStage) && s.answers.Stage != Exploring {
		if concern := s.concern(); concern != nil {
			return concern
		}
		for _, sc := range s.screens() {
			if !s.done[sc.id] && (len(due) == 0 || due[0].part > sc.part) {
				return func() error {
					s.done[sc.id] = true
					return sc.show()
				}
			}
		}
	}
	switch {
	case len(due) > 0:
		return func() error { return s.askDue(due[0].question, s.progress(due)) }
	case s.onlyRequired:
		return func() error {
			s.dropIdle()
			return s.finish()
		}
	case s.answers.Stage == Exploring:
		return s.sketch
	}
	return s.review
}

func (s *session) finish() error {
	s.finished = true
	return nil
}

func (s *session) progress(due []placed) string {
	text := fmt.Sprintf("Question %d", s.asked+1)
	if s.answers.Has(KeyStage) {
		text += fmt.Sprintf(" of about %d", s.asked+len(due))
	}
	if rounds := map[Stage]int{Production: 2, Scale: 3}[s.answers.Stage]; !s.onlyRequired && due[0].part <= rounds {
		topic := [...]string{"the data", "running and reading it", "sizing"}[due[0].part-1]
		text += fmt.Sprintf(", round %d of %d: %s", due[0].part, rounds, topic)
	}
	return text
}
