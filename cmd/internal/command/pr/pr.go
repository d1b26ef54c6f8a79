// Package pr is `hudigen pr`.
package pr

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/forge"
	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/review"
)

type options struct {
	// out takes the results, and log the rest.
	out, log *ui.Printer
	dir      string // empty for every pipeline that the branch changes
	dryRun   bool
}

// Command is `hudigen pr`.
func Command(s *ui.Streams) command.Command {
	o := &options{out: s.Out, log: s.Err}
	return command.Command{
		Command: &cli.Command{
			Name: "pr", ArgsUsage: "[DIR]",
			Usage: "Push this branch, and open or update its design review",
			Description: "Pushes the current branch, never the default one and never by force, and opens a pull request on GitHub or GitLab. " +
				"Its text describes what is committed: the pipeline in DIR or, with no DIR, every pipeline that the branch changes.\n" +
				"Run again, it updates the same pull request, and keeps what people have added and ticked.\n" +
				"It uses the token that gh or glab would. With none, it pushes, and prints a link and the text to paste.",
			Flags: []cli.Flag{
				&cli.BoolFlag{Name: "dry-run", Destination: &o.dryRun, Usage: "Show the text and where it would go; push and open nothing"},
			},
			Action: func(c *cli.Context) error {
				if err := command.RefuseBeyond(c, 1); err != nil {
					return err
				}
				o.dir = c.Args().First()
				return o.run(c.Context)
			},
		},
		Examples: []string{"hudigen pr", "hudigen pr orders-cdc --dry-run"},
	}
}

// Run does what `hudigen pr DIR` does. out takes the results, and log the rest.
func Run(ctx context.Context, out, log *ui.Printer, dir string) error {
	return (&options{out: out, log: log, dir: dir}).run(ctx)
}

func (o *options) run(ctx context.Context) error {
	repo, err := git.Open(ctx, cmp.Or(o.dir, "."))
	if err != nil {
		return err
	}
	to, err := o.findTarget(ctx, repo)
	if err != nil {
		return err
	}
	text, err := o.describe(ctx, to)
	if err != nil {
		return err
	}
	token, noToken := to.token(ctx)
	if o.dryRun {
		o.out.Paragraph(fmt.Sprintf("Would push %s to %s.", to.branch.Name, to.push.Name))
		if noToken != nil {
			o.log.Message(ui.Strong, "note", noToken.Error())
			o.out.Paragraph(fmt.Sprintf("Would then print this text, for you to open the %s into %s.", to.noun(), to.base.Name))
		} else {
			o.out.Paragraph(fmt.Sprintf("Would open or update its %s into %s, with %v.", to.noun(), to.into(), token))
		}
		o.printText(text)
		o.out.Paragraph("This was a dry run: nothing was pushed.")
		return nil
	}

	links, err := repo.Push(ctx, to.push, to.branch.Name)
	if err != nil {
		return err
	}
	o.out.Paragraph(fmt.Sprintf("Pushed %s to %s.", to.branch.Name, to.push.Name))
	if noToken != nil {
		o.log.Message(ui.Strong, "note", noToken.Error())
		o.printByHand(to, links, text)
	} else if err = o.publish(ctx, to, token, text); err != nil && ctx.Err() == nil {
		o.printByHand(to, nil, text)
	}
	return command.PartlyDone(ctx, o.log, err, "the branch is pushed. Run `hudigen pr` again for the "+to.noun()+"; it never opens a second one.")
}

func (o *options) publish(ctx context.Context, to *target, token forge.Token, text review.Text) error {
	authority, err := to.repo.Authority(ctx, to.route.Into.API())
	if err != nil {
		return err
	}
	outcome, link, err := to.route.Publish(ctx, token, authority, func(old forge.Text) forge.Text {
		return forge.Text(text.Over(review.Text(old)))
	})
	if err != nil {
		return err
	}
	o.out.Paragraph(map[forge.Outcome]string{
		forge.Opened:    "Opened a " + to.noun() + " into " + to.into() + ":",
		forge.Updated:   "Updated the " + to.noun() + ":",
		forge.Unchanged: "The " + to.noun() + " is open, and its text is up to date:",
	}[outcome])
	o.out.Verbatim(link)
	return nil
}

// printByHand gives what a person needs to open the pull request. links are those that the server sent after the push.
func (o *options) printByHand(to *target, links []string, text review.Text) {
	lead := "The server answered with:"
	if to.route != nil {
		lead, links = "Open the "+to.noun()+" here, unless it is open already:", []string{to.route.Link(text.Title)}
	}
	if len(links) > 0 {
		o.out.Paragraph(lead)
	}
	for _, link := range links {
		o.out.Verbatim(link)
	}
	o.printText(text)
}

// printText prints the body whole and unwrapped, with its marks: pasted, it is one that a later run can update.
func (o *options) printText(text review.Text) {
	o.out.Heading("Title")
	o.out.Verbatim(text.Title)
	o.out.Heading("Text")
	for line := range strings.SplitSeq(text.Over(review.Text{}).Body, "\n") {
		o.out.Line(line)
	}
}
