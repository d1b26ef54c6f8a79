package regen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

// printDesign says nothing of a pipeline that is up to date, unless its findings fail it.
func (o *options) printDesign(s *survey) {
	failed := show.Verdict(s.Result, o.strict) != nil
	if o.reason != "" && len(s.Allowed) == 0 {
		o.Err.Message(ui.Strong, "note", "no one-way decision moves, so --allow-rewrite records nothing.")
	}
	if len(s.Steps) == 0 && !failed {
		return
	}
	o.Out.Heading("The design of " + s.Dir)
	for _, c := range s.Changes {
		if c.OneWay {
			c.Because += " (one-way)"
		} else if c.Cost != "" {
			c.Because += ". " + c.Cost
		}
		o.Out.Entry(show.DescribeChange(c))
	}
	if len(s.Changes) == 0 {
		o.Out.Entry("no decision changes")
	}
	for _, f := range s.Result.Pinned() {
		o.Out.Entry("note: " + f.Message + " " + f.Fix)
	}
	show.PrintFindings(o.Out, "Findings", slices.Concat(show.ErrorFindings(s.Result), s.Result.Open()))
}

// shownSteps leaves out the lock where it only follows the other files.
func shownSteps(s *survey) []generator.Step {
	return slices.DeleteFunc(slices.Clone(s.Steps), func(step generator.Step) bool {
		return step.Path == generator.LockPath && len(s.Steps) > 1 || step.Drift == generator.NotExecutable
	})
}

func (o *options) printDiffs(s *survey) {
	steps := shownSteps(s)
	if len(steps) == 0 {
		return
	}
	if o.check && o.schema.Path != "" && steps[0].Path == generator.AnswersPath { // the drift, which all else follows
		steps = steps[:1]
	}
	o.Out.Quoting(func() {
		for _, step := range steps {
			name := filepath.ToSlash(s.Path(step.Path))
			from, to := "a/"+strings.TrimPrefix(name, "/"), "b/"+strings.TrimPrefix(name, "/")
			if step.Found == nil {
				from = "/dev/null"
			} else if step.Remove {
				to = "/dev/null"
			}
			before, after := step.Texts()
			o.Out.Diff(from, to, before, after)
		}
	})
}

func (o *options) printFiles(s *survey) {
	if len(s.Steps) == 0 {
		return
	}
	o.Out.Heading("The files of " + s.Dir)
	for _, step := range s.Steps {
		o.Out.Verbatim(fmt.Sprintf("%-9s  %s", o.fate(step), s.Path(step.Path)))
	}
	if s.Upgrade != nil {
		o.Out.Heading("Before " + s.Dir + " is deployed, in this order")
		for _, step := range s.Upgrade {
			o.Out.Entry(step)
		}
	}
	for _, rewrite := range s.Allowed {
		o.Out.Heading(fmt.Sprintf("To take the %s from %s to %s", rewrite.Decision, rewrite.From, rewrite.To))
		for _, step := range rewrite.Steps {
			o.Out.Entry(step)
		}
	}
}

// fate says what is wrong with a file under --check, and else what becomes of it.
func (o *options) fate(step generator.Step) string {
	tense := func(planned, done string) string {
		if o.dryRun {
			return planned
		}
		return done
	}
	switch {
	case o.check:
		return string(step.Drift)
	case step.Remove:
		return tense("remove", "removed")
	case step.Drift == generator.Missing:
		return tense("add", "added")
	case step.Drift == generator.Edited:
		return tense("overwrite", "overwrote")
	}
	return tense("update", "updated")
}

func (o *options) annotateDrift(s *survey) {
	if !ui.UnderActions() {
		return
	}
	for _, step := range shownSteps(s) {
		a := ui.Annotation{File: s.Path(step.Path), Title: "Generated file: " + string(step.Drift), Message: "Run `" + s.again() + "`, and commit the result."}
		if step.Found != nil {
			a.Line = ui.FirstChange(step.Texts())
		}
		if step.Drift == generator.Edited {
			a.Message = "This file is generated. `" + s.again() + "` says which answer would keep the edit."
		}
		o.Out.Annotate(a)
	}
}

func (o *options) annotateError(s *survey, err error) {
	if !o.check || !ui.UnderActions() {
		return
	}
	const title = "hudigen regen --check"
	problems, ok := errors.AsType[q.Problems](err)
	if !ok {
		o.Out.Annotate(ui.Annotation{File: s.Path(generator.AnswersPath), Title: title, Message: err.Error()})
	}
	for _, p := range problems {
		file, line := cmp.Or(p.File, s.Path(generator.AnswersPath)), p.Line
		p.File = ""
		o.Out.Annotate(ui.Annotation{File: file, Line: line, Title: title, Message: p.String()})
	}
}

// tally counts what became of the pipelines.
type tally struct {
	exit                    int // the gravest so far
	current, behind, failed int
	written                 []string
	// topic is the first decision that changed, for the branch's name.
	topic string
}

func (t *tally) add(s *survey, exit int) {
	t.exit = max(t.exit, exit)
	switch {
	case s.written:
		t.written = append(t.written, s.Dir)
		if len(s.Changes) > 0 {
			t.topic = cmp.Or(t.topic, s.Changes[0].Name)
		} else if len(s.Tables.Lines) > 0 {
			t.topic = cmp.Or(t.topic, "tables")
		}
	case exit != command.ExitDone:
		t.failed++
	case len(s.Steps) > 0:
		t.behind++
	default:
		t.current++
	}
}

func (t *tally) done() int { return t.current + t.behind + t.failed + len(t.written) }

func (o *options) conclude(ctx context.Context, t tally) {
	var parts []string
	for _, part := range []struct {
		n     int
		state string
	}{{len(t.written), "updated"}, {t.behind, "to update"}, {t.current, "up to date"}, {t.failed, "failed"}} {
		if part.n > 0 {
			parts = append(parts, command.Counted(part.n, "pipeline")+" "+part.state)
		}
	}
	if t.done() > 1 || t.failed == 0 && parts != nil { // a lone failure has said it all
		o.Out.Paragraph(strings.Join(parts, ", ") + ".")
	}
	if o.dryRun {
		o.Out.Paragraph("This was a dry run: nothing was written.")
	}
	if len(t.written) == 0 {
		return
	}
	if _, err := git.Open(ctx, t.written[0]); err == nil {
		printWayToReview(o.Out, t)
	}
}

func printWayToReview(out *ui.Printer, t tally) {
	name, subject := "pipelines", "Regenerate "+command.Counted(len(t.written), "pipeline")
	if whole, _ := filepath.Abs(t.written[0]); len(t.written) == 1 && q.CheckName(filepath.Base(whole)) == nil {
		name = filepath.Base(whole)
		if subject = "Regenerate " + name; t.topic != "" {
			subject = "Change the " + t.topic + " of " + name
		}
	}
	var paths string
	for _, dir := range t.written {
		paths += " " + shell.Word(command.Dashless(dir))
	}
	out.Heading("Next")
	out.Commands([]ui.Pair{
		{Label: "git switch -c hudigen/" + name + "-" + strings.ReplaceAll(cmp.Or(t.topic, "regen"), " ", "-"), Text: "unless on a review branch"},
		{Label: "git add" + paths},
		{Label: "git commit -m " + shell.Word(subject) + paths},
		{Label: "hudigen pr", Text: "ask for a review"},
	})
}
