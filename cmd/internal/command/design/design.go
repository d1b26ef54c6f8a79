// Package design is `hudigen design`.
package design

import (
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
)

type options struct {
	*ui.Streams
	path         string
	sets         []string
	strict, json bool
}

// Command is `hudigen design`.
func Command(s *ui.Streams) command.Command {
	o := &options{Streams: s}
	return command.Command{
		Command: &cli.Command{
			Name: "design", ArgsUsage: "PATH",
			Usage: "Print the design and findings for a set of answers",
			Description: "Prints each decision with its reason, and the findings. Writes nothing.\n" +
				"PATH is an answers file in YAML or JSON, a pipeline directory, or - for standard input.",
			Flags: []cli.Flag{command.SetFlag(), command.StrictFlag(&o.strict), command.JSONFlag(&o.json)},
			Action: func(c *cli.Context) (err error) {
				if o.path, err = command.OnlyArgument(c); err != nil {
					return err
				}
				o.sets = c.StringSlice("set")
				return o.run(c.Context)
			},
		},
		Examples: []string{
			"hudigen design orders-cdc",
			"hudigen design orders-cdc --set size.projected=20TB",
			"hudigen design answers.yaml --strict --json",
		},
	}
}

func (o *options) run(ctx context.Context) error {
	document, err := workspace.ReadAnswers(ctx, o.path, o.In)
	if err != nil {
		return err
	}
	answers, parsed := document.Parse()
	parsed = errors.Join(parsed, command.ApplySets(&answers, o.sets))
	result, err := pipelines.DeriveAt(o.path, answers, parsed)
	if err != nil {
		return err
	}
	command.PrintProblems(o.Err, ui.Wary, "ignored", result.Ignored)
	command.PrintProblems(o.Err, ui.Wary, "unsupported", result.Unsupported)
	show.WarnOfMoves(o.Err, result)
	if o.json {
		if err := o.Out.JSON(result); err != nil {
			return err
		}
	} else {
		show.PrintDecisions(o.Out, result)
		show.PrintFindings(o.Out, "Findings", result.Findings)
	}
	return show.Verdict(result, o.strict)
}
