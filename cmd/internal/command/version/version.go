// Package version is `hudigen version`.
package version

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
)

// Command is `hudigen version`.
func Command(s *ui.Streams, release string) command.Command {
	return command.Command{
		Command: &cli.Command{
			Name:        "version",
			Usage:       "Print hudigen's version and how it was built",
			Description: "Prints hudigen's version on the first line, and then the commit, the Go release and the platform of this build.",
			Action: func(c *cli.Context) error {
				if err := command.RefuseBeyond(c, 0); err != nil {
					return err
				}
				printVersion(s.Out, release)
				return nil
			},
		},
		Examples: []string{"hudigen version"},
	}
}

func printVersion(out *ui.Printer, release string) {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = &debug.BuildInfo{}
	}
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	commit := cmp.Or(settings["vcs.revision"], "unknown")
	if settings["vcs.modified"] == "true" {
		commit += ", with changes"
	}
	out.Line("hudigen " + cmp.Or(release, build.Main.Version, "(devel)"))
	out.Pairs([]ui.Pair{
		{Label: "commit", Text: commit},
		{Label: "go", Text: runtime.Version()},
		{Label: "platform", Text: runtime.GOOS + "/" + runtime.GOARCH},
	})
}
