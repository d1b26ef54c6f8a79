// Package check is `hudigen check`.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/disk"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator/check"
	"example.com/hudigen/generator/config/scan"
	q "example.com/hudigen/questionnaire"
)

type options struct {
	*ui.Streams
	paths               []string
	answers, release    string
	strict, json, sarif bool
}

// Command is `hudigen check`.
func Command(s *ui.Streams) command.Command {
	o := &options{Streams: s}
	return command.Command{
		Command: &cli.Command{
			Name: "check", ArgsUsage: "PATH...",
			Usage: "Review Hudi configuration that people wrote",
			Description: "Reads properties files, shell scripts, SQL, Python, Scala, Java and notebooks, and runs none of them. " +
				"Exits 1 if it finds an error, and 2 if it finds no Hudi configuration.\n" +
				"To live with a finding, put a comment above its line: hudigen:ignore ID REASON.",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "answers", Destination: &o.answers, Usage: "Judge by the workload too, as an answers `FILE` gives some of it; - is standard input"},
				&cli.StringFlag{Name: "hudi", Destination: &o.release, Usage: "Judge by this `RELEASE`, and not by the one in a bundle's name or the latest"},
				command.StrictFlag(&o.strict),
				&cli.BoolFlag{Name: "json", Destination: &o.json, Usage: "Print the findings as one JSON document, and nothing else, on standard output"},
				&cli.BoolFlag{Name: "sarif", Destination: &o.sarif, Usage: "Print them as SARIF 2.1.0, for code scanning"},
			},
			Action: func(c *cli.Context) error {
				o.paths = c.Args().Slice()
				return o.run(c.Context)
			},
		},
		Examples: []string{
			"hudigen check jobs/",
			"hudigen check submit.sh --hudi 0.15.0 --answers workload.yaml",
			"hudigen check . --strict --sarif > hudigen.sarif",
		},
	}
}

func (o *options) run(ctx context.Context) error {
	release, answers, err := o.judgeBy(ctx)
	if err != nil {
		return err
	}
	found, err := scan.Paths(ctx, disk.Files{}, o.paths...)
	if err != nil {
		return err
	}
	for _, file := range found.Skipped {
		o.Err.Message(ui.Wary, "not read", file.At.File+": "+file.What+".")
	}
	if len(found.Files) == 0 {
		return command.Misuse(fmt.Sprintf("found no Hudi configuration in %.200s, so nothing was checked", strings.Join(o.paths, ", ")),
			"name the files that hold a job's settings, or a table's directory")
	}
	result, err := check.Check(found, release, answers)
	if err != nil {
		return err
	}
	report := newCheckReport(found, result)
	switch {
	case o.json:
		err = o.Out.JSON(report)
	case o.sarif:
		err = o.Out.JSON(report.sarif())
	default:
		report.print(o.Out)
	}
	switch errs, warnings := result.Open(q.Error), result.Open(q.Warning); {
	case err != nil:
		return err
	case errs > 0:
		return command.VerdictError(fmt.Sprintf("the configuration has %s.", command.Counted(errs, "error")))
	case o.strict && warnings > 0:
		return command.VerdictError(fmt.Sprintf("--strict allows no open warning, and found %d. Fix: mend each, or give a reason in a comment above its line: hudigen:ignore ID REASON.", warnings))
	case o.strict && len(found.Skipped) > 0:
		return command.VerdictError(fmt.Sprintf("--strict allows no file to go unread, and %s did. Fix: mend or split each, or name only the others.", command.Counted(len(found.Skipped), "file")))
	}
	return nil
}

// judgeBy reads --hudi and --answers, and refuses a wrong call before any file is scanned.
func (o *options) judgeBy(ctx context.Context) (q.Release, *q.Answers, error) {
	switch {
	case len(o.paths) == 0 || slices.Contains(o.paths, ""):
		return "", nil, command.Misuse("`hudigen check` needs a PATH", "give . for everything below here")
	case o.json && o.sarif:
		return "", nil, command.Misuse("--json and --sarif each want standard output", "give one of them")
	}
	var chosen q.Answers
	if o.release != "" {
		if problems, ok := errors.AsType[q.Problems](chosen.Set(q.KeyRuntimeHudi, o.release)); ok {
			return "", nil, q.Problems{{File: "--hudi", Message: problems[0].Message, Fix: problems[0].Fix}}
		}
	}
	if o.answers == "" {
		return chosen.Runtime.Hudi, nil, nil
	}
	document, err := workspace.ReadAnswers(ctx, o.answers, o.In)
	if err != nil {
		return "", nil, err
	}
	answers, err := document.Parse()
	return chosen.Runtime.Hudi, &answers, err
}
