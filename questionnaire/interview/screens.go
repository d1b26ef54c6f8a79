package interview

import (
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

const (
	consentID    = "consent"
	checkpointID = "checkpoint"
	writersID    = "writers"
)

// sketch ends an exploring interview, or lifts it to a higher stage.
func (s *session) sketch() error {
	s.say(prompt.Heading, "Your workload as a Hudi table")
	for _, paragraph := range s.advice.Sketch {
		s.say(prompt.Normal, paragraph)
	}
	asked, _ := q.Find(q.KeyStage)
	actions := []action{act("stop", "no", "Stop here; nothing is written", s.finish)}
	for _, c := range asked.Choices {
		if q.Stage(c.Value) != q.Exploring {
			actions = append(actions, action{named(c.Value, c.Means), func() error { return s.store(asked, c.Value) }})
		}
	}
	return s.menu(prompt.Question{ID: "carry-on", Title: "Carry on to a pipeline, with these answers kept?", Help: asked.Help}, actions)
}

// presumed are the defaults that a prototype asks consent for, with what it takes to change each later.
var presumed = []struct {
	key   q.Key
	later string
}{
	{q.KeySizeProjected, "Free, but a large table needs partitions from the start."},
	{q.KeyPartitionBy, "ONE-WAY: another scheme means writing a new table."},
	{q.KeyReadsLookback, "Free. It is how far back readers can see old versions of rows."},
}

func (s *session) awaitingConsent() []q.Key {
	if s.answers.Stage != q.Prototype || s.onlyRequired || s.done[consentID] || s.answers.IsDatabase() {
		return nil
	}
	var keys []q.Key
	for _, p := range presumed {
		if !s.answers.Has(p.key) {
			keys = append(keys, p.key)
		}
	}
	return keys
}

// consent shows a prototype's defaults. Those that the user does not claim are stored as agreed.
func (s *session) consent() error {
	p := prompt.Question{
		ID: consentID, Title: "Go on with these, or set some yourself?",
		Help:    "What you agree to is recorded as an agreed default, apart from the facts that you gave.",
		Options: []prompt.Option{{Value: emptyList, Label: "Go on with these"}},
	}
	var rows [][]string
	for _, d := range presumed {
		asked, _ := q.Find(d.key)
		assumed, ok := s.current(asked)
		switch {
		case s.answers.Has(d.key) || !ok:
		case slices.ContainsFunc(s.advice.Conflicts, func(c q.Conflict) bool { return c.Key == d.key }):
			s.again[d.key] = true // its default cannot work here
		default:
			rows = append(rows, []string{asked.Label, describe(assumed, asked), d.later})
			p.Options = append(p.Options, prompt.Option{Value: string(d.key), Label: "Set: " + asked.Label})
		}
	}
	if rows == nil {
		return nil
	}
	s.say(prompt.Heading, "A prototype runs on these defaults")
	s.table([]string{"What", "Default", "Changing it later"}, rows)
	claimed, err := s.tick(p, true)
	if err != nil {
		return err
	}
	for _, o := range p.Options[1:] {
		if key := q.Key(o.Value); slices.Contains(claimed, o.Value) {
			s.again[key] = true
		} else if err := s.answers.Agree(key, s.advice.Standings[key].Default); err != nil {
			return err
		}
	}
	return nil
}

// checkpoint echoes what the answers come to, before the table is sized from them.
func (s *session) checkpoint() error {
	s.say(prompt.Heading, "Checkpoint: what your answers come to")
	var rows [][]string
	for _, f := range s.advice.Figures {
		rows = append(rows, []string{f.Label, f.Value})
	}
	s.table(nil, rows)
	return s.menu(prompt.Question{
		ID: checkpointID, Title: "Does that match what you expect?",
		Help: "The last round sizes the table from these figures. One that looks wrong usually comes from the size, the cadence or the partitioning.",
	}, []action{
		act("yes", "yes", "On to the last round", nothing),
		act("change", "no", "Change an answer", func() error {
			delete(s.done, checkpointID)
			return s.changeAny()
		}),
	})
}

func (s *session) writersOnceMore() error {
	asked, _ := q.Find(q.KeyOperationsOtherWriters)
	return s.revising(asked.Key, func() error {
		return s.put(asked, prompt.Question{
			Progress: "Round 3 of 3: sizing", Title: "Once more, as a missed one can corrupt the table: what else writes to it?",
		})
	})
}
