package regen

import (
	"context"
	"fmt"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/workspace"
	q "example.com/hudigen/questionnaire"
)

// loadSchema reads --schema over the columns of the one pipeline that it is for.
func (o *options) loadSchema(ctx context.Context, dirs []string, places int) error {
	switch {
	case o.schema.Path == "" || len(dirs) == 0:
		return nil
	case places > 1:
		return command.Misuse(fmt.Sprintf("--schema is for one pipeline at a time, and there are %d", places), "name its directory")
	}
	document, err := workspace.ReadAnswers(ctx, dirs[0], nil)
	if err != nil {
		return err
	}
	answers, _ := document.Parse() // the survey reports what is wrong with them
	if answers.IsDatabase() || o.schema.TakesTables(answers) {
		return o.loadTables(ctx, dirs[0], answers)
	}
	if err := o.schema.Load(ctx, o.Streams, answers, o.CanAsk()); err != nil {
		return err
	}
	if command.ApplySets(&answers, o.sets) == nil && o.schema.Apply(&answers) == nil {
		// The table exists, so only a key or an envelope that the file contradicts is worth a word.
		o.schema.Suggest(o.Err, answers, q.KeyRecordsKey, q.KeySourceEnvelope)
	}
	return nil
}

func (o *options) printColumns(s *survey) {
	changes, unjudged := s.Columns, s.Unjudged
	if changes != nil || unjudged != "" {
		o.Out.Heading("The columns of " + s.Dir)
	}
	for _, c := range changes {
		if c.Breaks() {
			o.Out.Entry("breaking, " + show.DescribeColumns(c))
		} else {
			o.Out.Entry("safe, " + show.DescribeColumns(c))
		}
	}
	if unjudged != "" {
		o.Out.Entry("note: " + unjudged)
	}
}

func columnsRefusal(s *survey) string {
	lines := []string{"the new columns would break the table or its readers."}
	for _, c := range s.Refusals.Columns {
		lines = append(lines, fmt.Sprintf("%s Fix: %s", show.DescribeColumns(c), c.WayOut))
	}
	return strings.Join(append(lines,
		"Or allow it, as you may if the table has no rows yet, and the decision record gains the steps:", "\t"+s.again("--allow-rewrite 'REASON'")), "\n")
}
