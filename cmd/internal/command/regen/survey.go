package regen

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/schemaflag"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// survey is all that regen learns about one pipeline before it writes anything.
type survey struct {
	workspace.Pipeline
	generator.Regeneration
	err error // the rest is incomplete if this is set

	document        workspace.Document
	lock            []byte
	stored, answers q.Answers
	// beforeSchema and afterSchema are a database's answers on either side of --schema. The first is nil without that.
	beforeSchema *q.Answers
	afterSchema  q.Answers
	reviewed     bool // on the screen, so that the changes exist nowhere else
	written      bool
	schema       *schemaflag.Option
	granted      []string
}

func (o *options) survey(ctx context.Context, dir string) (s *survey) {
	s = &survey{Pipeline: workspace.Pipeline{Dir: dir}, schema: &o.schema, granted: o.granted()}
	defer background.Recover(&s.err, dir)
	s.err = o.fill(ctx, s)
	return s
}

// outdated reports whether another run has written the pipeline since.
func (s *survey) outdated(ctx context.Context) bool {
	document, _ := s.Answers(ctx)
	lock, _ := s.Lock()
	return !bytes.Equal(document.Data, s.document.Data) || !bytes.Equal(lock, s.lock)
}

func (o *options) fill(ctx context.Context, s *survey) (err error) {
	if s.document, err = s.Answers(ctx); err != nil {
		return err
	}
	if s.lock, err = s.Lock(); err != nil {
		return err
	}
	parsed := o.answer(s)
	if o.edit {
		if err := o.review(ctx, s, parsed); err != nil {
			return err
		}
	}
	planned, err := generator.Regen(generator.RegenInput{
		Answers: s.answers, Stored: s.stored, Parsed: parsed, Lock: s.lock, Dir: s, Reason: o.reason, Force: o.force,
	})
	if err != nil {
		return pipelines.LockAt(s.Path(generator.LockPath), err)
	}
	s.Regeneration = *planned
	if o.check {
		s.Steps = slices.DeleteFunc(s.Steps, func(step generator.Step) bool { return step.Drift == generator.NotExecutable })
	}
	if s.Result.Blocked() || len(o.sets) == 0 && !o.edit && o.schema.Path == "" && !s.answers.Respelt() {
		return nil
	}
	return s.planAnswers(s.document)
}

// answer lays the call's answers over the stored ones, and gives what was wrong in reading either.
func (o *options) answer(s *survey) (parsed error) {
	s.stored, parsed = s.document.Parse()
	if s.answers = s.stored; len(o.sets) == 0 && o.schema.Path == "" {
		return parsed
	}
	s.answers = s.stored.Clone()
	refused := errors.Join(command.ApplySets(&s.answers, o.sets), o.schema.Apply(&s.answers))
	if o.tables != nil {
		s.beforeSchema = new(s.answers.Clone())
		refused = errors.Join(refused, o.takeTables(&s.answers))
		s.afterSchema = s.answers.Clone()
	}
	return errors.Join(unmended(parsed, s.answers.Changed(s.stored)), refused)
}

// review lets the user change sound answers on the screen, under the lock's pins.
func (o *options) review(ctx context.Context, s *survey, parsed error) error {
	result, err := generator.Open(s.answers, parsed, s.lock)
	if err != nil {
		return pipelines.LockAt(s.Path(generator.LockPath), err)
	}
	iv := interview.Interview{In: o.In, Out: o.Err.File, Advisor: result.Advisor(), Colour: o.Err.Colour, ReadSchema: schemaflag.Reader(ctx)}
	s.answers, err = iv.Review(ctx, s.answers)
	s.reviewed = true
	return err
}

// unmended leaves out the faults of the stored answers that --set replaces.
func unmended(parsed error, replaced []q.Key) error {
	problems, _ := errors.AsType[q.Problems](parsed)
	if problems = slices.DeleteFunc(problems, func(p q.Problem) bool { return slices.Contains(replaced, p.Key) }); len(problems) == 0 {
		return nil
	}
	return problems
}

// planAnswers makes the answers file the first step, if it changes.
func (s *survey) planAnswers(document workspace.Document) error {
	updated, err := s.answers.Update(document.Name, document.Data)
	if err != nil || bytes.Equal(updated, document.Data) {
		return err
	}
	if _, err := s.Read(generator.AnswersPath); err != nil { // it refuses a link
		return err
	}
	s.Steps = slices.Insert(s.Steps, 0, generator.Step{
		File: generator.File{Path: generator.AnswersPath, Data: updated}, Drift: generator.Outdated,
		Found: &generator.File{Path: generator.AnswersPath, Data: document.Data},
	})
	return nil
}

// again gives the command that runs regen on this pipeline with the answers of this call.
func (s *survey) again(flags ...string) string {
	words := []string{"hudigen regen", shell.Word(command.Dashless(s.Dir))}
	sets := s.answers.Sets(s.stored)
	if s.beforeSchema != nil {
		words, sets = append(words, s.schema.Flags()...), append(s.beforeSchema.Sets(s.stored), s.answers.Sets(s.afterSchema)...)
	}
	for _, set := range sets {
		if strings.HasPrefix(set, string(q.KeyColumns)+"=") && reflect.DeepEqual(s.answers.Columns, s.schema.Read.Columns) {
			words = append(words, s.schema.Flags()...)
		} else {
			words = append(words, "--set", shell.Word(set))
		}
	}
	return strings.Join(slices.Concat(words, s.granted, flags), " ")
}

// keep tells the user how to have the answers of the review screen back, when an error leaves them unwritten.
func (s *survey) keep(err error) error {
	if err == nil || !s.reviewed || len(s.answers.Sets(s.stored)) == 0 {
		return err
	}
	return command.Advised(err, "your changes are not stored. To go on from them, run:\n\t"+s.again("--edit"))
}
