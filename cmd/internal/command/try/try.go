// Package try is `hudigen try`.
package try

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/trial"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/claims"
)

type options struct {
	*ui.Streams
	dir  string
	json bool
}

// Command is `hudigen try`.
func Command(s *ui.Streams) command.Command {
	o := &options{Streams: s}
	return command.Command{
		Command: &cli.Command{
			Name: "try", ArgsUsage: "DIR",
			Usage: "Run a pipeline on made-up rows, and check its design's claims",
			Description: "Runs the files in DIR on a local Spark, with temporary paths and no lock, catalog or metrics service.\n" +
				"Needs Java and Python. Uses SPARK_HOME and HUDI_JARS if they are set, and else downloads Spark and Hudi once.",
			Flags: []cli.Flag{&cli.BoolFlag{Name: "json", Destination: &o.json, Usage: "Print the result as one JSON document, and nothing else, on standard output"}},
			Action: func(c *cli.Context) (err error) {
				if o.dir, err = command.OnlyArgument(c); err != nil {
					return err
				}
				return o.run(c.Context)
			},
		},
		Examples: []string{"hudigen try orders-cdc", "hudigen try orders-cdc --json"},
	}
}

func (o *options) run(ctx context.Context) error {
	if info, err := os.Stat(o.dir); err != nil || !info.IsDir() {
		return command.Misuse(o.dir+" is not a pipeline directory", "name the directory that `hudigen new` wrote, which holds "+generator.AnswersPath)
	}
	document, err := workspace.ReadAnswers(ctx, o.dir, o.In)
	if err != nil {
		return err
	}
	answers, parsed := document.Parse()
	result, err := pipelines.DeriveAt(o.dir, answers, parsed)
	switch {
	case err != nil:
		return err
	case len(result.Unsupported) > 0:
		return result.Unsupported
	case result.Blocked():
		return show.Verdict(result, false)
	}

	report, err := trial.Try(ctx, o.dir, result, trial.Progress{Output: o.Err.File, Step: func(text string) { o.Err.Message(ui.Strong, "try", text) }})
	if err != nil {
		return err
	}
	if !o.json {
		printReport(o.Out, report)
	} else if err := o.Out.JSON(report); err != nil {
		return err
	}
	return trialVerdict(report.Claims)
}

// trialVerdict fails a trial with a failed claim, and one that could check nothing.
func trialVerdict(verdicts []claims.Verdict) error {
	var failed []string
	passed := false
	for _, v := range verdicts {
		passed = passed || v.Status == claims.Passed
		if v.Status == claims.Failed {
			failed = append(failed, v.ID)
		}
	}
	switch {
	case len(failed) > 0:
		return command.VerdictError("the trial failed: " + strings.Join(failed, ", ") + ".")
	case !passed:
		return errors.New("no claim could be checked on this machine: " + verdicts[0].Reason)
	}
	return nil
}
