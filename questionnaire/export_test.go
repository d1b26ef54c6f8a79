package questionnaire

import (
	"context"

	"example.com/hudigen/questionnaire/internal/prompt"
)

// Scripted returns Run, Complete and Review on a prompter of the test's own.
func Scripted(ui prompt.Prompter, adv Advisor, save func(Answers), start Answers) (run, complete, review func() (Answers, error)) {
	s := newSession(context.Background(), ui, adv, save, start)
	return s.run, s.complete, s.reviewOnly
}
