package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

type newOptions struct {
	*ui.Streams
	from fromOption

	name, answers, example, parent, branch string
	sets                                   []string
	noGit, dryRun, strict, json, pr        bool
	schema                                 schemaOption
	upstreams                              upstreams
}

func newCommand(s *ui.Streams) command {
	o := &newOptions{Streams: s}
	return command{
		Command: &cli.Command{
			Name: "new", ArgsUsage: "NAME",
			Usage: "Design a table, and commit its pipeline on a review branch",
			Description: "Asks about your workload, designs the table, writes the pipeline to ./NAME/ and commits it on the new branch hudigen/NAME. " +
				"Your other work, staged or not, stays as it is. Nothing is pushed without --pr.\n" +
				"If you stop, your answers are kept, and the same command offers to go on. " +
				"A team's defaults go in " + workspace.DefaultsName + " at the repository's root.",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "answers", Destination: &o.answers, Usage: "Take answers from `FILE`, in YAML or JSON; - is standard input"},
				&cli.StringFlag{Name: "example", Destination: &o.example, Usage: "Take the built-in answers called `NAME`: " + strings.Join(q.Examples(), ", ")},
				setFlag(),
				o.schema.fileFlag(), o.schema.tableFlag(),
				&cli.StringFlag{Name: "dir", Destination: &o.parent, Usage: "Put the pipeline's directory in `DIR`"},
				fromFlag(),
				&cli.StringFlag{Name: "branch", Destination: &o.branch, Usage: "Call the new branch `NAME`"},
				&cli.BoolFlag{Name: "no-git", Destination: &o.noGit, Usage: "Write the files, with no branch and no commit"},
				&cli.BoolFlag{Name: "pr", Destination: &o.pr, Usage: "Then push the branch and open its pull request"},
				&cli.BoolFlag{Name: "dry-run", Destination: &o.dryRun, Usage: "Show the design and list the files; write nothing"},
				strictFlag(&o.strict),
				jsonFlag(&o.json),
			},
			Action: func(c *cli.Context) (err error) {
				if o.name, err = onlyArgument(c); err != nil {
					return err
				}
				o.sets, o.from.paths = c.StringSlice("set"), c.StringSlice("from")
				return o.run(c.Context)
			},
		},
		examples: []string{
			"hudigen new orders-cdc",
			"hudigen new orders-cdc --example orders-cdc --dry-run",
			"hudigen new orders --answers orders.yaml --set table.owner=sales",
			"hudigen new orders --schema shop.sql --schema-table orders",
			"hudigen new idea --set stage=exploring",
			"hudigen new orders --from jobs/orders.py --from copy/hoodie.properties",
		},
	}
}

// dir is the pipeline's directory.
func (o *newOptions) dir() string { return filepath.Join(o.parent, o.name) }

// fromFile reports whether the answers come from a file, so that only gaps in it are asked about.
func (o *newOptions) fromFile() bool {
	return o.answers != "" || o.example != "" || o.from.paths != nil
}

// prose is where text for people goes.
func (o *newOptions) prose() *ui.Printer {
	if o.json {
		return o.Err
	}
	return o.Out
}

func (o *newOptions) checkCall() error {
	switch {
	case o.answers != "" && o.example != "":
		return misuse("--answers and --example both give the answers", "keep one of them")
	case o.answers == workspace.Stdin && o.schema.path == workspace.Stdin:
		return misuse("--answers and --schema both want standard input", "give one of them a file")
	case o.noGit && o.branch != "":
		return misuse("--branch has no use with --no-git", "keep one of them")
	case o.noGit && o.pr:
		return misuse("--pr has no branch to push with --no-git", "keep one of them")
	}
	if err := q.CheckName(o.name); err != nil {
		if parent, name := filepath.Split(o.name); parent != "" && q.CheckName(name) == nil {
			return misuse(err.Error(), "give the directory apart, as in `hudigen new "+name+" --dir "+shellWord(parent)+"`")
		}
		return misuse(err.Error(), "choose a name like orders-cdc")
	}
	return o.schema.checkCall(o.sets)
}

func (o *newOptions) run(ctx context.Context) error {
	if err := o.checkCall(); err != nil {
		return err
	}
	date, err := today()
	if err != nil {
		return err
	}
	to := o.destination(ctx)
	o.upstreams = o.findUpstreams(ctx, to)
	answers, err := o.given(ctx, to)
	if err != nil {
		return err
	}
	if answers.Stage != q.Exploring {
		if err := to.check(ctx); err != nil {
			return err
		}
	}
	talk := newConversation(o)
	if o.CanAsk() && o.answers != workspace.Stdin {
		if answers, err = talk.ask(ctx, answers); err != nil {
			return talk.keep(err)
		}
	} else {
		o.schema.suggest(o.Err, answers)
	}
	if err := stamp(&answers, date); err != nil {
		return talk.keep(err)
	}
	if err := o.deliver(ctx, to, answers, talk.sketched); err != nil {
		return talk.keep(err)
	}
	if o.dryRun {
		err = talk.keep(nil)
	} else if answers.Stage != q.Exploring || talk.saved {
		talk.forget()
	}
	if o.pr && err == nil && answers.Stage != q.Exploring {
		return o.propose(ctx, to)
	}
	return err
}

// deliver does all that follows the last question. sketched says that the user has seen the sketch.
func (o *newOptions) deliver(ctx context.Context, to *destination, answers q.Answers, sketched bool) error {
	result, err := o.from.derive(answers, nil)
	if err != nil {
		return o.adviseOnGaps(err)
	}
	printProblems(o.Err, ui.Wary, "ignored", result.Ignored)
	refusal := verdict(result, o.strict)
	switch {
	case refusal != nil:
		printFindings(o.Err, "Findings", slices.Concat(errorFindings(result), result.Open()))
	case answers.Stage != q.Exploring:
		if err := o.build(ctx, to, result); err != nil {
			return err
		}
		printAdoption(o.prose(), result)
	case !sketched:
		printSketch(o.prose(), result)
	}
	if o.json {
		return errors.Join(refusal, o.Out.JSON(result))
	}
	return refusal
}

func (o *newOptions) build(ctx context.Context, to *destination, result *generator.Result) error {
	defer collectSeldom()() // not sooner, since input past a limit must be refused in little memory
	files, err := result.Render()
	if err != nil {
		return err
	}
	if !to.checked { // as in an interview that began with exploring
		if err := to.check(ctx); err != nil {
			return err
		}
	}
	if o.dryRun {
		printPlan(o.prose(), to, result, files)
		return nil
	}
	if err := to.write(ctx, files, commitMessage(o.name, result)); err != nil {
		return err
	}
	printOutcome(o.prose(), to, result, files)
	return nil
}

// adviseOnGaps says why nothing was asked, to someone who gave no answers file.
func (o *newOptions) adviseOnGaps(err error) error {
	if o.fromFile() || o.CanAsk() {
		return err
	}
	return advisedError{err, "there is no terminal to ask on. Give the answers with --answers FILE or --set KEY=VALUE, or try --example " + q.Examples()[0] + "."}
}
