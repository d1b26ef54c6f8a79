package command

import (
	"context"
	"errors"

	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/ui"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// The exit codes, which scripts rely on.
const (
	ExitDone         = 0
	ExitSubject      = 1
	ExitCall         = 2
	ExitSurroundings = 3
	ExitInterrupted  = 130
)

// VerdictError says that the command did its work, and found its subject at fault.
type VerdictError string

func (e VerdictError) Error() string { return string(e) }

// ReportedError is the exit code of a command that has printed its errors itself.
type ReportedError int

func (ReportedError) Error() string { return "see the errors above" }

// advisedError is an error with something more to tell the user once it is reported.
type advisedError struct {
	error
	advice string
}

func (e advisedError) Unwrap() error { return e.error }

// Advised adds to an error something more to tell the user.
func Advised(err error, advice string) error { return advisedError{err, advice} }

// Misuse is an error in the call.
func Misuse(message, fix string) error { return q.Problems{{Message: message, Fix: fix}} }

// Report prints the error, if any, and returns the exit code for its kind.
func Report(ctx context.Context, out *ui.Printer, err error) int {
	if err == nil {
		return ExitDone
	}
	if code, ok := errors.AsType[ReportedError](err); ok {
		return int(code)
	}
	if advised, ok := errors.AsType[advisedError](err); ok {
		defer out.Message(ui.Strong, "note", advised.advice)
	}
	if ctx.Err() != nil || errors.Is(err, interview.ErrInterrupted) {
		out.Message(ui.Wary, "stopped", "nothing was written.")
		return ExitInterrupted
	}
	if refusal, ok := errors.AsType[*git.UsageError](err); ok {
		err = Misuse(refusal.Cause, refusal.Fix)
	}
	if problems, ok := errors.AsType[q.Problems](err); ok {
		PrintProblems(out, ui.Bad, "error", problems)
		return ExitCall
	}
	out.Message(ui.Bad, "error", err.Error())
	if _, ok := errors.AsType[VerdictError](err); ok {
		return ExitSubject
	}
	return ExitSurroundings
}

// PrintProblems prints each problem as a message.
func PrintProblems(out *ui.Printer, tone ui.Tone, label string, problems q.Problems) {
	for _, p := range problems {
		out.Message(tone, label, p.String())
	}
}

// PartlyDone adds to an error what was done before it. The usual report of an interruption would say that nothing was.
func PartlyDone(ctx context.Context, log *ui.Printer, err error, done string) error {
	_, advised := errors.AsType[advisedError](err)
	_, reported := errors.AsType[ReportedError](err)
	switch {
	case err == nil || advised || reported:
		return err
	case ctx.Err() != nil:
		log.Message(ui.Wary, "stopped", done)
		return ReportedError(ExitInterrupted)
	}
	return advisedError{err, done}
}
