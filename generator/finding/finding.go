// Package finding defines what a kind of finding is: its id, severity and explanation.
//
// The rules about a design and those of check attach their tests to a Kind. A kind that one
// rule alone names is written in that rule. One that several packages name is a variable here.
package finding

import (
	"slices"

	q "example.com/hudigen/questionnaire"
)

// Kind is one kind of finding.
type Kind struct {
	ID       string
	Severity q.Severity
	// Milder is the severity in the cases that Explanation names, or "" if there are none.
	Milder q.Severity
	// Explanation says when the finding is raised and why that matters.
	Explanation string
}

// Error is a kind that stops the work.
func Error(id, explanation string) Kind { return Kind{id, q.Error, "", explanation} }

// Warning is a kind that a team can accept.
func Warning(id, explanation string) Kind { return Kind{id, q.Warning, "", explanation} }

// Note is a kind that only informs.
func Note(id, explanation string) Kind { return Kind{id, q.Note, "", explanation} }

// ErrorOrWarning is an error, but a warning in the cases that the explanation names.
func ErrorOrWarning(id, explanation string) Kind { return Kind{id, q.Error, q.Warning, explanation} }

// ErrorOrNote is an error, but a note in the cases that the explanation names.
func ErrorOrNote(id, explanation string) Kind { return Kind{id, q.Error, q.Note, explanation} }

// WarningOrNote is a warning, but a note in the cases that the explanation names.
func WarningOrNote(id, explanation string) Kind { return Kind{id, q.Warning, q.Note, explanation} }

// Acceptable reports whether the finding is ever less than an error, so that the answer accept can name it.
func (k Kind) Acceptable() bool { return k.Severity != q.Error || k.Milder != "" }

// BySeverity sorts findings in place: errors, then warnings, then notes.
func BySeverity(findings []q.Finding) []q.Finding {
	order := []q.Severity{q.Error, q.Warning, q.Note}
	slices.SortStableFunc(findings, func(a, b q.Finding) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
	return findings
}
