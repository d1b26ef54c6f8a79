// Package newcmd is `hudigen new`.
package newcmd

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/schemaflag"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

type options struct {
	*ui.Streams
	from fromOption

	name, answers, example, parent, branch string
	sets                                   []string
	noGit, dryRun, strict, json, pr        bool
	schema                                 schemaflag.Option
	upstreams                              upstreams
}

// Command is `hudigen new`.
func Command(s *ui.Streams) command.Command {
	o := &options{Streams: s}
	return command.Command{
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
				command.SetFlag(),
				o.schema.FileFlag(), o.schema.TableFlag(), schemaflag.TablesFlag(), schemaflag.SkipTablesFlag(),
				&cli.StringFlag{Name: "dir", Destination: &o.parent, Usage: "Put the pipeline's directory in `DIR`"},
				fromFlag(),
				&cli.StringFlag{Name: "branch", Destination: &o.branch, Usage: "Call the new branch `NAME`"},
				&cli.BoolFlag{Name: "no-git", Destination: &o.noGit, Usage: "Write the files, with no branch and no commit"},
				&cli.BoolFlag{Name: "pr", Destination: &o.pr, Usage: "Then push the branch and open its pull request"},
				&cli.BoolFlag{Name: "dry-run", Destination: &o.dryRun, Usage: "Show the design and list the files; write nothing"},
				command.StrictFlag(&o.strict),
				command.JSONFlag(&o.json),
			},
			Action: func(c *cli.Context) (err error) {
				if o.name, err = command.OnlyArgument(c); err != nil {
					return err
				}
				o.sets, o.from.paths = c.StringSlice("set"), c.StringSlice("from")
				o.schema.TakePatterns(c)
				return o.run(c.Context)
			},
		},
		Examples: []string{
			"hudigen new orders-cdc",
			"hudigen new orders-cdc --example orders-cdc --dry-run",
			"hudigen new orders --answers orders.yaml --set table.owner=sales",
			"hudigen new orders --schema shop.sql --schema-table orders",
			"hudigen new shop --schema postgres://reader@db/shop --tables 'public.*'",
			"hudigen new idea --set stage=exploring",
			"hudigen new orders --from jobs/orders.py --from copy/hoodie.properties",
		},
	}
}

// dir is the pipeline's directory.
func (o *options) dir() string { return filepath.Join(o.parent, o.name) }

// fromFile reports whether the answers come from a file, so that only gaps in it are asked about.
func (o *options) fromFile() bool {
	return o.answers != "" || o.example != "" || o.from.paths != nil
}

// prose is where text for people goes.
func (o *options) prose() *ui.Printer {
	if o.json {
		return o.Err
	}
	return o.Out
}

func (o *options) checkCall() error {
	switch {
	case o.answers != "" && o.example != "":
		return command.Misuse("--answers and --example both give the answers", "keep one of them")
	case o.answers == workspace.Stdin && o.schema.Path == workspace.Stdin:
		return command.Misuse("--answers and --schema both want standard input", "give one of them a file")
	case o.from.paths != nil && len(o.schema.Tables)+len(o.schema.SkipTables) > 0:
		return command.Misuse("--from adopts one table, and the patterns take many", "keep one of them")
	case o.noGit && o.branch != "":
		return command.Misuse("--branch has no use with --no-git", "keep one of them")
	case o.noGit && o.pr:
		return command.Misuse("--pr has no branch to push with --no-git", "keep one of them")
	}
	if err := q.CheckName(o.name); err != nil {
		if parent, name := filepath.Split(o.name); parent != "" && q.CheckName(name) == nil {
			return command.Misuse(err.Error(), "give the directory apart, as in `hudigen new "+name+" --dir "+shell.Word(parent)+"`")
		}
		return command.Misuse(err.Error(), "choose a name like orders-cdc")
	}
	return o.schema.CheckCall(o.sets)
}

func (o *options) run(ctx context.Context) error {
	if err := o.checkCall(); err != nil {
		return err
	}
	date, err := command.Today()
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
		o.schema.Suggest(o.Err, answers)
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
func (o *options) deliver(ctx context.Context, to *destination, answers q.Answers, sketched bool) error {
	result, err := o.from.derive(answers, nil)
	if err != nil {
		return o.adviseOnGaps(err)
	}
	command.PrintProblems(o.Err, ui.Wary, "ignored", result.Ignored)
	refusal := show.Verdict(result, o.strict)
	switch {
	case refusal != nil:
		show.PrintFindings(o.Err, "Findings", slices.Concat(show.ErrorFindings(result), result.Open()))
	case answers.Stage != q.Exploring:
		if err := o.build(ctx, to, result); err != nil {
			return err
		}
		printAdoption(o.prose(), result)
	case !sketched:
		show.PrintSketch(o.prose(), result)
	}
	if o.json {
		return errors.Join(refusal, o.Out.JSON(result))
	}
	return refusal
}

func (o *options) build(ctx context.Context, to *destination, result *generator.Result) error {
	defer command.CollectSeldomUnless(len(result.Tables))() // not sooner, since input past a limit must be refused in little memory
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
func (o *options) adviseOnGaps(err error) error {
	if o.fromFile() || o.CanAsk() {
		return err
	}
	return command.Advised(err, "there is no terminal to ask on. Give the answers with --answers FILE or --set KEY=VALUE, or try --example "+q.Examples()[0]+".")
}
