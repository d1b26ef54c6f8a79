package main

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
	exitDone         = 0
	exitSubject      = 1
	exitCall         = 2
	exitSurroundings = 3
	exitInterrupted  = 130
)

// verdictError says that the command did its work, and found its subject at fault.
type verdictError string

func (e verdictError) Error() string { return string(e) }

// reportedError is the exit code of a command that has printed its errors itself.
type reportedError int

func (reportedError) Error() string { return "see the errors above" }

// advisedError is an error with something more to tell the user once it is reported.
type advisedError struct {
	error
	advice string
}

func (e advisedError) Unwrap() error { return e.error }

// misuse is an error in the call.
func misuse(message, fix string) error { return q.Problems{{Message: message, Fix: fix}} }

// report prints the error, if any, and returns the exit code for its kind.
func report(ctx context.Context, out *ui.Printer, err error) int {
	if err == nil {
		return exitDone
	}
	if code, ok := errors.AsType[reportedError](err); ok {
		return int(code)
	}
	if advised, ok := errors.AsType[advisedError](err); ok {
		defer out.Message(ui.Strong, "note", advised.advice)
	}
	if ctx.Err() != nil || errors.Is(err, interview.ErrInterrupted) {
		out.Message(ui.Wary, "stopped", "nothing was written.")
		return exitInterrupted
	}
	if refusal, ok := errors.AsType[*git.UsageError](err); ok {
		err = misuse(refusal.Cause, refusal.Fix)
	}
	if problems, ok := errors.AsType[q.Problems](err); ok {
		printProblems(out, ui.Bad, "error", problems)
		return exitCall
	}
	out.Message(ui.Bad, "error", err.Error())
	if _, ok := errors.AsType[verdictError](err); ok {
		return exitSubject
	}
	return exitSurroundings
}

func printProblems(out *ui.Printer, tone ui.Tone, label string, problems q.Problems) {
	for _, p := range problems {
		out.Message(tone, label, p.String())
	}
}

// partlyDone adds to an error what was done before it. The usual report of an interruption would say that nothing was.
func partlyDone(ctx context.Context, log *ui.Printer, err error, done string) error {
	_, advised := errors.AsType[advisedError](err)
	_, reported := errors.AsType[reportedError](err)
	switch {
	case err == nil || advised || reported:
		return err
	case ctx.Err() != nil:
		log.Message(ui.Wary, "stopped", done)
		return reportedError(exitInterrupted)
	}
	return advisedError{err, done}
}
