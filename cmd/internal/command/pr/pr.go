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
	"example.com/hudigen/generator"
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
	way, err := o.findWay(ctx, repo)
	if err != nil {
		return err
	}
	text, err := o.describe(ctx, way)
	if err != nil {
		return err
	}
	token, noToken := way.token(ctx)
	if o.dryRun {
		o.out.Paragraph(fmt.Sprintf("Would push %s to %s.", way.branch.Name, way.push.Name))
		if noToken != nil {
			o.log.Message(ui.Strong, "note", noToken.Error())
			o.out.Paragraph(fmt.Sprintf("Would then print this text, for you to open the %s into %s.", way.noun(), way.base.Name))
		} else {
			o.out.Paragraph(fmt.Sprintf("Would open or update its %s into %s, with %v.", way.noun(), way.target(), token))
		}
		o.printText(text)
		o.out.Paragraph("This was a dry run: nothing was pushed.")
		return nil
	}

	links, err := repo.Push(ctx, way.push, way.branch.Name)
	if err != nil {
		return err
	}
	o.out.Paragraph(fmt.Sprintf("Pushed %s to %s.", way.branch.Name, way.push.Name))
	if noToken != nil {
		o.log.Message(ui.Strong, "note", noToken.Error())
		o.printByHand(way, links, text)
	} else if err = o.publish(ctx, way, token, text); err != nil && ctx.Err() == nil {
		o.printByHand(way, nil, text)
	}
	return command.PartlyDone(ctx, o.log, err, "the branch is pushed. Run `hudigen pr` again for the "+way.noun()+"; it never opens a second one.")
}

func (o *options) publish(ctx context.Context, way *prWay, token forge.Token, text generator.ReviewText) error {
	authority, err := way.repo.Authority(ctx, way.route.Into.API())
	if err != nil {
		return err
	}
	outcome, link, err := way.route.Publish(ctx, token, authority, func(old forge.Text) forge.Text {
		return forge.Text(text.Over(generator.ReviewText(old)))
	})
	if err != nil {
		return err
	}
	o.out.Paragraph(map[forge.Outcome]string{
		forge.Opened:    "Opened a " + way.noun() + " into " + way.target() + ":",
		forge.Updated:   "Updated the " + way.noun() + ":",
		forge.Unchanged: "The " + way.noun() + " is open, and its text is up to date:",
	}[outcome])
	o.out.Verbatim(link)
	return nil
}

// printByHand gives what a person needs to open the pull request. links are those that the server sent after the push.
func (o *options) printByHand(way *prWay, links []string, text generator.ReviewText) {
	lead := "The server answered with:"
	if way.route != nil {
		lead, links = "Open the "+way.noun()+" here, unless it is open already:", []string{way.route.Link(text.Title)}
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
func (o *options) printText(text generator.ReviewText) {
	o.out.Heading("Title")
	o.out.Verbatim(text.Title)
	o.out.Heading("Text")
	for line := range strings.SplitSeq(text.Over(generator.ReviewText{}).Body, "\n") {
		o.out.Line(line)
	}
}
