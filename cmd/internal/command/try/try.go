// Package try is `hudigen try`.
package try

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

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
	dir    string
	json   bool
	tables []string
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
			Flags: []cli.Flag{
				&cli.StringSliceFlag{Name: "tables", Usage: "Of a database, try each table that matches `PATTERN`, and not just one of each kind; '*' is all"},
				&cli.BoolFlag{Name: "json", Destination: &o.json, Usage: "Print the result as one JSON document, and nothing else, on standard output"},
			},
			Action: func(c *cli.Context) (err error) {
				if o.dir, err = command.OnlyArgument(c); err != nil {
					return err
				}
				o.tables = c.StringSlice("tables")
				return o.run(c.Context)
			},
		},
		Examples: []string{"hudigen try orders-cdc", "hudigen try orders-cdc --json", "hudigen try shop --tables 'order*'"},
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

	plans, err := o.plans(result)
	if err != nil {
		return err
	}
	reports, err := trial.Try(ctx, o.dir, result, plans, trial.Progress{Output: o.Err.File, Step: func(text string) { o.Err.Message(ui.Strong, "try", text) }})
	switch {
	case err != nil:
	case !o.json:
		printReports(o.Out, reports, len(result.Tables))
	case result.Tables == nil:
		err = o.Out.JSON(reports[0])
	default:
		err = o.Out.JSON(map[string]any{"tables": reports})
	}
	if err != nil {
		return err
	}
	return trialVerdict(reports, result.Tables != nil)
}

func (o *options) plans(result *generator.Result) ([]*generator.Trial, error) {
	if result.Tables == nil && o.tables != nil {
		return nil, command.Misuse(o.dir+" has one table, so --tables has no use", "leave it out")
	}
	for _, pattern := range o.tables {
		if !slices.ContainsFunc(result.Tables, func(t *generator.Result) bool { return t.Matches([]string{pattern}) }) {
			return nil, command.Misuse(fmt.Sprintf("the pattern %.80q matches no table of %s", pattern, o.dir), "name one such as "+result.Tables[0].Name()+", or write '*' for all")
		}
	}
	return result.Trials(time.Now(), o.tables), nil
}

// trialVerdict fails a trial with a failed claim, and one that could check nothing.
func trialVerdict(reports []*trial.Report, ofDatabase bool) error {
	var failed []string
	passed := false
	for _, report := range reports {
		for _, v := range report.Claims {
			passed = passed || v.Status == claims.Passed
			if v.Status == claims.Failed && ofDatabase {
				failed = append(failed, v.ID+" of "+report.Table)
			} else if v.Status == claims.Failed {
				failed = append(failed, v.ID)
			}
		}
	}
	switch {
	case len(failed) > 0:
		return command.VerdictError("the trial failed: " + strings.Join(failed, ", ") + ".")
	case !passed:
		return errors.New("no claim could be checked on this machine: " + reports[0].Claims[0].Reason)
	}
	return nil
}
