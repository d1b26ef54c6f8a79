package main

import (
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
)

type designOptions struct {
	*ui.Streams
	path         string
	sets         []string
	strict, json bool
}

func designCommand(s *ui.Streams) command {
	o := &designOptions{Streams: s}
	return command{
		Command: &cli.Command{
			Name: "design", ArgsUsage: "PATH",
			Usage: "Print the design and findings for a set of answers",
			Description: "Prints each decision with its reason, and the findings. Writes nothing.\n" +
				"PATH is an answers file in YAML or JSON, a pipeline directory, or - for standard input.",
			Flags: []cli.Flag{setFlag(), strictFlag(&o.strict), jsonFlag(&o.json)},
			Action: func(c *cli.Context) (err error) {
				if o.path, err = onlyArgument(c); err != nil {
					return err
				}
				o.sets = c.StringSlice("set")
				return o.run(c.Context)
			},
		},
		examples: []string{
			"hudigen design orders-cdc",
			"hudigen design orders-cdc --set size.projected=20TB",
			"hudigen design answers.yaml --strict --json",
		},
	}
}

func (o *designOptions) run(ctx context.Context) error {
	document, err := workspace.ReadAnswers(ctx, o.path, o.In)
	if err != nil {
		return err
	}
	answers, parsed := document.Parse()
	parsed = errors.Join(parsed, applySets(&answers, o.sets))
	result, err := deriveAt(o.path, answers, parsed)
	if err != nil {
		return err
	}
	printProblems(o.Err, ui.Wary, "ignored", result.Ignored)
	printProblems(o.Err, ui.Wary, "unsupported", result.Unsupported)
	warnOfMoves(o.Err, result)
	if o.json {
		if err := o.Out.JSON(result); err != nil {
			return err
		}
	} else {
		printDecisions(o.Out, result)
		printFindings(o.Out, "Findings", result.Findings)
	}
	return verdict(result, o.strict)
}
