package newcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/schemaflag"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// conversation asks for answers, and keeps them until the pipeline is written.
type conversation struct {
	*options
	draft   workspace.Draft
	noDraft error // why there is no place for a draft

	saved    bool       // the draft holds this run's answers
	unsaved  *q.Answers // the latest answers, if the draft could not take them
	sketched bool       // the interview ended on the sketch
}

func newConversation(o *options) *conversation {
	c := &conversation{options: o}
	c.draft, c.noDraft = workspace.DraftFor(o.dir())
	return c
}

func (c *conversation) ask(ctx context.Context, start q.Answers) (q.Answers, error) {
	iv := interview.Interview{In: c.In, Out: c.Err.File, Advisor: c.from.advisor(), Colour: c.Err.Colour, Save: c.save}
	iv.ReadSchema, iv.Schema, iv.Upstreams = schemaflag.Reader(ctx), c.schema.Read, c.upstreams
	start, err := c.resume(ctx, iv, start)
	if err != nil {
		return start, err
	}
	hold := iv.Run
	if c.fromFile() {
		hold = iv.Complete
	}
	answers, err := hold(ctx, start)
	if c.saved || c.unsaved != nil { // a step of several prompts may have been cut short before its save
		c.save(answers)
	}
	c.sketched = !c.fromFile() && answers.Stage == q.Exploring
	return answers, err
}

// resume offers the answers of an earlier run. Declining leaves them until a new answer is given.
func (c *conversation) resume(ctx context.Context, iv interview.Interview, start q.Answers) (q.Answers, error) {
	if c.noDraft != nil {
		return start, nil
	}
	earlier, err := c.draft.Load()
	if err != nil {
		c.Err.Message(ui.Wary, "warning", "some saved answers cannot be read.\n"+err.Error())
	}
	count := len(slices.DeleteFunc(q.Keys(), func(key q.Key) bool {
		return !earlier.Has(key) || key == q.KeyName || key == q.KeyVersion
	}))
	if c.fromFile() {
		earlier, count = fillGaps(start, earlier, c.from.advisor())
	}
	if count == 0 {
		return start, nil
	}
	question := fmt.Sprintf("Go on with the %s saved for %s?", command.Counted(count, "answer"), c.name)
	if yes, err := iv.Confirm(ctx, question, true); err != nil || !yes {
		return start, err
	}
	c.saved = true
	return earlier, errors.Join(c.applyCall(&earlier), c.schema.Apply(&earlier))
}

// fillGaps takes from earlier only the required answers that start lacks, as its file may have been edited since.
func fillGaps(start, earlier q.Answers, advisor q.Advisor) (filled q.Answers, count int) {
	filled = start.Clone()
	for before := -1; count > before; { // one answer may make another required
		before = count
		standings := advisor.Advise(filled).Standings
		for _, key := range q.Keys() {
			if standings[key].Required && !filled.Has(key) && earlier.Has(key) && filled.Set(key, earlier.Text(key)) == nil && filled.Has(key) {
				count++
			}
		}
	}
	return filled, count
}

func (c *conversation) save(answers q.Answers) {
	err := c.noDraft
	if err == nil {
		err = c.draft.Save(answers)
	}
	if err == nil {
		c.saved, c.unsaved = true, nil
		return
	}
	if c.unsaved == nil {
		c.Err.Message(ui.Wary, "warning", "your answers cannot be saved, so they will be printed if you stop: "+err.Error())
	}
	c.unsaved = &answers
}

// keep tells the user where the answers are, when a run ends without a pipeline. err may be nil.
func (c *conversation) keep(err error) error {
	if c.unsaved != nil {
		c.Err.Paragraph("Your answers could not be saved. Put these lines in a file, for --answers:")
		for line := range strings.SplitSeq(strings.TrimSpace(string(c.unsaved.Marshal())), "\n") {
			c.Err.Verbatim(line)
		}
		return err
	}
	if !c.saved {
		return err
	}
	again := "hudigen new " + c.name
	if c.parent != "" {
		again += " --dir " + shell.Word(c.parent)
	}
	for _, path := range c.from.paths {
		again += " --from " + shell.Word(path)
	}
	advice := "your answers are kept. To go on, run `" + again + "` here again."
	if err == nil {
		c.Err.Message(ui.Strong, "note", advice)
		return nil
	}
	return command.Advised(err, advice)
}

// forget removes the draft. The pipeline is written by now, so a failure is only a warning.
func (c *conversation) forget() {
	if c.noDraft != nil {
		return
	}
	if err := c.draft.Remove(); err != nil {
		c.Err.Message(ui.Wary, "warning", "the saved answers are left over: "+err.Error())
	}
}
