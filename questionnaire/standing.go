package questionnaire

import (
	"strings"

	"example.com/hudigen/questionnaire/internal/form"
)

// Condition says when an answer has an effect. With Words alone it depends on the design, which tests it.
type Condition struct {
	// Words are for the manual, as in "Scheduled pipelines".
	Words string
	// idle tells the user why an answer would have no effect, or gives "".
	idle func(a *Answers) string
	// implied is what the field holds then, if not its zero value.
	implied string
}

// when makes a condition of a test, and of what the user is told if that fails.
func when(words string, holds func(a *Answers) bool, otherwise string) Condition {
	return Condition{Words: words, idle: func(a *Answers) string {
		if holds(a) {
			return ""
		}
		return otherwise
	}}
}

func (c Condition) orElse(implied string) Condition {
	c.implied = implied
	return c
}

// Fallback says what holds without an answer. With Words alone it depends on the design, which works it out.
type Fallback struct {
	// Words are for the manual.
	Words string
	// standing gives the default, or says that an answer is required.
	standing func(a *Answers) Standing
}

// assume is a constant default, spelt as in the answers file.
func assume(value string) Fallback {
	return Fallback{"`" + strings.Trim(value, "[]") + "`", func(*Answers) Standing { return Standing{Default: value} }}
}

var (
	required = Fallback{"Required", func(*Answers) Standing { return Standing{Required: true} }}
	// requiredToBuild leaves the answer open while the user is exploring, when nothing is written.
	requiredToBuild = Fallback{"Required", func(a *Answers) Standing { return Standing{Required: a.Stage.AtLeast(Prototype)} }}
)

// requiredInProduction has another fallback for the stages before.
func requiredInProduction(before Fallback) Fallback {
	return Fallback{"Required from `production` on; else " + before.Words, func(a *Answers) Standing {
		if production := a.Stage.AtLeast(Production); production || before.standing == nil {
			return Standing{Required: production}
		}
		return before.standing(a)
	}}
}

func (f Fallback) saying(words string) Fallback {
	f.Words = words
	return f
}

// Settle applies each question's condition and fallback: it removes the answers that have no effect, fills in the defaults,
// for which Has stays false, and notes both in standings. It passes over a question that is idle there already.
//
// It goes in file order, so a condition or a fallback sees the answers above its own as settled, and those below as given.
func (a *Answers) Settle(standings map[Key]Standing) {
	for _, q := range Questions {
		before := standings[q.Key]
		if before.Idle != "" {
			continue
		}
		if q.Applies.idle != nil {
			if why := q.Applies.idle(a); why != "" {
				a.Clear(q.Key)
				q.fill(a, q.Applies.implied)
				standings[q.Key] = Standing{Idle: why}
				continue
			}
		}
		if q.Without.standing != nil {
			standing := q.Without.standing(a)
			standing.Impossible = before.Impossible
			standings[q.Key] = standing
			q.fill(a, standing.Default)
		}
	}
}

// fill gives a value, if there is one, to a field that has no answer.
func (q *Question) fill(a *Answers, value string) {
	if value == "" || a.Has(q.Key) {
		return
	}
	if node, faults := form.Typed(value); faults == nil {
		q.read(a, "", node)
	}
}
