// Package interview asks for the answers on a terminal. What it asks, and when, follows from the questions and from an Advisor.
package interview

import (
	"context"
	"os"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

// ErrInterrupted is returned, beside the answers so far, after Ctrl-C, Ctrl-D,
// a cancelled context or a choice to stop. The terminal is left as it was found.
var ErrInterrupted = prompt.ErrInterrupted

// Interview asks for answers on a terminal.
type Interview struct {
	In, Out *os.File
	Advisor q.Advisor
	Colour  bool
	// Save, if set, is called after every answer.
	Save func(q.Answers)
	// ReadSchema, if set, lets the user name a file in place of typing the columns.
	ReadSchema func(path string) (SchemaFile, error)
	// Schema is where the columns came from, if from a file. The interview puts its suggestions to the user.
	Schema q.Schema
	// Upstreams, if set, gives the columns of a source that another pipeline writes.
	Upstreams Upstreams
}

// Run holds the whole interview. What start has is not asked again, but is in
// the review. A user who stops after the sketch gets back the stage Exploring.
func (iv Interview) Run(ctx context.Context, start q.Answers) (q.Answers, error) {
	return iv.session(ctx, start).run()
}

// Complete asks only for the required answers that are missing.
func (iv Interview) Complete(ctx context.Context, start q.Answers) (q.Answers, error) {
	return iv.session(ctx, start).complete()
}

// Review opens the final review, and asks only what a change made there calls for.
func (iv Interview) Review(ctx context.Context, start q.Answers) (q.Answers, error) {
	return iv.session(ctx, start).reviewOnly()
}

// Confirm asks a question that is answered with yes or no; yes gives the one that Enter chooses.
func (iv Interview) Confirm(ctx context.Context, question string, yes bool) (bool, error) {
	p := prompt.Question{ID: "confirm", Title: question, Options: []prompt.Option{named("yes", ""), named("no", "")}, Default: []string{"no"}}
	if yes {
		p.Default = []string{"yes"}
	}
	values, err := prompt.New(iv.In, iv.Out, iv.Colour).Ask(ctx, p)
	return err == nil && values[0] == "yes", err
}

func (iv Interview) session(ctx context.Context, start q.Answers) *session {
	ui := prompt.New(iv.In, iv.Out, iv.Colour)
	s := newSession(ctx, ui, iv.Advisor, iv.Save, start)
	s.readSchema, s.schema, s.upstreams = iv.ReadSchema, iv.Schema, iv.Upstreams
	return s
}

// SchemaFile is a file of one table or more.
type SchemaFile interface {
	// Tables names those that it offers.
	Tables() []string
	// Over reads one of them. What the file does not tell stays as the answers have it.
	Over(table string, stored q.Answers) (q.Schema, error)
}
