package newcmd

import (
	"context"
	"fmt"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/command/pr"
)

// checkRemote finds out, before any question is asked, whether `new --pr` has anywhere to push.
func (to *destination) checkRemote(ctx context.Context) error {
	_, _, err := to.repo.Remotes(ctx, to.branch)
	return err
}

// propose is the part of `new --pr` that follows the commit.
func (o *options) propose(ctx context.Context, to *destination) error {
	if o.dryRun {
		o.prose().Paragraph(fmt.Sprintf("With --pr, a real run would also push %s and open its pull request.", to.branch))
		return nil
	}
	err := pr.Run(ctx, o.prose(), o.Err, to.dir)
	return command.PartlyDone(ctx, o.Err, err, "the pipeline is written, and committed on "+to.branch+". `hudigen pr` does the rest.")
}
