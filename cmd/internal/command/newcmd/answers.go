package newcmd

import (
	"context"
	"errors"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// given returns the answers that need no asking. NAME wins over --set, --set
// over the file, and the file over the team's defaults.
func (o *options) given(ctx context.Context, to *destination) (q.Answers, error) {
	document, err := o.document(ctx)
	if err != nil {
		return q.Answers{}, err
	}
	answers, parsed := document.Parse()
	parsed = errors.Join(parsed, o.applyCall(&answers))
	if answers, err = o.adopt(ctx, answers); err != nil {
		return answers, err
	}
	if to.repo != nil {
		defaults, err := workspace.ReadDefaults(ctx, to.repo.Root())
		parsed = errors.Join(parsed, err, answers.Merge(defaults, o.from.advisor()))
	}
	load := o.schema.Load
	if o.schema.TakesTables(answers) {
		load = o.schema.LoadTables
	}
	if err := load(ctx, o.Streams, answers, o.CanAsk() && o.answers != workspace.Stdin); err != nil {
		return answers, err
	}
	if parsed = errors.Join(parsed, o.schema.Apply(&answers), o.schema.Read.AddFacts(&answers), o.upstreams.take(o.Err, &answers)); parsed == nil {
		return answers, answers.Storable()
	}
	if !o.fromFile() && o.CanAsk() { // what is missing is no fault yet
		return answers, q.AsProblems(parsed)
	}
	_, err = o.from.derive(answers, parsed)
	return answers, err
}

func (o *options) document(ctx context.Context) (workspace.Document, error) {
	switch {
	case o.answers != "":
		return workspace.ReadAnswers(ctx, o.answers, o.In)
	case o.example != "":
		data, err := q.Example(o.example)
		return workspace.Document{Name: "example " + o.example, Data: data}, err
	}
	return workspace.Document{}, nil
}

// applyCall lays what the command line says over the answers.
func (o *options) applyCall(answers *q.Answers) error {
	return errors.Join(command.ApplySets(answers, o.sets), answers.Set(q.KeyName, o.name))
}

// stamp stores the defaults that would otherwise move with the clock or the directory's name.
func stamp(answers *q.Answers, date string) error {
	if !answers.Has(q.KeyDecided) {
		if err := answers.Set(q.KeyDecided, date); err != nil {
			return err
		}
	}
	if answers.Has(q.KeyTableName) || answers.IsDatabase() {
		return nil
	}
	table := generator.Advisor{}.Advise(*answers).Standings[q.KeyTableName]
	if table.Default == "" { // NAME makes no identifier, so Derive asks for one
		return nil
	}
	return answers.Set(q.KeyTableName, table.Default)
}
