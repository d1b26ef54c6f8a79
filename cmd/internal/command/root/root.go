// Package root reads the command line, prints the help and runs the command that is named.
package root

import (
	"context"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/command/check"
	"example.com/hudigen/cmd/internal/command/completion"
	"example.com/hudigen/cmd/internal/command/design"
	"example.com/hudigen/cmd/internal/command/explain"
	"example.com/hudigen/cmd/internal/command/inspect"
	"example.com/hudigen/cmd/internal/command/jsonschema"
	"example.com/hudigen/cmd/internal/command/lineage"
	"example.com/hudigen/cmd/internal/command/newcmd"
	"example.com/hudigen/cmd/internal/command/pr"
	"example.com/hudigen/cmd/internal/command/regen"
	"example.com/hudigen/cmd/internal/command/try"
	"example.com/hudigen/cmd/internal/command/version"
	"example.com/hudigen/cmd/internal/ui"
)

// commands lists them in the order of the help.
func commands(s *ui.Streams, release string) []command.Command {
	return []command.Command{
		newcmd.Command(s),
		design.Command(s),
		regen.Command(s),
		pr.Command(s),
		try.Command(s),
		inspect.Command(s),
		check.Command(s),
		explain.Command(s),
		lineage.Command(s),
		completion.Command(s),
		jsonschema.Command(s),
		version.Command(s, release),
	}
}

// Run runs the command that args name. release is the version that a release's build was given, if any.
func Run(ctx context.Context, s *ui.Streams, release string, args []string) (err error) {
	defer func() {
		if err == nil {
			err = s.Out.Failed()
		}
	}()
	defer background.Recover(&err, "")
	all := commands(s, release)
	if len(args) > 0 && args[0] == completion.Request {
		return completion.PrintOffer(s.Out.File, all, args[1:])
	}
	asked, err := readCall(all, args)
	switch {
	case err != nil:
		return err
	case asked.command == nil:
		printOverview(s.Out, all)
		return nil
	case asked.help:
		printHelp(s.Out, asked.command)
		return nil
	}
	asked.command.HideHelp = true // or a pipeline could not be called "help"
	asked.command.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
		return command.Misuse(err.Error(), command.SeeHelp(asked.command.Name))
	}
	app := &cli.App{
		Name: "hudigen", Commands: []*cli.Command{asked.command.Command}, HideHelp: true,
		DisableSliceFlagSeparator: true, // a comma is part of a value, as in decimal(10,2)
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	return app.RunContext(ctx, append([]string{app.Name, asked.command.Name}, asked.args...))
}
