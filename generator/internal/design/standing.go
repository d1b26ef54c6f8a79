package design

import (
	"fmt"

	q "example.com/hudigen/questionnaire"
)

func (d *Design) updateStanding(key q.Key, change func(*q.Standing)) {
	standing := d.Standings[key]
	change(&standing)
	d.Standings[key] = standing
}

// applies passes on a condition that rests on the design. When that is false, the answers are taken
// out of the workload, and why is what the user is told.
func (d *Design) applies(condition bool, why string, keys ...q.Key) bool {
	if !condition {
		for _, key := range keys {
			d.Workload.Clear(key)
			d.Standings[key] = q.Standing{Idle: why}
		}
	}
	return condition
}

func (d *Design) idle(key q.Key) bool { return d.Standings[key].Idle != "" }

func (d *Design) hint(key q.Key, hint string) {
	d.updateStanding(key, func(s *q.Standing) { s.Hint = hint })
}

// requireToBuild requires an answer unless the user is only exploring, and reports whether it did.
func (d *Design) requireToBuild(key q.Key) bool {
	builds := d.AtLeast(q.Prototype)
	if builds {
		d.updateStanding(key, func(s *q.Standing) { s.Required = true })
	}
	return builds
}

// assume gives an answer a default that rests on the design; text is the default as a user would write it.
func assume[T any](d *Design, key q.Key, field *T, value T, text string) {
	d.updateStanding(key, func(s *q.Standing) { s.Default = text })
	if !d.Workload.Has(key) {
		*field = value
	}
}

// assumeChoice is assume for a value that prints as it is written.
func assumeChoice[T any](d *Design, key q.Key, field *T, value T) {
	assume(d, key, field, value, fmt.Sprint(value))
}

// ruleOut takes choices off a question.
func ruleOut[T ~string](d *Design, key q.Key, why string, choices ...T) {
	d.updateStanding(key, func(s *q.Standing) {
		if s.Impossible == nil {
			s.Impossible = map[string]string{}
		}
		for _, choice := range choices {
			if _, ok := s.Impossible[string(choice)]; !ok {
				s.Impossible[string(choice)] = why
			}
		}
	})
}

func (d *Design) conflict(key q.Key, message, fix string, restsOn ...q.Key) {
	d.Conflicts = append(d.Conflicts, q.Conflict{Key: key, Message: message, Fix: fix, RestsOn: restsOn})
}

func (d *Design) unsupported(key q.Key, message, fix string, restsOn ...q.Key) {
	d.Unsupported = append(d.Unsupported, q.Conflict{Key: key, Message: message, Fix: fix, RestsOn: restsOn})
}
