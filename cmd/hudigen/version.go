package main

import (
	"cmp"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/ui"
)

// version is for a release's build to set, with -ldflags "-X main.version=v1.2.3".
var version string

func versionCommand(s *ui.Streams) command {
	return command{Command: &cli.Command{
		Name:        "version",
		Usage:       "Print hudigen's version",
		Description: "Prints hudigen's version.",
		Action: func(c *cli.Context) error {
			if err := refuseBeyond(c, 0); err != nil {
				return err
			}
			s.Out.Paragraph("hudigen " + cmp.Or(version, moduleVersion(), "(devel)"))
			return nil
		},
	}}
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}
